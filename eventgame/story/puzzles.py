"""Reads a story for its puzzles and its clues. Those that it does not name are told by what depends on them."""

import re
from collections.abc import Iterator, Mapping

import attrs

from eventgame.kind import Step
from eventgame.story.narration.scene import per_story
from eventgame.story.narration.successes import StoryTurn
from eventgame.story.rules.codes import Code, fold
from eventgame.story.rules.commands import Action, Ask, Use, canonical
from eventgame.story.rules.conditions import Condition, Inside, Seen, atoms
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.events import Ended, LockOpened, Moved, Opened, Put, Taken
from eventgame.story.rules.model import Actor, Rule, Story, Thing
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.state import PLAYER
from eventgame.story.rules.texts import Text

WIN = "win"
# A code of several words, or one spelt out figure by figure, is looked for across this many.
_MAX_CODE_WORDS = 8


@attrs.frozen
class Puzzles:
    steps: tuple[Step, ...]  # in the order of the file
    of_part: Mapping[Actor, str]  # the step that a rule or a topic does
    needed: frozenset[str]  # things that a player has to pick up
    readable: Mapping[str, tuple[str, str | None]]  # a thing's name, and why it is a clue if it is one


def open_step(thing: str) -> str:
    return f"open {thing}"


def take_step(thing: str) -> str:
    return f"take {thing}"


def put_step(thing: str, holder: str) -> str:
    return canonical(Use(thing, holder))


def _rule_step(rule: Rule) -> str:
    step = _spelt(rule.patterns[0], {})
    return f"{step} (the command)" if step == WIN else step  # a story may have a verb of that name


def _rule_name(story: Story, rule: Rule, names: Mapping[str, str]) -> str:
    return _spelt(rule.patterns[0], names) + " (or the like)" * (story.format > 1 and len(rule.patterns) > 1)


@per_story
def puzzles(story: Story) -> Puzzles:
    rules = [rule for rule in story.rules if _is_progress(story, rule)]
    needed = frozenset(name for name in _needed(story, rules) if _has_to_be_found(story.things.get(name)))
    steps = []
    for thing in story.things.values():
        if thing.id in needed:
            steps.append(Step(take_step(thing.id), f"take {thing.name}"))
        if thing.lock is not None:
            steps.append(Step(open_step(thing.id), f"open {thing.name}"))
    of_part: dict[Actor, str] = {rule: _rule_step(rule) for rule in rules}
    names = {thing.id: thing.name for thing in story.things.values()}
    steps += [Step(of_part[rule], _rule_name(story, rule, names)) for rule in rules]
    for thing in story.things.values():
        for topic in (topic for topic in thing.topics if not all(map(story.moves_clock, topic.do))):
            of_part[topic] = canonical(Ask(thing.id, topic.id))
            steps.append(Step(of_part[topic], f"ask {thing.name} about {topic.name}"))
    steps += [
        Step(
            put_step(held, holder),
            f"put {names[held]} {'on' if story.things[holder].surface else 'in'} {names[holder]}",
        )
        for held, holder in _puts(story, rules)
    ]
    steps.append(Step(WIN, "win", final=True))
    distinct = {step.id: step for step in steps}
    return Puzzles(tuple(distinct.values()), of_part, needed, _readable(story, rules, needed))


def steps_done(story: Story, turn: StoryTurn) -> Iterator[str]:
    """The steps that a turn does, its own first."""
    known = puzzles(story)
    if len(turn.events) > 1 and isinstance(turn.command, Action):  # only then did a rule change anything
        fired = attempt(story, turn.before, turn.command).fired
        yield from (known.of_part[part] for part in fired if part in known.of_part)
    for event in turn.events:
        match event:
            case LockOpened(thing) | Opened(thing) if story.things[thing].lock is not None:
                yield open_step(thing)
            case Taken(thing) if thing in known.needed:
                yield take_step(thing)
            case Moved(thing, place) if place == PLAYER and thing in known.needed:
                yield take_step(thing)
            case Put(thing, holder) if any(step.id == put_step(thing, holder) for step in known.steps):
                yield put_step(thing, holder)
            case Ended(win=True):
                yield WIN


def runs_of_words(text: str) -> set[str]:
    """Every short run of a text's words, folded as a code is."""
    words = [fold(word) for word in re.findall(r"\w+", text)]
    lengths = range(1, _MAX_CODE_WORDS + 1)
    return {"".join(words[start : start + length]) for start in range(len(words)) for length in lengths}


