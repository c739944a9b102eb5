"""What a search offers to the checks: sets of states, and the ways from one set to another.

There are two searches. `explicit` runs the real rules on one state at a time, and is the reference. `symbolic` reads
the same compiled story into decision diagrams. The checks are written once, against these protocols.
"""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar

from eventgame.story.prover.locks import Probe
from eventgame.story.rules.commands import Action
from eventgame.story.rules.conditions import Test
from eventgame.story.rules.model import Rule, Story
from eventgame.story.rules.state import State


class States(Protocol):
    def __and__(self, other: Self, /) -> Self: ...
    def __or__(self, other: Self, /) -> Self: ...
    def __sub__(self, other: Self, /) -> Self: ...


S = TypeVar("S", bound=States)


class Disagreement(Exception):
    """A search claims something that the real rules do not bear out. That is a fault of the prover."""


class Region(Protocol[S]):
    """The states that can be reached from some seeds."""

    states: S

    def path_to(self, goal: S) -> tuple[State, list[Action]]:
        """A seed, and commands that lead from it into `goal`, which must meet the region."""

    def avoiding(self, barred: S) -> S:
        """What can be reached without ever entering `barred`, which must hold no seed."""


class Space(Protocol[S]):
    """The states of one story. An empty set is false. `among` and `goal` are sets that have been explored."""

    story: Story

    def just(self, state: State) -> S: ...

    def count(self, states: S) -> int: ...

    def explore(self, seeds: S, until: Test | None = None) -> Region[S]:
        """With `until`, it may stop as soon as that holds somewhere."""

    def where(self, among: S, test: Test) -> S: ...

    def in_reach(self, among: S, thing: str) -> S: ...

    def hiding(self, among: S, probe: Probe) -> S:
        """Where `locks.blame` finds something."""

    def rules_used(self, among: S) -> set[Rule]:
        """The rules that some command meets while their `when` holds."""

    def before(self, action: Action, goal: S) -> S:
        """Where the command succeeds and leads into `goal`."""

    def leading_to(self, among: S, goal: S) -> S:
        """Where some commands, or none, lead into `goal`. No command may lead out of `among`."""

    def walking_to(self, among: S, goal: S) -> S:
        """Where `go` alone leads into `goal`."""


class Bridge(Protocol[S]):
    """Carries unfinished states from an old edition to a new one."""

    @property
    def old(self) -> Space[S]: ...

    @property
    def new(self) -> Space[S]: ...

    def carried(self, saves: S) -> S:
        """A save that cannot be carried at all is left out."""

    def landing_in(self, saves: S, goal: S) -> S: ...


class Search(Protocol[S]):
    def space(self, story: Story, start: State, clocks: bool = False, only: Sequence[Action] | None = None) -> Space[S]:
        """For all that follows from `start`. Clocks stand still unless asked for, and `only` limits the commands."""

    def bridge(self, old: Story, new: Story) -> Bridge[S]: ...
