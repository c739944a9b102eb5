"""Every state that players can be in, from a new game or from an old save, and the way to each."""

from typing import Generic

import attrs

from eventgame.kind import Stranded
from eventgame.story.prover.report import Trace
from eventgame.story.prover.space import Bridge, Disagreement, Region, S, Space
from eventgame.story.prover.winning import ended, won
from eventgame.story.rules.carry import carry
from eventgame.story.rules.commands import Action, canonical
from eventgame.story.rules.conditions import And
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.model import Hint
from eventgame.story.rules.state import State


@attrs.frozen
class Witness:
    """A trace that the real rules have borne out."""

    trace: Trace
    states: tuple[State, ...]  # under its last edition: where it begins, and after each command

    @property
    def state(self) -> State:
        return self.states[-1]


def witness(space: Space[S], region: Region[S], goal: S) -> Witness:
    seed, actions = region.path_to(goal)
    return _replay(space, seed, actions, goal)


def _replay(space: Space[S], seed: State, actions: list[Action], goal: S) -> Witness:
    states = [seed]
    for action in actions:
        outcome = attempt(space.story, states[-1], action, clocks=False)
        if outcome.refused:
            raise Disagreement(f'the rules refuse "{canonical(action)}" in a trace')
        states.append(outcome.after)
    if not space.just(states[-1]) & goal:
        raise Disagreement("a trace does not lead where it should")
    return Witness(Trace(tuple(actions)), tuple(states))


class Reachability(Generic[S]):
    def __init__(self, space: Space[S], bridge: Bridge[S] | None = None) -> None:
        self.space, self.story = space, space.story
        self.fresh = space.explore(space.just(self.story.start))
        self.reachable = self.fresh.states
        self.saves = None if bridge is None else Saves(bridge, self.fresh.states)
        if self.saves is not None:
            self.reachable |= self.saves.onward.states
        self.finished = space.where(self.reachable, ended(self.story, self.story.endings.values()))
        self.playing = self.reachable - self.finished
        self.won = space.where(self.finished, won(self.story))
        self.winnable = space.leading_to(self.reachable, self.won) - self.finished  # unfinished, and can be won
        self.offers: list[tuple[Hint, S]] = []
        self.hintless = self.playing
        without: dict[str, S] = {}  # by topic: where none of its hints so far is on offer
        for hint in self.story.hints.values():
            offered = space.where(without.setdefault(hint.topic, self.playing), hint.when.test)
            self.offers.append((hint, offered))
            without[hint.topic] -= offered
            self.hintless -= offered

    def witness(self, goal: S) -> Witness:
        """From a new game if there is such a way, as that is the easier to follow."""
        if self.saves is None or self.fresh.states & goal:
            return witness(self.space, self.fresh, goal)
        seed, actions = self.saves.onward.path_to(goal)
        before = self.saves.witness(self.saves.bridge.landing_in(self.saves.all, self.space.just(seed)))
        try:
            seed = carry(self.saves.old, self.story, before.state).for_proof()
        except Stranded:
            raise Disagreement("a save in a trace cannot be carried") from None
        after = _replay(self.space, seed, actions, goal)
        return Witness(Trace((*before.trace.actions, *actions), len(before.trace.actions)), after.states)


class Saves(Generic[S]):
    """The unfinished games of an old edition, and what becomes of them."""

    def __init__(self, bridge: Bridge[S], fresh: S) -> None:
        old, new = bridge.old, bridge.new
        self.bridge, self.old = bridge, old.story
        self._region = old.explore(old.just(self.old.start))
        played = self._region.states
        self.all = played - old.where(played, ended(self.old, self.old.endings.values()))
        winnable = self.all & old.leading_to(played, old.where(played, won(self.old)))

        # As on a server, a save is carried if it keeps the invariants and can be won, whatever its hopes were before.
        invariants = And(tuple(condition.test for condition in new.story.invariants.values()))
        landed = new.where(bridge.carried(self.all), invariants)
        beyond = new.explore(landed - fresh).states | fresh
        self.accepted = landed & new.leading_to(beyond, new.where(beyond, won(new.story)))
        self.stranded = winnable - bridge.landing_in(winnable, self.accepted)
        self.onward = new.explore(self.accepted - fresh)

    def witness(self, saves: S) -> Witness:
        return witness(self.bridge.old, self._region, saves)
