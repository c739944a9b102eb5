"""A theme file for a teacher to start from: all that a bundled theme says, with a note on each part."""

import json
import textwrap
from collections.abc import Iterable

import attrs

from eventgame.mystery.generator.tiers import TIERS
from eventgame.mystery.themes import bundled
from eventgame.mystery.themes.model import FurnitureEntry, RoomEntry, Theme
from eventgame.mystery.themes.themefile import FLAGS, MAX_NAME_CHARACTERS

_WIDTH = 110


def write(theme: Theme) -> str:
    """A file that is based on a bundled theme, and changes nothing until it is edited."""
    needs = ", ".join(f"{tier.size - 1} for {tier.name}" for tier in TIERS.values())
    parts = (
        _note(
            "Change what you like, and delete the rest: whatever is missing comes from the theme that this is based "
            "on. Then try: eventgame play mystery --theme THIS-FILE.toml"
        ),
        f"format = 1\nbased_on = {_value(theme.name)}\n",
        _note("The name of the game."),
        f"title = {_value(theme.title)}\n",
        _note('A case\'s title is one phrase from each list. One list of whole titles will do too: ["A", "B"]'),
        _list("case_titles", (_value(phrases) for phrases in theme.case_titles)),
        _note(f"One name on each line, of up to {MAX_NAME_CHARACTERS} characters. You need {needs}."),
        'suspects = """\n' + "".join(f"{suspect.name}\n" for suspect in theme.suspects) + '"""\n',
        _note('Each case has one. Anybody or anything can have a picture: { name = "the pie", picture = "pie.png" }'),
        _list("victims", (_value(victim.name) for victim in theme.victims)),
        _note(
            "You need as many as suspects. The first is in every case, and the rest run from large to small. A room "
            'that is only a name, such as "Class 3B", gets furniture that can go anywhere.'
        ),
        _list("rooms", map(_room, theme.rooms)),
        _note(
            "Nobody can stand on a piece that blocks. A picture is a file beside this one, or one of these drawings: "
            + ", ".join(bundled.drawings())
        ),
        _list("furniture", map(_piece, theme.furniture)),
        _note(f'As in "{theme.suspects[0].name} {theme.words.deed} {theme.victims[0].name}". Keep this part last.'),
        "[words]",
        *(f"{key} = {_value(word)}" for key, word in attrs.asdict(theme.words).items()),
    )
    return "\n".join(parts) + "\n"


def _value(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)  # for strings, lists and booleans, JSON is TOML


def _note(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)


def _list(key: str, entries: Iterable[str]) -> str:
    return f"{key} = [\n" + "".join(f"  {entry},\n" for entry in entries) + "]\n"


def _room(room: RoomEntry) -> str:
    pieces = [piece.replace("-", " ") for piece in room.furniture]
    return f"{{ name = {_value(room.name)}, furniture = {_value(pieces)} }}"


def _piece(piece: FurnitureEntry) -> str:
    flags = [f"{flag} = {_value(getattr(piece, flag))}" for flag in FLAGS if flag == "blocks" or getattr(piece, flag)]
    return f"{{ name = {_value(piece.name)}, {', '.join(flags)} }}"
