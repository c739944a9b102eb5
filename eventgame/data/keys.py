"""Describes the keys of a game file, once, for both its reader and its JSON Schema."""

import functools
from collections.abc import Mapping
from typing import Any

import attrs

from eventgame.data.vocabulary import Data

# A piece of JSON Schema, in which `Keys` may stand for the schema of a table.
Shape = Any

STRING: Shape = {"type": "string"}
BOOLEAN: Shape = {"type": "boolean"}


@attrs.frozen
class Key:
    shape: Shape
    meaning: str  # what an editor shows for it
    required: bool = attrs.field(default=False, kw_only=True)
    since: int = attrs.field(default=1, kw_only=True)  # the first format in which its table has it


@attrs.frozen(eq=False, slots=False)
class Keys:
    """All the keys that one sort of table may have."""

    by_name: Mapping[str, Key]

    @functools.cached_property
    def required(self) -> list[str]:
        return [name for name, key in self.by_name.items() if key.required]


def whole_number(least: int, most: int) -> Shape:
    return {"type": "integer", "minimum": least, "maximum": most}


def list_of(entry: Shape) -> Shape:
    return {"type": "array", "items": entry}


def table_of(entry: Shape, meaning: str) -> Shape:
    """A table whose keys the author chooses. The `meaning` is that of each entry."""
    return {"type": "object", "additionalProperties": Key(entry, meaning)}


def either(*shapes: Shape) -> Shape:
    return {"anyOf": list(shapes)}


def one_or_more(entry: Shape) -> Shape:
    return either(entry, list_of(entry))


def json_schema(title: str, meaning: str, keys: Keys) -> Data:
    """It has no references, which editors follow less well than validators do."""
    return {"title": title, **_written_out(Key(keys, meaning))}


def _written_out(shape: Shape) -> Any:
    match shape:
        case Key():
            since = f" It needs format {shape.since}." if shape.since > 1 else ""
            return {"description": shape.meaning + since, **_written_out(shape.shape)}
        case Keys():
            table = {"type": "object", "properties": _written_out(shape.by_name), "additionalProperties": False}
            return table | ({"required": shape.required} if shape.required else {})
        case dict():
            return {name: _written_out(part) for name, part in shape.items()}
        case list():
            return [*map(_written_out, shape)]
    return shape
