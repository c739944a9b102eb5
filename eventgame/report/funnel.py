"""Puts a game's steps in order, and counts who passed each and who stopped there."""

import math
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence

from eventgame.events import Data
from eventgame.report.stint import Step, Stint

# How many of the places and last commands at one step are worth telling.
_COMMONEST = 3


def spread(milliseconds: Iterable[int]) -> Data:
    """The median in seconds, and the time that nine in ten came within."""
    times = sorted(milliseconds)
    if not times:
        return {"median_seconds": None, "p90_seconds": None}
    slow = times[math.ceil(0.9 * len(times)) - 1]
    return {"median_seconds": round(statistics.median(times) / 1000, 1), "p90_seconds": round(slow / 1000, 1)}


def funnel(stints: Sequence[Stint], gave_up: Sequence[Stint], playing: Sequence[Stint]) -> list[Data]:
    steps = list({step.id: step for stint in stints for step in stint.steps}.values())
    if not steps:
        return []
    winners = [stint for stint in stints if stint.outcome == "won" and not stint.carried_in]
    optional = set()
    if not stints[0].steps_are_ordered:
        optional = {step.id for step in steps if any(step.id not in stint.reached for stint in winners)}
        steps = _in_order_of_play(steps, stints, optional)
    main_line, needs = [step.id for step in steps if step.id not in optional], _prerequisites(stints)
    quitters, stayers = defaultdict[str, list[Stint]](list), defaultdict[str, list[Stint]](list)
    for by_step, unfinished in ((quitters, gave_up), (stayers, playing)):
        for stint in unfinished:
            by_step[_stopped_at(stint, main_line, needs)].append(stint)

    rows = []
    for step in steps:
        efforts = [effort for stint in stints if (effort := stint.reached.get(step.id)) is not None]
        stopped = quitters[step.id] + stayers[step.id]
        rows.append(
            {
                "step": step.id,
                "label": step.label,
                "optional": step.id in optional,
                "reached": sum(step.id in stint.reached for stint in stints),
                "gave_up": len(quitters[step.id]),
                "playing": len(stayers[step.id]),
                **spread(effort.milliseconds for effort in efforts),
                "median_commands": statistics.median(effort.commands for effort in efforts) if efforts else None,
                "hinted": sum(effort.hints > 0 for effort in [*efforts, *(s.since_progress for s in stopped)]),
                "giving_up": _giving_up(quitters[step.id]) if quitters[step.id] else None,
            }
        )
    return rows


def _in_order_of_play(steps: list[Step], stints: Sequence[Stint], optional: set[str]) -> list[Step]:
    """A step that needs another is never done by more matches, nor earlier by the same ones."""
    places: defaultdict[str, list[int]] = defaultdict(list)
    for stint in stints:
        for place, step_id in enumerate(stint.reached):
            places[step_id].append(place)
    usual = {step.id: statistics.fmean(places[step.id] or [math.inf]) for step in steps}
    ordered = [step for step in steps if step.id not in optional]
    ordered.sort(key=lambda step: (step.final, -len(places[step.id]), usual[step.id]))
    for step in steps:
        if step.id in optional:
            later = (n for n, other in enumerate(ordered) if other.final or usual[other.id] > usual[step.id])
            ordered.insert(next(later), step)
    return ordered


def _prerequisites(stints: Sequence[Stint]) -> dict[str, set[str]]:
    """For each step, those that came before it in every match that did it."""
    needs: dict[str, set[str]] = {}
    for path in {tuple(stint.reached) for stint in stints}:
        for place, step in enumerate(path):
            needs[step] = needs.get(step, set(path)).intersection(path[:place])
    return needs


def _stopped_at(stint: Stint, main_line: Sequence[str], needs: Mapping[str, set[str]]) -> str:
    """The lock that turned a right answer away; else one being tried that could be opened; else the next step."""
    if stint.turned_away_at is not None and stint.turned_away_at not in stint.reached:
        return stint.turned_away_at
    tried = stint.working_on
    if tried is not None and tried not in stint.reached and needs.get(tried, set()) <= stint.reached.keys():
        return tried
    return next(step for step in main_line if step not in stint.reached)


def _giving_up(stints: Sequence[Stint]) -> Data:
    places = Counter(stint.place for stint in stints if stint.place is not None)
    last = Counter(stint.last_command for stint in stints if stint.last_command is not None)
    return {
        "median_seconds": spread(stint.since_progress.milliseconds for stint in stints)["median_seconds"],
        "never_played": sum(stint.last_command is None for stint in stints),
        "places": [{"place": place, "matches": count} for place, count in places.most_common(_COMMONEST)],
        "last_commands": [{"command": typed, "matches": count} for typed, count in last.most_common(_COMMONEST)],
    }
