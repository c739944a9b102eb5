"""Puts the pages' modules inside one page, where they load even from `file://`: an import map gives each as data."""

import posixpath
import re
import string
from collections.abc import Mapping
from urllib.parse import quote

# A static import of one of our modules. A module that is data has no folder, so each gets a name from the root.
_IMPORT = re.compile(r"""^((?:import|export|\})[^"'\n]*?)["'](\.\.?/[^"'\n]+)["']""", re.MULTILINE)
# Left as they are, so that the page stays small and can be read.
_PLAIN = " " + "".join(sorted(set(string.punctuation) - set("%#?<")))


def data_address(script: str) -> str:
    return f"data:text/javascript;charset=utf-8,{quote(script, safe=_PLAIN)}"


def import_map(files: Mapping[str, bytes], first: str) -> dict[str, dict[str, str]]:
    """The map of the module `first`, as `eventgame/<first>`, and of all that it imports. Paths begin with "/"."""
    imports, waiting = {}, [f"/{first}"]
    while waiting:
        if f"eventgame{(path := waiting.pop())}" in imports:
            continue
        script, imported = _with_full_names(files[path].decode(), posixpath.dirname(path))
        imports[f"eventgame{path}"] = data_address(f"{script}\n//# sourceURL=eventgame{path}")
        waiting += imported
    return {"imports": imports}


def _with_full_names(script: str, folder: str) -> tuple[str, list[str]]:
    """The script, and the paths that it imports."""
    paths = []

    def renamed(found: re.Match[str]) -> str:
        paths.append(posixpath.normpath(posixpath.join(folder, found[2])))
        return f'{found[1]}"eventgame{paths[-1]}"'

    return _IMPORT.sub(renamed, script), paths
