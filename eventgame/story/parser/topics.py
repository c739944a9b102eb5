"""Finds the topic that some words mean: of somebody who can be asked, or of a hint."""

import itertools

from eventgame.story.narration.scene import topics_on_offer
from eventgame.story.parser.language import Grammar, Words, grammar_of
from eventgame.story.parser.names import Names, best_matches
from eventgame.story.rules.decide import hints_on_offer
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import State


def talk_topic(story: Story, state: State, thing: Thing, words: Words) -> str:
    """The id of a topic on offer, or else nothing, so that no reply tells of one that is not."""
    grammar, offered = grammar_of(story.language), {}
    for topic in topics_on_offer(state, thing):
        called = [name for same in thing.topics if same.id == topic.id for name in (same.name, *same.names)]
        if (subject := story.things.get(topic.id)) is not None:
            called += [subject.name, *subject.names]
        offered[topic.id] = Names.of(grammar, topic.id, *called)
    return next(iter(_matches(grammar, words, offered)), "")


def hint_topic(story: Story, state: State, text: str) -> str:
    """The topic on offer that the text names, by its words or its place in the list. Failing that, the text."""
    grammar = grammar_of(story.language)
    topics = [hint.topic for hint in hints_on_offer(story, state)]
    if any(hint.topic == text for hint in story.hints.values()):
        return text
    for_the_rest = [" ".join(phrase) for phrase in grammar.words["other_topic"]]
    words = tuple(grammar.split(text))
    found = _matches(
        grammar, words, {topic: Names.of(grammar, *([topic] if topic else for_the_rest)) for topic in topics}
    )
    by_place = dict(zip(map(str, itertools.count(1)), topics, strict=False))
    return found[0] if len(found) == 1 else by_place.get("".join(words), text)


def _matches(grammar: Grammar, words: Words, names: dict[str, Names]) -> list[str]:
    """Failing all the words, their noun will do: "the old cellar" for "cellar"."""
    plain = grammar.without(tuple(word for word in words if word != ","), "filler")
    by_noun = [name for name, each in names.items() if grammar.noun_and_rest(plain)[0] in each.nouns]
    return best_matches(grammar, words, names) or best_matches(grammar, plain, names) or by_noun
