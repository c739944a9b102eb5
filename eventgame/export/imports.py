"""Follows import statements, so that an export carries the rules and not the tools that lie beside them."""

import ast
import importlib.util
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path


def own_modules(first: Sequence[str]) -> dict[str, bytes]:
    """The source, by path, of these modules and of all that they could import from their own top packages.

    Those in `first` have been imported. An import inside a function counts, but not one by `importlib`.
    """
    tops = {name.partition(".")[0] for name in first}
    roots = {top: _folder_holding(top) for top in tops}
    files: dict[str, bytes] = {}
    waiting, seen = list(first), set()
    while waiting:
        if (module := waiting.pop()) in seen or (root := roots.get(module.partition(".")[0])) is None:
            continue
        seen.add(module)
        stem, parent = module.replace(".", "/"), module.rpartition(".")[0]
        waiting.append(parent)
        for path, package in ((f"{stem}/__init__.py", module), (f"{stem}.py", parent)):
            if (root / path).is_file():
                files[path] = (root / path).read_bytes()
                waiting += _imported_by(files[path], package)
    return files


def _folder_holding(top: str) -> Path:
    file = Path(str(sys.modules[top].__file__))
    return file.parent.parent if file.name == "__init__.py" else file.parent


def _imported_by(source: bytes, package: str) -> Iterator[str]:
    """Every name that may be a module's."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            base = importlib.util.resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{base}.{alias.name}" for alias in node.names)
