"""Finds a code among the other words of a clause, and the keypad that it is meant for.

Filler, words such as "the code is", and the keypad's name are taken off both ends, in every way that they can be. If
one of the results is a code that the story takes, that is the guess. Otherwise the barest is, unless it has more words
than the lock's code: it may then be the right code with unknown words round it, so it is not tried. That depends only
on how many words there are, so the reply does not tell a right code from a wrong one.
"""

import itertools
import re
from collections.abc import Iterator

import attrs

from eventgame.story.narration.scene import keypad, takes_codes
from eventgame.story.parser.language import Words
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.typed import Typed
from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.answers import codes_in_play, settle
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import EnterCode, Single, Trouble, Unclear, Which
from eventgame.story.rules.decide import as_written, attempt
from eventgame.story.rules.locks import Sort
from eventgame.story.rules.model import Rule
from eventgame.story.rules.numbers import read_number
from eventgame.story.rules.sequences import read_steps, spellings

_QUOTES = "\"'“”‘’«»"
# At either end of a code, but for the decimal point of ".5".
_PUNCTUATION = re.compile(r"^(?:[ ;:!?¡¿]|[.,](?!\d))+|(?<![ .,;:!?])[ .,;:!?]+$")
# "the", and a name of four words.
_MAX_NAME_WORDS = 5


@attrs.frozen
class _Candidate:
    """Some of a clause's words, taken for the code."""

    code: Typed
    targets: tuple[str, ...]  # what the rest of the words name
    is_announced: bool  # they say that a code is being given

    def texts(self, around: Surroundings) -> list[str]:
        """From the text as typed to the text with its sentence's punctuation and its quotes taken off."""
        texts = [self.code.raw, self.code.raw.removesuffix("."), _PUNCTUATION.sub("", self.code.raw) or self.code.raw]
        if len(last := texts[-1]) > 2 and last[0] in _QUOTES and last[-1] in _QUOTES:
            texts.append(last[1:-1])
        if self.code.words and all(word in around.grammar.digits for word in self.code.words):
            texts.append("".join(around.grammar.digits[word] for word in self.code.words))
        return list(dict.fromkeys(texts))


def known_code(around: Surroundings, typed: Typed, *, or_decoy: bool, at: str | None = None) -> EnterCode | None:
    """A code among the words that the story would take now. With `or_decoy`, also one that it has its own answer to."""
    found: EnterCode | None = None
    for candidate in _candidates(around, typed):
        targets = candidate.targets or ([at] if at else around.keypads())
        for thing, text in itertools.product(targets, candidate.texts(around)):
            command = settle(around.story, around.state, thing, text)
            # The fullest reading wins. Of those that the lock takes for one code, the barest does.
            if found is not None and (found.thing, _form(around, found)) != (thing, _form(around, command)):
                continue
            if _is_taken(around, command) or (or_decoy and _has_own_refusal(around, command)):
                found = command
    return found


def guess(around: Surroundings, typed: Typed, *, is_sure: bool, at: str | None = None) -> Single | None:
    """The words as a guess at a keypad. Unless the verb `is_sure` to mean one, they must look like a code."""
    candidates = [*_candidates(around, typed)]
    barest = next(
        (each for each in reversed(candidates) if each.code.words not in around.grammar.words["code_link"]),
        candidates[0],
    )
    if not (
        is_sure or barest.is_announced or looks_like_code(around, barest.code.words) or _are_steps(around, barest.code)
    ):
        return None
    targets = barest.targets or ([at] if at else _keypads_for(around, barest))
    if not targets:
        return Unclear(Trouble.NO_KEYPAD, "enter")
    words, text = barest.code.words, barest.texts(around)[-1]
    if not text or (
        _names_no_code(around, words) and not _is_known(around, settle(around.story, around.state, targets[0], text))
    ):
        return Which("enter", on=targets[0]) if len(targets) == 1 else Unclear(Trouble.NO_CODE, "enter")
    is_quoted = barest.code.raw[0] in _QUOTES and text != barest.code.raw
    if not is_quoted and any(_has_too_many_words(around, barest.code, thing) for thing in targets):
        return _unclear(around, barest)
    if len(targets) > 1:
        return Which("enter", tuple(targets), code=text)
    return known_code(around, typed, or_decoy=True, at=targets[0]) or settle(
        around.story, around.state, targets[0], text
    )


def holds_right_code(around: Surroundings, command: EnterCode) -> bool:
    """Whether a guess is the lock's code in other words, or with nothing but filler round it."""
    lock = around.story.things[command.thing].lock
    if lock is None or _is_known(around, command):
        return False
    candidates = _candidates(around, Typed.of(command.code, around.lexicon))
    texts = (
        text for each in candidates if command.thing in (each.targets or [command.thing]) for text in each.texts(around)
    )
    return any(_is_right(around, settle(around.story, around.state, command.thing, text)) for text in texts)


