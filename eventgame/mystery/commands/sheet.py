"""Cases as sheets to print, one to a page, with their answers apart. It reads as well in black and white."""

import math
import unicodedata
from collections.abc import Iterator, Mapping, Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play import manual
from eventgame.mystery.play.english import capital, english
from eventgame.mystery.play.view import reveal, scene
from eventgame.report import html
from eventgame.report.html import Markup, tag

# What fits inside the margins of both A4 and US Letter.
_PAGE_WIDTH_MM, _PAGE_HEIGHT_MM = 186, 253
# The type is made smaller before the plan is made smaller than this.
_GOOD_PLAN_MM = 95
_TYPE_SIZES_PT = (9.5, 9, 8.5, 8, 7.5)
_MM_PER_PT = 25.4 / 72
_LINE_HEIGHT, _SMALL_PRINT = 1.3, 0.85
_CHARACTER_EMS = 0.55  # on average, in DejaVu Sans: the widest of the fonts that a system is likely to choose

# In print a case is a column as high as the page, in which the plan takes whatever height the text leaves.
_STYLE = f"""
@page {{ margin: 12mm; }}
main {{ max-width: 50rem; }}
section + section {{ break-before: page; margin-top: 60vh; }}
svg.plan {{ display: block; width: min(100%, 32rem); margin: .4rem auto; fill: #111; }}
.said td {{ padding: .1em .8em .1em 0; }} .said td:first-child {{ font-weight: 600; }}
.said td:first-child span {{ display: block; width: max-content; max-width: min(22em, 35vw); }}
.said table {{ width: 100%; margin: 0; }} .said thead {{ display: none; }} .said td + td {{ width: 100%; }}
.small {{ columns: 20rem 2; column-gap: 1.5rem; font-size: {_SMALL_PRINT}em; line-height: {_LINE_HEIGHT}; }}
.small p {{ margin: 0 0 .3em; break-inside: avoid; }}
.blank {{ display: none; }}
@media print {{
  body {{ font-size: {_TYPE_SIZES_PT[0]}pt; line-height: {_LINE_HEIGHT}; }} main {{ max-width: none; padding: 0; }}
  section + section {{ margin-top: 0; }} .blank {{ display: block; }}
  h1 {{ font-size: 1.7em; margin: 0; }} h2 {{ font-size: 1.15em; margin: 2mm 0 1mm; }} p {{ margin: .3em 0; }}
  .scroll {{ overflow: visible; }} tr {{ break-inside: avoid; }} svg.plan {{ width: 118mm; }}
  .case {{ display: flex; flex-direction: column; min-height: {_PAGE_HEIGHT_MM}mm; font-size: var(--type); }}
  .case .drawing {{ position: relative; flex: 1 0 75mm; max-height: 130mm; margin: 1mm 0 2mm; }}
  .case svg.plan {{ position: absolute; width: 100%; height: 100%; margin: 0; }}
}}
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


def page(sheets: Sequence[Sheet], *, with_answers: bool = True) -> str:
    """All the cases, a blank page, and all the answers.

    With a page between them no answer shares a leaf with a case, however many pages the cases turn out to fill.
    Browsers do not honour the CSS that asks for a right-hand page.
    """
    title = sheets[0].case.title if len(sheets) == 1 else f"{len(sheets)} mysteries"
    why = "This page is blank, so that no answer is printed on the back of a case."
    answers = [tag("section", tag("p", why, class_="note"), class_="blank"), *map(_answer, sheets)]
    return html.page(title, *map(_puzzle, sheets), *(answers if with_answers else ()), style=_STYLE)


def _puzzle(sheet: Sheet) -> Markup:
    case, shown, words = sheet.case, scene(sheet.case), english(sheet.case)
    said = {sentence["person"]: f"“{sentence['text']}”" for sentence in shown["testimony"] if sentence["text"]}
    rows = [
        (_label(who), said.get(who["id"], f"{capital(case.words.victim)}." if who["victim"] else "Silent."))
        for who in shown["people"]
    ]
    rows += [("Fact", text) for text in (*(fact["text"] for fact in shown["facts"]), *words.board_clues())]
    rules = manual.rules(case, on_paper=True)
    terms = [(f"{capital(term)}. ", meaning) for term, meaning in manual.glossary_for(case)]
    small_print = [*(tag("p", rule) for rule in rules), *(tag("p", tag("b", term), text) for term, text in terms)]
    return tag(
        "section",
        tag("h1", case.title),
        tag("p", f"{sheet.subtitle}. " * bool(sheet.subtitle), "Nobody can stand on dark furniture.", class_="note"),
        tag("div", plan(shown["board"], {}), class_="drawing"),
        tag("div", html.table(("Who", "Says"), [(tag("span", who), text) for who, text in rows]), class_="said"),
        tag("h2", "The rules, and what the words mean"),
        tag("div", *small_print, class_="small"),
        class_="case",
        style=f"--type: {_type_size(case.title, rows, [*rules, *map(''.join, terms)])}pt",
    )


def _label(person: Data) -> str:
    return f"{person['letter']} · {capital(person['name'])}"


def _type_size(title: str, rows: Sequence[tuple[str, str]], small_print: Sequence[str]) -> float:
    """The largest size at which a case's text leaves room on the page for a good plan, or else the smallest.

    It is only an estimate, as the font is the reader's. The plan gives way to make up the difference.
    """

    def lines(text: str, ems: float) -> int:
        return math.ceil(_ems(text) / ems)

    for size in _TYPE_SIZES_PT:
        em = size * _MM_PER_PT
        across = _PAGE_WIDTH_MM / em
        names = min(22, max(_ems(who) for who, _ in rows) * 1.15) + 2  # they are bold
        height: float = 2 * lines(title, across / 2) + 5  # with the note and the heading
        height += sum(_LINE_HEIGHT * lines(text, across - names) + 0.3 for _, text in rows)
        paragraphs = sum(_LINE_HEIGHT * lines(text, across / _SMALL_PRINT / 2 - 3) + 0.3 for text in small_print)
        if (height + paragraphs * _SMALL_PRINT / 2) * em <= _PAGE_HEIGHT_MM - _GOOD_PLAN_MM:
            break
    return size


def _ems(text: str) -> float:
    """About how wide some text is."""
    return sum(1 if unicodedata.east_asian_width(char) in "WF" else _CHARACTER_EMS for char in text)


def _answer(sheet: Sheet) -> Markup:
    shown, truth = scene(sheet.case), reveal(sheet.case, sheet.solution)
    standing = {truth["placement"][who["id"]]: who["letter"] for who in shown["people"]}
    roles = {
        truth["murderer"]: sheet.case.words.culprit,
        truth["liar"]: "the accomplice",
        shown["people"][-1]["id"]: sheet.case.words.victim,
    }
    rows = [(_label(who), truth["placement"][who["id"]], roles.get(who["id"], "")) for who in shown["people"]]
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
    squeeze = {"textLength": room, "lengthAdjust": "spacingAndGlyphs"} if _ems(text) * size * 1.2 > room else {}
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
