"""The parser's words and grammar, read from `english.toml`, and the matching of words against a shape."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import resources

import tomli

Words = tuple[str, ...]
Slots = dict[str, Words]

_DATA = tomli.loads(resources.files(__package__).joinpath("english.toml").read_text(encoding="utf-8"))


def _phrases(listed: str) -> list[Words]:
    """The longest first."""
    return sorted((tuple(phrase.split()) for phrase in listed.split(",")), key=len, reverse=True)


def _senses(table: Mapping[str, str]) -> dict[Words, list[str]]:
    found: dict[Words, list[str]] = {}
    for sense, listed in table.items():
        for phrase in _phrases(listed):
            found.setdefault(phrase, []).append(sense)
    return found


VERBS = _senses(_DATA["verbs"] | _DATA["unused_verbs"])
UNUSED_VERBS = frozenset(_DATA["unused_verbs"])
GRAMMAR = {
    sense: [(tuple(shape.split()), meaning) for shape, meaning in shapes.items()]
    for sense, shapes in _DATA["grammar"].items()
}
DIRECTIONS = {word: way for way, others in _DATA["directions"].items() for word in (way, *others.split(", "))}
WORDS = {name: frozenset(_phrases(listed)) for name, listed in _DATA["words"].items()}
WORDS["direction"] = frozenset((word,) for word in DIRECTIONS)
ARTICLES = frozenset(word for (word,) in WORDS["article"])
DIGITS = {word: str(digit) for digit, word in enumerate(_DATA["lists"]["digits"])}
ORDINALS: Mapping[str, int] = _DATA["lists"]["ordinals"]
VERB_ENDINGS: Mapping[str, Sequence[str]] = _DATA["lists"]["verb_endings"]
SPELLINGS: Sequence[str] = _DATA["lists"]["spellings"]
ALIKE: Sequence[Sequence[str]] = [group.split(", ") for group in _DATA["lists"]["alike"]]

_LONGEST_PHRASE = max(len(phrase) for phrases in WORDS.values() for phrase in phrases)


def phrase_lengths(words: Words, start: int, *classes: str) -> list[int]:
    """The lengths of the phrases of these classes that stand at `start`, the longest first."""
    lengths = range(min(_LONGEST_PHRASE, len(words) - start), 0, -1)
    return [n for n in lengths if any(words[start : start + n] in WORDS[name] for name in classes)]


def fit(shape: Words, words: Words) -> Iterator[Slots]:
    """Each way in which a shape accounts for all the words. An earlier slot takes as many as it can first."""
    if not shape:
        if not words:
            yield {}
        return
    part, rest = shape[0], shape[1:]
    if part[0] == "{":
        for length in range(len(words), 0, -1) if rest else [len(words)] if words else []:
            yield from ({part[1]: words[:length], **slots} for slots in fit(rest, words[length:]))
        return
    for length in [0] * (part[0] == "[") + phrase_lengths(words, 0, part.strip("[<>]")):
        yield from fit(rest, words[length:])


def without(words: Words, *classes: str) -> Words:
    """The words less every phrase of these classes."""
    kept, place = [], 0
    while place < len(words):
        if lengths := phrase_lengths(words, place, *classes):
            place += lengths[0]
        else:
            kept.append(words[place])
            place += 1
    return tuple(kept)


def without_articles(words: Sequence[str]) -> Words:
    return tuple(word for word in words if word not in ARTICLES) or tuple(words[-1:])


def stems(word: str) -> list[str]:
    """The verbs that a word with an ending might be: "take" for "taking", and "put" for "putting"."""
    roots = [(word.removesuffix(ending), ends) for ending, ends in VERB_ENDINGS.items() if word.endswith(ending)]
    return [stem for root, ends in roots for stem in (*(root + end for end in ends), root[:-1]) if len(stem) > 1]


def is_grammar_word(word: str) -> bool:
    return any((word,) in phrases for phrases in WORDS.values())
