"""A command run on every state at once: each branch that `lowering` gives for it, with the states that take it."""

from collections.abc import Iterator

import attrs

from eventgame.story.prover.bdd.diagrams import Diagram
from eventgame.story.prover.bdd.encoding import UNCHANGED, Changes, Encoding
from eventgame.story.rules.commands import Action
from eventgame.story.rules.events import Refused
from eventgame.story.rules.lowering import Branch, lower
from eventgame.story.rules.model import Actor


@attrs.frozen
class Firing:
    part: Actor
    when: Diagram
    changes: Changes  # once its `do` has run, which is when its `say` is read


@attrs.frozen
class Case:
    branch: Branch
    guard: Diagram
    changes: Changes
    fired: tuple[Firing, ...]

    @property
    def refused(self) -> bool:
        return isinstance(self.branch.event, Refused)


class Evaluator:
    def __init__(self, encoding: Encoding, clocks: bool) -> None:
        self._encoding, self._clocks = encoding, clocks
        endings = (encoding.test(ending.when.test) for ending in encoding.story.endings.values())
        self._unfinished = ~encoding.manager.any(endings)

    def cases(self, action: Action) -> Iterator[Case]:
        """What a command does where the game goes on and its things are in reach. No state is in two guards."""
        encoding, program = self._encoding, lower(self._encoding.story, action)
        rest = self._unfinished & encoding.manager.all(map(encoding.in_reach, program.needs))
        for branch in program.branches:
            holds = encoding.test(branch.guard)
            if (guard := rest & holds).satisfiable():
                yield self._case(branch, guard)
                rest &= ~holds

    def _case(self, branch: Branch, guard: Diagram) -> Case:
        changes, fired = UNCHANGED, []
        for step in branch.steps:
            holds, done, changes = self._encoding.run(step, changes, self._clocks)
            if step.part is not None:
                fired.append(Firing(step.part, holds, done))
        return Case(branch, guard, changes, tuple(fired))
