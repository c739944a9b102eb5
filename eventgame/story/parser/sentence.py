"""One clause to one command: takes off its verb, tries the grammar, and says what was not understood."""

from collections.abc import Iterator
from typing import NamedTuple

import attrs

from eventgame.story.narration.scene import keypad
from eventgame.story.parser import code_entry
from eventgame.story.parser.canonical import FREE, is_named, read_canonical
from eventgame.story.parser.language import Words
from eventgame.story.parser.meanings import Meanings
from eventgame.story.parser.names import nearest, spellings
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.questions import answer
from eventgame.story.parser.typed import Typed
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import (
    Action,
    Ask,
    Command,
    Do,
    EnterCode,
    Examine,
    ExamineScenery,
    Several,
    Take,
    TimeUp,
    Trouble,
    Unclear,
    Which,
)
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.lowering import could_succeed

_LONGEST_VERB = 5
# The senses that may give a code, and whether whatever follows one is sure to be a code.
_GIVES_CODES = {
    "type": True,
    "enter": True,
    "say": False,
    **dict.fromkeys(("use", "set", "push", "open", "unlock"), False),
}


class Verb(NamedTuple):
    sense: str
    is_own: bool
    start: int  # of the words after it
    end: int | None  # -1 if the last word is the verb's too


def verbs(around: Surroundings, words: Words) -> list[Verb]:
    """Each way to take a verb off the words, the story's own first and then the longest first."""
    own = around.lexicon.phrases
    is_small_word = bool(words) and (words[0] in around.grammar.articles or words[0] in around.grammar.digits)
    if words and (words[0],) not in own and not is_small_word:  # "una" and "uno" are no forms of "unir"
        stems = [stem for stem in around.grammar.stems(words[0]) if stem in around.lexicon.verb_words]
        # A form that the language lists gives way only to a verb of the story's own.
        is_listed = any(words[:n] in around.grammar.verbs for n in range(1, _LONGEST_VERB + 1))
        stems = [stem for stem in stems if not is_listed or any(phrase[0] == stem for phrase in own)]
        words = (*stems[:1], *words[1:]) if stems else words
    cuts: list[tuple[Words, int, int | None]] = [
        (words[:n], n, None) for n in range(min(len(words), _LONGEST_VERB), 0, -1)
    ]
    if len(words) > 2:
        cuts.insert(-1, ((words[0], words[-1]), 1, -1))
    found = [
        Verb(own[phrase], own[phrase] not in (*around.story.built_in_verbs, *FREE), start, end)
        for phrase, start, end in cuts
        if phrase in own
    ]
    return found + [
        Verb(sense, False, start, end) for phrase, start, end in cuts for sense in around.grammar.verbs.get(phrase, ())
    ]


def leads(around: Surroundings, words: Words) -> list[int]:
    """Each place where a command might begin, after words such as "please" and "I want to"."""
    starts = [0]
    for start in starts:
        starts += [
            start + n for n in around.grammar.phrase_lengths(words, start, "lead", "filler") if start + n not in starts
        ]
        if start + 1 not in starts and _is_pronoun_before_verb(around, words[start:]):
            starts.append(start + 1)
    return sorted(start for start in starts if start < len(words))


def _is_pronoun_before_verb(around: Surroundings, words: Words) -> bool:
    return len(words) > 1 and words[0] in around.grammar.leading_pronouns and bool(verbs(around, words[1:]))


def _from_lead(around: Surroundings, words: Words, start: int) -> Words:
    """The words from one of their `leads` on. A pronoun before the verb is put after it: "abro la" for "la abro"."""
    if start and _is_pronoun_before_verb(around, words[start - 1 :]):
        return (words[start], words[start - 1], *words[start + 1 :])
    return words[start:]


def gives_a_code(around: Surroundings, words: Words) -> bool:
    return any(_GIVES_CODES.get(verb.sense) or verb.sense == "say" for verb in verbs(around, words)[:1])


