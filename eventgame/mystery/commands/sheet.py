"""A case as a sheet to print, with its answer on a page of its own. It reads as well in black and white."""

from collections.abc import Iterator, Mapping, Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play import manual
from eventgame.mystery.play.english import capital
from eventgame.mystery.play.view import reveal, scene
from eventgame.report import html
from eventgame.report.html import Markup, tag

_STYLE = """
@page { margin: 12mm; }
main { max-width: 50rem; }
section + section { break-before: page; margin-top: 60vh; }
svg.plan { display: block; width: min(100%, 32rem); margin: .4rem auto; fill: #111; }
.said td { padding: .1rem .8rem .1rem 0; } .said td:first-child { white-space: nowrap; font-weight: 600; }
.said table { width: 100%; } .said thead { display: none; }
.small { columns: 20rem 2; column-gap: 1.5rem; font-size: .85em; line-height: 1.3; }
.small p { margin: 0 0 .3em; break-inside: avoid; }
@media print {
  body { font-size: 9.5pt; line-height: 1.3; } main { max-width: none; padding: 0; }
  section + section { margin-top: 0; } h1 { font-size: 17pt; margin: 0; } h2 { font-size: 11pt; margin: 2mm 0 1mm; }
  svg.plan { width: 118mm; }
}
"""
_CELL, _EDGE = 60, 22
_TINTS = ("#fdf3dc", "#e3f0fb", "#e6f5e3", "#fbe6e6", "#eee8f8", "#e0f4f2", "#f6f0e6", "#f9f9d9", "#f0f0f0")
# Each wall's two ends, in squares from the north-west corner of its own.
_WALLS = {"north": (0, 0, 1, 0), "east": (1, 0, 1, 1), "south": (0, 1, 1, 1), "west": (0, 0, 0, 1)}


@attrs.frozen
class Sheet:
    case: Case
    solution: Solution
    subtitle: str = ""


def page(sheets: Sequence[Sheet]) -> str:
    """All the cases, and then all the answers."""
    title = sheets[0].case.title if len(sheets) == 1 else f"{len(sheets)} mysteries"
    return html.page(title, *map(_puzzle, sheets), *map(_answer, sheets), style=_STYLE)


def _puzzle(sheet: Sheet) -> Markup:
    shown = scene(sheet.case)
    said = {sentence["person"]: f"“{sentence['text']}”" for sentence in shown["testimony"] if sentence["text"]}
    rows = [
        (
            f"{who['letter']} · {capital(who['name'])}",
            said.get(who["id"], "The victim." if who["victim"] else "Silent."),
        )
        for who in shown["people"]
    ]
    rules = [tag("p", rule) for rule in manual.rules(sheet.case, on_paper=True)]
    terms = [tag("p", tag("b", f"{capital(term)}. "), meaning) for term, meaning in manual.glossary_for(sheet.case)]
    return tag(
        "section",
        tag("h1", sheet.case.title),
        tag("p", f"{sheet.subtitle}. " * bool(sheet.subtitle), "Nobody can stand on dark furniture.", class_="note"),
        plan(shown["board"], {}),
        tag("div", html.table(("Who", "Says"), rows + [("Fact", f["text"]) for f in shown["facts"]]), class_="said"),
        tag("h2", "The rules, and what the words mean"),
        tag("div", *rules, *terms, class_="small"),
    )


def _answer(sheet: Sheet) -> Markup:
    shown, truth = scene(sheet.case), reveal(sheet.case, sheet.solution)
    standing = {truth["placement"][who["id"]]: who["letter"] for who in shown["people"]}
    roles = {
        truth["murderer"]: "the murderer",
        truth["liar"]: "the accomplice",
        shown["people"][-1]["id"]: "the victim",
    }
    rows = [
        (f"{who['letter']} · {capital(who['name'])}", truth["placement"][who["id"]], roles.get(who["id"], ""))
        for who in shown["people"]
    ]
    return tag(
        "section",
        tag("h1", f"The answer: {sheet.case.title}"),
        tag("p", sheet.subtitle, class_="note"),
        tag("p", truth["text"]),
        plan(shown["board"], standing),
        html.table(("Who", "Square", ""), rows),
    )


def _fitted(text: str, x: float, y: float, size: int, room: int, **more: object) -> Markup:
    """Text that is squeezed if it would be wider than `room`."""
    squeeze = {"textLength": room, "lengthAdjust": "spacingAndGlyphs"} if len(text) * size * 0.6 > room else {}
    return tag("text", text, x=x, y=y, font_size=size, **squeeze, **more)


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
            yield _fitted(name, middle, y + 40, 12, _CELL - 14, text_anchor="middle", fill="#fff")
        elif name:
            yield _fitted(name, middle, y + _CELL - 5, 12, _CELL - 8, text_anchor="middle", font_style="italic")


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
        x, y = (column - 1) * _CELL + 5, (row - 1) * _CELL + 14
        yield _fitted(room["name"].upper(), x, y, 11, span * _CELL - 10, font_weight=700)
