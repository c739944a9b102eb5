"""The same answer in other words: "$2,500" for 2500, "a candle" for candle.

`fold` cannot learn these, because saved editions hold their codes already folded. Instead a typed answer is settled to
the story's own code that it means, and the record keeps the result. So this module is free to change.
"""

import re
import unicodedata

from eventgame.story.rules.all_actions import known_codes
from eventgame.story.rules.codes import Code, fold
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.model import Story, Thing

# Only before a word: in "A B C" the first letter is no article.
_ARTICLE = re.compile(r"^\W*(?:a|an|the)\s+(?=\W*[^\W\d]{2})", re.IGNORECASE)
_KATAKANA = {code: chr(code - 0x60) for code in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)}
_RESPELT = str.maketrans({"œ": "oe", "æ": "ae", "&": " and "}) | _KATAKANA
_LOST_MARKS = {
    r"^\W*?[-‐-―][^\w\s]*\d": "the minus sign",
    r"(?<![\w.])\d*\.\d+(?!\.?\d)|^\W*\d+,\d\d?\W*$": "the decimal point",
    "#": 'the "#"',
    r"\*": 'the "*"',
}


def settle(story: Story, thing: str, typed: str) -> EnterCode:
    """The command for trying an answer. A code or decoy that was typed as it is written wins over any other match."""
    command = EnterCode(thing, typed, fold(typed))
    if (target := story.things.get(thing)) is None:
        return command
    codes = known_codes(story, target)  # the lock's own come first
    if any(code.form(target.exact) == command.tried.form(target.exact) for code in codes):
        return command
    for code in codes:
        if _is_same_answer(typed, code.text, target):
            return EnterCode(thing, typed, code.folded, code.text if target.exact else None)
    return command


def _is_same_answer(typed: str, written: str, thing: Thing) -> bool:
    if thing.exact:
        return unicodedata.normalize("NFC", typed.strip()) == unicodedata.normalize("NFC", written.strip())
    (words, signs), (own_words, own_signs) = _plainest(typed), _plainest(written)
    return bool(words) and words == own_words and (signs == own_signs or not (signs and own_signs))


def _plainest(text: str) -> tuple[str, str]:
    """An answer with all its other spellings folded away, and apart from it any sign of a currency or of degrees."""
    text = unicodedata.normalize("NFKC", text.replace("º", "°").replace("˚", "°")).casefold()
    folded = fold(_ARTICLE.sub("", text).translate(_RESPELT))
    signs = "".join(mark for mark in folded if mark == "°" or unicodedata.category(mark) == "Sc")
    if len(signs) == 1 and any(map(str.isdigit, folded)):
        return folded.replace(signs, ""), signs
    return folded, ""


def is_given_in(text: str, code: Code, exact: bool) -> bool:
    """Whether some prose holds a code as whole words: "saltern" does not hold "alter"."""
    if exact:
        edges = (r"(?<!\w)" if code.text[0].isalnum() else "", r"(?!\w)" if code.text[-1].isalnum() else "")
        return re.search(re.escape(code.text.strip()).join(edges), text) is not None
    if not code.folded.isascii():  # its script may put no spaces between words
        return code.folded in fold(text)
    words = [fold(word) for word in re.findall(r"[^\W\d_]+|\d+|\S", unicodedata.normalize("NFKC", text))]
    wanted = {code.folded, fold(_ARTICLE.sub("", code.text))}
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
    return next((name for pattern, name in _LOST_MARKS.items() if re.search(pattern, text)), None)
