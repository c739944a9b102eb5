"""Whole sentences by their ids, with names, genders and contractions. Fluent is imported only when one is said."""

import functools
import re
from collections.abc import Sequence

import attrs

from eventgame.languages import ENGLISH, GAME, PAGES, Language, base_code, listed, own_texts, texts, words_of

# Stands before each name while a sentence is made, so that only a name's own article is ever contracted.
_NAME_MARK = "\ufdd0"


@attrs.frozen
class Name:
    """A name with its article. Given as `thing`, it also gives a sentence `$thing-gender` and `$thing-number`."""

    text: str


Argument = str | int | Name | Sequence[str | Name]


def say_in(language: Language, message: str, /, **arguments: Argument) -> str:
    """A sentence of the game's, or else of the pages'. One that is missing or at fault is said in English."""
    fixed = {key: tuple(value) if type(value) is list else value for key, value in arguments.items()}
    return _sentence(language, message, **fixed)


# A game says the same few things of the same few names, and Fluent takes longer over one than the rules over a move.
@functools.lru_cache(maxsize=4096)
def _sentence(language: Language, message: str, /, **arguments: Argument) -> str:
    from eventgame.languages import catalogue

    for each in (language, ENGLISH):
        for file in (GAME, PAGES):
            if (text := catalogue.fill(each, file, message, _plain(each, arguments))) is not None:
                return _contracted(each, text)
    raise KeyError(f"the catalogue cannot say {message!r} with {sorted(arguments)}")


def has_message(language: Language, message: str) -> bool:
    """Whether the game has a sentence with this id."""
    from eventgame.languages import catalogue

    return any(message in catalogue.entries(text) for each in (language, ENGLISH) for text in texts(each, GAME))


def error_text(language: Language, code: str, english: str) -> str:
    """What a player is told of an error. The server's own words say more, so English keeps them."""
    from eventgame.languages import catalogue

    message = f"error-{code}"
    translated = own_texts(language, PAGES) if base_code(language) == "en" else texts(language, PAGES)
    return say_in(language, message) if any(message in catalogue.entries(text) for text in translated) else english


def _plain(language: Language, arguments: dict[str, Argument]) -> dict[str, str | int | list[str]]:
    found: dict[str, str | int | list[str]] = {}
    for key, value in arguments.items():
        if isinstance(value, Name):
            found[f"{key}-gender"], found[f"{key}-number"] = _agreement(language, value.text)
        if isinstance(value, int):
            found[key] = value
        else:
            found[key] = _marked(value) if isinstance(value, (str, Name)) else [*map(_marked, value)]
    return found


def _marked(value: str | Name) -> str:
    return value if isinstance(value, str) else _NAME_MARK + value.text


def _agreement(language: Language, name: str) -> tuple[str, str]:
    """The gender and the number that a name's article shows, or "unknown"."""
    words = f"{name.lower()} "
    return _sort_of(language, words, "masculine", "feminine"), _sort_of(language, words, "singular", "plural")


def has_article(language: Language, name: str) -> bool:
    return _sort_of(language, name, "any") == "any"


def _sort_of(language: Language, name: str, *sorts: str) -> str:
    """Which of these lists of articles has the one that a name begins with, or "unknown"."""
    plain = name.replace("’", "'")
    for article, sort in _articles(language, sorts):
        if plain.startswith(article):
            return sort
    return "unknown"


@functools.lru_cache(maxsize=256)
def _articles(language: Language, sorts: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Each as it stands before a noun, with its sort. The longest come first, for exceptions such as "el agua"."""
    table = words_of(language)["articles"]
    found = [(each if each.endswith("'") else f"{each} ", sort) for sort in sorts for each in listed(table[sort])]
    return tuple(sorted(found, key=lambda pair: -len(pair[0])))


def _contracted(language: Language, text: str) -> str:
    """With "del baúl" for "de el baúl"."""
    for pair, contraction in words_of(language)["contractions"].items() if _NAME_MARK in text else ():
        word, _, article = pair.partition(" ")
        joined = contraction + " " * (not contraction.endswith(("'", "’")))
        for before, after in ((word, joined), (word.capitalize(), joined.capitalize())):
            text = re.sub(rf"\b{re.escape(before)} {_NAME_MARK}{re.escape(article)} ", after.replace("\\", ""), text)
    return text.replace(_NAME_MARK, "")
