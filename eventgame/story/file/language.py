"""Reads a story's `language`, the folder that may supply it, and its `[messages]`."""

import re
from collections.abc import Iterator
from typing import Any

from eventgame import languages
from eventgame.data.source import Malformed, Problem, Source, Where, suggest
from eventgame.data.validator import Validator, quoted
from eventgame.languages import ENGLISH, GAME, PAGES, WORDS, Language
from eventgame.story.file.limits import MAX_ENTRIES
from eventgame.story.file.tables import Table

_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{2}))?", re.IGNORECASE)
_SHAPE_PART = re.compile(r"\{[ab]\}|<(\w+)>|\[<(\w+)>\]")
# The tables of `words.toml` whose keys are the language's to choose, with the type of their values.
_OPEN_TABLES = {"contractions": str, "words": str, "ordinals": int, "irregular_verbs": str, "verb_endings": list}


def read_language(top: Table, saved_files: tuple[tuple[str, str], ...] | None) -> Language:
    """With `saved_files`, from a log, nothing is read from a folder and nothing is checked again."""
    if (code := language_code(written := top.get("language", "en"))) is None:
        top.complain("language", f'must be a code such as "es" or "pt-BR", not {quoted(written)}. {_have()}')
        return ENGLISH
    if saved_files is not None:
        return Language(code, saved_files)

    known_problems = len(top.validator.problems)
    files = tuple(_folder(top.validator, code)) if "language" in top else ()
    has_faulty_files = len(top.validator.problems) > known_problems
    if languages.base_code(Language(code)) not in languages.bundled_codes() and not files and not has_faulty_files:
        top.complain("language", unknown_language(code))
    if "messages" in top:
        from eventgame.story.file.messages import read_messages  # Fluent takes a tenth of a second to import

        files += read_messages(top.table("messages"), Language(code, files))
    return Language(code, files)


def language_code(text: str) -> str | None:
    """In its usual spelling, or none if the text is no language's code."""
    found = _CODE.fullmatch(text.strip())
    return None if found is None else found[1].lower() + (f"-{found[2].upper()}" if found[2] else "")


def unknown_language(code: str) -> str:
    return (
        f"there is no language {quoted(code)}. {_have()} You can supply your own, in a folder beside the story: "
        f'"eventgame language {code}" writes languages/{code}/, with files to translate.'
    )


def _have() -> str:
    return f"The languages are {', '.join(languages.bundled_codes())}."


def _folder(validator: Validator, code: str) -> Iterator[tuple[str, str]]:
    """Each sound file in the story's own folder for a language."""
    for name in (GAME, PAGES, WORDS):
        path = f"languages/{code}/{name}"
        try:
            source = Source.decode(path, validator.source.beside(path))
            problems = _word_problems(source) if name == WORDS else _message_problems(source, name)
        except OSError:
            continue
        except Malformed as error:
            problems = list(error.problems)
        validator.problems += problems
        if not problems:
            yield name, source.text


def _message_problems(source: Source, name: str) -> list[Problem]:
    from eventgame.story.file.messages import file_problems

    return list(file_problems(source, name))


def _word_problems(source: Source) -> list[Problem]:
    """A `words.toml` must have the shape of the English one."""
    validator, data = Validator(source, MAX_ENTRIES), source.parse()
    english = languages.words_of(ENGLISH)

    def check(where: Where, value: Any, model: Any) -> None:
        if validator.typed(where, value, type(model)) is None:
            return
        if isinstance(value, list):
            for place, entry in enumerate(value):
                check((*where, place), entry, "")
        elif isinstance(value, dict):
            is_open = len(where) > 0 and (where[-1] in _OPEN_TABLES or where[:-1] == ("grammar",))
            validator.check_keys(where, value, value if is_open else model)
            for key in value if is_open else value.keys() & model.keys():
                check((*where, key), value[key], _OPEN_TABLES.get(str(where[-1]), str)() if is_open else model[key])

    check((), data, english)
    if validator.problems:
        return validator.problems
    classes = {*english["words"], *data.get("words", ()), "direction"}
    meanings = {meaning for shapes in english["grammar"].values() for meaning in shapes.values()}
    for sense, shapes in data.get("grammar", {}).items():
        for shape, meaning in shapes.items():
            for part in shape.split():
                if (found := _SHAPE_PART.fullmatch(part)) is None or (
                    found[1] or found[2] or "direction"
                ) not in classes:
                    validator.complain(
                        ("grammar", sense, shape), f"{quoted(part)} must be {{a}}, {{b}} or a <key> of [words]."
                    )
            if meaning not in meanings:
                validator.complain(
                    ("grammar", sense, shape), f"there is no meaning {quoted(meaning)}.{suggest(meaning, meanings)}"
                )
    if data.get("lists", {}).get("decimal_mark", ".") not in (".", ","):
        validator.complain(("lists", "decimal_mark"), 'must be "." or ",".')
    return validator.problems
