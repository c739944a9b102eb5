"""Cases as sheets to print, one to a page, with their answers apart. It reads as well in black and white."""

import math
from collections.abc import Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.commands.printed_plan import plan, width_in_ems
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
        return math.ceil(width_in_ems(text) / ems)

    for size in _TYPE_SIZES_PT:
        em = size * _MM_PER_PT
        across = _PAGE_WIDTH_MM / em
        names = min(22, max(width_in_ems(who) for who, _ in rows) * 1.15) + 2  # they are bold
        height: float = 2 * lines(title, across / 2) + 5  # with the note and the heading
        height += sum(_LINE_HEIGHT * lines(text, across - names) + 0.3 for _, text in rows)
        paragraphs = sum(_LINE_HEIGHT * lines(text, across / _SMALL_PRINT / 2 - 3) + 0.3 for text in small_print)
        if (height + paragraphs * _SMALL_PRINT / 2) * em <= _PAGE_HEIGHT_MM - _GOOD_PLAN_MM:
            break
    return size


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
