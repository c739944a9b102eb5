"""What can be told from a story's text, before any search: what it reads, and which commands are worth trying."""

import itertools
from collections.abc import Iterable, Iterator

from eventgame.story.narration.scene import watched_things
from eventgame.story.rules.all_actions import entering, every_action, known_codes, wrong_code
from eventgame.story.rules.carry import former_ids
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import Action, Ask, Examine, Go, Open, Take, Use, Wait, action_for
from eventgame.story.rules.conditions import Atom, Compare, Condition, Counter, Inside, Seen, atoms, variables_in
from eventgame.story.rules.effects import Add, SetVariable
from eventgame.story.rules.locks import Clue, Sort
from eventgame.story.rules.lowering import could_succeed, matching
from eventgame.story.rules.model import Ending, Exit, Rule, Story, Thing, Topic
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.state import PLAYER


def watched_before(old: Story, new: Story) -> frozenset[str]:
    """The things of `old` whose `seen` matters there, or will once a save has been carried to `new`."""
    former = former_ids(old, new)
    return watched_things(old) | {former[thing] for thing in watched_things(new) if thing in former}


def deadlines(story: Story) -> list[Ending]:
    """The endings that read a clock."""
    return [ending for ending in story.endings.values() if story.clocks.intersection(variables_in(ending.when.test))]


def ticking_counters(story: Story) -> list[str]:
    """Counters that move on every turn but are not clocks. Each multiplies the states by its length."""
    every_turn = (rule for rule in story.rules if rule.after and Pattern(ANY) in rule.patterns)
    moved = (effect.variable for rule in every_turn for effect in rule.do if isinstance(effect, Add))
    return [name for name in dict.fromkeys(moved) if name not in story.clocks]


def one_way_exits(story: Story) -> set[Exit]:
    """Those after which no exits lead back, even with every door open."""

    def beyond(start: str) -> set[str]:
        found, waiting = {start}, [start]
        while waiting:
            onward = {way.to for way in story.rooms[waiting.pop()].exits.values()} - found
            found |= onward
            waiting += onward
        return found

    within_walk = {room: beyond(room) for room in story.rooms}
    return {way for room in story.rooms.values() for way in room.exits.values() if room.id not in within_walk[way.to]}


class KnowledgeDetector:
    """Tells whether a condition rests on what the player knows, rather than on how the world stands."""

    def __init__(self, story: Story) -> None:
        by_examining: set[str] = set()
        otherwise: set[str] = set()
        for part in story.actors:
            examines = isinstance(part, Rule) and all(pattern.verb == "examine" for pattern in part.patterns)
            written = (effect.variable for effect in part.do if isinstance(effect, SetVariable))
            (by_examining if examines or isinstance(part, Topic) else otherwise).update(written)
        self._learnt = by_examining - otherwise
        self._ways = "examining or asking" if any(isinstance(part, Topic) for part in story.actors) else "examining"

    def behind(self, condition: Condition, *, for_code: bool) -> str | None:
        """The parts of the condition that do, in words for the author."""
        found = dict.fromkeys(self._describe(atom, for_code) for atom in atoms(condition.test))
        return " and ".join(filter(None, found)) or None

    def _describe(self, atom: Atom, for_code: bool) -> str | None:
        match atom:
            case Seen(thing):
                return f"seen({thing})"
            case Compare(variable) | Counter(variable) if variable in self._learnt:
                return f"{variable} (which only {self._ways} sets)"
            case Inside(thing, _, place) if for_code and place == PLAYER:
                return f"has({thing})"
        return None


def worthwhile_actions(story: Story) -> Iterator[Action]:
    """Commands that between them do all that `every_action` does. That grows with the square of the things."""
    parts: list[Rule | Clue] = [*story.rules, *(clue for clue, _ in (story.memory.flags if story.memory else ()))]
    candidates = itertools.chain(
        (Go(way) for room in story.rooms.values() for way in room.exits),
        *(_built_ins(story, thing) for thing in story.things.values()),
        [Wait()],
        *(_fitting(story, pattern) for pattern in dict.fromkeys(p for part in parts for p in part.patterns)),
        (command for hint in story.hints.values() for command in hint.promise if isinstance(command, Action)),
    )
    met = set()
    for action in candidates:
        if action not in met:
            met.add(action)
            if could_succeed(story, action) or any(not rule.after for rule in matching(story, action)):
                yield action


def _built_ins(story: Story, thing: Thing) -> Iterator[Action]:
    yield Examine(thing.id)
    if thing.portable:
        yield Take(thing.id)
    if thing.openable and thing.lock is None:
        yield from (Open(thing.id), action_for("close", thing.id)) if story.format > 1 else [Open(thing.id)]
    yield from (Use(held, thing.id) for held in thing.holds)
    yield from (Ask(thing.id, topic.id) for topic in thing.topics)
    if thing.lock is not None:
        yield from (entering(code, thing.id) for code in thing.lock.codes)
        if thing.lock.key is not None:
            yield Use(thing.lock.key, thing.id)
        if thing.lock.wrong_try is not None and thing.lock.key is not None:
            yield from (Use(other.id, thing.id) for other in story.things.values() if other.portable)
        elif thing.lock.wrong_try is not None:
            yield entering(wrong_code(story, thing), thing.id)


def _fitting(story: Story, pattern: Pattern) -> Iterator[Action]:
    """The commands that a pattern matches, and perhaps a few more."""
    if pattern == Pattern(ANY):
        yield from _standing_for_all(story)
        return

    def things(slot: str | Code | None) -> Iterable[str]:
        return story.things if slot == ANY else [slot] if isinstance(slot, str) and slot in story.things else []

    for verb in story.rules_by_verb if pattern.verb == ANY else [pattern.verb]:
        if verb == "go":
            if pattern.second is None and isinstance(pattern.first, str):
                yield from (Go(way) for way in story.directions if pattern.first in (ANY, way))
        elif pattern.first is None:
            yield action_for(verb)
        elif pattern.second is None:
            yield from (action_for(verb, thing) for thing in things(pattern.first))
        elif verb == "enter":
            for thing in things(pattern.second):
                codes = (*known_codes(story, story.things[thing]), wrong_code(story, story.things[thing]))
                yield from (entering(code, thing) for code in codes)
                if isinstance(pattern.first, Code) and _can_be_typed_at(story.things[thing], pattern.first):
                    yield entering(pattern.first, thing)  # a code that only a clue names is not among those
        else:
            pairs = itertools.product(things(pattern.first), things(pattern.second))
            yield from (action_for(verb, first, second) for first, second in pairs if first != second)


def _can_be_typed_at(thing: Thing, code: Code) -> bool:
    """A number or a sequence reaches its lock only in that lock's own form, in which a twin pattern has it."""
    is_shaped = thing.lock is not None and thing.lock.sort in (Sort.NUMBER, Sort.SEQUENCE)
    return not is_shaped or code.folded.startswith(("(", "["))


def _standing_for_all(story: Story) -> Iterator[Action]:
    """The commands to try for the pattern "*".

    They are every direction, and one bare verb that only "*" matches. If there is no such verb, they are all commands.
    """
    yield from map(Go, story.directions)
    named = {pattern.verb for rule in story.rules for pattern in rule.patterns if pattern.first is None}
    spare = [verb for verb in story.rules_by_verb if verb not in (*named, "go", "wait")]
    yield from [action_for(spare[0])] if spare else every_action(story)
