"""Packs the files that `worker.js` starts from: Pyodide, and the game's Python."""

import gzip
import io
import json
import zipfile
from collections.abc import Callable
from pathlib import Path

from eventgame.engine.catalog import Offer
from eventgame.export import python_files
from eventgame.export.compiling import NotCompiled, compiled
from eventgame.export.python_files import Files
from eventgame.export.runtime import Runtime


def engine_files(offer: Offer, runtime: Runtime, cache: Path, announce: Callable[[str], None]) -> Files:
    """Each is gzipped here and unpacked by the page, since many hosts would send it as it is."""
    standard, site = python_files.standard_library(runtime), python_files.site_packages(offer)
    sources = {name: text for name, text in (standard | site).items() if name.endswith(".py")}
    try:
        bytecode = compiled(sources, runtime, cache, announce)
    except NotCompiled as error:
        announce(f"Note: {error}. The game will work, but uncompiled it takes about twice as long to start.")
    else:
        standard, site = _with_bytecode(standard, bytecode), _with_bytecode(site, bytecode)
    # Pyodide's own list names hundreds of packages, none of which is here.
    no_packages = {"info": json.loads(runtime["pyodide-lock.json"])["info"], "packages": {}}
    files = {
        **runtime,
        "pyodide-lock.json": json.dumps(no_packages).encode(),
        "python_stdlib.zip": zipped(standard, zipfile.ZIP_STORED),
        "site-packages.zip": zipped(site, zipfile.ZIP_STORED),
    }
    return {name: gzip.compress(content, 6, mtime=0) for name, content in files.items()}


def zipped(files: Files, compression: int) -> bytes:
    """The same files always give the same bytes."""
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16  # a plain file, which anyone may read
            archive.writestr(entry, content, compression)
    return buffer.getvalue()


def _with_bytecode(files: Files, bytecode: Files) -> Files:
    names = (f"{name}c" if name.endswith(".py") else name for name in files)
    return {name: bytecode[name] if name in bytecode else files[name] for name in names}