def looks_like_code(around: Surroundings, words: Words) -> bool:
    return any(re.match("[a-z]{0,2}[0-9]", word) for word in words[:1]) or (
        len(words) > 1 and set(words) <= around.grammar.digits.keys()
    )


def gives_steps(around: Surroundings, typed: Typed) -> bool:
    return any(_are_steps(around, candidate.code) for candidate in _candidates(around, typed))


def _are_steps(around: Surroundings, typed: Typed) -> bool:
    """Whether the words are several of the buttons or faces of a lock here, and do not begin with a way to go."""
    way = around.exits.get(typed.words[0]) if typed.words else None
    if way is not None and way.when.holds(around.state):
        return False
    return any(_count_choices(around, typed, name) > 1 for name in around.keypads())


def _count_choices(around: Surroundings, typed: Typed, name: str) -> int:
    """How many of a lock's buttons or faces the words are, or 0 if any word is something else."""
    lock = around.story.things[name].lock
    if lock is None or not lock.choices:
        return 0
    steps = read_steps(typed.raw, lock, around.state)
    return len(steps) if set(steps) <= set(spellings(lock, around.state).values()) else 0


def _keypads_for(around: Surroundings, candidate: _Candidate) -> list[str]:
    """The keypads in reach on which these words could be given, or failing that all of them. A player can see which."""
    text = candidate.texts(around)[-1]

    def suits(name: str) -> bool:
        match keypad(around.story, around.state, around.story.things[name]):
            case "digits":
                return fold(text).isdigit()
            case "number":
                return read_number(text) is not None
            case "buttons" | "dials":
                return _count_choices(around, candidate.code, name) > 0
        return not _are_steps(around, candidate.code)

    return [name for name in around.keypads() if around.story.format > 1 and suits(name)] or around.keypads()


def _candidates(around: Surroundings, typed: Typed) -> Iterator[_Candidate]:
    """The most words first. The last is the barest."""
    words = typed.words
    starts, ends = _prefixes(around, words), _suffixes(around, words)
    # A code of marks alone, such as "*#", has no words.
    cuts = [
        (start, end) for start in starts for end in ends if start < end or (start == end == 0 and typed.part(0, 0).raw)
    ]
    # "red_box" and "redbox" fold alike, so an id means the thing that has it as typed.
    ids = {fold(thing.id): thing.id for thing in around.near if thing.id in typed.raw.lower().split()}
    for start, end in sorted(cuts or [(0, 0)], key=lambda cut: (cut[0] - cut[1], cut[0])):
        (before, is_announced), (after, is_confirmed) = starts[start], ends[end]
        targets = tuple(dict.fromkeys(ids.get(fold(name), name) for name in after or before))
        yield _Candidate(typed.part(start, end), targets, is_announced or is_confirmed)


# For each place where a code might start or end: what the words beyond it name, and whether they announce a code.
_Cuts = dict[int, tuple[tuple[str, ...], bool]]


def _prefixes(around: Surroundings, words: Words) -> _Cuts:
    found: _Cuts = {0: ((), False)}
    for start in range(len(words)):
        if start not in found:
            continue
        targets, is_announced = found[start]
        for length in around.grammar.phrase_lengths(words, start, "code_is"):
            found.setdefault(start + length, (targets, True))
        for end, named in _keypad_phrases(around, words, start):
            found.setdefault(end, (named or targets, is_announced))
            for length in around.grammar.phrase_lengths(words, end, "code_link"):
                found.setdefault(end + length, (named or targets, is_announced))
        for length in around.grammar.phrase_lengths(words, start, "filler", "code"):
            found.setdefault(start + length, (targets, is_announced))
    return found


def _suffixes(around: Surroundings, words: Words) -> _Cuts:
    found: _Cuts = {len(words): ((), False)}
    for start in reversed(range(len(words))):
        options = [
            *((start + length, (), True) for length in around.grammar.phrase_lengths(words, start, "after_code")),
            *((end, named, False) for end, named in _keypad_phrases(around, words, start, after_code=True)),
            *((start + length, (), False) for length in around.grammar.phrase_lengths(words, start, "filler")),
        ]
        for end, named, is_announced in options:
            if end in found:
                found.setdefault(start, (named or found[end][0], is_announced or found[end][1]))
    return found


