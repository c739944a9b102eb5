"""The honest player, who gives a right code only after meeting its clues.

`with_memory` adds to a story a flag for each clue that could be forgotten, and `lowering` then has every command keep
those up. So the same searches follow this player as follow the one who knows every code.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Generic

import attrs

from eventgame.story.prover.explain import finding
from eventgame.story.prover.reachability import Witness, witness
from eventgame.story.prover.report import Finding, Trace
from eventgame.story.prover.space import Disagreement, Region, S, Search, Space
from eventgame.story.prover.static_analysis import worthwhile_actions
from eventgame.story.prover.winning import ended, winning_walk, won
from eventgame.story.rules.commands import Action, EnterCode, canonical
from eventgame.story.rules.conditions import And, Compare, Constant, IsOpen, Not, Or, Seen, Test
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.effects import Assign
from eventgame.story.rules.locks import Clue
from eventgame.story.rules.lowering import BE_TOLD, TRUE
from eventgame.story.rules.model import Memory, Story, Thing, Variable
from eventgame.story.rules.state import State

_MOVE_IT = "Put the clue where a player can get to it before this lock is open."


def with_memory(story: Story) -> Story:
    """The story as an honest player meets it. One with no clue to meet is returned as it is."""
    locks = {thing.id: thing.lock for thing in story.things.values() if thing.lock and thing.lock.clues}
    clues = [clue for lock in locks.values() for clue in lock.clues]
    if all(clue.when.test == TRUE and not clue.patterns for clue in clues):
        return story
    variables = dict(story.variables)

    def new_flag(name: str, start: bool) -> Assign:  # its name has a space, as no id does
        variables[name] = Variable(name, len(variables), start)
        return Assign(name, variables[name].slot, True)

    tell = new_flag("is told", False)
    flags = tuple(
        (clue, new_flag(f"clue {number}", not clue.patterns and clue.when.holds(story.start)))
        for number, clue in enumerate(clues)
        if clue.patterns or not _lasts(clue.when.test)
    )
    knows = {name: Or((_is_set(tell), And(tuple(_met(flags, c) for c in lock.clues)))) for name, lock in locks.items()}
    return attrs.evolve(story, variables=variables, memory=Memory(flags, knows, tell))


def _lasts(test: Test) -> bool:
    """Whether a test, once it holds, always will."""
    return all(map(_lasts, test.parts)) if isinstance(test, And | Or) else isinstance(test, Seen | Constant)


def _is_set(flag: Assign) -> Test:
    return Compare(flag.variable, flag.slot, "==", True)


def _met(flags: Iterable[tuple[Clue, Assign]], clue: Clue) -> Test:
    return next((_is_set(flag) for each, flag in flags if each is clue), clue.when.test)


def remembered_clues(story: Story) -> list[tuple[Clue, Test]]:
    """For a story with a memory: each clue that has a flag, and the test for its having been met."""
    return [(clue, _is_set(flag)) for clue, flag in (story.memory.flags if story.memory else ())]


class HonestPlayer(Generic[S]):
    def __init__(self, search: Search[S], story: Story) -> None:
        """`story` must have a memory."""
        assert story.memory is not None
        self._search, self._story, self._memory = search, story, story.memory
        self._space = search.space(story, story.start)
        self._region = self._space.explore(self._space.just(story.start))

    def stuck_for_want_of_a_clue(self) -> Iterator[Finding]:
        """With the clocks held still."""
        story = self._story
        if not self._stuck(self._space, self._region.states):
            return
        # A command that tells the player every code shows where knowing them would have been enough.
        space = self._search.space(story, story.start, only=[*worthwhile_actions(story), BE_TOLD])
        region = space.explore(space.just(story.start))
        honest = space.where(region.states, Not(_is_set(self._memory.tell)))
        winnable = space.leading_to(region.states, space.where(region.states, won(story)))
        if wanting := self._stuck(space, honest) & winnable:
            yield from self._explain(space, honest, witness(space, region, wanting))

    def winning_walk(self) -> list[Action] | None:
        """With the clocks running."""
        return winning_walk(self._search, self._space, self._region, self._story.start)

    def cannot_win(self, walk: Sequence[Action]) -> Finding:
        """`walk` wins for a player who knows every code."""
        guessed = self._given_unknown(self._story.start, walk)
        for thing, _ in guessed:
            if (clue := self._never_met(self._space, self._region.states, thing)) is not None:
                return self._finding(thing, clue, "no player can meet it", _MOVE_IT, Trace())
        thing, state = guessed[0]
        advice = "Give the clock more turns, bring the clue nearer, or see that meeting it does no harm."
        return self._finding(thing, self._unmet(thing, state), "no player can meet it and still win", advice, Trace())

    def _stuck(self, space: Space[S], honest: S) -> S:
        story = self._story
        finished = space.where(honest, ended(story, story.endings.values()))
        stuck = honest - finished - space.leading_to(honest, space.where(finished, won(story)))
        if doomed := space.where(stuck, story.doomed.test):
            stuck -= doomed & space.leading_to(honest, finished)
        return stuck

    def _explain(self, space: Space[S], honest: S, shown: Witness) -> list[Finding]:
        here, told = space.just(shown.state), self._memory.tell.apply(shown.state)
        onward, knowing = space.explore(here).states & honest, space.explore(space.just(told))
        walk = witness(space, knowing, space.where(knowing.states, won(self._story))).trace.actions
        guessed = self._given_unknown(shown.state, walk)
        after = f'after "{canonical(shown.trace.actions[-1])}" ' if shown.trace.actions else ""
        if causes := self._root_causes(space, shown.state, onward, knowing, guessed):
            advice = (
                "Refuse that command until the clue has been met, or leave a way back to it." if after else _MOVE_IT
            )
            return [self._finding(*cause, f"{after}no player can meet it", advice, shown.trace) for cause in causes]
        thing, state = guessed[0]
        fault, advice = f"{after}no player can meet it and still win", "See that meeting the clue does no harm."
        return [self._finding(thing, self._unmet(thing, state), fault, advice, shown.trace)]

    def _root_causes(
        self, space: Space[S], state: State, onward: S, knowing: Region[S], guessed: Sequence[tuple[Thing, State]]
    ) -> list[tuple[Thing, Clue]]:
        """The locks to blame, each with a clue that is never met `onward` from `state`.

        It looks at those in `guessed`, and at the locks that their clues lie behind. It blames each one whose clue
        would stay out of reach even if every other code were known, as in `knowing`; or, of a ring, the first.
        """
        waiting, lacking = [thing for thing, _ in guessed], dict[str, tuple[Thing, Clue]]()
        roots = []
        while waiting:
            thing = waiting.pop(0)
            if thing.id in lacking or (clue := self._never_met(space, onward, thing)) is None:
                continue
            lacking[thing.id] = thing, clue
            opened = space.where(knowing.states, IsOpen(thing.id))
            shut = knowing.avoiding(opened) if opened and thing.id not in state.opened else knowing.states
            if (beyond_reach := self._never_met(space, shut, thing)) is not None:
                roots.append((thing, beyond_reach))
                continue
            _, walk = knowing.path_to(space.where(shut, _met(self._memory.flags, clue)))
            waiting += (other for other, _ in self._given_unknown(state, walk))
        return sorted(roots, key=lambda root: root[0].slot) or list(lacking.values())[:1]

    def _given_unknown(self, state: State, walk: Sequence[Action]) -> list[tuple[Thing, State]]:
        """The locks whose codes a walk gives before their clues are met, each with the state at that moment."""
        found, state = [], self._memory.tell.apply(state)
        for action in walk:
            if isinstance(action, EnterCode) and (lock := (thing := self._story.things[action.thing]).lock) is not None:
                is_known = all(_met(self._memory.flags, clue).holds(state) for clue in lock.clues)
                found += [(thing, state)] if lock.accepts(action.tried) and not is_known else []
            state = attempt(self._story, state, action, clocks=False).after
        if not found:
            raise Disagreement("a walk that an honest player cannot take gives no code before its clues")
        return found

    def _never_met(self, space: Space[S], among: S, thing: Thing) -> Clue | None:
        clues = thing.lock.clues if thing.lock else ()
        return next((clue for clue in clues if not space.where(among, _met(self._memory.flags, clue))), None)

    def _unmet(self, thing: Thing, state: State) -> Clue:
        assert thing.lock is not None
        return next(clue for clue in thing.lock.clues if not _met(self._memory.flags, clue).holds(state))

    def _finding(self, thing: Thing, clue: Clue, fault: str, advice: str, trace: Trace) -> Finding:
        message = f"this code needs the clue `{clue.text}`, and {fault}. Only one who knew the code already could win."
        return finding(self._story, "missing-clue", thing.id, clue.where, message, advice, trace)
