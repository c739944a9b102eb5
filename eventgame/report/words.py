"""A report's figures as sentences and tables, worded once for the terminal and the page."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.report.segment import segment_class
from eventgame.report.tables import Table, flat
from eventgame.text import count, when

OUTCOMES = {
    "won": "won",
    "lost": "lost",
    "finished": "finished",
    "gave_up": "given up",
    "playing": "still being played",
    "carried_on": "carried to another revision",
}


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
    if report["playing"]:
        quiet += " If the playtest is over, add --quiet-hours 0 to see where they stopped."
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
    if game["never_played"]:
        text += f" Of those given up, {game['never_played']:,} never gave a command, and the funnel blames no step."
    if game["median_seconds"] is not None:
        text += f" A whole game takes {duration(game['median_seconds'])} at the median."
    return text + f" Hints were asked for in {matches(game['hinted'])}." * bool(game["hinted"])


def worst_step(game: Data) -> str:
    worst = max(game["funnel"], key=lambda step: step["gave_up"], default=None)
    if worst is None or not worst["gave_up"]:
        return ""
    quitters = game["gave_up"] - game["never_played"]
    return flat(f'The step that loses most is "{worst["label"]}": {worst["gave_up"]:,} of {quitters:,} given up.')


def step_label(step: Data) -> str:
    return flat(step["label"]) + (" (optional)" if step["optional"] else "")


def giving_up(game: Data) -> Iterator[tuple[str, str]]:
    """For each step at which matches were given up, the worst first: a heading, and how they stood."""
    for step in sorted(game["funnel"], key=lambda step: -step["gave_up"]):
        if (how := step["giving_up"]) is None:
            continue
        parts = [f"Left after {duration(how['median_seconds'])} on it, at the median."]
        if how["never_played"]:
            parts.append(f"{how['never_played']:,} gave no command under this revision.")
        if how["places"]:
            kind = segment_class(game["kind"])
            places = (_counted(kind.name_place(row["place"]), row) for row in how["places"])
            parts.append(f"{kind.places_heading}: {', '.join(places)}.")
        if how["last_commands"]:
            typed = (_counted(f'"{row["command"]}"', row) for row in how["last_commands"])
            parts.append(f"Last words: {', '.join(typed)}.")
        yield flat(f"{step['label']}: {matches(step['gave_up'])}"), flat(" ".join(parts))


def _counted(text: str, row: Data) -> str:
    return f"{text} ({row['matches']:,})"


def tables(game: Data) -> list[Table]:
    return [table for table in segment_class(game["kind"]).sections(game) if table.rows]