class Sentence:
    def __init__(self, around: Surroundings, typed: Typed, asked: Which | None) -> None:
        self._around, self._typed, self._asked = around, typed, asked
        self._grammar = around.grammar
        wants_code = asked is not None and asked.verb == "enter" and asked.code is None
        # The keypad at which the player has just been asked "What code?".
        self._asked_at = asked.on if asked and wants_code and asked.on in around.keypads() else None

    def command(self) -> Command:
        around = self._around
        command = read_canonical(around.story, around.state, self._typed.raw) or self._by_grammar()
        # The right code is never passed over for a reading that would get the player nowhere.
        if (self._asked_at or not self._gets_somewhere(command)) and (known := self.known_code()) is not None:
            # A wrong code with no keypad named gets "Which?". So must the right one, or wrong ones would be free.
            asking = self._by_guessing() if len(around.keypads()) > 1 else None
            return attrs.evolve(asking, code=known.code) if isinstance(asking, Which) and asking.choices else known
        return command or self._by_guessing() or self._not_understood()

    def known_code(self) -> EnterCode | None:
        around = self._around
        if not around.keypads():
            return None
        readings = (
            code_entry.known_code(around, code, or_decoy=is_sure or bool(self._asked_at), at=self._asked_at)
            for code, is_sure in self._code_clauses()
        )
        known = next(filter(None, readings), None)
        if known is None or (lock := around.story.things[known.thing].lock) is None or not lock.counts_guesses:
            return known
        # Where wrong codes are counted, a line that would not count if it were wrong must not open the lock either.
        return known if isinstance(self._by_guessing(), EnterCode | Which) else None

    def gives_steps(self) -> bool:
        """Whether the clause is a guess, right or wrong, at a lock with buttons or dials."""
        things = self._around.story.things
        if not any((lock := things[name].lock) and lock.choices for name in self._around.keypads()):
            return False
        return any(code_entry.gives_steps(self._around, code) for code, _ in self._code_clauses())

    def _gets_somewhere(self, command: Command | None) -> bool:
        if isinstance(command, Several | TimeUp):
            return True
        if command is None or (
            isinstance(command, Examine | ExamineScenery) and not verbs(self._around, self._typed.words)
        ):
            return False
        return not self._around.keypads() or not attempt(self._around.story, self._around.state, command).refused

    # Commands that are not codes.

    def _by_grammar(self) -> Command | None:
        failures = []
        for words, is_here in self._wordings():
            command = self._answer(words) or self._with_verb(words) or self._without_verb(words)
            if command is not None and not is_here:
                return Unclear(Trouble.NOT_THERE, "go")
            if isinstance(command, Unclear):
                failures.append(command)
            elif command is not None:
                return command
        return next(iter(failures), None)

    def _wordings(self) -> Iterator[tuple[Words, bool]]:
        """The words as typed, and then with more and more taken out. The flag is false if they are for another room."""
        seen: set[Words] = set()
        for words, is_here in self._without_room(self._typed.with_commas()):
            for start in leads(self._around, words):
                whole = _from_lead(self._around, words, start)
                plain = self._grammar.without(whole, "filler")
                for each in (whole, plain, tuple(word for word in plain if word != ",")):
                    each = each[each[:1] == (",",) : len(each) - (each[-1:] == (",",))]
                    if each and each not in seen:
                        seen.add(each)
                        yield each, is_here

    def _without_room(self, words: Words) -> Iterator[tuple[Words, bool]]:
        """For "In the kitchen, take the key" and "Go up from the corridor"."""
        yield words, True
        plain = self._grammar.without(words, "filler")
        for shape in (("<in_room>", "{b}", "{a}"), ("{a}", "<in_room>", "{b}")):
            for slots in self._grammar.fit(shape, plain):
                room = tuple(word for word in slots["b"] if word != ",")
                if room and ((is_here := self._around.is_this_room(room)) or self._around.is_next_door(room)):
                    yield slots["a"], is_here

    def _answer(self, words: Words) -> Command | None:
        if self._asked is None or self._asked_at:
            return None
        return answer(self._around, self._asked, words, has_verb=bool(verbs(self._around, words)))

    def _with_verb(self, words: Words) -> Command | None:
        around, found = self._around, []
        for verb in verbs(around, words):
            if (command := self._fit(verb, words[verb.start : verb.end])) is not None:
                found.append((verb, command))
        if not (whole := [(verb, command) for verb, command in found if not isinstance(command, Unclear | Which)]):
            if len(words) == 1 and words[0] not in around.story.rules_by_verb and around.things(words):
                return None  # "lever" or "dial", where there is one
            return min((command for _, command in found), key=lambda each: not isinstance(each, Which), default=None)
        verb, command = whole[0]
        # "pick up key" and "walk west" keep their usual meaning in a story that has a "pick" or a "walk" of its own.
        is_ruled = isinstance(command, Action) and is_named(around.story, command)
        for other, usual in whole[1:] if verb.is_own else ():
            if isinstance(usual, Ask) and usual.topic and not is_ruled:
                return usual
            is_longer = len(words[other.start : other.end]) < len(words[verb.start : verb.end])
            is_idiom = not other.is_own and (
                is_longer or (other.sense in ("go", "climb") and words[-1] in self._grammar.directions)
            )
            if is_idiom and (not is_ruled or (isinstance(usual, Take) and could_succeed(around.story, usual))):
                return usual
        return command

    def _fit(self, verb: Verb, rest: Words) -> Command | None:
        if verb.sense == "close" and not self._has_verb(verb):
            return None
        meanings = Meanings(self._around, verb.sense, is_own=verb.is_own)
        shapes = self._grammar.shapes.get("own" if verb.is_own else verb.sense, ())
        commands = (
            meanings.of(meaning, slots) for shape, meaning in shapes for slots in self._grammar.fit(shape, rest)
        )
        return next(filter(None, commands), None)

    def _has_verb(self, verb: Verb) -> bool:
        return verb.is_own or verb.sense in self._around.story.built_in_verbs

    def _without_verb(self, words: Words) -> Command | None:
        """A direction or a name on its own."""
        around, whole = self._around, "".join(self._grammar.without_articles(words))
        go = Meanings(around, "go", is_own=False)
        if (
            whole in self._grammar.directions
            or around.is_back(whole)
            or any(whole in around.lexicon.exits[way].whole for way in around.exits)
        ):
            return go.of("way", {"a": words})
        if whole.isdigit() or (len(words) > 1 and verbs(around, words) and not around.things(words)):
            return None
        if (noun := around.scenery(words)) is not None:
            return ExamineScenery(noun)
        if len(found := around.things(words)) == 1:
            return Examine(found[0])
        if found and not around.ways(words):
            return Which("examine", tuple(found))
        going = self._fit(Verb("go", False, 0, None), words)
        return None if isinstance(going, Unclear | Do) else going

    # Codes.

    def _code_clauses(self) -> Iterator[tuple[Typed, bool]]:
        """What follows each verb that may give a code, and whether it is sure to be one. Last, the whole clause."""
        typed = self._typed
        for first in self._after_room():
            for lead in leads(self._around, typed.words[first:]):
                words = typed.words[first + lead :]
                for verb in verbs(self._around, words):
                    if verb.sense in _GIVES_CODES and not verb.is_own:
                        yield typed.part(first + lead + verb.start, verb.end), self._is_sure(verb)
        yield typed, False

    def _after_room(self) -> list[int]:
        words = self._typed.words
        rooms = (
            slots
            for slots in self._grammar.fit(("<in_room>", "{b}", "{a}"), words)
            if self._around.is_this_room(slots["b"])
        )
        return [0, *(len(words) - len(slots["a"]) for slots in rooms)]

    def _is_sure(self, verb: Verb) -> bool:
        around = self._around
        if verb.sense in ("say", "set"):  # words are said to a lock that takes words, and otherwise to nobody
            return any(keypad(around.story, around.state, thing) == "text" for thing in around.near)
        return _GIVES_CODES[verb.sense] and (verb.sense != "enter" or bool(around.keypads()))

    def _by_guessing(self) -> Command | None:
        around, words = self._around, self._typed.words
        has_verb = any(verbs(around, words[lead:]) for lead in leads(self._around, words))
        for code, is_sure in self._code_clauses():
            if code is self._typed:
                is_sure = not has_verb and (bool(self._asked_at) or self._is_a_word_at_a_cooldown())
            if not (around.keypads() or is_sure or code_entry.looks_like_code(around, code.words)):
                continue
            if (command := code_entry.guess(around, code, is_sure=is_sure, at=self._asked_at)) is not None:
                return command
        return None

    def _is_a_word_at_a_cooldown(self) -> bool:
        """A word on its own must count as a guess there, or it could not open the lock. With `wrong_do` it does not."""
        around, words = self._around, self._typed.words
        waiting = [thing.lock for thing in around.near if keypad(around.story, around.state, thing) == "text"]
        if len(words) != 1 or self._is_known(words[0]) or self._misspelt(words[0]):
            return False
        return any(lock and lock.cooldown for lock in waiting) and not any(lock and lock.wrong_try for lock in waiting)

    # Saying what went wrong.

    def _not_understood(self) -> Command:
        around, typed = self._around, self._typed.words
        words = next((typed[lead:] for lead in leads(self._around, typed) if verbs(around, typed[lead:])), typed)
        if not (words := self._grammar.without(words, "filler") or words):
            return Unclear()
        if not (found := verbs(around, words)):
            return self._unknown_verb(words)
        verb = found[0]
        rest, meant = words[verb.start : verb.end], Meanings(around, verb.sense, is_own=verb.is_own).verb
        if not self._has_verb(verb) and (verb.sense in self._grammar.unused_verbs or verb.sense == "say"):
            return Unclear(Trouble.UNUSED_VERB, "talk" if verb.sense == "say" else verb.sense)
        if not rest:
            return Which(meant)
        if meant in around.story.rules_by_verb and not any(map(self._is_known, rest)):
            return Unclear(Trouble.NO_EXIT, "go") if meant == "go" else around.missing(meant, rest)
        if meant not in ("go", "examine", "take") and (absent := self._absent_partner(rest)):
            return around.missing(meant, absent)
        whole = (n for n in range(len(words) - 1, verb.start, -1) if self._with_verb(words[:n]) is not None)
        if (length := next(whole, None)) is not None:
            return self._extra_words(words[:length], words[length:])
        extra = tuple(word for word in rest if not (self._is_known(word) or self._grammar.is_grammar_word(word)))
        others = tuple(word for word in words if word not in extra)
        return self._extra_words(others if extra and self._with_verb(others) else (), extra or rest)

    def _unknown_verb(self, words: Words) -> Unclear:
        if (meant := self._misspelt(words[0])) is not None:
            return Unclear(Trouble.MISSPELT, meant)
        if self._typed.raw.endswith("?"):
            return Unclear(Trouble.QUESTION)
        for start in range(1, len(words)):
            if self._with_verb(words[start:]) is not None:
                return self._extra_words(words[start:], words[:start])
        return self._extra_words((), words[:1]) if any(map(self._is_known, words[1:])) else Unclear()

    def _misspelt(self, word: str) -> str | None:
        written = {fold(each): each for each in spellings(self._around.story)}
        meant = nearest(word, written)
        return None if meant in (None, word) else written[str(meant)]

    def _is_known(self, word: str) -> bool:
        around = self._around
        return (
            around.is_a_noun(word)
            or (word,) in self._grammar.words["all"]
            or self._grammar.directions.get(word, word) in around.exits
        )

    def _absent_partner(self, words: Words) -> Words | None:
        """The "unicorn" of "key on unicorn": the shape is right, and one of its two things is not here."""
        for slots in (slots for link in ("<on>", "<with>") for slots in self._grammar.fit(("{a}", link, "{b}"), words)):
            for present, absent in ((slots["a"], slots["b"]), (slots["b"], slots["a"])):
                if self._around.things(present) and not any(map(self._is_known, absent)):
                    return absent
        return None

    def _extra_words(self, understood: Words, extra: Words) -> Unclear:
        typed = self._typed
        return Unclear(Trouble.EXTRA_WORDS, understood=typed.as_typed(understood), words=typed.as_typed(extra))
