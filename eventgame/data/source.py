"""The text of a game file: its TOML, the line of any value in it, and the errors that point there.

TOML 1.1 is read with tomli on every Python, since the version that `tomllib` reads depends on the Python's.
Nothing here opens a file.
"""

import difflib
import functools
import json
import re
from collections.abc import Callable, Iterable, Iterator

import attrs
import tomli

from eventgame.data.vocabulary import Data

# Ten times a generated story of 50 rooms. Every log holds its whole edition, so this also bounds a header.
MAX_SOURCE_BYTES = 1024 * 1024
# The formats need 6 levels; tomli recurses, and would run out of stack at a few hundred.
MAX_SOURCE_DEPTH = 32

Where = tuple[str | int, ...]

# A string that is never closed is a token too. Else each quote in it would be tried as an opening, in quadratic time.
_STRINGS = (
    r'"""(?:\\.|[^\\])*?(?:"{3,5}|\\?\Z)',
    r"'''.*?(?:'{3,5}|\Z)",
    r'"(?:\\.|[^"\\\n])*"?',
    r"'[^'\n]*'?",
)
_TOKEN = re.compile("|".join([*_STRINGS, r"#[^\n]*", r"[\w+:-]+", r"\n", r"\S"]), re.DOTALL)
# What a line of bad TOML may look like, and what to tell its author.
_LIKELY_CAUSES = (
    (r"^\s*(```|~~~)", "This line is a Markdown fence, left over from copying. Delete it, and its twin."),
    (r"=\s*0\d", 'A code needs quotes, as in "0451".'),
    (r"=\s*(True|False|TRUE|FALSE|yes|no)\b", "Write true or false, in lower case."),
    (
        r"""^(?:[^"'#]|"[^"]*"|'[^']*')*?[\xa0\u2000-\u200b\u202f\u3000]""",
        "This line has a no-break space, or another that only looks like a plain one. Type its spaces again.",
    ),
    (
        r"""\\(?![btnfre"\\]|x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|\s*$)""",
        "Between double quotes a backslash begins an escape. In a path, write / instead; elsewhere, write two.",
    ),
    ("[“”‘’]", "This line has curly quotes; a value needs straight ones."),
)


@attrs.frozen
class Problem:
    file: str
    line: int | None
    message: str

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}" if self.line else f"{self.file}: {self.message}"


