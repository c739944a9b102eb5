"""Warnings: what is likely a slip, but makes no game unfair."""

from collections.abc import Iterator, Sequence

from eventgame.data.source import Where
from eventgame.story.prover.explain import finding
from eventgame.story.prover.locks import probes
from eventgame.story.prover.reachability import Reachability
from eventgame.story.prover.report import Finding
from eventgame.story.prover.space import S
from eventgame.story.prover.static_analysis import KnowledgeDetector, deadlines
from eventgame.story.prover.static_warnings import static_warnings
from eventgame.story.prover.swallowed import opens, swallowed
from eventgame.story.prover.winning import ended
from eventgame.story.rules.conditions import At, IsOpen
from eventgame.story.rules.model import Story


def warnings(graph: Reachability[S]) -> list[Finding]:
    return [*_unreached(graph), *_doomed(graph), *_unopened_locks(graph), *static_warnings(graph.story)]


def _unreached(graph: Reachability[S]) -> Iterator[Finding]:
    space, story, reachable = graph.space, graph.story, graph.reachable

    def never(sort: str, name: str, where: Where, message: str, advice: str) -> Finding:
        return finding(story, f"unreached-{sort}", name, where, message, advice)

    for room in story.rooms.values():
        if not space.where(reachable, At(room.id)):
            advice = "Look at the exits that lead to it."
            yield never("room", room.id, room.where, f'no player gets to "{room.id}".', advice)
    for thing in story.things.values():
        if not space.in_reach(reachable, thing.id):
            advice = "Look at its `in`, its `visible` and its room's `dark`."
            yield never("thing", thing.id, thing.where, f'"{thing.id}" is never in reach.', advice)
    used = space.rules_used(graph.playing)
    for number, rule in enumerate(story.rules, 1):
        if rule not in used:
            advice = "Its things are out of reach, its `when` fails, or an earlier rule comes first."
            yield never("rule", f"rules[{number}]", rule.where, "this rule never acts.", advice)
    for hint, offered in graph.offers:
        if not offered:
            advice = "Its `when` fails, or an earlier hint comes first."
            yield never("hint", hint.id, hint.where, f'"{hint.id}" is never on offer.', advice)
    timed = deadlines(story)  # of which a search with the clocks held still can say nothing
    for ending in story.endings.values():
        if ending not in timed and not space.where(graph.finished, ended(story, [ending])):
            advice = "Its `when` fails, or an earlier ending comes first."
            yield never("ending", ending.id, ending.where, f'no game ends by "{ending.id}".', advice)


def _doomed(graph: Reachability[S]) -> Iterator[Finding]:
    story = graph.story
    if states := graph.space.where(graph.winnable, story.doomed.test):
        message = "`doomed` holds where the game can still be won."
        advice = "Narrow it, or it may excuse a softlock that you did not intend."
        yield finding(
            story, "doomed-but-winnable", None, story.doomed.where, message, advice, graph.witness(states).trace
        )


def _unopened_locks(graph: Reachability[S]) -> Iterator[Finding]:
    story, knowledge = graph.story, KnowledgeDetector(graph.story)
    for thing in story.things.values():
        if thing.lock is None or graph.space.where(graph.reachable, IsOpen(thing.id)):
            continue
        answers = [probe for probe in probes(story, thing, knowledge) if probe.fits]
        if not any(opens(graph, probe) or swallowed(graph, probe) is not None for probe in answers):
            advice = "Look at its `when`, at where it and any key are, and at the rules that come before it."
            yield finding(story, "unopened-lock", thing.id, thing.lock.where, "no player can open this lock.", advice)


def unused_waivers(story: Story, waived: Sequence[Finding]) -> Iterator[Finding]:
    used = {(each.kind, each.subject) for each in waived}
    for waiver in story.waivers:
        if (waiver.kind, waiver.subject) not in used:
            name = str(waiver.where[-1])
            yield finding(story, "unused-waiver", name, waiver.where, "this waives nothing.", "Take it out.")
