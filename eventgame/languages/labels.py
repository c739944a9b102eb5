"""A language's `pages.ftl` as plain data, for the pages' `labels.js` to fill in.

A label is a list of parts. A part is a string, `{"variable", "function"}`, or `{"variable", "variants", "default"}`.
"""

import functools
from collections.abc import Mapping, Sequence

from fluent.syntax import ast

from eventgame.data.vocabulary import Data
from eventgame.languages import PAGES, Language, bundled_codes, own_texts, texts
from eventgame.languages.catalogue import entries

Label = list[str | Data]

# Messages that refer to each other can double in length at each step.
_MAX_PARTS = 1_000


class _Unusable(Exception):
    """A message refers to one that is missing, or to itself, or uses what the pages do not have."""


def bundled_labels() -> dict[str, dict[str, Label]]:
    return {code: labels(texts(Language(code), PAGES)) for code in bundled_codes()}


@functools.lru_cache(maxsize=64)
def own_labels(language: Language) -> dict[str, Label]:
    """Those that a game supplies or changes. They are shared, so leave them as they are."""
    changed = {name for text in own_texts(language, PAGES) for name in entries(text)}
    return {name: label for name, label in labels(texts(language, PAGES)).items() if name in changed}


def labels(files: Sequence[str]) -> dict[str, Label]:
    """One that cannot be used is left out, so that a page falls back on another language's."""
    known = {name: entry for text in files for name, entry in entries(text).items()}
    found = {}
    for name, entry in known.items():
        try:
            found[name] = _Compiler(known).pattern(entry.value)
        except (_Unusable, RecursionError):
            continue
    return {name: label for name, label in found.items() if not name.startswith("-")}


class _Compiler:
    def __init__(self, known: Mapping[str, ast.Message | ast.Term]) -> None:
        self._known, self._parts_left = known, _MAX_PARTS

    def pattern(self, pattern: ast.Pattern | None) -> Label:
        self._parts_left -= 0 if pattern is None else len(pattern.elements)
        if pattern is None or self._parts_left < 0:
            raise _Unusable
        return [part for element in pattern.elements for part in self._parts(element)]

    def _parts(self, node: object) -> Label:
        match node:
            case ast.TextElement(value=text) | ast.NumberLiteral(value=text):
                return [text]
            case ast.StringLiteral():
                return [node.parse()["value"]]
            case ast.Placeable(expression=inner):
                return self._parts(inner)
            case ast.VariableReference(id=name):
                return [{"variable": name.name}]
            case ast.FunctionReference(
                id=name, arguments=ast.CallArguments(positional=[ast.VariableReference(id=held)])
            ):
                return [{"variable": held.name, "function": name.name}]
            case ast.MessageReference(id=name, attribute=None) | ast.TermReference(id=name, attribute=None):
                entry = self._known.get("-" * isinstance(node, ast.TermReference) + name.name)
                return self.pattern(entry.value if entry else None)
            case ast.SelectExpression(selector=ast.VariableReference(id=name), variants=variants):
                keys = [each.key.name if isinstance(each.key, ast.Identifier) else each.key.value for each in variants]
                choices = {key: self.pattern(each.value) for key, each in zip(keys, variants, strict=True)}
                default = next(key for key, each in zip(keys, variants, strict=True) if each.default)
                return [{"variable": name.name, "variants": choices, "default": default}]
        raise _Unusable
