"""A report's figures as sentences and tables, worded once for the terminal and the page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import attrs

from eventgame.cli.common import clean, count
from eventgame.cli.terminal.transcript import when
from eventgame.data.vocabulary import Data

OUTCOMES = {
    "won": "won",
    "lost": "lost",
    "finished": "finished",
    "gave_up": "given up",
    "playing": "still being played",
    "carried_on": "carried to another revision",
}
_TROUBLES = {
    "nonsense": "not understood",
    "not_here": "no such thing here",
    "no_exit": "no such way",
    "no_keypad": "no keypad here",
    "no_code": "no code given",
    "unused_verb": "no rule has this verb",
    "one_at_a_time": "several commands at once",
}
_MYSTERY_NEEDS = {"wrong-mark": "a wrong mark to take back", "finish": "only the accusation left"}


@attrs.frozen
class Table:
    """Figures, then `labels` columns of text. The longest text goes last, where a terminal need not line it up."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[int | str]]
    note: str = ""
    minor: bool = False  # for the page alone
    labels: int = 1


@attrs.frozen
class Refusals:
    """All the times that one lock turned a right answer away at one line of its story."""

    heading: str
    reason_given: bool
    cause: str
    told: str
    times: Sequence[tuple[str, str]]  # what happened, and where to find it

    @property
    def verdict(self) -> str:
        return "A reason was given." if self.reason_given else "No reason was given."


def flat(text: object) -> str:
    """Other people's text, on one line and safe anywhere."""
    return clean(str(text).replace("\n", " "))


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    if (whole := round(seconds)) < 60:
        return f"{whole} s"
    if whole < 3600:
        return f"{whole // 60} min {whole % 60:02} s"
    return f"{whole // 3600} h {whole % 3600 // 60:02} min"


def matches(number: int) -> str:
    return f"{number:,} match{'' if number == 1 else 'es'}"


def refusals_heading(report: Data) -> str:
    refused = report["right_codes_refused"]
    if not refused:
        return "No right code or key was refused."
    logs = len({each["log"] for each in refused})
    return f"A right code or key was refused {count(len(refused), 'time')}, in {matches(logs)}."


def refusals(report: Data) -> Iterator[Refusals]:
    groups: defaultdict[tuple[object, ...], list[Data]] = defaultdict(list)
    for each in report["right_codes_refused"]:
        groups[tuple(each[key] for key in ("game", "revision", "lock", "line", "told", "reason_given"))].append(each)
    for group in groups.values():
        first = group[0]
        what = f"key ({first['key']})" if first["code"] is None else f"code ({first['code']})"
        causes = Counter(each["cause"] for each in group).most_common()
        cause = "; ".join(text + f" ({count(times, 'time')})" * (len(causes) > 1) for text, times in causes)
        yield Refusals(
            flat(f"{first['title']}, revision {first['revision']}: {first['lock_name']} refused its {what}"),
            first["reason_given"],
            flat(f"line {first['line']}: {cause}"),
            flat(first["told"]),
            [_time_refused(each) for each in group],
        )


def _time_refused(each: Data) -> tuple[str, str]:
    since = "since " * (each["outcome"] != "playing") + OUTCOMES[each["outcome"]]
    what = f'{each["name"]} typed "{each["typed"]}" on {when(each["at"])} ({since})'
    return flat(what), flat(f"{each['log']}, record {each['seq']}")


def overview(report: Data) -> str:
    if not report["matches"]:
        return "There are no matches."
    parts = [f"{report[key]:,} {OUTCOMES[key]}" for key in ("finished", "gave_up", "playing")]
    quiet = f" An unfinished match counts as given up after {report['quiet_hours']:g} quiet hours."
    return f"{matches(report['matches'])}: {', '.join(parts)}.{quiet * (report['finished'] < report['matches'])}"


def game_heading(game: Data) -> str:
    return flat(f"{game['title']}, " + (game["tier"] or f"revision {game['revision']}"))


def outcomes(game: Data) -> dict[str, int]:
    """What became of the matches. Each is counted once."""
    counts = {key: game[key] for key in OUTCOMES}
    counts["finished"] -= game["won"] + game["lost"]
    return {key: number for key, number in counts.items() if number}


def game_summary(game: Data) -> str:
    came = f"{game['started']:,} started" + f" and {game['carried_in']:,} carried in" * bool(game["carried_in"])
    text = f"{came}: {', '.join(f'{number:,} {OUTCOMES[key]}' for key, number in outcomes(game).items())}."
    if game["median_seconds"] is not None:
        text += f" A whole game takes {duration(game['median_seconds'])} at the median."
    return text + f" Hints were asked for in {matches(game['hinted'])}." * bool(game["hinted"])


def worst_step(game: Data) -> str:
    worst = max(game["funnel"], key=lambda step: step["gave_up"], default=None)
    if worst is None or not worst["gave_up"]:
        return ""
    return flat(
        f'The step that loses most is "{worst["label"]}": {worst["gave_up"]:,} of {game["gave_up"]:,} given up.'
    )


def step_label(step: Data) -> str:
    return flat(step["label"]) + (" (optional)" if step["optional"] else "")


