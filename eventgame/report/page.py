"""A report as one page, with no script. Its plots are boxes of a given width, so they fit any screen."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from eventgame.data.vocabulary import Data
from eventgame.report import html, words
from eventgame.report.html import Markup, join, tag
from eventgame.report.tables import Table, flat

# Later rows are folded away, and past the second limit are left to --json. No refused right code is left out.
_OPEN_ROWS = 10
_MAX_ROWS = 200
_OPEN_TIMES = 3


def render(report: Data) -> str:
    games = report["games"]
    links = [tag("a", words.game_heading(game), href=f"#game{number}") for number, game in enumerate(games, 1)]
    return html.page(
        "Where players get stuck",
        tag("h1", "Where players get stuck"),
        _refusals(report) if report["matches"] else "",
        tag("p", words.overview(report)),
        _skipped(report["skipped"]),
        tag("nav", *links, aria_label="Games") if len(links) > 1 else "",
        *(tag("section", *_game(game), id=f"game{number}", class_="game") for number, game in enumerate(games, 1)),
        style=Path(__file__).with_suffix(".css").read_text(encoding="utf-8"),
    )


def _refusals(report: Data) -> Markup:
    groups = []
    for group in words.refusals(report):
        times = [tag("li", what, " ", tag("code", where)) for what, where in group.times]
        groups += [
            tag("h3", group.heading),
            tag("p", tag("strong", group.verdict, class_="" if group.reason_given else "bad"), " The player was told:"),
            tag("blockquote", group.told),
            tag("p", tag("strong", "Cause: "), group.cause),
            tag("ul", *times[:_OPEN_TIMES]),
            _folded(len(times) - _OPEN_TIMES, tag("ul", *times[_OPEN_TIMES:])),
        ]
    heading = tag("h2", words.refusals_heading(report))
    return tag("section", heading, *groups, id="refused", class_="alarm" if groups else "clear")


def _folded(number: int, content: Markup) -> Markup:
    return tag("details", tag("summary", f"{number:,} more"), content) if number > 0 else Markup()


def _skipped(skipped: Sequence[Data]) -> Markup:
    items = [
        tag("li", "Skipped ", tag("code", flat(each["log"])), flat(f": {each['code']}: {each['message']}"))
        for each in skipped
    ]
    return tag("ul", *items, class_="skipped") if items else Markup()


def _game(game: Data) -> Iterator[Markup]:
    entered, outcomes = game["started"] + game["carried_in"], words.outcomes(game)
    yield tag("h2", words.game_heading(game), " ", tag("small", flat(game["game"])))
    yield tag("p", words.game_summary(game), " ", tag("strong", words.worst_step(game)))
    yield _bar(outcomes, entered, "tall")
    yield _legend({key: f"{number:,} {words.OUTCOMES[key]}" for key, number in outcomes.items()})
    if game["funnel"]:
        yield from _funnel(game["funnel"], entered)
    if stops := list(words.giving_up(game)):
        yield tag("h3", "Where players give up")
        yield tag("dl", *(join([tag("dt", heading), tag("dd", how)]) for heading, how in stops))
    yield tag("div", *map(_table, words.tables(game)), class_="columns")


def _bar(parts: dict[str, float] | dict[str, int], whole: float, style: str = "") -> Markup:
    """Its figures are always beside it in words, so a screen reader may pass it by."""
    boxes = (tag("i", class_=key, style=f"width:{100 * part / whole:.2f}%") for key, part in parts.items() if part)
    return tag("div", *boxes, class_=f"bar {style}", aria_hidden="true")


def _legend(labels: dict[str, str]) -> Markup:
    keys = (tag("span", tag("i", class_=key), label) for key, label in labels.items())
    return tag("p", *keys, class_="legend", aria_hidden="true")


def _funnel(steps: Sequence[Data], entered: int) -> Iterator[Markup]:
    longest = max(step["p90_seconds"] or 0 for step in steps) or 1
    yield tag("h3", "Funnel")
    labels = {"done": "did the step", "gave_up": "gave up at it", "playing": "still at it"}
    yield _legend(labels | {"median": "median time on it", "slow": "nine in ten"})
    rows = []
    for step in steps:
        median, slow = step["median_seconds"] or 0, step["p90_seconds"] or 0
        counts = {"done": step["reached"], "gave_up": step["gave_up"], "playing": step["playing"]}
        figures = [tag("span", f"{step['reached']:,} did it")]
        figures += [tag("span", f"{step['gave_up']:,} gave up", class_="bad")] * bool(step["gave_up"])
        figures += [tag("span", f"{step['playing']:,} still at it")] * bool(step["playing"])
        times = [tag("span", f"{words.duration(median)} ({words.duration(slow)})")] * (
            step["median_seconds"] is not None
        )
        times += [tag("span", f"{step['hinted']:,} hinted")] * bool(step["hinted"])
        rows.append(
            tag(
                "li",
                tag("b", words.step_label(step)),
                tag("div", _bar(counts, entered), tag("p", *figures)),
                tag("div", _bar({"median": median, "slow": slow - median}, longest), tag("p", *times)),
            )
        )
    yield tag("ol", *rows, class_="funnel")


def _table(table: Table) -> Markup:
    """Here the text goes first, and the figures after it."""
    figures = len(table.headings) - table.labels

    def turned(row: Sequence[int | str]) -> list[str]:
        cells = [f"{cell:,}" if isinstance(cell, int) else cell for cell in row]
        return [*reversed(cells[figures:]), *cells[:figures]]

    def draw(rows: Sequence[Sequence[int | str]]) -> Markup:
        return html.table(turned(table.headings), map(turned, rows), range(table.labels, len(table.headings)))

    shown = 0 if table.minor else _OPEN_ROWS
    rest = table.rows[shown:_MAX_ROWS]
    left_out = f"And {len(table.rows) - _MAX_ROWS:,} rarer ones, which --json lists."
    return tag(
        "section",
        tag("h3", table.title),
        tag("p", table.note, class_="note") if table.note else "",
        draw(table.rows[:shown]) if shown else "",
        _folded(len(rest), draw(rest)),
        tag("p", left_out, class_="note") if len(table.rows) > _MAX_ROWS else "",
    )
