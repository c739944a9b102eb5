"""A story's commands as steps between sets of states, and the sweep that takes them until nothing more is added."""

import enum
from collections.abc import Callable, Iterator, Mapping, Sequence

import attrs

from eventgame.story.prover.bdd.cases import Case
from eventgame.story.prover.bdd.diagrams import Diagram, Step
from eventgame.story.prover.bdd.encoding import Encoding
from eventgame.story.prover.static_analysis import one_way_exits
from eventgame.story.rules.commands import Action, Go
from eventgame.story.rules.model import Exit, Rule


class _Sort(enum.Enum):
    WALK = enum.auto()
    LEAP = enum.auto()  # a `go` that may leave something behind
    ERRAND = enum.auto()


@attrs.frozen(eq=False)
class Move:
    """Commands that have the same effect, each with the states in which it does."""

    step: Step
    commands: tuple[tuple[Action, Diagram], ...]


# Ever larger sets, each with the move that made it from the last, until no move adds more.
Stages = Iterator[tuple[Move, Diagram]]


class Moves:
    def __init__(self, encoding: Encoding, cases: Mapping[Action, Sequence[Case]]) -> None:
        self.encoding, self.manager = encoding, encoding.manager
        one_way = one_way_exits(encoding.story)
        alike: dict[tuple[_Sort, frozenset[tuple[int, Diagram]]], list[tuple[Action, Diagram]]] = {}
        for action, outcomes in cases.items():
            for case in outcomes:
                if not case.refused and (writes := encoding.writes(case.guard, case.changes)):
                    key = (_sort(action, case, one_way), frozenset(writes.items()))
                    alike.setdefault(key, []).append((action, case.guard))
        moves: dict[_Sort, list[Move]] = {sort: [] for sort in _Sort}
        for (sort, bits), commands in alike.items():
            step = Step(self.manager, self.manager.any(guard for _, guard in commands), dict(bits))
            moves[sort].append(Move(step, tuple(commands)))
        self.walks, self.leaps = moves[_Sort.WALK], moves[_Sort.LEAP]
        self.errands = sorted(moves[_Sort.ERRAND], key=lambda move: move.step.top)
        self.all = [*self.walks, *self.leaps, *self.errands]

    def forward(self, states: Diagram, fence: Diagram) -> Stages:
        return self._sweep(states, self.errands, lambda step, states: step.after(states) & fence)

    def backward(self, states: Diagram, fence: Diagram, errands: Sequence[Move]) -> Stages:
        return self._sweep(states, errands, lambda step, states: step.before(states) & fence)

    def _sweep(self, states: Diagram, errands: Sequence[Move], image: Callable[[Step, Diagram], Diagram]) -> Stages:
        """Walking everywhere after each errand keeps the sets regular, and so small.

        Leaps wait until no errand adds anything. Were one taken early, all that lies beyond it would be searched again
        for each errand left behind.
        """
        walks = list(self.walks)

        def take(move: Move) -> bool:
            nonlocal states
            self.manager.tidy()
            before, states = states, states | image(move.step, states)
            return states != before

        def walk() -> Stages:
            before = None
            while states != before:
                before = states
                yield from ((move, states) for move in walks if take(move))
                walks.reverse()

        def run(moves: Sequence[Move]) -> Stages:
            for move in moves:
                if take(move):
                    yield move, states
                    yield from walk()

        yield from walk()
        before = None
        while states != before:
            before = states
            yield from run(errands)
            if states == before:
                yield from run(self.leaps)


def _sort(action: Action, case: Case, one_way: set[Exit]) -> _Sort:
    if not isinstance(action, Go):
        return _Sort.ERRAND
    rules = [firing.part for firing in case.fired if isinstance(firing.part, Rule) and firing.part.do]
    way = case.branch.part
    has_own_rule = any(pattern.first == action.exit for rule in rules for pattern in rule.patterns)
    return _Sort.LEAP if has_own_rule or (isinstance(way, Exit) and way in one_way) else _Sort.WALK
