"""The theme file: reading one with every mistake reported, and a theme as plain data that needs no other file.

A file may be `based_on` a bundled theme. Each key that it gives then replaces that theme's, and an entry that has the
name of one of that theme's entries starts as a copy of it.
"""

import re
import string
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar, cast

import attrs

from eventgame.data.source import Malformed, Problem, Source, Where, suggest
from eventgame.data.validator import Validator, quoted
from eventgame.data.vocabulary import Data
from eventgame.mystery.case import looks
from eventgame.mystery.case.casefile import MAX_ID_CHARACTERS, MAX_TEXT_CHARACTERS
from eventgame.mystery.case.pictures import Picture
from eventgame.mystery.case.words import MURDER
from eventgame.mystery.generator.tiers import TIERS
from eventgame.mystery.themes import names
from eventgame.mystery.themes.model import Entry, FurnitureEntry, RoomEntry, Theme

E = TypeVar("E", bound=Entry)

FORMAT = 1
# Two such names in a sentence still leave an expert case on one printed page.
MAX_NAME_CHARACTERS = 32
MAX_ENTRIES = 100
# Each needs a letter of its own on a map.
MAX_ROOMS_OR_FURNITURE = len(string.ascii_letters)

_FEWEST = min(tier.size for tier in TIERS.values()) - 1
_LISTS = ("suspects", "victims", "rooms", "furniture")
_REQUIRED = ("title", "case_titles", *_LISTS, "words")
_REQUIRED_WORDS = ("culprit", "victim", "deed")  # or else a murder's would stand in for them
FLAGS = ("blocks", "freestanding", "anywhere")
_ENTRY_KEYS: dict[type[Entry], tuple[str, ...]] = {
    Entry: ("name", "picture", "id"),
    RoomEntry: ("name", "furniture", "picture", "id", "letter"),
    FurnitureEntry: ("name", *FLAGS, "picture", "id", "letter"),
}


@attrs.frozen
class Library:
    """What a theme file may draw on, besides the files beside it."""

    themes: Mapping[str, Callable[[], Theme]] = attrs.Factory(dict)
    find_picture: Callable[[str], Picture] | None = None


def read(name: str, source: Source, library: Library) -> Theme:
    """The theme in a file. Raises `Malformed`."""
    return _Reader(source, library).theme(name, source.parse())


def from_tables(name: str, top: Data) -> Theme:
    """The theme that `tables` gave. It opens no file. Raises `Malformed`."""
    return _Reader(Source(f'the theme "{name}"', ""), Library()).theme(name, top)


def tables(theme: Theme) -> Data:
    """What a file would hold that has the whole theme in it, pictures and all."""

    def table(entry: Entry) -> Data:
        fields = attrs.asdict(entry, recurse=False) | {"picture": entry.picture and entry.picture.text}
        return {key: list(value) if type(value) is tuple else value for key, value in fields.items() if value}

    return {
        "format": FORMAT,
        "title": theme.title,
        "case_titles": [list(phrases) for phrases in theme.case_titles],
        **({"cover": theme.cover.text} if theme.cover else {}),
        **{key: [table(entry) for entry in getattr(theme, key)] for key in _LISTS},
        "words": attrs.asdict(theme.words),
    }


