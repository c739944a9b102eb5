"""The words that players type, and the things and exits that they may mean. Free to change: no log rests on them."""

import difflib
import re
from collections.abc import Iterable, Sequence

import attrs

from eventgame.story.narration.scene import per_story
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import BUILT_IN_VERBS, COMPASS
from eventgame.story.rules.model import Story

Words = Sequence[str]

ARTICLES = frozenset(["the", "a", "an", "my", "some", "this", "that", "your"])
PRONOUNS = frozenset(["it", "them", "him", "her", "that", "this"])
PREPOSITIONS = frozenset(
    ["on", "onto", "in", "into", "inside", "to", "at", "with", "using", "and", "from", "off", "out", "under", "through"]
)
PARTICLES = PREPOSITIONS - {"and"} | {"up", "down", "over", "behind", "around", "about", "for", "of", "open"}
KEYPAD_WORDS = frozenset(["keypad", "dial", "dials", "lock", "pad", "panel", "wheels", "combination", "code"])
CODE_WORDS = frozenset(["code", "combination", "password", "passcode", "number", "numbers", "pin"])
DIRECTIONS = {
    **{direction: direction for direction in COMPASS},
    **dict(zip(("n", "s", "e", "w", "ne", "nw", "se", "sw", "u", "d"), COMPASS, strict=False)),
    "upstairs": "up",
    "downstairs": "down",
    "inside": "in",
    "outside": "out",
}
_PAIRS = [("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast")]
OPPOSITES = {a: b for pair in [*_PAIRS, ("up", "down"), ("in", "out")] for a, b in (pair, pair[::-1])}

# Each sense is a built-in, or a way of reaching one that the parser knows.
_SENSES = {
    "look": "l, look around, look about, look round, where am i, exits, describe room",
    "inventory": "i, inv, items, take inventory, check inventory, show inventory, what do i have, what am i carrying",
    "hint": "hints, clue, stuck, im stuck, i am stuck, get hint, give me a hint, get a hint",
    "help": "h, commands, instructions, verbs, how to play",
    "again": "g, repeat",
    "wait": "z",
    "go": "walk, run, head, crawl, step, travel, return, goto",
    "climb": "ascend",
    "leave": "exit, get out",
    "examine": "x, ex, read, inspect, check, study, search, view, describe, turn over, flip over",
    "take": "get, grab, pick up, pick, collect, fetch, remove, take out",
    "open": "open up",
    "unlock": "pry, prise, prize, force, lever, jimmy, unscrew",
    "use": "put, place, insert, fit, install, apply, give, show, attach, plug, try, shine, turn on, switch on, light",
    "combine": "join, connect, mix",
    "enter": "",
    "type": "dial, input, key in, punch in, say, answer, code, guess",
    "set": "",
}
# Verbs that players try in any game. Where a story has no rule for one, the reply says so in kind.
UNUSED_VERBS = {
    "drop": "put down, discard, throw",
    "close": "shut, lock",
    "push": "press, move, pull, turn, lift, shake, flip, rotate, spin, twist, slide, turn off, switch off, switch",
    "break": "hit, kick, smash, attack, cut, kill, punch, burn",
    "talk": "speak, ask, tell, shout, call, yell, scream, hello, hi, knock",
    "listen": "smell, sniff, touch, feel, taste",
    "eat": "drink, wear, sit, sleep, jump, sing, hide",
    "save": "load, restore",
    "undo": "restart",
    "quit": "",
}
# A story that has one of these for a verb is taken to mean the others by it too.
_ALIKE = (
    "push, press",
    "pull, tug, yank",
    "turn, rotate, twist, spin",
    "move, shift, slide",
    "lift, raise",
    "break, smash",
    "hit, strike, punch",
    "close, shut",
    "drop, put down, discard",
    "talk, speak",
    "shout, yell, scream",
    "smell, sniff",
    "touch, feel",
)


def split(text: str) -> list[str]:
    """The folded words of a name or a phrase."""
    return [word for word in map(fold, re.split(r"[\s_-]+", text)) if word]


def _phrases(table: dict[str, str]) -> dict[tuple[str, ...], str]:
    listed = [(phrase, sense) for sense, phrases in table.items() for phrase in (sense, *phrases.split(","))]
    return {tuple(phrase.split()): sense for phrase, sense in listed if phrase}


COMMON_PHRASES = _phrases(UNUSED_VERBS) | _phrases(_SENSES)


@attrs.frozen
class Names:
    """What one thing, room or exit answers to."""

    whole: frozenset[str]  # each full name, with its words run together
    words: frozenset[str]

    @classmethod
    def of(cls, *names: str) -> "Names":
        parts = [split(name) for name in names]
        whole = {"".join(words) for part in parts for words in (part, without_articles(part))}
        loose = {fold(word) for name in names for word in name.split()}
        return cls(frozenset(whole), frozenset(loose.union(*parts)))


@attrs.frozen
class Lexicon:
    things: dict[str, Names]
    rooms: dict[str, Names]
    exits: dict[str, Names]
    phrases: dict[tuple[str, ...], str]  # the story's own verbs and synonyms


@per_story
def lexicon(story: Story) -> Lexicon:
    groups = [group.split(", ") for group in _ALIKE]
    verbs = {word: verb for verb in story.own_verbs for group in groups if verb in group for word in group}
    verbs |= {verb: verb for verb in story.own_verbs} | dict(story.synonyms)
    phrases = {tuple(words): verb for phrase, verb in verbs.items() for words in (split(phrase), [fold(phrase)])}
    return Lexicon(
        things={thing.id: Names.of(thing.id, thing.name, *thing.names) for thing in story.things.values()},
        rooms={room.id: Names.of(room.id, room.name) for room in story.rooms.values()},
        exits={way: Names.of(way) for way in story.directions},
        phrases={phrase: verb for phrase, verb in phrases.items() if any(phrase)},
    )


def without_articles(words: Words) -> list[str]:
    return [word for word in words if word not in ARTICLES] or list(words[-1:])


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
    return next(iter(swapped or difflib.get_close_matches(word, near, n=1, cutoff=0.8)), None)


def spellings(story: Story) -> list[str]:
    """The words that a misspelt first word may be put right to."""
    common = ("look", "inventory", "hint", "help", "again", "read", "search", "unlock", "type", "get", "put", "combine")
    return [*BUILT_IN_VERBS, *common, *COMPASS, *story.own_verbs]
