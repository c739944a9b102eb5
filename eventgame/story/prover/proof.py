"""The checks that make a story fair. Each finds a set of states at fault, and `explain` puts one of them into words."""

import functools
import operator
from collections.abc import Iterator, Sequence

import attrs

from eventgame.story.prover import explain
from eventgame.story.prover.locks import blame, probes
from eventgame.story.prover.reachability import Atlas, Saves, witness
from eventgame.story.prover.report import Finding, Report, Trace
from eventgame.story.prover.space import Disagreement, S, Search
from eventgame.story.prover.static_analysis import Knowledge
from eventgame.story.prover.unmet_conditions import leads
from eventgame.story.prover.warnings import cautions
from eventgame.story.prover.winning import winning_walk, won
from eventgame.story.rules.commands import Action, Command, Go, Take
from eventgame.story.rules.conditions import Not
from eventgame.story.rules.model import Hint, Story
from eventgame.story.rules.state import State

# The gravest first.
_ORDER = ("unwinnable", "softlock", "hidden-lock", "broken-hint", "no-hint", "broken-invariant", "stranded-save")


def proof(search: Search[S], story: Story, old: Story | None) -> Iterator[Report]:
    """Yields the report whenever it grows, so that what is found outlasts a search that is cut short."""
    report = Report(doing="exploring the states")
    yield report
    bridge = None if old is None else search.bridge(old, story)
    atlas = Atlas(search.space(story, story.start) if bridge is None else bridge.new, bridge)
    report = attrs.evolve(report, states=atlas.space.count(atlas.reachable))

    checks = {
        "checking the invariants": _broken_invariants(atlas),
        "checking the locks": _hidden_locks(atlas),
        "checking the old saves": _stranded_saves(atlas.saves),
        "looking for softlocks": _softlocks(atlas),
        "checking the hints": _hint_faults(atlas),
    }
    for doing, findings in checks.items():
        report = attrs.evolve(report, doing=doing)
        yield report
        for finding in findings:
            report = _add(story, report, finding)
            yield report

    # Last, because with clocks this is the one check that may take far longer than the rest.
    report = attrs.evolve(report, doing="looking for a winning walk", warnings=tuple(cautions(atlas, report.waived)))
    yield report
    walk = winning_walk(search, atlas.space, atlas.fresh, story.start)
    if walk is None:
        others = tuple(finding for finding in report.findings if finding.kind != "softlock")
        too_slow = bool(atlas.fresh.states & atlas.won)
        report = attrs.evolve(report, findings=(explain.unwinnable(story, too_slow, leads(atlas)), *others))
    yield attrs.evolve(report, solution=None if walk is None else Trace(tuple(walk)), doing=None)


def _add(story: Story, report: Report, finding: Finding) -> Report:
    """A finding takes the place of an earlier one of the same name."""
    for waiver in story.waivers:
        if (waiver.kind, waiver.subject) == (finding.kind, finding.subject):
            return attrs.evolve(report, waived=(*report.waived, attrs.evolve(finding, waiver=waiver.reason)))
    by_name = {each.name: each for each in (*report.findings, finding)}
    return attrs.evolve(report, findings=tuple(sorted(by_name.values(), key=lambda each: _ORDER.index(each.kind))))


def _broken_invariants(atlas: Atlas[S]) -> Iterator[Finding]:
    for name, invariant in atlas.story.invariants.items():
        if broken := atlas.space.where(atlas.reachable, Not(invariant.test)):
            shown = atlas.witness(broken)
            if invariant.holds(shown.state):
                raise Disagreement(f'the invariant "{name}" holds at the end of its trace')
            yield explain.broken_invariant(atlas.story, name, shown)


def _hidden_locks(atlas: Atlas[S]) -> Iterator[Finding]:
    story, knowledge = atlas.story, Knowledge(atlas.story)
    for thing in story.things.values():
        tries = probes(story, thing, knowledge)
        hidden = [states for probe in tries if (states := atlas.space.hiding(atlas.playing, probe))]
        if not hidden:
            continue
        shown = atlas.witness(functools.reduce(operator.or_, hidden))
        for probe in tries:
            if (blamed := blame(story, shown.state, probe)) is not None:
                yield explain.hidden_lock(story, probe, *blamed, shown)
                break
        else:
            raise Disagreement(f'the lock of "{thing.id}" is not hidden at the end of its trace')


def _stranded_saves(saves: Saves[S] | None) -> Iterator[Finding]:
    if saves is not None and saves.stranded:
        yield explain.stranded_save(saves.old, saves.bridge.new.story, saves.witness(saves.stranded))


def _softlocks(atlas: Atlas[S]) -> Iterator[Finding]:
    space, story = atlas.space, atlas.story
    stuck = atlas.playing - atlas.hopeful
    if doomed := space.where(stuck, story.doomed.test):
        stuck -= doomed & space.leading_to(atlas.reachable, atlas.finished)
    if not stuck:
        return
    shown = atlas.witness(stuck)
    # How many of its states could still be won. The command after the last of them is the fatal one.
    hopeful = sum(1 for state in shown.states if space.just(state) & atlas.hopeful)
    yield explain.softlock(story, shown, hopeful, None)
    if hopeful and (missed := _missed(atlas, shown.states[hopeful - 1], shown.states[hopeful])):
        yield explain.softlock(story, shown, hopeful, missed)


def _missed(atlas: Atlas[S], before: State, after: State) -> Action | None:
    """A command that was on a way to win `before` the fatal one, and can never succeed `after` it."""
    space = atlas.space
    region = space.explore(space.just(before), until=won(atlas.story))
    walk = witness(space, region, atlas.won).trace.actions
    left = space.explore(space.just(after)).states
    # A thing left behind says the most, and an exit the least.
    telling = sorted(dict.fromkeys(walk), key=lambda action: (not isinstance(action, Take), isinstance(action, Go)))
    return next((action for action in telling if not left & space.before(action, left)), None)


def _hint_faults(atlas: Atlas[S]) -> Iterator[Finding]:
    if atlas.story.hints and (hintless := atlas.hintless & atlas.hopeful):
        yield explain.no_hint(atlas.story, atlas.witness(hintless))
    for hint, offered in atlas.offers:
        if hint.promise and (owed := offered & atlas.hopeful):
            kept = _able(atlas, owed, hint.promise, atlas.won | (atlas.hopeful - offered))
            if broken := owed - kept:
                yield _broken_hint(atlas, hint, broken)


def _able(atlas: Atlas[S], among: S, commands: Sequence[Command], goal: S) -> S:
    """Where these commands can all succeed and lead into `goal`, with only `go` before and between them."""
    for index, command in reversed(list(enumerate(commands))):
        if isinstance(command, Action):  # the others are free, and change nothing
            goal = atlas.space.before(command, goal)
        goal = atlas.space.walking_to(atlas.reachable if index else among, goal)
    return goal


def _broken_hint(atlas: Atlas[S], hint: Hint, broken: S) -> Finding:
    shown = atlas.witness(broken)
    here = atlas.space.just(shown.state)
    for index, command in enumerate(hint.promise):
        if not _able(atlas, here, hint.promise[: index + 1], atlas.reachable):
            return explain.refused_promise(atlas.story, hint, command, shown)
    if _able(atlas, here, hint.promise, atlas.hopeful):
        return explain.idle_promise(atlas.story, hint, shown)
    return explain.fatal_promise(atlas.story, hint, shown)
