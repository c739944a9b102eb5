"""Compiles Python for the browser, which halves the time that a game takes to start.

Bytecode belongs to one version of Python, so only Pyodide itself can make it. It does so under Node.js.
"""

import shutil
import subprocess
import tempfile
from collections.abc import Callable, Mapping
from hashlib import sha256
from pathlib import Path

import msgpack

from eventgame.export.runtime import Runtime

_SCRIPT = Path(__file__).with_name("compile.mjs")
_PATIENCE_SECONDS = 600


class NotCompiled(Exception):
    """The message says why."""


def compiled(
    sources: Mapping[str, bytes], runtime: Runtime, cache: Path, announce: Callable[[str], None]
) -> dict[str, bytes]:
    """The `.pyc` file for each `.py` file, by its name. Raises `NotCompiled`."""
    script = _SCRIPT.read_bytes()
    cached = {name: cache / sha256(msgpack.packb([script, name, text])).hexdigest() for name, text in sources.items()}
    if missing := {name: sources[name] for name, file in cached.items() if not file.exists()}:
        if (node := shutil.which("node")) is None:
            raise NotCompiled("Node.js is not installed")
        announce("Compiling the rules for the browser (later exports skip this) ...")
        try:
            cache.mkdir(parents=True, exist_ok=True)
            # Beside the cache, so that each file arrives whole or not at all.
            with tempfile.TemporaryDirectory(dir=cache) as work:
                _compile_in(Path(work), node, missing, runtime)
                for name in missing:
                    Path(work, "sources", f"{name}c").replace(cached[name])
        except OSError as error:
            raise NotCompiled(f"the cache {cache} cannot be written: {error.strerror}") from None
    return {f"{name}c": file.read_bytes() for name, file in cached.items()}


def _compile_in(work: Path, node: str, sources: Mapping[str, bytes], runtime: Runtime) -> None:
    files = {**runtime, _SCRIPT.name: _SCRIPT.read_bytes()} | {f"sources/{n}": text for n, text in sources.items()}
    for name, content in files.items():
        (work / name).parent.mkdir(parents=True, exist_ok=True)
        (work / name).write_bytes(content)
    try:
        done = subprocess.run([node, _SCRIPT.name], cwd=work, capture_output=True, timeout=_PATIENCE_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise NotCompiled(f"Node.js did not run: {error}") from None
    if done.returncode:
        cause = done.stderr.decode(errors="replace").strip().rpartition("\n")[2][:200]
        raise NotCompiled(f"Node.js could not run Pyodide, and may be too old: {cause}")
