"""The checks that make a story fair. Each finds a set of states at fault, and `explain` puts one of them into words."""

import functools
import operator
from collections.abc import Iterator, Sequence

import attrs

from eventgame.story.prover import explain
from eventgame.story.prover.author_tests import failed_tests
from eventgame.story.prover.honest import HonestPlayer, with_memory
from eventgame.story.prover.locks import blame, probes
from eventgame.story.prover.reachability import Reachability, Saves, witness
from eventgame.story.prover.report import Finding, Report, Trace
from eventgame.story.prover.space import Disagreement, S, Search
from eventgame.story.prover.static_analysis import KnowledgeDetector
from eventgame.story.prover.static_warnings import locks_without_clues
from eventgame.story.prover.swallowed import swallowed
from eventgame.story.prover.unmet_conditions import unmet_conditions
from eventgame.story.prover.warnings import unused_waivers, warnings
from eventgame.story.prover.winning import winning_walk, won
from eventgame.story.rules.commands import Action, Command, Go, Take
from eventgame.story.rules.conditions import Not
from eventgame.story.rules.decide import ending_reached
from eventgame.story.rules.model import Hint, Story
from eventgame.story.rules.state import State

# The gravest first.
_ORDER = (
    *("unwinnable", "softlock", "missing-clue", "hidden-lock", "broken-hint", "no-hint"),
    *("broken-invariant", "stranded-save", "failed-test"),
)


def proof(search: Search[S], story: Story, old: Story | None) -> Iterator[Report]:
    """Yields the report whenever it grows, so that what is found outlasts a search that is cut short."""
    report = Report(findings=tuple(failed_tests(story)), doing="exploring the states")
    if story.format > 1:
        report = attrs.evolve(report, codes_known=len(locks_without_clues(story)))
    yield report
    bridge = None if old is None else search.bridge(old, story)
    graph = Reachability(search.space(story, story.start) if bridge is None else bridge.new, bridge)
    report = attrs.evolve(report, states=graph.space.count(graph.reachable))

    checks = {
        "checking the invariants": _broken_invariants(graph),
        "checking the locks": _hidden_locks(graph),
        "checking the old saves": _stranded_saves(graph.saves),
        "looking for softlocks": _softlocks(graph),
        "checking the hints": _hint_faults(graph),
    }
    for doing, findings in checks.items():
        report = attrs.evolve(report, doing=doing)
        yield report
        for finding in findings:
            report = _add(story, report, finding)
            yield report

    # Last, because with clocks this is the one check that may take far longer than the rest.
    report = attrs.evolve(_with_warnings(graph, report), doing="looking for a winning walk")
    yield report
    walk = winning_walk(search, graph.space, graph.fresh, story.start)
    if walk is None:
        others = tuple(finding for finding in report.findings if finding.kind != "softlock")
        too_slow = bool(graph.fresh.states & graph.won)
        report = attrs.evolve(report, findings=(explain.unwinnable(story, too_slow, unmet_conditions(graph)), *others))
    report = attrs.evolve(report, solution=None if walk is None else Trace(tuple(walk)))
    if (remembering := with_memory(story)) is not story:
        report = attrs.evolve(report, doing="following an honest player")
        yield report
        report = _with_honest_player(HonestPlayer(search, remembering), story, report)
    yield attrs.evolve(report, doing=None)


def _with_honest_player(player: HonestPlayer[S], story: Story, report: Report) -> Report:
    found = list(player.stuck_for_want_of_a_clue())
    if (solution := report.solution) is not None:
        if (walk := player.winning_walk()) is not None:
            report = attrs.evolve(report, honest_solution=Trace(tuple(walk)))
        elif not found:
            found.append(player.cannot_win(solution.actions))
    return functools.reduce(functools.partial(_add, story), found, report)


def _add(story: Story, report: Report, finding: Finding) -> Report:
    """A finding takes the place of an earlier one of the same name."""
    if (waived := _waived(story, finding)) is not None:
        return attrs.evolve(report, waived=(*report.waived, waived))
    by_name = {each.name: each for each in (*report.findings, finding)}
    return attrs.evolve(report, findings=tuple(sorted(by_name.values(), key=lambda each: _ORDER.index(each.kind))))


def _waived(story: Story, finding: Finding) -> Finding | None:
    reasons = (
        waiver.reason for waiver in story.waivers if (waiver.kind, waiver.subject) == (finding.kind, finding.subject)
    )
    return next((attrs.evolve(finding, waiver=reason) for reason in reasons), None)


def _with_warnings(graph: Reachability[S], report: Report) -> Report:
    story, found = graph.story, warnings(graph)
    waived = (*report.waived, *filter(None, (_waived(story, warning) for warning in found)))
    kept = [*(warning for warning in found if not _waived(story, warning)), *unused_waivers(story, waived)]
    return attrs.evolve(report, waived=waived, warnings=tuple(sorted(kept, key=lambda warning: warning.line)))


