"""The part of the parser that finds a code in typed text, and the keypad that it is meant for."""

import re

import attrs

from eventgame.story.narration.scene import takes_codes
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.words import CODE_WORDS, KEYPAD_WORDS, Words, without_articles
from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.codes import Code, fold
from eventgame.story.rules.commands import Command, EnterCode, Trouble, Unclear, Which
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.model import Rule

_LINKS = ("on", "in", "into", "at", "onto", "to")
_STATEMENT = re.compile(f"((the )?({'|'.join(sorted(CODE_WORDS))}|answer) is|it is|its|is it) ")
_QUOTES = "\"'“”‘’"


@attrs.frozen
class Typed:
    """Folded words, each with its place in the text: a code for an `exact` lock is needed just as it was typed."""

    text: str
    words: tuple[str, ...]
    spans: tuple[tuple[int, int], ...]
    start: int
    end: int

    @classmethod
    def of(cls, text: str) -> "Typed":
        found = [(word, token.span()) for token in re.finditer(r"\S+", text) if (word := fold(token[0]))]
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


def looks_like_code(typed: Typed) -> bool:
    words = _without_preamble(typed).words
    return bool(words) and re.match("[a-z]{0,2}[0-9]", words[0]) is not None


def stated_code(typed: Typed) -> Typed | None:
    """The code in "the code is 1903" or "it's 1903"."""
    found = _STATEMENT.match(" ".join(typed.words))
    return typed.part(found[0].count(" ")) if found else None


def succeeds(around: Surroundings, command: Command) -> bool:
    """Whether this is a code that the story knows, and would take now. A refusal must never tell that it was right."""
    if not isinstance(command, EnterCode) or not _is_known(around, command):
        return False
    return not attempt(around.story, around.state, command).refused


def _is_known(around: Surroundings, command: EnterCode) -> bool:
    thing = around.story.things[command.thing]
    tried = Code(command.code, command.folded).form(thing.exact)
    return any(code.form(thing.exact) == tried for code in known_codes(around.story, thing))


def _has_own_refusal(around: Surroundings, command: EnterCode) -> bool:
    """Whether this is a decoy, or a code that a rule names and refuses in words."""
    lock, code = around.story.things[command.thing].lock, Code(command.code, command.folded)
    if not _is_known(around, command) or (lock is not None and lock.accepts(code)):
        return False
    is_decoy = lock is not None and bool(lock.reply(code).variants)
    return is_decoy or isinstance(attempt(around.story, around.state, command).stopped_by, Rule)


def dial(around: Surroundings, typed: Typed) -> Command:
    """For "1903 on the box", "the code 1903", or nothing at all."""
    words = typed.words
    cuts = [cut for cut in range(len(words) - 2, -1, -1) if words[cut] in _LINKS]
    keypads = around.keypads()
    whole = _choose(around, typed, keypads) if keypads else Unclear(Trouble.NO_KEYPAD, "enter")
    for cut in cuts:
        if typed.part(0, cut).raw and (targets := _targets(around, words[cut + 1 :])):
            aimed = _choose(around, typed.part(0, cut), targets)
            return whole if succeeds(around, whole) and not succeeds(around, aimed) else aimed  # "type cat on mat"
    names_a_thing = [cut for cut in cuts if typed.part(0, cut).raw and (words[cut] == "on" or looks_like_code(typed))]
    if names_a_thing and not succeeds(around, whole):
        return around.missing("enter", words[names_a_thing[0] + 1 :])
    return whole


def set_dial(around: Surroundings, typed: Typed) -> Command | None:
    """For "the dial to 1903" and "the box with 1903"."""
    words = typed.words
    for cut in range(1, len(words) - 1):
        if words[cut] in ("to", "with") and not around.things(words[cut + 1 :]):
            targets = [name for name in _targets(around, words[:cut]) if name in around.keypads()]
            code = typed.part(cut + 1)
            if targets and (looks_like_code(code) or words[cut] == "to" or CODE_WORDS.intersection(code.words[:2])):
                return _choose(around, code, targets)
    return None


def dial_at(around: Surroundings, typed: Typed, thing: str) -> Command:
    """Quotes, a full stop and words such as "the code" are left off, unless the lock wants them."""
    readings = _readings(typed)
    if not readings[-1]:
        return Which("enter", on=thing)
    if (meant := _meant(around, readings, thing)) is not None:
        return meant
    is_only_preamble = fold(readings[-1]).removeprefix("the") in CODE_WORDS
    return Which("enter", on=thing) if is_only_preamble else EnterCode(thing, readings[-1], fold(readings[-1]))


def dial_as_written(around: Surroundings, text: str, thing: str) -> EnterCode:
    """For `enter CODE on thing`, with the thing's id: whatever stands between those words is a code."""
    tokens = list(re.finditer(r"\S+", text.removesuffix(".")))
    code = text[tokens[0].end() + 1 : tokens[-2].start() - 1]
    readings = _readings(Typed.of(text[: tokens[-2].end()]).part(1, -1))
    as_written = [code] if around.story.things[thing].exact else []  # its outer spaces may count
    return _meant(around, [*as_written, *readings], thing) or EnterCode(thing, readings[-1], fold(readings[-1]))


def _meant(around: Surroundings, readings: list[str], thing: str) -> EnterCode | None:
    """The fullest reading that the story has an answer to. Of those that a lock takes for one code, the barest."""
    exact = around.story.things[thing].exact
    commands = {text if exact else fold(text): EnterCode(thing, text, fold(text)) for text in readings}
    answered = (each for each in commands.values() if succeeds(around, each) or _has_own_refusal(around, each))
    return next(answered, None)


def _choose(around: Surroundings, typed: Typed, targets: list[str]) -> Command:
    if len(targets) == 1:
        return dial_at(around, typed, targets[0])
    code = _readings(typed)[-1]
    return Which("enter", tuple(targets), code=code) if code else Unclear(Trouble.NO_CODE, "enter")


def _targets(around: Surroundings, words: Words) -> list[str]:
    found = around.things(words, lambda _, thing: takes_codes(around.story, thing))
    return found or (around.keypads() if KEYPAD_WORDS.issuperset(without_articles(words)) else [])


def _without_preamble(typed: Typed) -> Typed:
    if (code := stated_code(typed)) is not None:
        return code
    words, start = typed.words, 0
    if words[:1] == ("in",):
        start = 1
    for length in (2, 1):
        phrase = words[start : start + length]
        if len(phrase) == length and phrase[-1] in CODE_WORDS and phrase[:-1] in ((), ("the",)):
            start += length
            break
    return typed.part(start) if start < len(words) else typed


def _readings(typed: Typed) -> list[str]:
    """From the text as typed to the text with the most taken off."""
    readings = [typed.raw, _without_preamble(typed).raw]
    if typed.end == len(typed.text):
        readings.append(readings[-1].removesuffix("."))
    if len(last := readings[-1]) > 2 and last[0] in _QUOTES and last[-1] in _QUOTES:
        readings.append(last[1:-1])
    return list(dict.fromkeys(readings))