def giving_up(game: Data) -> Iterator[tuple[str, str]]:
    """For each step at which matches were given up, the worst first: a heading, and how they stood."""
    for step in sorted(game["funnel"], key=lambda step: -step["gave_up"]):
        if (how := step["giving_up"]) is None:
            continue
        parts = [f"Left after {duration(how['median_seconds'])} on it, at the median."]
        if how["never_played"]:
            parts.append(f"{how['never_played']:,} never gave a command.")
        if how["places"]:
            label, name = ("Facing", _need) if game["kind"] == "mystery" else ("In", str)
            parts.append(f"{label}: {', '.join(_counted(name(row['place']), row) for row in how['places'])}.")
        if how["last_commands"]:
            typed = (_counted(f'"{row["command"]}"', row) for row in how["last_commands"])
            parts.append(f"Last words: {', '.join(typed)}.")
        yield flat(f"{step['label']}: {matches(step['gave_up'])}"), flat(" ".join(parts))


def _counted(text: str, row: Data) -> str:
    return f"{text} ({row['matches']:,})"


def _need(technique: str) -> str:
    return _MYSTERY_NEEDS.get(technique, f'the technique "{technique}"')


def tables(game: Data) -> list[Table]:
    return [table for table in _tables(game) if table.rows]


def _tables(game: Data) -> Iterator[Table]:
    def tally(key: str, title: str, heading: str, field: str, note: str = "") -> Table:
        rows = [(row["matches"], row["times"], flat(row[field])) for row in game.get(key, ())]
        return Table(title, ("matches", "times", heading), rows, note)

    note = "Each is a fault of the game: the rules allowed a command, and an invariant did not."
    yield tally("broken_invariants", "Commands refused for an invariant", "invariant", "invariant", note)
    rows = [(row["matches"], flat(row["ending"]) + " (lost)" * (not row["win"])) for row in game.get("endings", ())]
    yield Table("Endings", ("matches", "ending"), rows if len(rows) > 1 or game["lost"] else ())
    yield Table(
        "How it was solved", ("matches", "how"), [(row["matches"], row["how"]) for row in game.get("solved", ())]
    )
    yield Table(
        "Hints used",
        ("matches", "times", "to the answer", "technique" if game["kind"] == "mystery" else "hint"),
        [(row["matches"], row["times"], row["to_the_answer"], flat(row["hint"])) for row in game["hints"]],
    )
    yield _skipped("Clues skipped", game.get("clues", ()), minor=False)
    yield Table(
        "Wrong codes",
        ("matches", "times", "lock", "code"),
        [
            (row["matches"], row["times"], flat(row["lock"]), flat(row["code"]) + " (a decoy)" * row["decoy"])
            for row in game.get("wrong_codes", ())
        ],
        labels=2,
    )
    yield tally("mistakes", "Wrong marks", "mistake", "mistake")
    yield tally("wrong_accusations", "Wrong accusations", "accused", "accused")
    phrases = sorted(game.get("misunderstood", ()), key=lambda row: row["holds_code_of"] is None)
    rows_typed = [(row["matches"], row["times"], _trouble(row), flat(row["phrase"])) for row in phrases]
    yield Table("Misunderstood phrases", ("matches", "times", "trouble", "typed"), rows_typed, labels=2)
    note = "Understood, but no rule answers them."
    yield tally("unanswered", "Ideas that got a stock reply", "command", "command", note)
    yield tally("refusals", "Refusals", "reason", "reason")
    yield tally("commands_by_type", "Commands", "type", "type")
    yield tally("events_by_type", "Events", "type", "type")
    # With no clue to be told from the story, the scenery is where the clues must be.
    yield _skipped("Other things passed by", game.get("scenery", ()), minor=bool(game.get("clues")))


def _trouble(row: Data) -> str:
    if row["holds_code_of"] is not None:
        return flat(f"holds the right code of {row['holds_code_of']}")
    return _TROUBLES.get(row["trouble"], str(row["trouble"]).replace("_", " "))


def _skipped(title: str, things: Sequence[Data], *, minor: bool) -> Table:
    def share(part: int, whole: int) -> str:
        return f"{part:,} of {whole:,}" if whole else "-"

    rows = [
        (
            share(thing["skipped"], thing["in_reach"]),
            share(thing["gave_up_after_skipping"], thing["skipped"]),
            share(thing["gave_up_after_reading"], thing["in_reach"] - thing["skipped"]),
            flat(thing["name"] + (f" ({thing['why']})" if thing["why"] else "")),
        )
        for thing in sorted(things, key=lambda thing: (-_harm(thing), -thing["skipped"]))
        if thing["skipped"]
    ]
    note = "Of the matches that had it in reach, those that never examined it."
    return Table(title, ("skipped", "skipped, gave up", "read, gave up", "thing"), rows, note, minor)


def _harm(thing: Data) -> float:
    """How many more gave up after skipping a thing than would have at the rate of those who read it."""
    readers = thing["in_reach"] - thing["skipped"]
    if not readers:
        return 0
    rate = thing["gave_up_after_reading"] / readers
    return float(thing["gave_up_after_skipping"] - rate * thing["skipped"])
