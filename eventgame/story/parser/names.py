"""What the things, rooms, exits and verbs of one story answer to, and the matching of words against them."""

import difflib
import re
from collections.abc import Iterable

import attrs

from eventgame.story.narration.scene import per_story
from eventgame.story.parser.language import ALIKE, SPELLINGS, Words, without_articles
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import COMPASS
from eventgame.story.rules.model import Story


def split(text: str) -> list[str]:
    """The folded words of a name or a phrase."""
    return [word for word in map(fold, re.split(r"[\s_-]+", text)) if word]


@attrs.frozen
class Names:
    """What one thing, room or exit answers to."""

    whole: frozenset[str]  # each full name, with its words run together
    words: frozenset[str]
    nouns: frozenset[str]  # the last word of each name

    @classmethod
    def of(cls, *names: str) -> "Names":
        parts = [split(name) for name in names]
        whole = {"".join(words) for part in parts for words in (part, without_articles(part))}
        loose = {fold(word) for name in names for word in name.split()}
        return cls(frozenset(whole), frozenset(loose.union(*parts)), frozenset(part[-1] for part in parts if part))


@attrs.frozen
class Lexicon:
    things: dict[str, Names]
    rooms: dict[str, Names]
    exits: dict[str, Names]
    phrases: dict[tuple[str, ...], str]  # the story's own verbs and synonyms


@per_story
def lexicon(story: Story) -> Lexicon:
    verbs = {
        word: verb for verb in story.own_verbs for group in ALIKE if verb.replace("_", " ") in group for word in group
    }
    verbs = {word: verb for word, verb in verbs.items() if word not in story.built_in_verbs}
    verbs |= {verb: verb for verb in story.own_verbs} | dict(story.synonyms)
    phrases = {tuple(words): verb for phrase, verb in verbs.items() for words in (split(phrase), [fold(phrase)])}
    return Lexicon(
        things={thing.id: Names.of(thing.id, thing.name, *thing.names) for thing in story.things.values()},
        rooms={room.id: Names.of(room.id, room.name) for room in story.rooms.values()},
        exits={way: Names.of(way) for way in story.directions},
        phrases={phrase: verb for phrase, verb in phrases.items() if any(phrase)},
    )


def best_matches(words: Words, candidates: dict[str, Names]) -> list[str]:
    """Those that the words name in full; failing that in part; failing that by the start of a word, or its plural."""
    bare = without_articles(words)
    if not bare:
        return []
    for whole in ("".join(words), "".join(bare)):
        if found := [name for name, names in candidates.items() if whole in names.whole]:
            return found
    if found := [name for name, names in candidates.items() if names.words.issuperset(bare)]:
        return found
    return [name for name, names in candidates.items() if all(_resembles(word, names.words) for word in bare)]


def _resembles(word: str, known: frozenset[str]) -> bool:
    if word in known:
        return True
    if len(word) < 3 or not word.isalpha():
        return False
    return word.removesuffix("s") in known or any(other.startswith(word) for other in known)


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
    return [*story.built_in_verbs, *SPELLINGS, *COMPASS, *story.own_verbs]
