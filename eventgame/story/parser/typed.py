"""A typed line, or a part of one, as words that remember where they stood."""

import itertools
import re

import attrs

from eventgame.story.parser.language import Words
from eventgame.story.parser.names import Lexicon
from eventgame.story.rules.codes import fold

# A word ends at a space, or at a mark between letters as in "take coin,ticket". One between digits is part of a number.
_WORD = re.compile(r"\S+?(?:(?<=[^\W\d][.,;])(?=[^\W\d])|(?!\S))")


@attrs.frozen
class Typed:
    """Folded words, each with its place in the text: a code for an `exact` lock is needed just as it was typed."""

    text: str
    words: Words
    spans: tuple[tuple[int, int], ...]
    start: int
    end: int

    @classmethod
    def of(cls, text: str, lexicon: Lexicon) -> "Typed":
        found: list[tuple[str, tuple[int, int]]] = []
        for token in _WORD.finditer(text):
            before = found[-1] if found else None
            edges = [
                token.start(),
                *(each.end() for each in lexicon.grammar.elision.finditer(text, *token.span())),
                token.end(),
            ]
            if len(edges) == 2 and (before is None or _may_precede_a_verb(lexicon, before[0], text[before[1][1] - 1])):
                edges[1:1] = [token.start() + place for place in _attached_pronoun(lexicon, token[0])]
            found += [(word, span) for span in itertools.pairwise(edges) if (word := fold(text[span[0] : span[1]]))]
        return cls(text, tuple(word for word, _ in found), tuple(span for _, span in found), 0, len(text))

    def part(self, first: int, last: int | None = None) -> "Typed":
        """Some of the words, with any punctuation between them and their neighbours."""
        first, last, _ = slice(first, last).indices(len(self.words))
        start = self.spans[first - 1][1] if first else self.start
        end = self.spans[last][0] if last < len(self.spans) else self.end
        return Typed(self.text, self.words[first:last], self.spans[first:last], start, end)

    @property
    def raw(self) -> str:
        return self.text[self.start : self.end].strip()

    def mark_before(self, index: int) -> str:
        """The mark between a word and the one before: "." for the end of a sentence, "," for a comma, or nothing."""
        between = re.search(r"\W*$", self.text[self.spans[index - 1][0] : self.spans[index][0]])
        marks = set(between[0] if between else "")
        return "." if marks & set(".;!?") else "," if marks & set(",&") else ""

    def with_commas(self) -> Words:
        """The words, with "," as a word wherever a comma stood between two."""
        pairs = ((",", word) if n and self.mark_before(n) == "," else (word,) for n, word in enumerate(self.words))
        return tuple(word for pair in pairs for word in pair)

    def as_typed(self, words: Words) -> str:
        """Some of its words, as the player wrote them."""
        spans = dict(zip(self.words, self.spans, strict=True))
        text, last_end = "", None
        for start, end in (spans[word] for word in words if word in spans):
            is_joined = start == last_end and self.text[start - 1] not in ".,;"  # as in "l'armoire" and "ábrela"
            text += " " * (last_end is not None and not is_joined) + self.text[start:end].strip(".,;!?")
            last_end = end
        return text


def _may_precede_a_verb(lexicon: Lexicon, word: str, last_character: str) -> bool:
    if not lexicon.grammar.attached_pronouns:
        return False
    phrases = (phrase for name in ("lead", "filler", "then", "and") for phrase in lexicon.grammar.words[name])
    return not last_character.isalnum() or any(phrase[-1] == word for phrase in phrases)


def _attached_pronoun(lexicon: Lexicon, token: str) -> list[int]:
    """Where the pronoun begins in "ábrela" or "prends-la", if the token is such a verb and no word in its own right."""
    grammar, word = lexicon.grammar, fold(token)
    if not grammar.attached_pronouns or word in lexicon.verb_words:
        return []
    for pronoun in grammar.attached_pronouns:
        if found := re.search(rf"(?<=\w)([-‐‑]?){re.escape(pronoun)}\W*$", token, re.IGNORECASE):
            verb = fold(token[: found.start()])
            is_a_word = not found[1] and (word in lexicon.name_words or grammar.is_grammar_word(word))
            if not is_a_word and not lexicon.verb_words.isdisjoint((verb, *grammar.stems(verb))):
                return [found.end(1)]
    return []
