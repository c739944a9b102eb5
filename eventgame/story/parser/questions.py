"""The part of the parser that takes a line as the rest of the command before it: "which key?", "the brass one"."""

import attrs

from eventgame.story.parser.canonical import with_key
from eventgame.story.parser.language import Words
from eventgame.story.parser.names import best_matches
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.topics import hint_topic, talk_topic
from eventgame.story.rules.answers import settle
from eventgame.story.rules.commands import ASK_ABOUT, Ask, AskHint, Command, Use, Which, action_for
from eventgame.story.rules.decide import hints_on_offer, in_reach
from eventgame.story.rules.lowering import could_succeed
from eventgame.story.rules.model import Story


def left_open(story: Story, command: Command) -> Which | None:
    """What a command left unsaid, which the next line may supply."""
    if isinstance(command, Use) and command.on is None and not could_succeed(story, command):
        return Which("use", thing=command.thing)
    if command == AskHint() and any(hint.topic for hint in story.hints.values()):
        return Which("hint")
    if isinstance(command, Which) and command.verb in (*story.rules_by_verb, ASK_ABOUT) and command.verb != "go":
        return command
    return None


def answer(around: Surroundings, asked: Which, typed: Words, *, has_verb: bool) -> Command | None:
    """The whole command, or the next question. None if the line is no answer."""
    story, state = around.story, around.state
    if not all(in_reach(story, state, name) for name in (asked.thing, asked.on) if name is not None):
        return None
    words = around.grammar.without(typed, "on", "with", "one") or typed
    if not asked.choices and (has_verb or words[0] in around.grammar.directions):
        return None

    if asked.verb == "hint":
        topics, topic = [hint.topic for hint in hints_on_offer(story, state)], hint_topic(story, state, " ".join(words))
        return AskHint(topic) if len(topics) > 1 and topic in topics else None
    if asked.verb == ASK_ABOUT:
        topic = (
            talk_topic(story, state, story.things[asked.thing], around.grammar.without(words, "about"))
            if asked.thing
            else ""
        )
        return Ask(str(asked.thing), topic) if topic else None
    found = _chosen(around, words, asked.choices) if asked.choices else around.things(words)
    if len(found) != 1:
        return attrs.evolve(asked, choices=tuple(found)) if found else None
    if asked.code is not None:
        return settle(story, state, found[0], asked.code)
    if asked.then:
        return Which(asked.verb, tuple(thing.id for thing in around.near if thing.id in asked.then), thing=found[0])
    if asked.thing is not None:
        return action_for(asked.verb, asked.thing, found[0])
    return with_key(story, state, action_for(asked.verb, found[0], asked.on))


def _chosen(around: Surroundings, words: Words, choices: tuple[str, ...]) -> list[str]:
    """By name, or else by place in the question."""
    offered = {thing.id: around.lexicon.things[thing.id] for thing in around.near if thing.id in choices}
    if (found := best_matches(around.grammar, words, offered)) or not offered:
        return found
    index = around.grammar.ordinals.get("".join(around.grammar.without_articles(words)))
    return [list(offered)[index]] if index is not None and index < len(offered) else []
