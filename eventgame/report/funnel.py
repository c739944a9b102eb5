"""Puts a game's steps in order, and counts who passed each and who stopped there."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from eventgame.data.vocabulary import Data
from eventgame.kind import Step
from eventgame.report.segment import Segment

# How many of the places and last commands at one step are worth telling.
_COMMONEST = 3


def spread(milliseconds: Iterable[int]) -> Data:
    """The median in seconds, and the time that nine in ten came within."""
    times = sorted(milliseconds)
    if not times:
        return {"median_seconds": None, "p90_seconds": None}
    slow = times[math.ceil(0.9 * len(times)) - 1]
    return {"median_seconds": round(statistics.median(times) / 1000, 1), "p90_seconds": round(slow / 1000, 1)}


def funnel(segments: Sequence[Segment], gave_up: Sequence[Segment], playing: Sequence[Segment]) -> list[Data]:
    steps = list({step.id: step for segment in segments for step in segment.steps}.values())
    if not steps:
        return []
    winners = [segment for segment in segments if segment.outcome == "won" and not segment.carried_in]
    optional = set()
    if not segments[0].steps_are_ordered:
        optional = {step.id for step in steps if any(step.id not in segment.reached for segment in winners)}
        steps = _in_order_of_play(steps, segments, optional)
    main_line, needs = [step.id for step in steps if step.id not in optional], _prerequisites(segments)
    quitters, stayers = defaultdict[str, list[Segment]](list), defaultdict[str, list[Segment]](list)
    for by_step, unfinished in ((quitters, gave_up), (stayers, playing)):
        for segment in unfinished:
            by_step[_stopped_at(segment, main_line, needs)].append(segment)

    rows = []
    for step in steps:
        efforts = [effort for segment in segments if (effort := segment.reached.get(step.id)) is not None]
        stopped = quitters[step.id] + stayers[step.id]
        rows.append(
            {
                "step": step.id,
                "label": step.label,
                "optional": step.id in optional,
                "reached": sum(step.id in segment.reached for segment in segments),
                "gave_up": len(quitters[step.id]),
                "playing": len(stayers[step.id]),
                **spread(effort.milliseconds for effort in efforts),
                "median_commands": statistics.median(effort.commands for effort in efforts) if efforts else None,
                "hinted": sum(effort.hints > 0 for effort in [*efforts, *(s.since_progress for s in stopped)]),
                "giving_up": _giving_up(quitters[step.id]) if quitters[step.id] else None,
            }
        )
    return rows


def _in_order_of_play(steps: list[Step], segments: Sequence[Segment], optional: set[str]) -> list[Step]:
    """A step that needs another is never done by more matches, nor earlier by the same ones."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for segment in segments:
        for place, step_id in enumerate(segment.reached):
            places[step_id].append(place)
    usual = {step.id: statistics.fmean(places[step.id] or [math.inf]) for step in steps}
    ordered = [step for step in steps if step.id not in optional]
    ordered.sort(key=lambda step: (step.final, -len(places[step.id]), usual[step.id]))
    for step in steps:
        if step.id in optional:
            later = (n for n, other in enumerate(ordered) if other.final or usual[other.id] > usual[step.id])
            ordered.insert(next(later), step)
    return ordered


def _prerequisites(segments: Sequence[Segment]) -> dict[str, set[str]]:
    """For each step, those that came before it in every match that did it."""
    needs: dict[str, set[str]] = {}
    for path in {tuple(segment.reached) for segment in segments}:
        for place, step in enumerate(path):
            needs[step] = needs.get(step, set(path)).intersection(path[:place])
    return needs


def _stopped_at(segment: Segment, main_line: Sequence[str], needs: Mapping[str, set[str]]) -> str:
    """The lock that turned a right answer away; else one being tried that could be opened; else the next step."""
    if segment.turned_away_at is not None and segment.turned_away_at not in segment.reached:
        return segment.turned_away_at
    tried = segment.working_on
    if tried is not None and tried not in segment.reached and needs.get(tried, set()) <= segment.reached.keys():
        return tried
    return next(step for step in main_line if step not in segment.reached)


def _giving_up(segments: Sequence[Segment]) -> Data:
    places = Counter(segment.place for segment in segments if segment.place is not None)
    last = Counter(segment.last_command for segment in segments if segment.last_command is not None)
    return {
        "median_seconds": spread(segment.since_progress.milliseconds for segment in segments)["median_seconds"],
        "never_played": sum(segment.last_command is None for segment in segments),
        "places": [{"place": place, "matches": count} for place, count in places.most_common(_COMMONEST)],
        "last_commands": [{"command": typed, "matches": count} for typed, count in last.most_common(_COMMONEST)],
    }
