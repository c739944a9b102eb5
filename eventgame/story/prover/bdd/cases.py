"""The rules, read a second time: a command run on every state at once. It mirrors `rules.attempt`, part for part.

Whatever changes there must change here. The tests hold the two equal on random stories, and every trace that comes
of this is replayed through the real rules.
"""

from collections.abc import Iterator, Sequence

import attrs

from eventgame.story.prover.bdd.diagrams import Diagram
from eventgame.story.prover.bdd.encoding import UNCHANGED, Changes, Encoding
from eventgame.story.prover.bdd.layout import ROOM
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import Action, EnterCode, Go, slots, things_named
from eventgame.story.rules.decide import matching
from eventgame.story.rules.events import Reason
from eventgame.story.rules.model import Exit, Lock, Rule, Thing
from eventgame.story.rules.state import PLAYER


@attrs.frozen
class Firing:
    part: Rule | Lock
    when: Diagram
    changes: Changes  # once its `do` has run, which is when its `say` is read


@attrs.frozen
class Success:
    guard: Diagram
    changes: Changes
    fired: tuple[Firing, ...]
    way: Exit | None = None


@attrs.frozen
class Refusal:
    """Only those of rules and locks are told apart. No check asks about the others."""

    guard: Diagram
    reason: Reason
    stopped_by: Rule | Lock | None
    passed_over: tuple[Rule, ...]


Case = Success | Refusal


class Reading:
    def __init__(self, encoding: Encoding, clocks: bool) -> None:
        self._encoding, self._story, self._clocks = encoding, encoding.story, clocks
        self._true = encoding.manager.true
        endings = (encoding.test(ending.when.test) for ending in self._story.endings.values())
        self._unfinished = ~encoding.manager.any(endings)

    def cases(self, action: Action) -> list[Case]:
        """What the command does. No state is in two guards."""
        return [case for case in self._cases(action) if case.guard.satisfiable()]

    def _cases(self, action: Action) -> Iterator[Case]:
        rest = self._fit(action)
        rules = matching(self._story, action)
        passed_over: tuple[Rule, ...] = ()
        for rule in rules:
            if rule.after:
                continue
            holds = self._encoding.test(rule.when.test)
            if rule.refuse is not None:
                yield Refusal(rest & holds, Reason.RULE, rule, passed_over)
            else:
                yield self._success(action, rest & holds, UNCHANGED, rule, rules)
            rest &= ~holds
            if rule.otherwise is not None:
                yield Refusal(rest, Reason.RULE, rule, passed_over)
                return
            passed_over += (rule,)

        verb, first, second = slots(action)
        if isinstance(action, Go):
            yield from self._go(action, rest, rules)
        elif second is None:
            for guard, changes in self._built_in(verb, first):
                yield self._success(action, rest & guard, changes, None, rules)
        else:
            yield from self._unlock(action, self._story.things[second], rest, rules, passed_over)

    def _fit(self, action: Action) -> Diagram:
        encoding, things = self._encoding, things_named(action)
        fit = self._unfinished & encoding.manager.all(map(encoding.in_reach, things))
        if len(things) == 2 and self._story.things[things[0]].portable:
            fit &= encoding.has(("place", things[0]), PLAYER)
        return fit

    def _go(self, action: Go, rest: Diagram, rules: Sequence[Rule]) -> Iterator[Success]:
        encoding = self._encoding
        for room in self._story.rooms.values():
            if (way := room.exits.get(action.exit)) is not None:
                guard = rest & encoding.has(ROOM, room.id) & encoding.test(way.when.test)
                arrived = encoding.assign(UNCHANGED, ROOM, way.to)
                yield attrs.evolve(self._success(action, guard, arrived, None, rules), way=way)

    def _built_in(self, verb: str, first: str | None) -> Iterator[tuple[Diagram, Changes]]:
        """Where a command with one thing or none succeeds, if it can, and what it does."""
        encoding = self._encoding
        if first is None:
            if verb == "wait":
                yield self._true, UNCHANGED
        elif verb == "examine":
            yield self._true, UNCHANGED
        elif verb == "take" and self._story.things[first].portable:
            yield ~encoding.has(("place", first), PLAYER), encoding.assign(UNCHANGED, ("place", first), PLAYER)
        elif verb == "open" and self._story.things[first].openable and self._story.things[first].lock is None:
            yield encoding.has(("open", first), False), encoding.assign(UNCHANGED, ("open", first), True)

    def _unlock(
        self, action: Action, thing: Thing, rest: Diagram, rules: Sequence[Rule], passed_over: tuple[Rule, ...]
    ) -> Iterator[Case]:
        encoding, lock = self._encoding, thing.lock
        verb, first, _ = slots(action)
        if isinstance(action, EnterCode):
            if lock is None or not lock.codes:
                yield Refusal(rest, Reason.NO_KEYPAD, None, passed_over)
                return
            wrong = None if lock.accepts(Code(action.code, action.folded)) else Reason.WRONG_CODE
        elif verb == "use" and lock is not None and lock.key is not None:
            wrong = None if first == lock.key else Reason.WRONG_KEY
        else:
            return
        closed = encoding.has(("open", thing.id), False)
        yield Refusal(rest & ~closed, Reason.ALREADY_OPEN, None, passed_over)
        if wrong is not None:
            yield Refusal(rest & closed, wrong, lock, passed_over)
            return
        ready = encoding.test(lock.when.test)
        yield Refusal(rest & closed & ~ready, Reason.NOT_READY, lock, passed_over)
        opened = encoding.assign(UNCHANGED, ("open", thing.id), True)
        yield self._success(action, rest & closed & ready, opened, lock, rules)

    def _success(
        self, action: Action, guard: Diagram, changes: Changes, actor: Rule | Lock | None, rules: Sequence[Rule]
    ) -> Success:
        encoding, fired = self._encoding, []
        if actor is not None:
            changes = self._do(actor, changes)
            fired.append(Firing(actor, self._true, changes))
        verb, first, second = slots(action)
        if verb == "examine" and first is not None and second is None and encoding.fields["seen", first].width:
            changes = encoding.assign(changes, ("seen", first), True)
        for rule in rules:
            if rule.after:
                holds, done = encoding.test(rule.when.test, changes), self._do(rule, changes)
                fired.append(Firing(rule, holds, done))
                changes = encoding.merge(holds, done, changes)
        return Success(guard, changes, tuple(fired))

    def _do(self, part: Rule | Lock, changes: Changes) -> Changes:
        for effect in part.do:
            if self._clocks or not self._story.moves_clock(effect):
                changes = self._encoding.apply(effect, changes)
        return changes