def _is_progress(story: Story, rule: Rule) -> bool:
    """Whether a rule changes something because of what the player chose to do, and not as time passes."""
    is_timer = rule.after and all(p.verb in (ANY, "go") and {p.first, p.second} <= {None, ANY} for p in rule.patterns)
    return not is_timer and not all(map(story.moves_clock, rule.do))


def _has_to_be_found(thing: Thing | None) -> bool:
    return thing is not None and thing.portable and thing.place != PLAYER


def _gates(story: Story, rules: list[Rule]) -> Iterator[Condition]:
    """The conditions that stand between a player and the end."""
    for room in story.rooms.values():
        yield room.dark
        yield from (way.when for way in room.exits.values())
    for thing in story.things.values():
        yield from (thing.visible, thing.lock.when) if thing.lock else (thing.visible,)
    yield from (rule.when for rule in rules)
    yield from (topic.when for thing in story.things.values() for topic in thing.topics if topic.do)
    yield from (ending.when for ending in story.endings.values() if ending.win)


def _puts(story: Story, rules: list[Rule]) -> list[tuple[str, str]]:
    """Each thing that something waits to have put in a holder, with the holder."""
    wanted = (atom for gate in _gates(story, rules) for atom in atoms(gate.test) if isinstance(atom, Inside))
    return [(a.thing, a.place) for a in wanted if a.place in story.things and a.thing in story.things[a.place].holds]


def _needed(story: Story, rules: list[Rule]) -> Iterator[str]:
    yield from (held for held, _ in _puts(story, rules))
    yield from (thing.lock.key for thing in story.things.values() if thing.lock and thing.lock.key)
    yield from (p.first for rule in rules for p in rule.patterns if p.second and isinstance(p.first, str))
    for gate in _gates(story, rules):
        yield from (atom.thing for atom in atoms(gate.test) if isinstance(atom, Inside) and atom.place == PLAYER)


def _spelt(pattern: Pattern, names: Mapping[str, str]) -> str:
    first = pattern.first.text if isinstance(pattern.first, Code) else pattern.first
    words = [pattern.verb]
    if first is not None:
        words.append(first if pattern.verb == "go" else names.get(first, first))
    if pattern.second is not None:
        words += ["on", names.get(pattern.second, pattern.second)]
    return " ".join(words)


def _prose(*texts: Text) -> str:
    return "\n".join(variant for text in texts for _, variant in text.variants)


def _readable(story: Story, rules: list[Rule], needed: frozenset[str]) -> dict[str, tuple[str, str | None]]:
    """Every thing worth examining. One that is only a tool or an obstacle is left to the funnel."""
    patterns = [pattern for rule in rules for pattern in rule.patterns]
    required = {atom.thing for gate in _gates(story, rules) for atom in atoms(gate.test) if isinstance(atom, Seen)}
    required |= {str(pattern.first) for pattern in patterns if pattern.verb == "examine"}
    handled = needed | {slot for pattern in patterns for slot in (pattern.first, pattern.second)}
    locks = [thing.lock for thing in story.things.values() if thing.lock]
    codes = {code.folded for lock in locks for code in lock.codes}
    codes |= {pattern.first.folded for pattern in patterns if isinstance(pattern.first, Code)}
    decoys = {decoy.folded for lock in locks for decoy, _ in lock.replies}
    clues = [clue for lock in locks for clue in lock.clues]
    declared = {atom.thing for clue in clues for atom in atoms(clue.when.test) if isinstance(atom, Seen)}
    declared |= {str(pattern.first) for clue in clues for pattern in clue.patterns if pattern.verb == "examine"}
    hinted = runs_of_words(_prose(*(stage for hint in story.hints.values() for stage in hint.stages)))

    readable: dict[str, tuple[str, str | None]] = {}
    for thing in story.things.values():
        words = runs_of_words(_prose(thing.text, thing.document))
        if thing.id in required:
            readable[thing.id] = (thing.name, "the story requires it")
        elif thing.id in declared:
            readable[thing.id] = (thing.name, "a lock names it as a clue")
        elif words & (codes | decoys):
            readable[thing.id] = (thing.name, "it holds a code" if words & codes else "it holds a decoy")
        elif words and thing.lock is None and thing.id not in handled:
            readable[thing.id] = (thing.name, "a hint names it" if fold(thing.name) in hinted else None)
    return readable
