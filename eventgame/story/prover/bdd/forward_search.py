"""The symbolic search forward from some seeds, and the traces that are read back out of it."""

import bisect
from collections.abc import Sequence

from eventgame.story.prover.bdd.diagrams import Diagram, DiagramSet
from eventgame.story.prover.bdd.moves import Move, Moves
from eventgame.story.rules.commands import Action
from eventgame.story.rules.state import State

# The shortest trace needs a search by layers, whose diagrams can dwarf the rest of the proof. It is given up when the
# layers' nodes, times the moves tried on each, pass this: about half a second. Counting keeps traces the same each run.
_SHORTEST_WORK = 10_000_000


class ForwardSearch:
    """The states that can be reached from `seeds`.

    Traces are read from breadth-first layers, which give the shortest. If those cost too much, they are read from the
    stages: the set that was reached after each move.
    """

    def __init__(self, moves: Moves, seeds: Diagram, until: Diagram) -> None:
        self._moves, self._manager = moves, moves.manager
        self._stages = [seeds]
        self.made_by: list[Move] = []  # each stage but the first
        if not (seeds & until).satisfiable():
            for move, states in moves.forward(seeds, self._manager.true):
                self._stages.append(states)
                self.made_by.append(move)
                if (states & until).satisfiable():
                    break
        self.states = DiagramSet(self._stages[-1])
        self._layers = [seeds]  # those first reached by 0, 1, 2 ... commands
        self._layered = seeds
        self._work = 0

    def path_to(self, goal: DiagramSet) -> tuple[State, list[Action]]:
        return self._shortest(goal.diagram) or self._by_stages(goal.diagram)

    def avoiding(self, barred: DiagramSet) -> DiagramSet:
        outside = self.states - barred
        if not any((move.step.after(barred.diagram) & outside.diagram).satisfiable() for move in set(self.made_by)):
            return outside  # nothing leads out of it, so no way to the rest went through it
        states = self._stages[self._first_stage(barred.diagram, len(self._stages)) - 1]
        for _, more in self._moves.forward(states, ~barred.diagram):
            states = more
        return DiagramSet(states)

    def _first_stage(self, states: Diagram, end: int) -> int:
        return bisect.bisect_left(self._stages, True, hi=end, key=lambda stage: (stage & states).satisfiable())

    def _by_stages(self, states: Diagram) -> tuple[State, list[Action]]:
        actions = []
        index = len(self._stages)
        while index := self._first_stage(states, index):
            found = _step_back(self.made_by[index - 1], states, self._stages[index - 1])
            assert found is not None
            action, states = found
            actions.append(action)
            self._manager.tidy()
        return self._moves.encoding.pick(states & self._stages[0]), actions[::-1]

    def _shortest(self, states: Diagram) -> tuple[State, list[Action]] | None:
        moves = self._moves.all
        depth = 0
        while not (self._layers[depth] & states).satisfiable():
            depth += 1
            if depth == len(self._layers) and not self._add_layer(moves):
                return None
        states &= self._layers[depth]
        actions = []
        for layer in reversed(self._layers[:depth]):
            action, states = next(filter(None, (_step_back(move, states, layer) for move in moves)))
            actions.append(action)
            self._manager.tidy()
        return self._moves.encoding.pick(states), actions[::-1]

    def _add_layer(self, moves: Sequence[Move]) -> bool:
        self._work += self._layers[-1].node_count() * len(moves)
        if self._work > _SHORTEST_WORK:
            return False
        layer = self._manager.any(move.step.after(self._layers[-1]) for move in moves) & ~self._layered
        self._layers.append(layer)
        self._layered |= layer
        self._manager.tidy()
        return True


def _step_back(move: Move, states: Diagram, among: Diagram) -> tuple[Action, Diagram] | None:
    sources = move.step.before(states) & among
    for action, guard in move.commands:
        if (sources & guard).satisfiable():
            return action, sources & guard
    return None
