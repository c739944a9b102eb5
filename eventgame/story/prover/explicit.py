"""The reference search: breadth-first over the real rules, one state at a time. A set of states holds their numbers."""

import collections
import contextlib
import math
import time
from collections.abc import Callable, Iterable, Sequence

import attrs

from eventgame.kind import Stranded
from eventgame.story.narration.scene import watched_things
from eventgame.story.prover.locks import Probe, blame
from eventgame.story.prover.static_analysis import watched_before, worthwhile_actions
from eventgame.story.rules import decide
from eventgame.story.rules.carry import carry
from eventgame.story.rules.commands import Action, Go, things_named
from eventgame.story.rules.conditions import Test
from eventgame.story.rules.model import Rule, Story
from eventgame.story.rules.state import State

Numbers = frozenset[int]


class TooLarge(Exception):
    """The story is past what this search was allowed."""


@attrs.define
class ExplicitSearch:
    commands_left: float = math.inf
    deadline: float = math.inf  # by `time.monotonic`
    max_things: float = math.inf

    def spend(self, commands: int) -> None:
        self.commands_left -= commands
        if self.commands_left < 0 or time.monotonic() > self.deadline:
            raise TooLarge

    def space(self, story: Story, start: State, clocks: bool = False, only: Sequence[Action] | None = None) -> "Graph":
        return Graph(self, story, watched_things(story), clocks, only)

    def bridge(self, old: Story, new: Story) -> "ExplicitBridge":
        return ExplicitBridge(Graph(self, old, watched_before(old, new)), self.space(new, new.start))


@attrs.define
class _Node:
    state: State
    reach: frozenset[str] = frozenset()
    onward: list[tuple[Action, int]] | None = None  # none until the state has been expanded
    back: list[tuple[Action, int]] = attrs.Factory(list)
    used: set[Rule] = attrs.Factory(set)


class Graph:
    def __init__(
        self,
        search: ExplicitSearch,
        story: Story,
        watched: frozenset[str],
        clocks: bool = False,
        only: Sequence[Action] | None = None,
    ) -> None:
        if len(story.things) > search.max_things:
            raise TooLarge
        self.story = story
        self.nodes: list[_Node] = []
        self._search, self._watched, self._clocks = search, watched, clocks
        self._numbers: dict[State, int] = {}
        self._actions = []
        for action in worthwhile_actions(story) if only is None else only:
            search.spend(1)
            self._actions.append((action, frozenset(things_named(action))))

    def number(self, state: State) -> int:
        if any(state[6:]) or not state.seen <= self._watched:
            state = state.for_proof()._replace(seen=state.seen & self._watched)
        number = self._numbers.setdefault(state, len(self.nodes))
        if number == len(self.nodes):
            self.nodes.append(_Node(state))
        return number

    def onward(self, number: int) -> list[tuple[Action, int]]:
        node = self.nodes[number]
        if node.onward is not None:
            return node.onward
        state, node.onward = node.state, []
        node.reach = frozenset(thing.id for thing in decide.reach(self.story, state))
        actions = [action for action, things in self._actions if things <= node.reach]
        self._search.spend(len(actions))
        for action in actions:
            outcome = decide.attempt(self.story, state, action, self._clocks)
            if not outcome.refused:
                after = number if outcome.after is state else self.number(outcome.after)
                node.onward.append((action, after))
                self.nodes[after].back.append((action, number))
                node.used.update(part for part in outcome.fired if isinstance(part, Rule))
            elif isinstance(outcome.stopped_by, Rule) and outcome.stopped_by.when.holds(state):
                node.used.add(outcome.stopped_by)
        return node.onward

    def just(self, state: State) -> Numbers:
        return frozenset([self.number(state)])

    def count(self, states: Numbers) -> int:
        return len(states)

    def explore(self, seeds: Numbers, until: Test | None = None) -> "Tree":
        came_by: dict[int, tuple[Action, int] | None] = dict.fromkeys(sorted(seeds))
        queue = collections.deque(came_by)
        while queue:
            number = queue.popleft()
            if until is not None and until.holds(self.nodes[number].state):
                break
            for action, after in self.onward(number):
                if after not in came_by:
                    came_by[after] = (action, number)
                    queue.append(after)
        return Tree(self, seeds, frozenset(came_by), came_by)

    def where(self, among: Numbers, test: Test) -> Numbers:
        self._search.spend(0)
        return frozenset(number for number in among if test.holds(self.nodes[number].state))

    def in_reach(self, among: Numbers, thing: str) -> Numbers:
        return frozenset(number for number in among if thing in self.nodes[number].reach)

    def hiding(self, among: Numbers, probe: Probe) -> Numbers:
        near = self.in_reach(among, probe.thing.id)
        return frozenset(number for number in near if blame(self.story, self.nodes[number].state, probe))

    def rules_used(self, among: Numbers) -> set[Rule]:
        return {rule for number in among for rule in self.nodes[number].used}

    def before(self, action: Action, goal: Numbers) -> Numbers:
        return frozenset(number for after in goal for by, number in self.nodes[after].back if by == action)

    def leading_to(self, among: Numbers, goal: Numbers) -> Numbers:
        return among & _spread(goal, lambda after: (number for _, number in self.nodes[after].back))

    def walking_to(self, among: Numbers, goal: Numbers) -> Numbers:
        return among & _spread(goal, lambda after: (n for by, n in self.nodes[after].back if isinstance(by, Go)))


def _spread(seeds: Numbers, neighbours: Callable[[int], Iterable[int]]) -> Numbers:
    found, waiting = set(seeds), list(seeds)
    while waiting:
        for number in neighbours(waiting.pop()):
            if number not in found:
                found.add(number)
                waiting.append(number)
    return frozenset(found)


@attrs.define
class Tree:
    _graph: Graph
    _seeds: Numbers
    states: Numbers
    _came_by: dict[int, tuple[Action, int] | None]  # nearest first

    def path_to(self, goal: Numbers) -> tuple[State, list[Action]]:
        number = next(number for number in self._came_by if number in goal)
        actions = []
        while (step := self._came_by[number]) is not None:
            action, number = step
            actions.append(action)
        return self._graph.nodes[number].state, actions[::-1]

    def avoiding(self, barred: Numbers) -> Numbers:
        return _spread(self._seeds, lambda number: (n for _, n in self._graph.onward(number) if n not in barred))


@attrs.define
class ExplicitBridge:
    old: Graph
    new: Graph

    def carried(self, saves: Numbers) -> Numbers:
        return frozenset(self._landings(saves).values())

    def landing_in(self, saves: Numbers, goal: Numbers) -> Numbers:
        return frozenset(save for save, landing in self._landings(saves).items() if landing in goal)

    def _landings(self, saves: Numbers) -> dict[int, int]:
        landings = {}
        for save in sorted(saves):
            with contextlib.suppress(Stranded):
                landings[save] = self.new.number(carry(self.old.story, self.new.story, self.old.nodes[save].state))
        return landings
