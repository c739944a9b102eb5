"""What the things, rooms, exits and verbs of one story answer to, and the matching of words against them."""

import difflib
import functools
from collections.abc import Iterable

import attrs

from eventgame.story.narration.scene import per_story
from eventgame.story.narration.words import direction_name, is_translated, verb_name
from eventgame.story.parser.language import Grammar, Words, grammar_of
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import COMPASS
from eventgame.story.rules.model import Story


@attrs.frozen
class Names:
    """What one thing, room or exit answers to."""

    whole: frozenset[str]  # each full name, with its words run together
    words: frozenset[str]
    nouns: frozenset[str]  # the word of each name that says what the thing is

    @classmethod
    def of(cls, grammar: Grammar, *names: str) -> "Names":
        parts = [grammar.split(name) for name in names]
        whole = {"".join(words) for part in parts for words in (part, grammar.without_articles(part))}
        loose = {fold(word) for name in names for word in name.split()}
        nouns = (grammar.noun_and_rest(part)[0] for part in parts if part)
        return cls(frozenset(whole), frozenset(loose.union(*parts)), frozenset(nouns))


@attrs.frozen(slots=False)
class Lexicon:
    grammar: Grammar
    things: dict[str, Names]
    rooms: dict[str, Names]
    exits: dict[str, Names]
    phrases: dict[tuple[str, ...], str]  # the story's own verbs and synonyms

    @functools.cached_property
    def verb_words(self) -> frozenset[str]:
        """The first word of every verb."""
        return frozenset(phrase[0] for phrase in (*self.phrases, *self.grammar.verbs))

    @functools.cached_property
    def name_words(self) -> frozenset[str]:
        return frozenset(word for names in (*self.things.values(), *self.rooms.values()) for word in names.words)


@per_story
def lexicon(story: Story) -> Lexicon:
    grammar = grammar_of(story.language)
    groups = [(verb, group) for group in grammar.alike for verb in story.own_verbs if _is_among(verb, group)]
    verbs = {word: verb for verb, group in groups for word in group if word not in story.built_in_verbs}
    if is_translated(story):  # what a button calls a verb is never taken for another that is like it
        verbs |= {verb_name(story, verb): verb for verb in story.own_verbs}
    verbs |= {verb: verb for verb in story.own_verbs} | dict(story.synonyms)
    phrases = {tuple(words): verb for text, verb in verbs.items() for words in (grammar.split(text), [fold(text)])}
    called: dict[str, list[str]] = {way: [way] for way in story.directions}
    for direction in story.directions if is_translated(story) else ():
        called[direction].append(direction_name(story.language, direction))
    for way in (way for room in story.rooms.values() for way in room.exits.values() if way.name):
        called[way.id].append(way.name)
    return Lexicon(
        grammar=grammar,
        things={thing.id: Names.of(grammar, thing.id, thing.name, *thing.names) for thing in story.things.values()},
        rooms={room.id: Names.of(grammar, room.id, room.name) for room in story.rooms.values()},
        exits={way: Names.of(grammar, *names) for way, names in called.items()},
        phrases={phrase: verb for phrase, verb in phrases.items() if any(phrase)},
    )


def _is_among(verb: str, phrases: Iterable[str]) -> bool:
    return fold(verb) in map(fold, phrases)


def best_matches(grammar: Grammar, words: Words, candidates: dict[str, Names]) -> list[str]:
    """Those that the words name in full; failing that in part; failing that by the start of a word, or its plural."""
    bare = grammar.without_articles(words)
    if not bare:
        return []
    for whole in ("".join(words), "".join(bare)):
        if found := [name for name, names in candidates.items() if whole in names.whole]:
            return found
    if bare[0] in grammar.articles or (bare[0],) in grammar.words["name_link"]:
        return [name for name, names in candidates.items() if names.nouns.issuperset(bare)]
    bare = (*grammar.without(bare[:-1], "name_link"), bare[-1])
    if found := [name for name, names in candidates.items() if names.words.issuperset(bare)]:
        return found
    return [name for name, names in candidates.items() if all(_resembles(grammar, word, names.words) for word in bare)]


def _resembles(grammar: Grammar, word: str, known: frozenset[str]) -> bool:
    if word in known:
        return True
    if len(word) < 3 or not word.isalpha():
        return False
    is_plural = any(word.removesuffix(ending) in known for ending in grammar.plural_endings)
    return is_plural or any(other.startswith(word) for other in known)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    """The choice that a word is a slip of the fingers for."""
    if not (3 <= len(word) <= 30 and word.isalpha()):
        return None
    near = sorted(choice for choice in choices if abs(len(choice) - len(word)) <= 2)
    swapped = [choice for choice in near if choice[0] == word[0] and sorted(choice) == sorted(word)]
    close = sorted(difflib.get_close_matches(word, near, cutoff=0.8), key=lambda choice: choice[0] != word[0])
    return next(iter(swapped or close), None)


def spellings(story: Story) -> list[str]:
    """The words that a misspelt first word may be put right to."""
    grammar = grammar_of(story.language)
    own = [word for verb in story.own_verbs if " " not in (word := verb_name(story, verb))]
    return (
        [*grammar.spellings, *own]
        if is_translated(story)
        else [*story.built_in_verbs, *grammar.spellings, *COMPASS, *story.own_verbs]
    )
