"""What `eventgame mystery stats` prints, as text and as a page of plots."""

from collections import Counter
from collections.abc import Iterator, Sequence

from eventgame.data.vocabulary import Data
from eventgame.mystery.generator.tiers import TIERS
from eventgame.report import html
from eventgame.report.html import Markup, bar_chart, tag
from eventgame.text import aligned

_ROLES = {"honest": "Honest claims", "liar": "The liar's false claims", "cover": "The liar's true claims"}
_TELLS = {"most_mentioned": "is mentioned most", "most_claims": "makes most claims", "most_words": "says most words"}
_COUNTS = {"with others": "with N others", "on": "N on OBJECT", "in": "N in ROOM", "empty rooms": "N empty rooms"}
_MOST_BANDS = 12


def _percent(share: float | None) -> str:
    return "-" if share is None else f"{share:.1%}"


def _range(spread: Data) -> str:
    return f"median {spread['median']:g}, middle half {spread['q1']:g} to {spread['q3']:g}, most {spread['max']:g}"


def _title(figures: Data) -> str:
    return f"{figures['count']} {figures['tier']} cases, from seed {figures['first_seed']}"


def _headlines(figures: Data) -> Iterator[tuple[str, str]]:
    yield "one solution", f"{figures['unique']} of {figures['count']}"
    yield "deducible", f"{figures['deducible']} of {figures['count']}"
    yield "relational sentences a board", f"{figures['relational_sentences']['mean']:.2f}"
    yield "claims a board", f"{figures['claims_per_board']:.2f}"
    yield "exact offsets, of all claims", _percent(figures["offset_share"])
    tier = TIERS[figures["tier"]]
    if tier.counts:
        yield "cases that need a counting clue", _percent(figures["needs_counting_share"])
    if tier.pinned:
        yield "cases whose only claim about a place is the liar's", str(figures["false_pins"])
    if figures["liar_is"]:
        yield (
            "two-part lies that are half true",
            f"{_percent(figures['half_true_share'])} of {figures['two_part_lies']}",
        )
        yield "liars caught at a glance", str(figures["caught_at_a_glance"])
        yield from ((f"the liar {_TELLS[tell]}", _percent(share)) for tell, share in figures["liar_is"].items())
    yield "grade", _range(figures["grades"])
    yield "attempts a board", _range(figures["attempts"])
    yield "CPU seconds a board", _range(figures["seconds"])


def _grade_bands(figures: Data) -> list[tuple[str, int]]:
    grades = figures["grades"]
    width = next((w for w in (1, 2, 5, 10, 20) if grades["max"] - grades["min"] < w * _MOST_BANDS), 50)
    bands = Counter[int]()
    for grade, times in grades["counts"].items():
        bands[int(grade) // width * width] += times
    starts = range(min(bands), max(bands) + 1, width)
    return [(f"{start}-{start + width - 1}" if width > 1 else str(start), bands[start]) for start in starts]


def _counts(figures: Data) -> Iterator[tuple[str, list[tuple[str, int]]]]:
    def largest_first(counts: Data) -> list[tuple[str, int]]:
        return Counter(counts).most_common()

    yield "Kinds of claim", largest_first(figures["claims"])
    if TIERS[figures["tier"]].counts:
        yield "Counting clues", [(_COUNTS[sort], times) for sort, times in figures["counting_clues"].items()]
    yield "Grades", _grade_bands(figures)
    yield "Steps by technique", list(figures["techniques"].items())
    yield "Rejected drafts by reason", largest_first(figures["rejections"])


def _table(rows: Sequence[Sequence[object]], numeric: bool = True) -> list[str]:
    return [f"  {line}" for line in aligned(rows, range(1, len(rows[0])) if numeric else ())]


def as_text(figures: Data) -> Iterator[str]:
    yield _title(figures)
    yield from _table(list(_headlines(figures)), numeric=False)
    for heading, counts in _counts(figures):
        yield f"\n{heading}"
        total = sum(times for _, times in counts)
        yield from (
            _table([(name, times, _percent(times / total if total else None)) for name, times in counts])
            if counts
            else ["  none"]
        )
    for role, kinds in figures["acceptance"].items():
        if kinds:
            yield f"\n{_ROLES[role]}"
            rows = [(k, n["offered"], n["accepted"], _percent(n["accepted"] / n["offered"])) for k, n in kinds.items()]
            yield from _table([("kind", "offered", "accepted", ""), *rows])
    yield ""
    yield from (f"FAILED: {failure}." for failure in figures["failures"])
    if not figures["failures"]:
        yield "Nothing in these figures raises an alarm."


def page(figures: Data) -> str:
    def section(heading: str, chart: Markup) -> Markup:
        return tag("section", tag("h2", heading), chart)

    alarms = [tag("p", f"Failed: {failure}.", class_="bad") for failure in figures["failures"]]
    charts = [
        section(heading, bar_chart(heading, [(name, [times]) for name, times in counts]))
        for heading, counts in _counts(figures)
    ]
    for role, kinds in figures["acceptance"].items():
        if bars := [(kind, [counts["offered"], counts["accepted"]]) for kind, counts in kinds.items()]:
            charts.append(section(_ROLES[role], bar_chart(_ROLES[role], bars, ("offered", "accepted"))))
    return html.page(
        _title(figures),
        tag("h1", _title(figures)),
        *(alarms or [tag("p", "Nothing in these figures raises an alarm.", class_="good")]),
        html.table(("Figure", "Value"), _headlines(figures)),
        tag("div", *charts, class_="columns"),
        tag("p", "A claim is offered if it is in any draft, and accepted if that draft became a case.", class_="note"),
    )
