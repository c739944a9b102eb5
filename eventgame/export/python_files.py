"""Chooses the Python that an exported game carries: the standard library, the engine, one kind, and their libraries."""

import importlib.util
import io
import itertools
import re
import zipfile
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

import babel.core
import babel.localedata

from eventgame.engine.catalog import Offer
from eventgame.export import local_server
from eventgame.export.imports import own_modules
from eventgame.export.runtime import VERSION, Runtime
from eventgame.languages import ENGLISH, GAME, PAGES, WORDS, Language, base_code, bundled_codes, bundled_file

# By path, as in a zip.
Files = dict[str, bytes]

# Each distribution that play imports, with its modules. Those with compiled parts also work without them.
_LIBRARIES = {
    "attrs": ("attr", "attrs"),
    "babel": ("babel",),
    "cattrs": ("cattrs",),
    "fluent.runtime": ("fluent.runtime",),
    "fluent.syntax": ("fluent.syntax",),
    "msgpack": ("msgpack",),
    "pytz": ("pytz",),
    "tomli": ("tomli",),
    "tomli-w": ("tomli_w",),
    "typing-extensions": ("typing_extensions",),
}
# What no game imports, and is large enough to be worth leaving out.
_UNUSED = re.compile(
    r"""(_pyrepl|babel/messages|cattrs/preconf|ctypes|html|http|multiprocessing|sqlite3|unittest|wsgiref)/
    | xml/(dom|etree|sax)/ | xmlrpc/
    | (_pydatetime|_pyio|argparse|bdb|configparser|doctest|ftplib|imaplib|mailbox|modulefinder|optparse|pdb|pickletools
        |plistlib|poplib|pstats|pydoc|smtplib|socketserver|statistics|tarfile|trace|urllib/request|wave)\.py
    | encodings/(?!__init__|aliases|ascii|cp437|idna|latin_1|punycode|raw_unicode|unicode_escape|utf_)""",
    re.VERBOSE,
)
_LICENCE_FILE = re.compile("LICEN[CS]E|COPYING|NOTICE", re.IGNORECASE)


def standard_library(runtime: Runtime) -> Files:
    with zipfile.ZipFile(io.BytesIO(runtime["python_stdlib.zip"])) as archive:
        names = (name for name in archive.namelist() if name.endswith(".py") and not _UNUSED.match(name))
        return {name: archive.read(name) for name in names}


def site_packages(offer: Offer) -> Files:
    """All else that the game's `LocalServer` imports or reads."""
    kind = type(offer.game)
    files = own_modules([local_server.__name__, kind.__module__]) | _language_files()
    for module in itertools.chain(*_LIBRARIES.values()):
        files |= _library_files(module)
    files |= _locale_files(ENGLISH if offer.rules is None else offer.rules.language)
    # The catalog finds the kind there as it does anywhere else.
    entry_points = f"[eventgame.kinds]\n{offer.game.kind} = {kind.__module__}:{kind.__name__}\n"
    files["eventgame-0.dist-info/entry_points.txt"] = entry_points.encode()
    files["offer.msgpack"] = local_server.pack_offer(offer)
    return {name: content for name, content in files.items() if not _UNUSED.match(name)}


def notices() -> str:
    """The licences of other people's work that an export holds."""
    parts = [
        f"This game runs on Pyodide {VERSION}, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).\n"
        f"Its source is at https://github.com/pyodide/pyodide/tree/{VERSION}.\n"
        "Pyodide holds CPython, copyright (c) 2001 Python Software Foundation, under the PSF License and the\n"
        "licences listed with it (https://docs.python.org/3/license.html). Unused parts of its library are left out."
    ]
    for name in _LIBRARIES:
        found = metadata.distribution(name)
        licences = [file.read_text() for file in found.files or () if _LICENCE_FILE.match(file.name)]
        named = found.metadata.get_all("License-Expression") or found.metadata.get_all("License") or []
        parts.append("\n\n".join([f"{name} {found.version}", *(licences or named)]).strip())
    return "\n\n----\n\n".join(parts) + "\n"


def _library_files(module: str) -> Files:
    spec = importlib.util.find_spec(module)
    assert spec is not None
    assert spec.origin is not None
    name, origin = module.replace(".", "/"), Path(spec.origin)
    if spec.submodule_search_locations is None:
        return {f"{name}.py": origin.read_bytes()}
    folder = origin.parent
    return {f"{name}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in folder.rglob("*.py")}


def _language_files() -> Files:
    """Those of every bundled language, since a save that is loaded may be of an edition in another."""
    names = itertools.product(bundled_codes(), (GAME, PAGES, WORDS))
    return {f"eventgame/languages/{code}/{name}": bundled_file(code, name).encode() for code, name in names}


def _locale_files(language: Language) -> Files:
    """Babel's data for the game's language and for English. That of all languages is 30 MB."""
    folder = Path(babel.__file__).parent
    codes = {"en_GB", "en_US", language.code.replace("-", "_"), base_code(language)}
    names = {f"locale-data/{each}.dat" for code in codes for each in _with_parents(code)} | {"global.dat"}
    return {f"babel/{name}": (folder / name).read_bytes() for name in sorted(names) if (folder / name).exists()}


def _with_parents(code: str) -> Iterator[str]:
    code = babel.localedata.normalize_locale(code) or code
    while code:
        yield code
        code = babel.core.get_global("parent_exceptions").get(code) or code.rpartition("_")[0]
    yield "root"
