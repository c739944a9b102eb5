"""A floor plan as SVG for paper. Furniture is named, not drawn, so that it reads in black and white."""

import textwrap
import unicodedata
from collections.abc import Iterator, Mapping

from eventgame.data.vocabulary import Data
from eventgame.report.html import Markup, tag

_CHARACTER_EMS = 0.55  # on average, in DejaVu Sans: the widest of the fonts that a system is likely to choose
# Text that would be squeezed more than this is broken into lines, in smaller type.
_MOST_SQUEEZE = 1.4
_CELL, _EDGE = 60, 22
_TINTS = ("#fdf3dc", "#e3f0fb", "#e6f5e3", "#fbe6e6", "#eee8f8", "#e0f4f2", "#f6f0e6", "#f9f9d9", "#f0f0f0")
# Each wall's two ends, in squares from the north-west corner of its own.
_WALLS = {"north": (0, 0, 1, 0), "east": (1, 0, 1, 1), "south": (0, 1, 1, 1), "west": (0, 0, 0, 1)}


def width_in_ems(text: str) -> float:
    """About how wide some text is."""
    return sum(1 if unicodedata.east_asian_width(char) in "WF" else _CHARACTER_EMS for char in text)


def _fitted(text: str, x: float, y: float, size: float, room: int, **more: object) -> Markup:
    """Text that is squeezed if it would be wider than `room`."""
    squeeze = {"textLength": room, "lengthAdjust": "spacingAndGlyphs"} if _width(text, size) > room else {}
    return tag("text", text, x=x, y=y, font_size=size, **squeeze, **more)


def _width(text: str, size: float) -> float:
    return width_in_ems(text) * size * (1.35 if text.isupper() else 1.1)  # capitals are bold too


def _label(
    text: str, x: float, middle: float, size: int, room: int, most_lines: int, **more: object
) -> Iterator[Markup]:
    """A name on one line if it nearly fits, or else on several."""
    lines = [text]
    if _width(text, size) > room * _MOST_SQUEEZE:
        widths = range(max(1, len(text) // most_lines), len(text) + 1)
        wrapped = (textwrap.wrap(text, width, break_long_words=False) for width in widths)
        lines = next(lines for lines in wrapped if len(lines) <= most_lines)
    height = size if len(lines) == 1 else size * 0.8
    for number, line in enumerate(lines):
        y = middle + (number - len(lines) / 2 + 0.85) * height
        yield _fitted(line, x, round(y, 1), round(height, 1), room, **more)


def plan(board: Data, standing: Mapping[str, str]) -> Markup:
    """The `board` of a view as SVG, with a letter on each square in `standing`."""
    extent = board["size"] * _CELL
    shapes = [*_floor(board), *_walls(board), *_room_names(board)]
    for number in range(board["size"]):
        middle = number * _CELL + _CELL // 2
        shapes.append(tag("text", f"c{number + 1}", x=middle, y=-8, font_size=13, text_anchor="middle"))
        shapes.append(tag("text", f"r{number + 1}", x=-6, y=middle + 4, font_size=13, text_anchor="end"))
    for square in board["squares"]:
        if letter := standing.get(square["id"]):
            x, y = (square["column"] - 0.5) * _CELL, (square["row"] - 0.5) * _CELL
            shapes.append(tag("circle", cx=x, cy=y, r=14, fill="#fff", stroke="#111", stroke_width=2))
            shapes.append(tag("text", letter, x=x, y=y + 6, font_size=17, font_weight=700, text_anchor="middle"))
    box = f"{-_EDGE - 6} {-_EDGE} {extent + _EDGE + 10} {extent + _EDGE + 4}"
    return tag("svg", *shapes, viewBox=box, class_="plan", role="img", aria_label="The floor plan")


def _floor(board: Data) -> Iterator[Markup]:
    tints = {room["id"]: _TINTS[number % len(_TINTS)] for number, room in enumerate(board["rooms"])}
    names = {thing["id"]: thing["name"] for thing in board["objects"]}
    for square in board["squares"]:
        x, y = (square["column"] - 1) * _CELL, (square["row"] - 1) * _CELL
        yield tag("rect", x=x, y=y, width=_CELL, height=_CELL, fill=tints[square["room"]], stroke="#aaa")
        name, middle = names.get(square["object"], ""), x + _CELL // 2
        if square["blocked"]:
            yield tag("rect", x=x + 5, y=y + 17, width=_CELL - 10, height=_CELL - 22, rx=5, fill="#4a4f5a")
            yield from _label(name, middle, y + 36, 12, _CELL - 14, 3, text_anchor="middle", fill="#fff")
        elif name:
            low = y + _CELL - (9 if _width(name, 12) <= (_CELL - 8) * _MOST_SQUEEZE else 16)
            yield from _label(name, middle, low, 12, _CELL - 8, 3, text_anchor="middle", font_style="italic")


def _walls(board: Data) -> Iterator[Markup]:
    strokes = []
    for square in board["squares"]:
        x, y = square["column"] - 1, square["row"] - 1
        for x1, y1, x2, y2 in map(_WALLS.__getitem__, square["walls"]):
            strokes.append(f"M{(x + x1) * _CELL} {(y + y1) * _CELL}L{(x + x2) * _CELL} {(y + y2) * _CELL}")
    yield tag("path", d="".join(strokes), stroke="#111", stroke_width=3.5, stroke_linecap="square", fill="none")


def _room_names(board: Data) -> Iterator[Markup]:
    """Each in the top left of its room, along as many squares as the room has there."""
    rooms = {(square["row"], square["column"]): square["room"] for square in board["squares"]}
    for room in board["rooms"]:
        row, column = next(place for place, found in rooms.items() if found == room["id"])
        span = next(step for step in range(1, board["size"] + 1) if rooms.get((row, column + step)) != room["id"])
        x, y = (column - 1) * _CELL + 5, (row - 1) * _CELL + 11
        yield from _label(room["name"].upper(), x, y, 11, span * _CELL - 10, 2, font_weight=700)
