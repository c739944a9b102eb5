"""A story's commands as steps between sets of states, and the searches forward and back along them."""

import bisect
from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from eventgame.story.commands import Action, Go
from eventgame.story.prover.cases import Case, Success
from eventgame.story.prover.diagrams import Diagram, DiagramSet, Manager, Step
from eventgame.story.prover.encoding import Encoding
from eventgame.story.state import State

# The shortest trace needs a search by layers, whose diagrams can dwarf the rest of the proof. It is given up when the
# layers' nodes, times the moves tried on each, pass this: about half a second. Counting keeps traces the same each run.
_SHORTEST_WORK = 10_000_000


@attrs.frozen(eq=False)
class Move:
    """Commands that have the same effect, each with the states in which it does."""

    step: Step
    commands: tuple[tuple[Action, Diagram], ...]


def writes(encoding: Encoding, case: Success) -> dict[int, Diagram]:
    """The bits that a case can change. One that it always sets, or always clears, is given as a constant."""
    found, manager = {}, encoding.manager
    for key, bits in case.changes.items():
        field = encoding.fields[key]
        for number, was, now in zip(field.numbers, field.bits, bits, strict=True):
            if not (case.guard & (was ^ now)).satisfiable():
                continue
            if not (case.guard & now).satisfiable():
                found[number] = manager.false
            else:
                found[number] = now if (case.guard & ~now).satisfiable() else manager.true
    return found


class Moves:
    def __init__(self, encoding: Encoding, cases: Mapping[Action, Sequence[Case]]) -> None:
        self.encoding, self.manager = encoding, encoding.manager
        alike: dict[tuple[bool, frozenset[tuple[int, Diagram]]], list[tuple[Action, Diagram]]] = {}
        for action, outcomes in cases.items():
            for case in outcomes:
                if isinstance(case, Success) and (written := writes(encoding, case)):
                    alike.setdefault((isinstance(action, Go), frozenset(written.items())), []).append(
                        (action, case.guard)
                    )
        self.walks: list[Move] = []
        self.errands: list[Move] = []
        for (is_walk, bits), commands in alike.items():
            step = Step(self.manager, self.manager.any(guard for _, guard in commands), dict(bits))
            (self.walks if is_walk else self.errands).append(Move(step, tuple(commands)))
        # Those that write the same part of the order, and so of the map, come together.
        self.errands.sort(key=lambda move: move.step.top)

    def grow(self, states: Diagram, fence: Diagram, errands: Sequence[Move]) -> Iterator[tuple[Move, Diagram]]:
        """Ever larger sets within the fence, each with the move that made it from the last, until none adds more.

        Walking everywhere after each errand, and then starting over with the first, keeps the sets regular and so small.
        """

        def advance(move: Move, states: Diagram) -> Diagram:
            return move.step.after(states) & fence

        return self._saturate(states, errands, advance)

    def shrink_back(self, states: Diagram, fence: Diagram, errands: Sequence[Move]) -> Iterator[tuple[Move, Diagram]]:
        def retreat(move: Move, states: Diagram) -> Diagram:
            return move.step.before(states) & fence

        return self._saturate(states, errands, retreat)

    def _saturate(
        self, states: Diagram, errands: Sequence[Move], image: Callable[[Move, Diagram], Diagram]
    ) -> Iterator[tuple[Move, Diagram]]:
        walks = list(self.walks)
        while True:
            walked = True
            while walked:
                walked = False
                for move in walks:
                    if (more := states | image(move, states)) != states:
                        states, walked = more, True
                        yield move, states
                walks.reverse()
                self.manager.tidy()
            for move in errands:
                if (more := states | image(move, states)) != states:
                    states = more
                    yield move, states
                    break
                self.manager.tidy()
            else:
                return


class Growth:
    """What can be reached from some seeds. It keeps every stage on the way, from which traces are read."""

    def __init__(self, moves: Moves, seeds: Diagram, until: Diagram) -> None:
        self._moves, self._manager = moves, moves.manager
        self._stages = [seeds]
        self.made_by: list[Move] = []  # each stage but the first
        if not (seeds & until).satisfiable():
            for move, states in moves.grow(seeds, self._manager.true, moves.errands):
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
        states = self._stages[self._first_stage(barred.diagram, len(self._stages)) - 1]
        for _, more in self._moves.grow(states, ~barred.diagram, self._moves.errands):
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
        moves = [*self._moves.walks, *self._moves.errands]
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
