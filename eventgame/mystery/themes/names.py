"""Makes ids of the names in a theme, and finds those that a player could not type."""

import re
import string
import unicodedata
from collections.abc import Collection

from eventgame.data.validator import quoted
from eventgame.mystery.case.casefile import MAX_ID_CHARACTERS
from eventgame.mystery.play.parser import is_reserved, words_of

_ARTICLE = re.compile(r"^([Tt]he|an?|some) ")


def id_of(name: str) -> str:
    """Such as "zoe-o-brien" for "Zoë O'Brien". Two names have one id if a player would type them alike."""
    joined = unicodedata.normalize("NFC", "-".join(words_of(_ARTICLE.sub("", name))))
    return joined[:MAX_ID_CHARACTERS].strip("-")


def fault_in(name: str) -> str | None:
    """Why a name cannot be used, and what to do about it."""
    if not any(map(str.isalpha, identifier := id_of(name))):
        return f"{quoted(name)} needs a letter in it, so that players can type it."
    if is_reserved(identifier):
        return f"players could not type {quoted(name)}, since it reads as part of a command. Change it, or add to it."
    return None


def letter_for(identifier: str, taken: Collection[str]) -> str:
    """A letter for a case file's map, from the id if it can be."""
    wishes = identifier.upper() + identifier + string.ascii_letters
    return next(wish for wish in wishes if wish in string.ascii_letters and wish not in taken)
