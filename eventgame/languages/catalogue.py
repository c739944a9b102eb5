"""A language's Fluent files (https://projectfluent.org), and the filling in of one message."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal

import babel.lists
import babel.localedata
from fluent.runtime import FluentBundle, FluentResource
from fluent.runtime.types import FluentType
from fluent.syntax import ast

from eventgame.languages import Language, base_code, texts


class _Text(str, FluentType):
    """Fluent refuses a plain string of more than 2,500 characters, and an author's text may be longer."""

    entries: Sequence[str] = ()  # if it is a list

    def format(self, locale: Any) -> str:  # type: ignore[override]
        return self


def fill(language: Language, file: str, message: str, arguments: Mapping[str, str | int | list[str]]) -> str | None:
    """None if the file lacks the message, or if it cannot be filled in."""
    bundle = _bundle(language, file)
    if not bundle.has_message(message) or (pattern := bundle.get_message(message).value) is None:
        return None
    text, errors = bundle.format_pattern(pattern, {key: _for_fluent(value) for key, value in arguments.items()})
    return None if errors else str(text)


def _for_fluent(value: str | int | list[str]) -> _Text | int:
    if not isinstance(value, list):
        return value if isinstance(value, int) else _Text(value)
    text = _Text(", ".join(value))
    text.entries = value
    return text


@functools.lru_cache(maxsize=256)
def parsed(text: str) -> ast.Resource:
    return FluentResource(text)


@functools.lru_cache(maxsize=256)
def entries(text: str) -> dict[str, ast.Message | ast.Term]:
    """The messages of a file by id, and its terms by "-" and their id."""
    found = (entry for entry in parsed(text).body if isinstance(entry, ast.Message | ast.Term))
    return {"-" * isinstance(entry, ast.Term) + entry.id.name: entry for entry in found}


@functools.lru_cache(maxsize=64)
def _bundle(language: Language, file: str) -> FluentBundle:
    # British, for lists with no comma before their "or".
    wanted = ["en-GB"] if base_code(language) == "en" else [language.code, base_code(language)]
    known = [code for code in wanted if babel.localedata.exists(code.replace("-", "_"))]

    def joining(style: Literal["standard", "or"], mark: str) -> Callable[[_Text], _Text]:
        """In a language that Babel does not know, the `mark` joins the entries."""

        def join(text: _Text) -> _Text:
            listed = text.entries or [text]
            return _Text(
                babel.lists.format_list(listed, style, known[0].replace("-", "_")) if known else mark.join(listed)
            )

        return join

    functions: dict[str, Any] = {"AND": joining("standard", ", "), "OR": joining("or", " / "), "CAPITAL": _capital}
    bundle = FluentBundle([*known, "en-GB"], functions, use_isolating=False)
    for text in texts(language, file):
        bundle.add_resource(parsed(text), allow_overrides=True)
    return bundle


def _capital(text: str) -> _Text:
    return _Text(re.sub(r"\w", lambda letter: letter[0].upper(), text, count=1))
