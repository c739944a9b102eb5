"""The search for large stories, on decision diagrams. Import it only in a process that may be killed: see `runner`."""

from collections.abc import Sequence

from eventgame.story.narration.scene import watched_things
from eventgame.story.prover.bdd import layout
from eventgame.story.prover.bdd.cases import Evaluator
from eventgame.story.prover.bdd.diagrams import Diagram, DiagramSet, Manager, Step
from eventgame.story.prover.bdd.encoding import UNCHANGED, Changes, Encoding, allot
from eventgame.story.prover.bdd.forward_search import ForwardSearch
from eventgame.story.prover.bdd.migration import Migration
from eventgame.story.prover.bdd.moves import Move, Moves
from eventgame.story.prover.locks import Blocker, Probe, refusal_in
from eventgame.story.prover.static_analysis import worthwhile_actions
from eventgame.story.rules.commands import Action
from eventgame.story.rules.conditions import Test
from eventgame.story.rules.model import Rule, Story
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import no_reason


class SymbolicSearch:
    def __init__(self, capacity: int) -> None:
        """All its spaces share `capacity` nodes."""
        self._manager = Manager(capacity)

    def space(
        self, story: Story, start: State, clocks: bool = False, only: Sequence[Action] | None = None
    ) -> "SymbolicSpace":
        actions = list(worthwhile_actions(story) if only is None else only)
        places = {name: [place] for name, place in zip(story.things, start.places, strict=True)}
        domains = layout.domains(story, watched_things(story), places)
        encoding = Encoding(self._manager, story, domains)
        groups = layout.interleaved(story, layout.ordered(story, domains, actions))
        allot([encoding.fields[key] for key in group] for group in groups)
        return SymbolicSpace(encoding, actions, clocks)

    def bridge(self, old: Story, new: Story) -> "SymbolicBridge":
        return SymbolicBridge(Migration(self._manager, old, new))


class SymbolicSpace:
    def __init__(self, encoding: Encoding, actions: Sequence[Action], clocks: bool = False) -> None:
        self.story = encoding.story
        self._encoding, self._manager = encoding, encoding.manager
        self._evaluator = Evaluator(encoding, clocks)
        self._cases = {action: [*self._evaluator.cases(action)] for action in actions}
        self._moves = Moves(encoding, self._cases)
        self._discovered: dict[Move, None] = {}

    def just(self, state: State) -> DiagramSet:
        return DiagramSet(self._encoding.just(state))

    def count(self, states: DiagramSet) -> int:
        return self._encoding.count(states.diagram)

    def explore(self, seeds: DiagramSet, until: Test | None = None) -> ForwardSearch:
        stop = self._manager.false if until is None else self._encoding.test(until)
        search = ForwardSearch(self._moves, seeds.diagram, stop)
        self._discovered |= dict.fromkeys(search.made_by)
        return search

    def where(self, among: DiagramSet, test: Test) -> DiagramSet:
        self._manager.tidy()
        return DiagramSet(among.diagram & self._encoding.test(test))

    def in_reach(self, among: DiagramSet, thing: str) -> DiagramSet:
        self._manager.tidy()
        return DiagramSet(among.diagram & self._encoding.in_reach(thing))

    def hiding(self, among: DiagramSet, probe: Probe) -> DiagramSet:
        manager, key = self._manager, ("open", probe.thing.id)
        should_open = self._encoding.has(key, False) if probe.fits else manager.false
        hidden = manager.false
        for case in self._evaluator.cases(probe.action):
            if (reason := refusal_in(case.branch.event)) is not None:
                if suspect := probe.for_refusal(reason, case.branch.part, case.branch.passed_over):
                    owed = manager.true if probe.named_by else should_open
                    hidden |= case.guard & owed & self._guilty(probe, suspect, UNCHANGED)
                continue
            rest = case.guard & should_open & self._encoding.has(key, False, case.changes)
            closers = [firing for firing in case.fired if probe.closed_by(firing.part)]
            for firing in (*reversed(closers), *case.fired[:1]):
                hidden |= rest & firing.when & self._guilty(probe, probe.for_success(firing.part), firing.changes)
                rest &= ~firing.when
        return DiagramSet(among.diagram & hidden)

    def _guilty(self, probe: Probe, suspect: Blocker, changes: Changes) -> Diagram:
        if suspect.knowledge:
            return self._manager.true
        return self._manager.any(
            says & answers
            for said, says in self._encoding.shown(suspect.text, changes)
            for wrong, answers in self._encoding.shown(probe.wrong)
            if no_reason(said, wrong)
        )

    def rules_used(self, among: DiagramSet) -> set[Rule]:
        used = set()
        for case in (case for cases in self._cases.values() for case in cases):
            if not case.refused:
                met = [(firing.part, firing.when) for firing in case.fired if isinstance(firing.part, Rule)]
            elif isinstance(case.branch.part, Rule):
                met = [(case.branch.part, self._encoding.test(case.branch.part.when.test))]
            else:
                continue
            for rule, when in met:
                if rule not in used and (case.guard & when & among.diagram).satisfiable():
                    used.add(rule)
            self._manager.tidy()
        return used

    def before(self, action: Action, goal: DiagramSet) -> DiagramSet:
        successes = (case for case in self._evaluator.cases(action) if not case.refused)
        steps = (Step(self._manager, case.guard, self._encoding.writes(case.guard, case.changes)) for case in successes)
        return DiagramSet(self._manager.any(step.before(goal.diagram) for step in steps))

    def leading_to(self, among: DiagramSet, goal: DiagramSet) -> DiagramSet:
        # The errands that were found last are the nearest to the end.
        rank = {move: index for index, move in enumerate(self._discovered)}
        errands = sorted(self._moves.errands, key=lambda move: -rank.get(move, -1))
        states = goal.diagram & among.diagram
        for _, more in self._moves.backward(states, among.diagram, errands):
            states = more
            if states == among.diagram:
                break
        return DiagramSet(states)

    def walking_to(self, among: DiagramSet, goal: DiagramSet) -> DiagramSet:
        states = goal.diagram
        for _, more in self._moves.backward(states, self._manager.true, errands=()):
            states = more
        return DiagramSet(states & among.diagram)


class SymbolicBridge:
    def __init__(self, migration: Migration) -> None:
        self._migration = migration
        self.old = SymbolicSpace(migration.old, list(worthwhile_actions(migration.old.story)))
        self.new = SymbolicSpace(migration.new, list(worthwhile_actions(migration.new.story)))

    def carried(self, saves: DiagramSet) -> DiagramSet:
        return DiagramSet(self._migration.after(saves.diagram))

    def landing_in(self, saves: DiagramSet, goal: DiagramSet) -> DiagramSet:
        return DiagramSet(saves.diagram & self._migration.before(goal.diagram))
