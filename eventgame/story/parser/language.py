"""The parser's words and grammar, from a language's `words.toml`, and the matching of words against a shape."""

import functools
import re
from collections.abc import Iterator, Mapping, Sequence

from eventgame.languages import Language, listed, words_of
from eventgame.story.rules.codes import fold

Words = tuple[str, ...]
Slots = dict[str, Words]


@functools.lru_cache(maxsize=64)
def grammar_of(language: Language) -> "Grammar":
    return Grammar(language)


class Grammar:
    """Every word in it is folded."""

    def __init__(self, language: Language) -> None:
        data = words_of(language)
        lists = data["lists"]
        elided = "|".join(map(re.escape, listed(lists["elisions"]))) or "(?!)"
        self.elision = re.compile(rf"\b(?:{elided})['’](?=\w)", re.IGNORECASE)  # the "l'" of "l'armoire"

        self.verbs: dict[Words, list[str]] = {}  # the senses of each phrase
        for sense, phrases in (data["verbs"] | data["unused_verbs"]).items():
            for phrase in self._phrases(phrases):
                self.verbs.setdefault(phrase, []).append(sense)
        self.unused_verbs = frozenset(data["unused_verbs"])
        self.shapes = {
            sense: [(tuple(shape.split()), meaning) for shape, meaning in shapes.items()]
            for sense, shapes in data["grammar"].items()
        }
        self.directions = {
            fold(word): way for way, others in data["directions"].items() for word in (way, *listed(others))
        }
        self._in_order = {name: self._phrases(phrases) for name, phrases in data["words"].items()}
        self.words = {name: frozenset(phrases) for name, phrases in self._in_order.items()}
        self.words["direction"] = frozenset((word,) for word in self.directions)
        self.articles = frozenset(word for phrase in self.words["article"] for word in phrase)
        self.digits = {fold(word): str(digit) for digit, words in enumerate(lists["digits"]) for word in listed(words)}
        self.ordinals: Mapping[str, int] = {fold(word): place for word, place in lists["ordinals"].items()}
        self.spellings: Sequence[str] = lists["spellings"]
        self.alike = [listed(group.replace("=", ",")) for group in lists["alike"]]
        # The word for a verb whose id is English: the one at its own place, or else the first.
        sides = [[listed(side) for side in group.split("=")] for group in lists["alike"] if "=" in group]
        self.translations = {
            verb: words[place if place < len(words) else 0]
            for verbs, words, *_ in sides
            if words
            for place, verb in enumerate(verbs)
        }
        self.leading_pronouns = frozenset(map(fold, listed(lists["leading_pronouns"])))
        self.one_letter_words = frozenset(map(fold, listed(lists["one_letter_words"])))
        self.attached_pronouns = sorted(map(fold, listed(lists["attached_pronouns"])), key=len, reverse=True)
        self.plural_endings = listed(lists["plural_endings"])
        self._verb_endings: Mapping[str, Sequence[str]] = lists["verb_endings"]
        self._irregular = {
            fold(form): fold(verb) for verb, forms in lists["irregular_verbs"].items() for form in listed(forms)
        }
        self._is_noun_first: bool = lists["noun_comes_first"]
        self._longest_phrase = max(len(phrase) for phrases in self.words.values() for phrase in phrases)
        self._first_words = frozenset(phrase[0] for phrases in self.words.values() for phrase in phrases)

    def _phrases(self, phrases: str) -> list[Words]:
        """As they would be if they were typed."""
        found = (tuple(filter(None, map(fold, self.elision.sub(r"\g<0> ", each).split()))) for each in listed(phrases))
        return [phrase for phrase in found if phrase]

    def split(self, text: str) -> list[str]:
        """The folded words of a name or a phrase."""
        return [word for word in map(fold, re.split(r"[\s_-]+", self.elision.sub(r"\g<0> ", text))) if word]

    def usual(self, name: str) -> Words:
        """The first phrase of a class."""
        return next(iter(self._in_order[name]), ())

    def phrase_lengths(self, words: Words, start: int, *classes: str) -> list[int]:
        """The lengths of the phrases of these classes that stand at `start`, the longest first."""
        if start >= len(words) or words[start] not in self._first_words:
            return []
        lengths = range(min(self._longest_phrase, len(words) - start), 0, -1)
        return [n for n in lengths if any(words[start : start + n] in self.words[name] for name in classes)]

    def fit(self, shape: Words, words: Words) -> Iterator[Slots]:
        """Each way in which a shape accounts for all the words. An earlier slot takes as many as it can first."""
        if not shape:
            if not words:
                yield {}
            return
        part, rest = shape[0], shape[1:]
        if part[0] == "{":
            for length in range(len(words), 0, -1) if rest else [len(words)] if words else []:
                yield from ({part[1]: words[:length], **slots} for slots in self.fit(rest, words[length:]))
            return
        for length in [0] * (part[0] == "[") + self.phrase_lengths(words, 0, part.strip("[<>]")):
            yield from self.fit(rest, words[length:])

    def without(self, words: Words, *classes: str) -> Words:
        """The words less every phrase of these classes."""
        kept, place = [], 0
        while place < len(words):
            if lengths := self.phrase_lengths(words, place, *classes):
                place += lengths[0]
            else:
                kept.append(words[place])
                place += 1
        return tuple(kept)

    def without_articles(self, words: Sequence[str]) -> Words:
        return tuple(word for word in words if word not in self.articles) or tuple(words[-1:])

    def noun_and_rest(self, words: Sequence[str]) -> tuple[str, Words]:
        """The word of a name that says what the thing is, and the others: "key" of "brass key"."""
        if not self._is_noun_first:
            return "".join(words[-1:]), tuple(words[:-1])
        bare = self.without_articles(words)
        return "".join(bare[:1]), bare[1:]

    def stems(self, word: str) -> list[str]:
        """The verbs that a word might be a form of: "take" for "taking", and "put" for "putting"."""
        roots = [(word.removesuffix(end), ends) for end, ends in self._verb_endings.items() if word.endswith(end)]
        roots = [(root, ends) for root, ends in roots if len(root) > 1]  # "e" is east, and no form of "ir"
        regular = [root + end for root, ends in roots for end in ends]
        undoubled = [root[:-1] for root, ends in roots if "" in ends]
        irregular = [self._irregular[word]] if word in self._irregular else []
        return [stem for stem in (*irregular, *regular, *undoubled) if len(stem) > 1]

    def is_grammar_word(self, word: str) -> bool:
        return any((word,) in phrases for phrases in self.words.values())
