"""Gets Pyodide, the Python that runs in a browser. Wherever its files come from, each must have its pinned digest."""

import hashlib
import http.client
import io
import shutil
import subprocess
import tarfile
import tempfile
import urllib.request
from collections.abc import Callable, Mapping
from pathlib import Path, PurePosixPath

VERSION = "314.0.8"
DIGESTS = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
    "pyodide-lock.json": "5dc2fc119108bc148c7457dc86e7675b5c87e1cafd420b9c34c1eaef7b36c010",
}
RELEASE_URL = f"https://github.com/pyodide/pyodide/releases/download/{VERSION}/pyodide-core-{VERSION}.tar.bz2"

_PATIENCE_SECONDS = 120
_ADVICE = (
    f'On any machine that is online, run "npm pack pyodide@{VERSION}" or download\n{RELEASE_URL}\n'
    "Then name that file, or the folder that it unpacks to, with --runtime."
)

# Each of Pyodide's files, by name.
Runtime = Mapping[str, bytes]


class NoRuntime(Exception):
    """The message says why, and what to do."""


class _Unusable(Exception):
    """One source has no sound copy."""


def read(copy: Path) -> Runtime:
    """The runtime in a folder or an archive. Raises `NoRuntime`."""
    try:
        return _checked(_in_folder(copy) if copy.is_dir() else _in_archive(copy.read_bytes()))
    except OSError as error:
        raise NoRuntime(f"{copy}: {error.strerror}.\n{_ADVICE}") from None
    except _Unusable as error:
        raise NoRuntime(f"{copy} is not a copy of Pyodide {VERSION}: {error}.\n{_ADVICE}") from None


def fetch(cache: Path, announce: Callable[[str], None]) -> Runtime:
    """The runtime from the cache, or else from npm or Pyodide's release, and then cached. Raises `NoRuntime`."""
    try:
        return _checked(_in_folder(cache))
    except _Unusable:
        announce(f"Fetching Pyodide {VERSION}, the Python that runs in browsers (7 MB, only this once) ...")
    causes = []
    for name, source in (("npm", _from_npm), ("Pyodide's release", _from_release)):
        try:
            runtime = _checked(_in_archive(source()))
        except _Unusable as error:
            causes.append(f"  {name}: {error}")
            continue
        try:
            cache.mkdir(parents=True, exist_ok=True)
            for file, content in runtime.items():
                (cache / file).write_bytes(content)
        except OSError as error:
            announce(f"Note: it will be fetched again next time, since {cache} cannot be written: {error.strerror}.")
        return runtime
    raise NoRuntime("\n".join([f"Pyodide {VERSION} could not be fetched.", *causes, _ADVICE]))


def _checked(files: Runtime) -> Runtime:
    for name, digest in DIGESTS.items():
        if name not in files:
            raise _Unusable(f"it has no {name}")
        if (found := hashlib.sha256(files[name]).hexdigest()) != digest:
            raise _Unusable(f"its {name} has the wrong digest (SHA-256 {found[:12]}..., and not {digest[:12]}...)")
    return files


def _in_folder(folder: Path) -> Runtime:
    return {name: (folder / name).read_bytes() for name in DIGESTS if (folder / name).is_file()}


def _in_archive(data: bytes) -> Runtime:
    files = {}
    try:
        with tarfile.open(fileobj=io.BytesIO(data)) as archive:
            for member in archive:
                if (name := PurePosixPath(member.name).name) in DIGESTS and (file := archive.extractfile(member)):
                    files[name] = file.read()
    except (tarfile.TarError, EOFError, OSError):
        raise _Unusable("it is not a whole tar archive") from None
    return files


def _from_npm() -> bytes:
    if (npm := shutil.which("npm")) is None:
        raise _Unusable("it is not installed")
    command = [npm, "pack", f"pyodide@{VERSION}", "--ignore-scripts", "--fetch-retries=0", "--loglevel=error"]
    with tempfile.TemporaryDirectory() as folder:
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE_SECONDS, check=False)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise _Unusable(str(error)) from None
        if (archive := next(Path(folder).glob("*.tgz"), None)) is None:
            raise _Unusable(done.stderr.decode(errors="replace").strip().partition("\n")[0] or "it gave no file")
        return archive.read_bytes()


def _from_release() -> bytes:
    try:
        with urllib.request.urlopen(RELEASE_URL, timeout=_PATIENCE_SECONDS) as response:
            return bytes(response.read())
    except (OSError, http.client.HTTPException) as error:
        raise _Unusable(str(getattr(error, "reason", error))) from None
