"""A typed line, or a part of one, as words that remember where they stood."""

import re

import attrs

from eventgame.story.parser.language import Words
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
    def of(cls, text: str) -> "Typed":
        found = [(word, token.span()) for token in _WORD.finditer(text) if (word := fold(token[0]))]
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
        written = {word: self.text[start:end] for word, (start, end) in zip(self.words, self.spans, strict=True)}
        return " ".join(written[word].strip(".,;!?") for word in words if word in written)
