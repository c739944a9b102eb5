"""Adds matches up, by game and revision, into the plain data that `report --json` prints."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import attrs

from eventgame import presentation
from eventgame.contest import KIND as CONTEST
from eventgame.data.vocabulary import Data
from eventgame.report.funnel import funnel, spread
from eventgame.report.match import Follower
from eventgame.report.segment import Segment

_FINISHED = ("won", "lost", "finished")
# An unfinished match counts as given up once it has been left this long, unless the reader chooses otherwise.
QUIET_HOURS = 24


@attrs.frozen
class Skipped:
    log: str
    code: str
    message: str


def summarise(matches: Sequence[Follower], skipped: Sequence[Skipped], quiet_since: int) -> Data:
    """An unfinished match with no record after `quiet_since` was given up."""
    groups: defaultdict[tuple[str, str, str | None, int], list[tuple[Segment, str]]] = defaultdict(list)
    refused, outcomes = [], Counter[str]()
    matches = [match for match in matches if match.segments[0].kind != CONTEST]  # only its teams play
    for match in matches:
        unfinished = "playing" if match.last_at > quiet_since else "gave_up"
        for segment in match.segments:
            groups[segment.kind, segment.game, segment.tier, segment.revision].append(
                (segment, segment.outcome or unfinished)
            )
        outcome = match.segments[-1].outcome or unfinished
        outcomes[outcome] += 1
        refused += [refusal | {"outcome": outcome} for refusal in match.right_codes_refused()]

    def order(key: tuple[str, str, str | None, int]) -> tuple[object, ...]:
        kind, game, _, revision = key
        return not presentation.of_kind(kind).is_default, game, kind, groups[key][0][0].tier_rank, -revision

    return {
        "right_codes_refused": sorted(refused, key=lambda each: (each["reason_given"], each["at"], each["log"])),
        "matches": len(matches),
        "finished": sum(outcomes[outcome] for outcome in _FINISHED),
        "gave_up": outcomes["gave_up"],
        "playing": outcomes["playing"],
        "games": [_game(groups[key]) for key in sorted(groups, key=order)],
        "skipped": [attrs.asdict(each) for each in skipped],
    }


def _game(members: Sequence[tuple[Segment, str]]) -> Data:
    segments = [segment for segment, _ in members]
    ended: defaultdict[str, list[Segment]] = defaultdict(list)
    for segment, outcome in members:
        ended[outcome].append(segment)
    finished = [segment for outcome in _FINISHED for segment in ended[outcome]]
    sample = segments[-1]
    # Whoever opened a game and gave no command was not stopped by any step of it.
    quitters = [segment for segment in ended["gave_up"] if segment.total.commands or segment.carried_in]
    return {
        "game": sample.game,
        "kind": sample.kind,
        "title": sample.title,
        "revision": sample.revision,
        "tier": sample.tier,
        "started": sum(not segment.carried_in for segment in segments),
        "carried_in": sum(segment.carried_in for segment in segments),
        "finished": len(finished),
        **{outcome: len(ended[outcome]) for outcome in ("won", "lost", "gave_up", "playing", "carried_on")},
        "never_played": len(ended["gave_up"]) - len(quitters),
        "commands": sum(segment.total.commands for segment in segments),
        # A match that was carried in has spent some of its time elsewhere.
        **spread(segment.total.milliseconds for segment in finished if not segment.carried_in),
        "hinted": sum(bool(segment.hints) for segment in segments),
        "funnel": funnel(segments, quitters, ended["playing"]),
        "hints": _hints(segments),
        **{table: _counted([segment.counts[table] for segment in segments]) for table in sample.tables},
        **sample.more_figures(segments, quitters),
    }


def _hints(segments: Sequence[Segment]) -> list[Data]:
    rows: dict[str, Data] = {}
    for segment in segments:
        for hint, use in segment.hints.items():
            row = rows.setdefault(hint, {"hint": hint, "matches": 0, "times": 0, "to_the_answer": 0})
            row["matches"] += 1
            row["times"] += use.times
            row["to_the_answer"] += use.to_the_answer
    return sorted(rows.values(), key=lambda row: (-row["matches"], -row["times"], row["hint"]))


def _counted(counters: Sequence[Counter[Any]]) -> list[Data]:
    """By how many matches met each, so that one stubborn player does not head the list."""
    times, matches = Counter[Any](), Counter[Any]()
    for counter in counters:
        times.update(counter)
        matches.update(counter.keys())
    keys = sorted(times, key=lambda key: (-matches[key], -times[key], repr(key)))
    return [{**key._asdict(), "matches": matches[key], "times": times[key]} for key in keys]
