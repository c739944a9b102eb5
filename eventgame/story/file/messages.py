"""Checks the sentences that a story brings: those of its `[messages]`, and of its own language's Fluent files."""

import re
from collections.abc import Collection, Iterator

import tomli
from fluent.syntax import ast
from fluent.syntax.visitor import Visitor

from eventgame import languages
from eventgame.data.source import Problem, Source, suggest
from eventgame.data.validator import printable, quoted
from eventgame.languages import ENGLISH, GAME, PAGES, WORDS, Language
from eventgame.languages.catalogue import entries, parsed
from eventgame.story.file.tables import Table

# A story may name its own verbs and exits with these.
_OPEN_PREFIXES = ("verb-", "direction-")
_FUNCTIONS = ("AND", "OR", "CAPITAL", "NUMBER")


def read_messages(table: Table, language: Language) -> tuple[tuple[str, str], ...]:
    """The table as Fluent files, one for each of the catalogue's files that it changes."""
    written: dict[str, list[str]] = {}
    for key in table.data:
        name = key.replace("_", "-")
        if (text := table.validator.typed(table.at(key), table.data[key], str)) is None:
            continue
        if (file := next((file for file in (GAME, PAGES) if _has_id(name, file)), None)) is None:
            advice = table.validator.suggest(name, [*_english(GAME), *_english(PAGES)])
            table.complain(
                key, f'there is no sentence {quoted(key)}.{advice} "eventgame language en" writes them all out.'
            )
            continue
        # "{thing}" is how the rest of a story writes a placeholder, so it will do for "{ $thing }".
        text = re.sub(r"\{\s*([a-z][\w-]*)\s*\}", r"{ $\1 }", text.strip())
        entry = f"{name} = " + (text.replace("\n", "\n    ") or '{ "" }')
        known = {each for own in languages.texts(language, file) for each in entries(own)}
        for _, fault in _faults(entry, file, known):
            table.complain(key, fault)
        written.setdefault(file, []).append(entry)
    return tuple((file, "\n".join(lines) + "\n") for file, lines in written.items())


def file_problems(source: Source, file: str) -> Iterator[Problem]:
    for offset, fault in _faults(source.text, file, ()):
        yield Problem(source.name, source.text.count("\n", 0, offset) + 1, printable(fault))


def missing_messages(language: Language) -> list[str]:
    """The ids of the sentences that will be said in English."""
    have = {name for file in (GAME, PAGES) for text in languages.texts(language, file) for name in entries(text)}
    return [name for file in (GAME, PAGES) for name in _english(file) if name not in have]


def missing_words(language: Language) -> list[str]:
    """The keys of `words.toml` that will have English's words. A language may well share English's grammar."""
    own = [tomli.loads(text) for text in languages.texts(language, WORDS)]
    tables = ("verbs", "unused_verbs", "words", "directions", "articles")
    wanted = ((table, key) for table in tables for key in languages.words_of(ENGLISH)[table])
    return [f"{table}.{key}" for table, key in wanted if not any(key in data.get(table, ()) for data in own)]


def _english(file: str) -> dict[str, ast.Message | ast.Term]:
    return entries(languages.bundled_file("en", file))


def _has_id(name: str, file: str) -> bool:
    return name in _english(file) or (
        file == GAME and re.fullmatch(rf"({'|'.join(_OPEN_PREFIXES)})[a-z0-9-]+", name) is not None
    )


def _faults(text: str, file: str, known: Collection[str]) -> Iterator[tuple[int, str]]:
    """Each with its offset in the text. `known` are the messages and terms elsewhere that it may refer to."""
    try:
        body = parsed(text).body
    except RecursionError:
        yield 0, "its braces are nested too deeply."
        return
    for entry in body:
        offset = entry.span.start if entry.span else 0
        if isinstance(entry, ast.Junk):
            cause, junk = next((each.message for each in entry.annotations), "it cannot be read"), entry.content or ""
            advice = ' For a plain brace, write { "{" }.' if re.search("[{}]", junk) else ""
            if re.match(r"[^=\n]*[^\S \n]", junk):
                advice = " This line has a tab or a no-break space where it needs a plain space."
            yield offset, f"this is not valid Fluent: {cause}.{advice}"
        elif isinstance(entry, ast.Message):
            offset = entry.id.span.start if entry.id.span else offset
            if not _has_id(entry.id.name, file):
                yield offset, f"there is no sentence {quoted(entry.id.name)}.{suggest(entry.id.name, _english(file))}"
                continue
            used, given = _Uses.of(entry), _given(entry.id.name, file)
            for name in sorted(used.variables):
                if re.sub("-(gender|number)$", "", name) not in given:
                    has = f"It has {', '.join(f'${each}' for each in sorted(given))}." if given else "It has none."
                    yield offset, f'"{entry.id.name}" has no placeholder {quoted(f"${name}")}. {has}'
            for name in sorted(used.references - {*known, *entries(text), *_FUNCTIONS}):
                yield offset, f"{quoted(name)} is not a message, a term or a function. A placeholder begins with $."


def _given(name: str, file: str) -> set[str]:
    """The placeholders that any bundled language uses in a message."""
    bundled = (entries(languages.bundled_file(code, file)).get(name) for code in languages.bundled_codes())
    return {re.sub("-(gender|number)$", "", each) for entry in bundled if entry for each in _Uses.of(entry).variables}


class _Uses(Visitor):
    def __init__(self) -> None:
        self.variables: set[str] = set()
        self.references: set[str] = set()

    @classmethod
    def of(cls, entry: ast.Message | ast.Term) -> "_Uses":
        uses = cls()
        uses.visit(entry)
        return uses

    def generic_visit(self, node: ast.BaseNode) -> None:
        if isinstance(node, ast.VariableReference):
            self.variables.add(node.id.name)
        elif isinstance(node, ast.MessageReference | ast.TermReference | ast.FunctionReference):
            self.references.add("-" * isinstance(node, ast.TermReference) + node.id.name)
        super().generic_visit(node)
