"""Typed text that is already a command in ids, and what a story's rules say about which command is meant."""

import re

from eventgame.story.narration.scene import is_closed, is_held, topics_on_offer
from eventgame.story.parser.topics import hint_topic
from eventgame.story.rules.answers import settle
from eventgame.story.rules.commands import (
    FREE_VERBS,
    Action,
    Ask,
    AskHint,
    Do,
    ExamineScenery,
    Go,
    Help,
    Inventory,
    Look,
    Open,
    Single,
    Use,
    Wait,
    action_for,
    slots,
)
from eventgame.story.rules.decide import attempt, in_reach
from eventgame.story.rules.lowering import matching
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State

FREE: dict[str, Single] = {"look": Look(), "inventory": Inventory(), "hint": AskHint(), "help": Help()}


def read_canonical(story: Story, state: State, text: str) -> Single | None:
    """The form with ids, which means itself whatever else its words could mean. Codes are left to `code_entry`."""
    match text.lower().removesuffix(".").split():
        case ["go", "in"] if "in" not in story.rooms[state.room].exits:
            return None  # it may mean the door that has just been opened
        case ["go", way] if way in story.directions:
            return Go(way)
        case ["enter", thing] if in_reach(story, state, thing) and _meets_rule(story, state, Do("enter", thing)):
            return Do("enter", thing)
        case [verb] if verb in (*FREE_VERBS, "wait"):
            return FREE.get(verb, Wait())
        case [verb] if verb in story.rules_by_verb and _meets_rule(story, state, Do(verb)):
            return Do(verb)
        case ["ask", thing, "about", topic] if in_reach(story, state, thing) and any(
            each.id == topic for each in topics_on_offer(state, story.things[thing])
        ):
            return Ask(thing, topic)
        case ["go" | "enter", *_]:
            return None
        case [verb, *rest] if verb in story.rules_by_verb and (len(rest) == 1 or (len(rest) == 3 and rest[1] == "on")):
            if all(in_reach(story, state, thing) for thing in rest[::2]):
                return with_key(story, state, action_for(verb, *rest[::2]))
    return None


def read_canonical_in_translation(story: Story, state: State, text: str) -> Single | None:
    """`read_canonical`, with the forms that English reads by its grammar and another language has other words for."""
    if found := re.fullmatch(r"\s*enter\s+(\S.*?)\s+on\s+(\w+)\s*", text):
        return settle(story, state, found[2], found[1]) if in_reach(story, state, found[2]) else None
    match text.strip().partition(" "):
        case "hint", _, topic if topic:
            return AskHint(hint_topic(story, state, topic))
        case "examine", _, noun if noun in story.rooms[state.room].scenery and not in_reach(story, state, noun):
            return ExamineScenery(noun)
    return read_canonical(story, state, text) or FREE.get(text.strip().lower())


def with_key(story: Story, state: State, action: Action, even_if_named: bool = False) -> Action:
    """`open door` with its key in hand is `use key on door`, unless a rule names it."""
    if not isinstance(action, Open):
        return action
    thing = story.things[action.thing]
    key = thing.lock.key if thing.lock and is_closed(state, thing) else None
    if key is None or not (is_held(state, story.things[key]) and in_reach(story, state, key)):
        return action
    return action if is_named(story, action) and not even_if_named else Use(key, thing.id)


def is_named(story: Story, action: Action) -> bool:
    """Whether a rule has this very command, with no wildcard."""
    wanted = slots(action)
    return any((p.verb, p.first, p.second) == wanted for rule in matching(story, action) for p in rule.patterns)


def _meets_rule(story: Story, state: State, action: Action) -> bool:
    outcome = attempt(story, state, action)
    return not outcome.refused or outcome.stopped_by is not None


def has_rule(story: Story, action: Action) -> bool:
    """Whether an `on` rule could act on it. A rule for every verb says nothing of what the player means."""
    acting = [rule for rule in matching(story, action) if not rule.after and rule.refuse is None]
    return any(pattern.verb == slots(action)[0] for rule in acting for pattern in rule.patterns)
