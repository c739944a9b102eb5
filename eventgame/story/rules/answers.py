"""The same answer in other words: "$2,500" for 2500, "a candle" for candle.

`fold` cannot learn these, because saved editions hold their codes already folded. Instead a typed answer is settled to
the story's own code that it means, and the record keeps the result. So this module is free to change.
"""

import functools
import re
import unicodedata

from eventgame.languages import ENGLISH, Language, listed, words_of
from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.codes import Code, fold, fold_with_marks, number_form, sequence_form
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.locks import Lock, Sort
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.numbers import read_number
from eventgame.story.rules.sequences import read_steps
from eventgame.story.rules.state import State

_KATAKANA = {code: chr(code - 0x60) for code in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)}
_RESPELT = str.maketrans({"œ": "oe", "æ": "ae"}) | _KATAKANA
_LOST_MARKS = {
    r"^\W*?[-‐-―][^\w\s]*\d": "the minus sign",
    r"(?<![\w.])\d*\.\d+(?!\.?\d)|^\W*\d+,\d\d?\W*$": "the decimal point",
    "#": 'the "#"',
    r"\*": 'the "*"',
}


def settle(story: Story, state: State, thing: str, typed: str) -> EnterCode:
    """The command for trying an answer. A code or decoy that was typed as it is written wins over any other match."""
    target = story.things.get(thing)
    if target is not None and target.lock is not None and (form := shaped_form(typed, target.lock, state)):
        return EnterCode(thing, typed, form)
    command = EnterCode(thing, typed, _fold(story, typed))
    if target is None:
        return command
    codes = codes_in_play(story, state, target)
    if any(code.form(target.exact) == command.tried.form(target.exact) for code in codes):
        return command
    for code in codes:
        if not code.folded.startswith(("(", "[")) and _is_same_answer(story, typed, code.text, target):
            return EnterCode(thing, typed, code.folded, code.text if target.exact else None)
    return command


def shaped_form(text: str, lock: Lock, state: State, mark: str | None = None) -> str | None:
    """What a number or a sequence is compared as. None at any other lock, and for what is no number.

    `mark` is the decimal mark to prefer, if not that of the lock's language.
    """
    if lock.sort is Sort.SEQUENCE:
        return sequence_form(read_steps(text, lock, state), lock.any_order)
    number = read_number(text, mark or decimal_mark(lock.language)) if lock.sort is Sort.NUMBER else None
    return None if number is None else number_form(number)


def decimal_mark(language: Language) -> str:
    return str(words_of(language)["lists"]["decimal_mark"])


def codes_in_play(story: Story, state: State, thing: Thing) -> list[Code]:
    """`known_codes` with this match's secrets in them. The lock's own come first."""
    drawn = thing.lock.drawn_codes(state) if thing.lock and thing.lock.secret_codes else []
    return [code for code in (*drawn, *known_codes(story, thing)) if not code.is_stand_in]


def _fold(story: Story, text: str) -> str:
    return fold(text) if story.format == 1 else fold_with_marks(text)


def _without_article(text: str, language: Language) -> str:
    return _leading_article(language).sub("", text)


@functools.lru_cache(maxsize=64)
def _leading_article(language: Language) -> re.Pattern[str]:
    """Only before a word: in "A B C" the first letter is no article."""
    articles = listed(words_of(language)["articles"]["before_an_answer"])
    written = (re.escape(each[:-1]) + "['’]" if each.endswith("'") else re.escape(each) + r"\s+" for each in articles)
    return re.compile(rf"^\W*(?:{'|'.join(written)})(?=\W*[^\W\d]{{2}})", re.IGNORECASE)


def _is_same_answer(story: Story, typed: str, written: str, thing: Thing) -> bool:
    if thing.exact:
        return unicodedata.normalize("NFC", typed.strip()) == unicodedata.normalize("NFC", written.strip())
    (words, signs), (own_words, own_signs) = _plainest(story, typed), _plainest(story, written)
    return bool(words) and words == own_words and (signs == own_signs or not (signs and own_signs))


def _plainest(story: Story, text: str) -> tuple[str, str]:
    """An answer with all its other spellings folded away, and apart from it any sign of a currency or of degrees."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("˚", "°")).casefold()
    ampersand = "".join(listed(words_of(story.language)["words"]["and"])[:1])
    folded = _fold(story, _without_article(text, story.language).translate(_RESPELT).replace("&", ampersand))
    signs = "".join(mark for mark in folded if mark == "°" or unicodedata.category(mark) == "Sc")
    if len(signs) == 1 and any(map(str.isdigit, folded)):
        return folded.replace(signs, ""), signs
    return folded, ""


def is_given_in(text: str, code: Code, exact: bool, language: Language = ENGLISH) -> bool:
    """Whether some prose holds a code as whole words: "saltern" does not hold "alter"."""
    if exact:
        edges = (r"(?<!\w)" if code.text[0].isalnum() else "", r"(?!\w)" if code.text[-1].isalnum() else "")
        return re.search(re.escape(code.text.strip()).join(edges), text) is not None
    if not code.folded.isascii():  # its script may put no spaces between words
        return code.folded in fold(text)
    words = [fold(word) for word in re.findall(r"[^\W\d_]+|\d+|\S", unicodedata.normalize("NFKC", text))]
    wanted = {code.folded, fold(_without_article(code.text, language))}
    for start in range(len(words)):
        run = ""
        for word in words[start:]:
            if (run := run + word) in wanted:
                return True
            if not any(each.startswith(run) for each in wanted):
                break
    return False


def lost_mark(code: Code) -> str | None:
    """Names a mark of a code that carries meaning, and that folding drops."""
    text = unicodedata.normalize("NFKC", code.text)
    lost = (name for pattern, name in _LOST_MARKS.items() if re.search(pattern, text))
    return next((name for name in lost if not (name.endswith('"') and name[-2] in code.folded)), None)
