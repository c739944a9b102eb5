"""What can be dragged on a picture, and the line of TOML that puts it where it was dropped."""

import contextlib
import copy
import functools
import operator
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs
import tomli

from eventgame.data.source import Source, Where
from eventgame.data.vocabulary import Data
from eventgame.story.dev.facts import holders
from eventgame.story.dev.toml_text import inline, key
from eventgame.story.rules.media import Layer, Spot
from eventgame.story.rules.model import Room, Story, Thing
from eventgame.story.rules.state import ShownPicture, State

_LAYER_KEYS = ("x", "y", "width")


@attrs.frozen
class Line:
    toml: str
    advice: str  # where it goes
    number: int | None = None  # of the line that it replaces or follows, if it can be told so simply
    replaces: bool = False


def pictures(story: Story, state: State) -> list[Data]:
    """The room's picture, and the close-up of each thing there that has layers, each with what is placed on it."""
    room = story.rooms[state.room]
    things = [thing for thing in story.things.values() if _starts_in(story, thing, room.id)]
    spots = [_spot(f"things.{t.id}", t.where, t.spot, t.sprite.shown(state)) for t in things]
    if story.format > 1:
        spots += [_spot(f"exits.{way.id}", (*room.where, "exits", way.id), way.spot) for way in room.exits.values()]
    held = [t for t in story.things.values() if t.layers and (t in things or state.places[t.slot] != t.place)]
    owners: list[Room | Thing] = [room, *held]
    return [
        {
            "name": owner.name,
            "image": shown.image,
            "has_sizes": story.format > 1,
            "items": (spots if owner is room else []) + _layers(owner.where, owner.layers, state),
        }
        for owner in owners
        if (shown := owner.picture.shown(state)) is not None
    ]


def _starts_in(story: Story, thing: Thing, room: str) -> bool:
    return any(
        holder == room or (holder in story.things and _starts_in(story, story.things[holder], room))
        for holder in holders(thing.place)
    )


def _spot(name: str, where: Where, spot: Spot | None, sprite: ShownPicture | None = None) -> Data:
    box = spot and {field: value for field, value in attrs.asdict(spot).items() if value is not None}
    return {"name": name, "where": [*where], "is_layer": False, "box": box, "image": sprite and sprite.image}


def _layers(where: Where, layers: Sequence[Layer], state: State) -> list[Data]:
    return [
        {
            "name": layer.file.path.text,
            "where": [*where, "layers", index],
            "is_layer": True,
            "box": {field: getattr(layer, field) for field in _LAYER_KEYS},
            "image": layer.file.shown(state),
            "is_shown": layer.when.holds(state),
        }
        for index, layer in enumerate(layers)
    ]


def line_for(source: Source, where: Where, box: Mapping[str, float]) -> Line:
    """The line that gives this box to the thing, exit or layer at `where`. Raises `LookupError` if there is none.

    TOML has many ways to write one table. So each way is tried on a copy of the text, and the first is taken that
    gives the story with just this change.
    """
    wanted = copy.deepcopy(source.parse())
    numbers = {name: _percent(box[name]) for name in ("x", "y", "width", "height") if name in box}
    holder, is_layer = _at(wanted, where[:-1]), isinstance(where[-1], int)
    change: Data = {name: numbers[name] for name in _LAYER_KEYS} if is_layer else {"spot": numbers}
    entry = holder[where[-1]]
    holder[where[-1]] = ({"to": entry} if isinstance(entry, str) else entry) | change

    lines = source.text.split("\n")
    for line in _candidates(source, where if is_layer else (*where, "spot"), wanted):
        assert line.number is not None
        with contextlib.suppress(tomli.TOMLDecodeError):
            edited = [*lines[: line.number - line.replaces], line.toml, *lines[line.number :]]
            if tomli.loads("\n".join(edited)) == wanted:
                return line
    toml = "\n".join(f"{name} = {inline(value)}" for name, value in change.items())
    return Line(toml, f"Put this in the table at line {source.line(where)}, in place of what it has for the same keys.")


def _candidates(source: Source, path: Where, data: Data) -> Iterator[Line]:
    """Lines that set the value at `path`, or a table that holds it. The shortest come first."""
    lines = source.text.split("\n")
    for end in range(len(path), 1, -1):
        number, value = source.line(path[:end]), inline(_at(data, path[:end]))
        old = lines[number - 1]
        indent = old[: len(old) - len(old.lstrip())]
        if isinstance(path[end - 1], int):
            yield Line(f"{indent}{value},", f"Put this in place of line {number}.", number, replaces=True)
            continue
        for start in range(end - 1, -1, -1):
            if isinstance(path[start], int):
                break
            toml = f"{indent}{'.'.join(key(str(part)) for part in path[start:end])} = {value}"
            yield Line(toml, f"Put this in place of line {number}.", number, replaces=True)
            yield Line(toml, f"Add this below line {number}, {old.strip()}", number)


def _at(data: Data, where: Where) -> Any:
    return functools.reduce(operator.getitem, where, data)  # type: ignore[arg-type]


def _percent(value: float) -> float:
    value = round(min(max(value, 0), 100), 1)
    return int(value) if value == int(value) else value
