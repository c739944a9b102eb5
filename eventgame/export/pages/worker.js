// Runs Python. The first message brings the engine's files, and each later one calls a method of the `LocalServer`.

const SERVE = `
import attrs
from eventgame.export.local_server import LocalServer

with open(site_packages + "/offer.msgpack", "rb") as file:
    server = LocalServer(file.read())
server.rehearse()

def call(method, *values):
    plain = (value.to_bytes() if hasattr(value, "byteLength") else value for value in values)
    return attrs.asdict(getattr(server, method)(*plain))

call
`;

let call;

function importFrom(bytes) {
  const reader = new FileReaderSync();
  return import(reader.readAsDataURL(new Blob([bytes], { type: "text/javascript" })));
}

async function start(files) {
  // Pyodide asks for its files by address. This answers from those in hand, so nothing can be fetched from elsewhere.
  globalThis.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/zip";
    return new Response(files[name], { headers: { "Content-Type": type } });
  };
  const [loader, core] = await Promise.all([files["pyodide.mjs"], files["pyodide.asm.mjs"]].map(importFrom));
  const pyodide = await loader.loadPyodide({
    indexURL: "engine://files/",
    createPyodideModule: core.default,
    lockFileContents: new TextDecoder().decode(files["pyodide-lock.json"]),
  });
  const sitePackages = pyodide.runPython("import site; site.getsitepackages()[0]");
  pyodide.unpackArchive(files["site-packages.zip"], "zip", { extractDir: sitePackages });
  call = pyodide.runPython(SERVE, { globals: pyodide.toPy({ site_packages: sitePackages }) });
}

function answerTo({ method, values }) {
  const result = call(method, ...values);
  const answer = result.toJs({ dict_converter: Object.fromEntries });
  result.destroy();
  return answer;
}

onmessage = async ({ data }) => {
  try {
    postMessage({ answer: data.files ? await start(data.files) : answerTo(data) });
  } catch (error) {
    postMessage({ fault: String(error) });
  }
};
