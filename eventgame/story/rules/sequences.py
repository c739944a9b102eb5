"""Reads the steps of a sequence as people write them: "up, up, left", "12-3-4" or "CEG"."""

import re

from eventgame import languages
from eventgame.story.rules.codes import fold_with_marks
from eventgame.story.rules.locks import Lock
from eventgame.story.rules.state import State

_SEPARATORS = re.compile(r"[\s,，、/\\‐-―−-]+")


def words_of(text: str) -> tuple[str, ...]:
    """Each folded as a code is."""
    return tuple(word for word in map(fold_with_marks, _SEPARATORS.split(text)) if word)


def spellings(lock: Lock, state: State) -> dict[tuple[str, ...], str]:
    """The words that stand for each step and choice of a lock, with the step that they stand for."""
    names = {words_of(choice.name): fold_with_marks(choice.id) for choice in lock.choices}
    own = [*(choice.id for choice in lock.choices), *(step.shown(state) for step in lock.steps)]
    return {words: step for words, step in names.items() if words} | {words_of(s): fold_with_marks(s) for s in own}


def read_steps(text: str, lock: Lock, state: State) -> list[str]:
    """The folded steps. A word that is no step of this lock is kept as one, so the sequence is then wrong."""
    known, words = spellings(lock, state), words_of(text)
    longest, are_letters = max(map(len, known), default=1), all(len(step) == 1 for step in known.values())
    linking = languages.words_of(lock.language)["words"]
    links = {
        word for name in ("and", "then") for phrase in languages.listed(linking[name]) for word in words_of(phrase)
    }
    steps, place = [], 0
    while place < len(words):
        lengths = range(min(longest, len(words) - place), 0, -1)
        length = next((n for n in lengths if words[place : place + n] in known), 0)
        if length:
            steps.append(known[words[place : place + length]])
        elif words[place] not in links or len(words) == 1:
            steps += words[place] if are_letters else [words[place]]
        place += length or 1
    return steps