def _broken_invariants(graph: Reachability[S]) -> Iterator[Finding]:
    for name, invariant in graph.story.invariants.items():
        if broken := graph.space.where(graph.reachable, Not(invariant.test)):
            shown = graph.witness(broken)
            if invariant.holds(shown.state):
                raise Disagreement(f'the invariant "{name}" holds at the end of its trace')
            yield explain.broken_invariant(graph.story, name, shown)


def _hidden_locks(graph: Reachability[S]) -> Iterator[Finding]:
    story, knowledge = graph.story, KnowledgeDetector(graph.story)
    for thing in story.things.values():
        tries = probes(story, thing, knowledge)
        hidden = [states for probe in tries if (states := graph.space.hiding(graph.playing, probe))]
        if not hidden:
            for probe in tries:
                if (swallowing := swallowed(graph, probe)) is not None:
                    yield explain.swallowed_answer(story, probe, graph.witness(swallowing))
                    break
            continue
        shown = graph.witness(functools.reduce(operator.or_, hidden))
        for probe in tries:
            if (blamed := blame(story, shown.state, probe)) is not None:
                yield explain.hidden_lock(story, probe, *blamed, shown)
                break
        else:
            raise Disagreement(f'the lock of "{thing.id}" is not hidden at the end of its trace')


def _stranded_saves(saves: Saves[S] | None) -> Iterator[Finding]:
    if saves is not None and saves.stranded:
        yield explain.stranded_save(saves.old, saves.bridge.new.story, saves.witness(saves.stranded))


def _softlocks(graph: Reachability[S]) -> Iterator[Finding]:
    space, story = graph.space, graph.story
    stuck = graph.playing - graph.winnable
    if doomed := space.where(stuck, story.doomed.test):
        stuck -= doomed & space.leading_to(graph.reachable, graph.finished)
    if not stuck:
        return
    shown = graph.witness(stuck)
    # How many of its states could still be won. The command after the last of them is the fatal one.
    winnable = sum(1 for state in shown.states if space.just(state) & graph.winnable)
    can_win = functools.cache(functools.partial(_can_win, graph))
    yield explain.softlock(story, shown, winnable, None, lambda state: False)  # in case the budget ends here
    yield explain.softlock(story, shown, winnable, None, can_win)
    if winnable and (missed := _missed(graph, shown.states[winnable - 1], shown.states[winnable])):
        yield explain.softlock(story, shown, winnable, missed, can_win)


def _can_win(graph: Reachability[S], state: State) -> bool:
    """For a state in the middle of a command, which no player is ever in."""
    space, ending = graph.space, ending_reached(graph.story, state)
    here = space.just(state._replace(ending=ending.id if ending else None))
    if here & graph.reachable:
        return bool(here & (graph.winnable | graph.won))
    return bool(space.where(space.explore(here, until=won(graph.story)).states, won(graph.story)))


def _missed(graph: Reachability[S], before: State, after: State) -> Action | None:
    """A command that was on a way to win `before` the fatal one, and can never succeed `after` it."""
    space = graph.space
    region = space.explore(space.just(before), until=won(graph.story))
    walk = witness(space, region, graph.won).trace.actions
    left = space.explore(space.just(after)).states
    # A thing left behind says the most, and an exit the least.
    telling = sorted(dict.fromkeys(walk), key=lambda action: (not isinstance(action, Take), isinstance(action, Go)))
    return next((action for action in telling if not left & space.before(action, left)), None)


def _hint_faults(graph: Reachability[S]) -> Iterator[Finding]:
    if graph.story.hints and (hintless := graph.hintless & graph.winnable):
        yield explain.no_hint(graph.story, graph.witness(hintless))
    for hint, offered in graph.offers:
        if hint.promise and (owed := offered & graph.winnable):
            kept = _able(graph, owed, hint.promise, graph.won | (graph.winnable - offered))
            if broken := owed - kept:
                yield _broken_hint(graph, hint, broken)


def _able(graph: Reachability[S], among: S, commands: Sequence[Command], goal: S) -> S:
    """Where these commands can all succeed and lead into `goal`, with only `go` before and between them."""
    for index, command in reversed(list(enumerate(commands))):
        if isinstance(command, Action):  # the others are free, and change nothing
            goal = graph.space.before(command, goal)
        goal = graph.space.walking_to(graph.reachable if index else among, goal)
    return goal


def _broken_hint(graph: Reachability[S], hint: Hint, broken: S) -> Finding:
    shown = graph.witness(broken)
    here = graph.space.just(shown.state)
    for index, command in enumerate(hint.promise):
        if not _able(graph, here, hint.promise[: index + 1], graph.reachable):
            return explain.refused_promise(graph.story, hint, command, shown)
    if _able(graph, here, hint.promise, graph.winnable):
        return explain.idle_promise(graph.story, hint, shown)
    return explain.fatal_promise(graph.story, hint, shown)
