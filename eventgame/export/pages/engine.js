// Fetches the engine, and calls its `LocalServer` in a worker, so that the page never waits for Python.

import { address } from "./addresses.js";
import { game } from "./game.js";

/** It fills while the engine is fetched, and is hidden once that runs. */
export const progress = Object.assign(document.createElement("progress"), {
  max: Object.values(game.engine).reduce((sum, { size }) => sum + size, 0),
});

let starting = null;

async function download({ path }) {
  const response = await fetch(address(path), { priority: "low" }); // the cover comes first
  if (!response.ok) throw new Error(`${path} gave the status ${response.status}.`);
  const transform = (chunk, next) => {
    progress.value += chunk.length;
    next.enqueue(chunk);
  };
  const counted = response.body.pipeThrough(new TransformStream({ transform }));
  return new Response(counted.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

function call(worker, message, transfer = []) {
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.fault ? reject(new Error(data.fault)) : resolve(data.answer));
    worker.onerror = (event) => reject(new Error(event.message ?? "The worker did not start."));
    worker.postMessage(message, transfer);
  });
}

/** Python may not work again after a fault, so the next call starts another worker. */
function giveUp(worker, error) {
  worker.terminate();
  starting = null;
  throw error;
}

async function start() {
  progress.value = 0;
  // In a game of one file, the engine is at the end of the page.
  if (document.readyState === "loading") await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
  const worker = new Worker(game.worker, { type: "module" });
  try {
    const named = Object.entries(game.engine).map(async ([name, file]) => [name, await download(file)]);
    const files = Object.fromEntries(await Promise.all(named));
    progress.removeAttribute("value");
    await call(worker, { files }, Object.values(files));
  } catch (error) {
    giveUp(worker, error);
  }
  progress.hidden = true;
  return worker;
}

/** Resolves once the engine runs. After a failure, the next call tries again. */
export function startEngine() {
  return (starting ??= start());
}

/** Call a method of `LocalServer` with the time and some values, and give its `Answer`. Make one call at a time. */
export async function callEngine(method, ...values) {
  const worker = await startEngine();
  return call(worker, { method, values: [Date.now(), ...values] }).catch((error) => giveUp(worker, error));
}
