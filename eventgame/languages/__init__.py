"""The languages that players can meet. Each is a folder of data here, and docs/languages.md says what is in one."""

import functools
from importlib import resources

import attrs
import tomli

from eventgame.data.vocabulary import Data

GAME, PAGES, WORDS = "game.ftl", "pages.ftl", "words.toml"


@attrs.frozen(cache_hash=True)
class Language:
    """A game's language. What it has of its own comes before the bundled language of that code, and English last."""

    code: str = "en"  # such as "es" or "pt-BR"
    own_files: tuple[tuple[str, str], ...] = ()  # each file's name and text; a later one comes before an earlier


ENGLISH = Language()


@functools.cache
def bundled_codes() -> tuple[str, ...]:
    return tuple(sorted(each.name for each in resources.files(__package__).iterdir() if (each / GAME).is_file()))


def base_code(language: Language) -> str:
    return language.code.partition("-")[0]


@functools.cache
def bundled_file(code: str, name: str) -> str:
    return resources.files(__package__).joinpath(code, name).read_text(encoding="utf-8")


def own_texts(language: Language, name: str) -> list[str]:
    return [text for file, text in language.own_files if file == name]


def texts(language: Language, name: str) -> list[str]:
    """All that a language has of one file, English aside. A later text comes before an earlier."""
    code = base_code(language)
    return [*([bundled_file(code, name)] if code in bundled_codes() else []), *own_texts(language, name)]


@functools.lru_cache(maxsize=64)
def words_of(language: Language) -> Data:
    """Its `words.toml`, with English's entry for each that it lacks. It is shared, so leave it as it is."""
    merged = tomli.loads(bundled_file("en", WORDS))
    for text in texts(language, WORDS) if language != ENGLISH else ():
        for name, table in tomli.loads(text).items():
            merged[name] = merged.get(name, {}) | table
    return merged


def listed(phrases: str) -> list[str]:
    """The entries of one of the lists in `words.toml`."""
    return [phrase for entry in phrases.split(",") if (phrase := " ".join(entry.split()))]
