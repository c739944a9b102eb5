"""Finds the topic that some words mean: of somebody who can be asked, or of a hint."""

import itertools

from eventgame.story.narration.scene import topics_on_offer
from eventgame.story.parser.language import WORDS, Words, without
from eventgame.story.parser.names import Names, best_matches, split
from eventgame.story.rules.decide import hints_on_offer
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import State


def talk_topic(story: Story, state: State, thing: Thing, words: Words) -> str:
    """The id of a topic on offer, or else nothing, so that no reply tells of one that is not."""
    offered = {}
    for topic in topics_on_offer(state, thing):
        called = [name for same in thing.topics if same.id == topic.id for name in (same.name, *same.names)]
        if (subject := story.things.get(topic.id)) is not None:
            called += [subject.name, *subject.names]
        offered[topic.id] = Names.of(topic.id, *called)
    return next(iter(_matches(words, offered)), "")


def hint_topic(story: Story, state: State, text: str) -> str:
    """The topic on offer that the text names, by its words or its place in the list. Failing that, the text."""
    topics = [hint.topic for hint in hints_on_offer(story, state)]
    if any(hint.topic == text for hint in story.hints.values()):
        return text
    for_the_rest = [" ".join(phrase) for phrase in WORDS["other_topic"]]
    words = tuple(split(text))
    found = _matches(words, {topic: Names.of(*([topic] if topic else for_the_rest)) for topic in topics})
    by_place = dict(zip(map(str, itertools.count(1)), topics, strict=False))
    return found[0] if len(found) == 1 else by_place.get("".join(words), text)


def _matches(words: Words, names: dict[str, Names]) -> list[str]:
    """Failing all the words, the last one will do: "the old cellar" for "cellar"."""
    plain = without(tuple(word for word in words if word != ","), "filler")
    last = [name for name, each in names.items() if plain and plain[-1] in each.nouns]
    return best_matches(words, names) or best_matches(plain, names) or last