class _Reader(Validator):
    """Goes on past each mistake. None stands for a value that has been reported, so that it is reported once."""

    def __init__(self, source: Source, library: Library) -> None:
        super().__init__(source, MAX_ENTRIES)
        self._library = library
        self._base: Theme | None = None
        self._owners: dict[str, str] = {}  # in words, what has each id
        self._furniture_ids: dict[str, str] = {}  # by each word that a room may list a piece by
        self._lines: dict[Where, int] = {}  # of the names that are lines of one string

    def complain(self, where: Where, message: str) -> None:
        super().complain(where, message)
        if line := self._lines.get(where):
            self.problems[-1] = Problem(self.source.name, line, self.problems[-1].message)

    def theme(self, name: str, top: Data) -> Theme:
        self._heading(top)
        base = self._base
        for key in _LISTS:
            if base and key not in top:
                for entry in getattr(base, key):
                    owner = f'{quoted(entry.name)} in the {key} of "{base.name}"'
                    self._owners |= dict.fromkeys((entry.id, names.id_of(entry.name)), owner)
        furniture = self._entries(top, "furniture", FurnitureEntry, 1)
        self._furniture_ids = {word: piece.id for piece in furniture for word in (names.id_of(piece.name), piece.id)}
        theme = Theme(
            name,
            looks.read_line(self, ("title",), top.get("title"), MAX_TEXT_CHARACTERS) or (base.title if base else ""),
            self._case_titles(top.get("case_titles")) or (base.case_titles if base else ()),
            self._entries(top, "suspects", Entry, _FEWEST),
            self._entries(top, "victims", Entry, 1),
            self._furnished(self._entries(top, "rooms", RoomEntry, _FEWEST), furniture),
            furniture,
            looks.read_words(self, top.get("words"), base.words if base else MURDER),
            self._picture(("cover",), top["cover"]) if "cover" in top else (base.cover if base else None),
        )
        looks.check_total_size(self, (), theme.pictures())
        if self.problems:
            raise Malformed(self.problems)
        return theme

    def _heading(self, top: Data) -> None:
        themes, based_on = self._library.themes, self.typed(("based_on",), top.get("based_on"), str)
        choices = ", ".join(themes)
        if "testimony" in top or "start" in top:
            self.complain((), "this is a game, not a theme. Name it as the game, with no --theme.")
        elif self.typed(("format",), top.get("format"), int) not in (None, FORMAT):
            self.complain(("format",), f"this release reads only format {FORMAT}")
        elif based_on is not None and based_on.lower() not in themes:
            advice = suggest(based_on, themes) or f" They are {choices}."
            self.complain(("based_on",), f"there is no bundled theme {quoted(based_on)}.{advice}")
        if self.problems:
            raise Malformed(self.problems)
        known = ("format", "based_on", "cover", *_REQUIRED)
        if type(words := top.get("words")) is dict:
            for key in [key for key in words if key in known]:
                self.complain(("words", key), f'move "{key}" above the line [words], which takes in all that follows.')
                top[key] = words.pop(key)
        self.check_keys((), top, known)
        if based_on is not None:
            self._base = themes[based_on.lower()]()
        elif missing := [key for key in _REQUIRED if key not in top]:
            advice = f'To take the rest from a bundled theme ({choices}), begin with a line such as based_on = "cake".'
            self.complain((), f"this theme has no {', '.join(missing)}. {advice}")
        elif type(words) is dict and (missing := [key for key in _REQUIRED_WORDS if key not in words]):
            advice = 'A theme that is not based on another gives its own, such as "the thief", "the cake" and "ate".'
            self.complain(("words",), f"this table has no {', '.join(missing)}. {advice}")

    def _case_titles(self, value: Any) -> tuple[tuple[str, ...], ...]:
        """A list of titles, or several lists of phrases."""
        where: Where = ("case_titles",)
        if (listed := self._list(where, value, 1)) is None:
            return ()
        is_nested = type(listed[0]) is list
        places = {(*where, number): part for number, part in enumerate(listed)} if is_nested else {where: listed}
        parts = tuple(
            tuple(
                looks.read_line(self, (*place, number), phrase, MAX_TEXT_CHARACTERS) or ""
                for number, phrase in enumerate(self._list(place, part, 1) or [])
            )
            for place, part in places.items()
        )
        longest = " ".join(max(phrases, key=len, default="") for phrases in parts)
        if len(longest) > MAX_TEXT_CHARACTERS:
            self.complain(where, f"a title may have {MAX_TEXT_CHARACTERS} characters, and {quoted(longest)} has more.")
        return parts

    def _list(self, where: Where, value: Any, fewest: int, most: int = MAX_ENTRIES) -> list[Any] | None:
        listed = self._pasted(where, value) if type(value) is str else self.typed(where, value, list)
        if listed is not None and not fewest <= len(listed) <= most:
            self.complain(where, f"must have {fewest} to {most} entries, not {len(listed):,}.")
            return None
        return listed

    def _pasted(self, where: Where, text: str) -> list[str]:
        """The names in a string that has one on each line, as a class list does."""
        lines = text.split("\n")
        first = self.source.line(where)
        first += self.source.text.split("\n")[first - 1].endswith(('"""', "'''"))  # TOML drops that line's end
        filled = [number for number, line in enumerate(lines) if line.strip()]
        self._lines |= {(*where, index): first + number for index, number in enumerate(filled)}
        return [lines[number] for number in filled]

    def _entries(self, top: Data, key: str, sort: type[E], fewest: int) -> tuple[E, ...]:
        inherited: tuple[E, ...] = getattr(self._base, key, ())
        if (value := top.get(key)) is None:
            return inherited
        if type(value) is str and "," in value and "\n" not in value.strip():
            self.complain((key,), 'must be a list with each name in quotes of its own, as in ["Ana", "Ben"].')
            return ()
        most = MAX_ENTRIES if sort is Entry else MAX_ROOMS_OR_FURNITURE
        listed = self._list((key,), value, fewest, most) or []
        read = (self._entry((key, number), each, sort, inherited) for number, each in enumerate(listed))
        entries = [entry for entry in read if entry is not None]
        return tuple(entries if sort is Entry else _lettered(entries))

    def _entry(self, where: Where, value: Any, sort: type[E], inherited: Sequence[E]) -> E | None:
        table = value if type(value) is dict else {"name": value}
        self.check_keys(where, table, _ENTRY_KEYS[sort], ("name",))
        place = (*where, "name") if table is value else where
        if (name := looks.read_line(self, place, table.get("name"), MAX_NAME_CHARACTERS)) is None:
            return None
        like = next((entry for entry in inherited if names.id_of(entry.name) == names.id_of(name)), None)
        written = looks.read_line(self, (*where, "id"), table.get("id"), MAX_ID_CHARACTERS)
        if fault := names.fault_in(name) or (written and names.fault_in(written)):
            self.complain(place, fault)
            return None
        identifier = names.id_of(written) if written else like.id if like else names.id_of(name)
        for word in {identifier, names.id_of(name)}:
            if word in self._owners:
                advice = "Tell them apart, with an initial for example."
                self.complain(place, f"players would type {quoted(name)} just like {self._owners[word]}. {advice}")
                return None
            self._owners[word] = f"{quoted(name)} on line {self._lines.get(where) or self.source.line(where)}"
        fields = dict(self._fields(where, {key: table[key] for key in _ENTRY_KEYS[sort] if key in table}))
        new = FurnitureEntry(identifier, name, anywhere=self._base is not None) if sort is FurnitureEntry else None
        return attrs.evolve(like or cast(E, new) or sort(identifier, name), id=identifier, name=name, **fields)

    def _fields(self, where: Where, table: Data) -> Iterator[tuple[str, Any]]:
        for key, value in table.items():
            place = (*where, key)
            if key == "picture":
                yield key, self._picture(place, value)
            elif key in FLAGS:
                yield key, bool(self.typed(place, value, bool))
            elif key == "letter" and type(value) is str and re.fullmatch("[A-Za-z]", value):
                yield key, value
            elif key == "letter":
                self.complain(place, 'must be one letter, such as "K".')
            elif key == "furniture":
                yield key, tuple(filter(None, self._pieces(place, value)))

    def _pieces(self, where: Where, value: Any) -> Iterator[str | None]:
        for number, piece in enumerate(self._list(where, value, 0) or []):
            if (name := self.typed((*where, number), piece, str)) is None:
                continue
            found = self._furniture_ids.get(names.id_of(name[:MAX_TEXT_CHARACTERS]))
            if found is None and self._furniture_ids:
                advice = suggest(name, self._furniture_ids) or ' Add it to the list "furniture".'
                self.complain((*where, number), f"there is no furniture {quoted(name)}.{advice}")
            yield found

    def _picture(self, where: Where, value: Any) -> Picture | None:
        """An empty string takes away the picture that a bundled theme has."""
        return None if value == "" else looks.read_picture(self, where, value, find=self._library.find_picture)

    def _furnished(self, rooms: Sequence[RoomEntry], furniture: Sequence[FurnitureEntry]) -> tuple[RoomEntry, ...]:
        """The rooms, less any pieces that they had in a bundled theme and this one lacks."""
        ids = {piece.id for piece in furniture}
        return tuple(attrs.evolve(room, furniture=tuple(p for p in room.furniture if p in ids)) for room in rooms)


def _lettered(entries: Sequence[E]) -> Iterator[E]:
    """Each with a letter of its own: the one that it asks for, unless an earlier entry asks for that too."""
    first = {entry.letter: entry for entry in reversed(entries) if entry.letter}
    taken = set(first)
    for entry in entries:
        letter = entry.letter if first.get(entry.letter) is entry else names.letter_for(entry.id, taken)
        taken.add(letter)
        yield attrs.evolve(entry, letter=letter)
