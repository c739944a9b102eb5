"""Reads and writes what a case file and a theme file share: the words for the crime, and pictures."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from typing import Any

import attrs

from eventgame.data.source import Where
from eventgame.data.validator import Validator, quoted
from eventgame.data.vocabulary import Data
from eventgame.mystery.case import pictures
from eventgame.mystery.case.keys import WORDS
from eventgame.mystery.case.pictures import MAX_PICTURES_BYTES, BadPicture, Picture
from eventgame.mystery.case.words import Words

MAX_WORD_CHARACTERS = 40
# Text that is pasted brings these along unseen, and some would turn the rest of a sentence back to front.
_INVISIBLE = re.compile("[\u200b\u202a-\u202e\u2066-\u2069\ufeff]")
_PHRASES = ("culprit", "victim", "deed", "deed_passive")
_ARTICLES = re.compile("^((the|an?) )+", re.IGNORECASE)
# For a deed that is given in one form only. Most verbs are the same in both, as "borrowed" and "caught" are.
_PARTICIPLES = {
    "ate": "eaten",
    "bit": "bitten",
    "blew": "blown",
    "broke": "broken",
    "drank": "drunk",
    "drew": "drawn",
    "drove": "driven",
    "froze": "frozen",
    "hid": "hidden",
    "ran": "run",
    "rang": "rung",
    "rode": "ridden",
    "sank": "sunk",
    "shook": "shaken",
    "stole": "stolen",
    "threw": "thrown",
    "took": "taken",
    "tore": "torn",
    "woke": "woken",
    "wore": "worn",
    "wrote": "written",
}


def read_line(validator: Validator, where: Where, value: Any, most: int) -> str | None:
    """One line of text with its spaces and accents in their usual form. None if it is missing or was reported."""
    if (text := validator.typed(where, value, str)) is None:
        return None
    text = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())
    if not 1 <= len(text) <= most:
        validator.complain(where, f"must have 1 to {most} characters, and {quoted(text)} has {len(text):,}.")
    elif any(unicodedata.category(char) == "Cc" or char in "{}" for char in text):
        validator.complain(where, f"{quoted(text)} may not hold curly brackets or control codes.")
    else:
        return text
    return None


def read_words(validator: Validator, value: Any, base: Words) -> Words:
    """The table `words`. What it leaves out is as in `base`."""
    table = validator.typed(("words",), value, dict) or {}
    validator.check_keys(("words",), table, WORDS.by_name)
    flag = "victim_is_person"
    given: Data = {flag: validator.typed(("words", flag), table.get(flag), bool)}
    for key in _PHRASES:
        given[key] = read_line(validator, ("words", key), table.get(key), MAX_WORD_CHARACTERS)
    if given["culprit"]:
        given["culprit"] = _with_the(given["culprit"])
    if given["victim"] and _needs_the(given["victim"]):
        given["victim"] = _with_the(given["victim"])
    if given["deed"] and not given["deed_passive"]:
        verb, space, rest = given["deed"].partition(" ")
        given["deed_passive"] = _PARTICIPLES.get(verb, verb) + space + rest
    for key in _PHRASES:  # A save holds each as it is now, and must open.
        if given[key] and len(given[key]) > MAX_WORD_CHARACTERS:
            limit = f"may have {MAX_WORD_CHARACTERS} characters, and {quoted(given[key])} has {len(given[key])}."
            validator.complain(("words", key if key in table else "deed"), limit)
    return attrs.evolve(base, **{key: word for key, word in given.items() if word is not None})


def _needs_the(victim: str) -> bool:
    """False for "Barnaby", "Mrs Okafor's cake" or "our mascot"."""
    is_proper = unicodedata.category(victim[0]) == "Lu" and not _ARTICLES.match(victim)
    return not is_proper and not victim.startswith(("my ", "our ", "your "))


def _with_the(noun: str) -> str:
    return f"the {_ARTICLES.sub('', noun)}"


def read_picture(
    validator: Validator,
    where: Where,
    value: Any,
    *,
    is_saved: bool = False,
    find: Callable[[str], Picture] | None = None,
) -> Picture | None:
    """A picture that is written out, or is in a file beside this one. None if it is missing or was reported.

    `find` gives the picture for a name with no extension, or raises `BadPicture`. A picture that `is_saved` was checked
    when its case was read, and a later release's stricter check must not keep the save from opening.
    """
    if (text := validator.typed(where, value, str)) is None:
        return None
    try:
        picture = pictures.from_text(text) or (find(text) if find and "." not in text else _beside(validator, text))
        pictures.check_size(picture)
        if not is_saved:
            pictures.check_content(picture)
    except BadPicture as error:
        validator.complain(where, str(error))
        return None
    return picture


def _beside(validator: Validator, path: str) -> Picture:
    try:
        return Picture(validator.source.beside(path))
    except (OSError, ValueError) as error:
        advice = " A path has / between its folders." if "\\" in path or not path.isprintable() else ""
        raise BadPicture(f"cannot read {quoted(path)}: {getattr(error, 'strerror', None) or error}.{advice}") from None


def check_total_size(validator: Validator, where: Where, held: Iterable[Picture | None]) -> None:
    if (total := sum(len(picture.content) for picture in held if picture)) > MAX_PICTURES_BYTES:
        limit = f"the pictures have {total:,} bytes in all, and may have at most {MAX_PICTURES_BYTES:,}"
        validator.complain(where, f"{limit}. Shrink them: 128 pixels across is enough.")