class Malformed(Exception):
    """A game file cannot be used. Holds every problem found, in the order of the file."""

    def __init__(self, problems: Iterable[Problem]) -> None:
        self.problems = tuple(sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0))
        super().__init__(self.problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


def suggest(word: str, choices: Iterable[str]) -> str:
    """' Did you mean "x"?' for the nearest spelling, or nothing if none is near."""
    nearest = difflib.get_close_matches(word[:100].lower(), sorted(choices), n=1)
    return f' Did you mean "{nearest[0]}"?' if nearest else ""


def _no_folder(name: str) -> bytes:
    raise OSError("this game has no folder")


@attrs.frozen(slots=False)
class Source:
    name: str
    text: str
    # Reads a file in the game's own folder, such as a picture. Raises OSError, also for a path that leaves it.
    beside: Callable[[str], bytes] = attrs.field(default=_no_folder, eq=False, repr=False)

    @classmethod
    def decode(cls, name: str, data: bytes, beside: Callable[[str], bytes] = _no_folder) -> "Source":
        """The same text for a file with or without a byte-order mark, in UTF-8 or UTF-16, with any line ends."""
        if len(data) > MAX_SOURCE_BYTES:
            raise Malformed([Problem(name, None, f"a game file may hold at most {MAX_SOURCE_BYTES:,} bytes")])
        try:
            text = data.decode(json.detect_encoding(data))
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
            raise Malformed([Problem(name, line, "this is not UTF-8 text. Save the file as UTF-8.")]) from None
        return cls(name, re.sub("\r\n?", "\n", text), beside)

    def parse(self) -> Data:
        """The file's tables. Raises `Malformed` for bad TOML."""
        self._check_depth()
        try:
            return tomli.loads(self.text)
        except tomli.TOMLDecodeError as error:
            at_end = error.pos >= len(self.text)
            line = self.text.rstrip().count("\n") + 1 if at_end else error.lineno
            message = f"not valid TOML: {error.msg}" + ("" if at_end else f" (column {error.colno})")
            written = self.text.split("\n")[line - 1]
            message += next((f". {advice}" for sign, advice in _LIKELY_CAUSES if re.search(sign, written)), "")
            raise Malformed([Problem(self.name, line, message)]) from None
        except ValueError:  # from `int`, for thousands of digits
            _, line = max((len(token), line) for token, line in self._tokens() if token[-1].isdecimal())
            raise Malformed([Problem(self.name, line, "not valid TOML: this number is too long")]) from None

    def line(self, where: Where) -> int:
        """The line of the value at a path such as `("rules", 2, "do", 0)`, or of the nearest thing that holds it."""
        while where and where not in self._lines:
            where = where[:-1]
        return self._lines.get(where, 1)

    def problem(self, where: Where, message: str) -> Problem:
        """A problem that reads `file:line: things.key.in: message`. List entries are counted from 1."""
        path = "".join(f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in where).removeprefix(".")
        return Problem(self.name, self.line(where), f"{path}: {message}" if path else message)

    def _tokens(self) -> Iterator[tuple[str, int]]:
        line = 1
        for found in _TOKEN.finditer(self.text):
            if not (token := found[0]).startswith("#"):
                yield token, line
                line += token.count("\n")

    def _check_depth(self) -> None:
        brackets = dots = 0
        for token, line in self._tokens():
            brackets += (token in ("[", "{")) - (token in ("]", "}"))
            dots = 0 if token in ("\n", ",", "=") else dots + (token == ".")
            if max(brackets, dots) > MAX_SOURCE_DEPTH:
                raise Malformed([Problem(self.name, line, f"nested more than {MAX_SOURCE_DEPTH} levels deep")])

    @functools.cached_property
    def _lines(self) -> dict[Where, int]:
        return _Locator(list(self._tokens())).run()


class _Locator:
    """Finds where each key and list entry begins, which tomli does not tell. Only ever given valid TOML."""

    def __init__(self, tokens: list[tuple[str, int]]) -> None:
        self._tokens = [("", 0), *reversed(tokens)]
        self._lines: dict[Where, int] = {}
        self._lengths: dict[Where, int] = {}  # of each [[array of tables]] so far

    def run(self) -> dict[Where, int]:
        table: Where = ()
        while self._peek():
            if self._skip("["):
                table = self._heading()
            elif not self._skip("\n"):
                self._value(self._key(table, until="="))
        return self._lines

    def _peek(self) -> str:
        return self._tokens[-1][0]

    def _skip(self, *tokens: str) -> bool:
        return self._peek() in tokens and bool(self._tokens.pop())

    def _heading(self) -> Where:
        is_array, line = self._skip("["), self._tokens[-1][1]
        where = self._key((), until="]")
        if is_array:
            self._skip("]")
            self._lengths[where] = self._lengths.get(where, 0) + 1
            where = (*where, self._lengths[where] - 1)
        self._lines[where] = line
        return where

    def _key(self, where: Where, until: str) -> Where:
        while not self._skip(until):
            token, line = self._tokens.pop()
            if token != ".":
                if where in self._lengths:
                    where = (*where, self._lengths[where] - 1)
                where = (*where, tomli.loads(f"k = {token}")["k"] if token[0] in "\"'" else token)
                self._lines.setdefault(where, line)
        return where

    def _value(self, where: Where) -> None:
        if self._skip("["):
            index = 0
            while not self._skip("]"):
                if not self._skip(",", "\n"):
                    self._lines[*where, index] = self._tokens[-1][1]
                    self._value((*where, index))
                    index += 1
        elif self._skip("{"):
            while not self._skip("}"):
                if not self._skip(",", "\n"):
                    self._value(self._key(where, until="="))
        else:
            while self._peek() not in ("", "\n", ",", "]", "}"):
                self._tokens.pop()
