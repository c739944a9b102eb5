"""The themes that come with the mystery, and the drawings that any theme may use by name."""

import functools
import re
from pathlib import Path, PurePath

from eventgame.data.source import Source, suggest
from eventgame.data.validator import quoted
from eventgame.mystery.case.pictures import BadPicture, Picture
from eventgame.mystery.themes import DEFAULT, themefile
from eventgame.mystery.themes.model import Theme

NAMES = (DEFAULT, "cake", "farm")

_FOLDER = Path(__file__).parent
_DRAWINGS = (_FOLDER / "drawings", _FOLDER.parent / "pages" / "furniture")


class UnknownTheme(Exception):
    """The message lists the themes that there are."""


@functools.cache
def theme(name: str = DEFAULT) -> Theme:
    """Raises `UnknownTheme`."""
    if name not in NAMES:
        advice = f"{suggest(name, NAMES)} The bundled themes are: {', '.join(NAMES)}."
        raise UnknownTheme(f"there is no theme {quoted(name)}.{advice} A file's name needs its ending, .toml.")
    return read(Source.decode(f"{name}.toml", (_FOLDER / f"{name}.toml").read_bytes()))


def read(source: Source) -> Theme:
    """The theme in a file, which is named after the file. Raises `Malformed`."""
    name = re.sub(r"[^\w-]+", "-", PurePath(source.name).stem.lower()).strip("-")[:60] or "theme"
    library = themefile.Library({name: functools.partial(theme, name) for name in NAMES}, _drawing)
    return themefile.read(name, source, library)


def chosen(choice: str | Source) -> Theme:
    """The theme that `--theme` gave, by a name or as a file. Raises `UnknownTheme` or `Malformed`."""
    return theme(choice.lower()) if isinstance(choice, str) else read(choice)


@functools.cache
def drawings() -> dict[str, Path]:
    return dict(sorted((path.stem, path) for folder in _DRAWINGS for path in folder.glob("*.svg")))


def _drawing(name: str) -> Picture:
    if name not in drawings():
        advice = suggest(name, drawings()) or ' A file of your own needs its ending, as in "sofa.png".'
        raise BadPicture(f"there is no bundled drawing {quoted(name)}.{advice}")
    return Picture(drawings()[name].read_bytes())