def _keypad_phrases(
    around: Surroundings, words: Words, start: int, *, after_code: bool = False
) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Where each phrase such as "on the box" or "the dial" ends, and what it names."""
    for link in (*around.grammar.phrase_lengths(words, start, "code_link"), 0):
        first = start + link
        for end in range(min(len(words), first + _MAX_NAME_WORDS), first, -1):
            phrase = words[first:end]
            # A lone word of a name is too weak a sign without a link: "red" may be part of the code.
            is_named = bool(link) or around.is_a_noun(around.grammar.noun_and_rest(phrase)[0])
            if len(phrase) == 1 and phrase[0] in around.grammar.leading_pronouns:
                continue  # in "avec le 079" it is an article, and not the thing last named
            things = around.things(phrase, lambda _, thing: takes_codes(around.story, thing)) if is_named else []
            keypads = [name for name in things if takes_codes(around.story, around.story.things[name])]
            if keypads:
                yield end, tuple(keypads)
            elif around.grammar.without_articles(phrase) in around.grammar.words["keypad"]:
                yield end, ()
            elif things and link and after_code:
                yield end, tuple(things)


def _names_no_code(around: Surroundings, words: Words) -> bool:
    """As in "enter the code"."""
    return around.grammar.without_articles(words) in around.grammar.words["code"] | around.grammar.words["keypad"]


def _count_words(around: Surroundings, words: Words) -> int:
    """A number or a spelling counts once, however it is spaced."""
    kept = [word for word in words if (word,) not in around.grammar.words["and"]]
    kept = (
        kept[1:]
        if len(kept) > 1 and kept[0] in around.grammar.articles and len(kept[1]) > 1 and kept[1].isalpha()
        else kept
    )
    small_words = around.grammar.one_letter_words if any(len(word) > 1 for word in kept) else ()

    def is_spelt(word: str) -> bool:
        is_a_letter = len(word) == 1 and word not in small_words
        return is_a_letter or word in around.grammar.digits or any(map(str.isdigit, word))

    runs = itertools.groupby(kept, is_spelt)
    return sum(1 if is_spelling else len([*run]) for is_spelling, run in runs)


def _has_too_many_words(around: Surroundings, typed: Typed, name: str) -> bool:
    thing, state, words = around.story.things[name], around.state, typed.words
    lock = thing.lock
    if keypad(around.story, state, thing) in (None, "number"):  # what is no number is asked for again anyway
        return False
    if lock is not None and lock.sort is Sort.SEQUENCE:
        return len(read_steps(typed.raw, lock, state)) > len(lock.steps) and not _count_choices(around, typed, name)
    codes = lock.drawn_codes(state) if lock and lock.codes else known_codes(around.story, thing)
    # Words with no digit among them cannot be a number with something round it.
    has_digits = any(word in around.grammar.digits or any(map(str.isdigit, word)) for word in words)
    possible = [code for code in codes if has_digits or not code.folded.isdigit()] or codes
    shortest = min(
        (_count_words(around, Typed.of(code.text, around.lexicon).words) for code in possible), default=len(words)
    )
    return _count_words(around, words) > max(shortest, 1)


def _unclear(around: Surroundings, candidate: _Candidate) -> Unclear:
    words = candidate.code.words
    link = next((n for n in range(1, len(words) - 1) if (words[n],) in around.grammar.words["code_on"]), None)
    if link is not None and not candidate.targets and not any(map(around.is_a_noun, words[link:])):
        return around.missing("enter", words[link + 1 :])
    return Unclear(Trouble.EXTRA_WORDS, "enter")


def _form(around: Surroundings, command: EnterCode) -> str:
    return command.tried.form(around.story.things[command.thing].exact)


def _is_right(around: Surroundings, command: EnterCode) -> bool:
    lock = around.story.things[command.thing].lock
    return lock is not None and lock.accepts(as_written(around.story, around.state, command).tried)


def _is_known(around: Surroundings, command: EnterCode) -> bool:
    thing = around.story.things[command.thing]
    codes = codes_in_play(around.story, around.state, thing)
    return _is_right(around, command) or any(code.form(thing.exact) == _form(around, command) for code in codes)


def _is_taken(around: Surroundings, command: EnterCode) -> bool:
    """A right code that would be refused does not count, since a refusal must never tell that it was right."""
    if not _is_known(around, command) or _is_decoy(around, command):
        return False
    return not attempt(around.story, around.state, command).failed


def _is_decoy(around: Surroundings, command: EnterCode) -> bool:
    lock = around.story.things[command.thing].lock
    return lock is not None and bool(lock.reply(command.tried).variants) and not _is_right(around, command)


def _has_own_refusal(around: Surroundings, command: EnterCode) -> bool:
    """Whether this is a decoy, or a code that a rule names and refuses in words."""
    if not _is_known(around, command) or _is_right(around, command):
        return False
    return _is_decoy(around, command) or isinstance(attempt(around.story, around.state, command).stopped_by, Rule)
