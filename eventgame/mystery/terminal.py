"""Draws a mystery's view in a terminal. Colour only adds emphasis: everything can be read without it."""

import itertools
import textwrap
import unicodedata
from collections.abc import Iterator
from typing import Any

import click

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.words import MURDER
from eventgame.mystery.play.english import capital
from eventgame.presentation import Drawing
from eventgame.text import one_line

_COMMANDS = (
    "place", "pencil", "cross", "except", "erase", "undo", "redo", "team", "clear", "where", "hint", "full", "apply",
    "accuse", "board", "rules", "glossary", "help", "row", "column",
)  # fmt: skip
_MARGIN = 3  # for the numbers of the rows
_NARROWEST_CELL, _WIDEST_CELL = 3, 9
# By the walls that meet: 1 north, 2 east, 4 south, 8 west.
_JOINTS = "·│─└││┌├─┘─┴┐┤┬┼"

_CITED = {"fg": "yellow", "bold": True}
_LOOK, _KEPT, _LOST = ({"bg": colour, "fg": "black"} for colour in ("yellow", "green", "red"))

Style = dict[str, Any]
Piece = tuple[str, Style]


class MysteryDrawing(Drawing):
    def board(self, view: Data, before: Data | None, width: int, colour: bool) -> str:
        has_new_marks = before is None or not set(legend(view)) <= set(legend(before))
        return draw(view, width=width, colour=colour, with_legend=has_new_marks)

    def completions(self, view: Data, first: bool) -> list[str]:
        return words(view)


def draw(view: Data, *, width: int, colour: bool, with_legend: bool = True) -> str:
    """The plan with its marks, and the testimony."""
    drawing = _Plan(view, width, colour)
    between = [*drawing.faint(" ".join(legend(view))), ""] if with_legend else []
    return "\n".join(line.rstrip() for line in (*drawing.plan(), *between, *drawing.testimony()))


def legend(view: Data) -> list[str]:
    marks = view["marks"]
    entries = ["A room's name is on its north wall.", "▒▒ blocks its square."]
    if marks["placed"] or view["ending"]:
        entries.append("[A] is placed.")
    if marks["pencilled"] and not view["ending"]:
        entries.append("A? is pencilled.")
    if marks["empty"] and not view["ending"]:
        entries.append("x is crossed out; - is empty by your other marks.")
    if (view["hint"] or {}).get("conclusions"):
        entries.append("By the hint, A keeps a square with +A and loses one with !A; ! alone is lost to everybody.")
    return entries


def words(view: Data) -> list[str]:
    """What a player might type next."""
    verdicts = ("honest", "liar", "unsure") if view["accomplice"] else ()
    ids = (entry["id"] for entry in (*view["people"], *view["board"]["rooms"]))
    return [*_COMMANDS, *verdicts, *(one_line(word).lower() for word in ids)]


def _columns(text: str) -> int:
    wide = sum(unicodedata.east_asian_width(char) in "WF" for char in text)
    return len(text) + wide - sum(unicodedata.category(char) in ("Mn", "Me", "Cf") for char in text)


def _cut(text: str, width: int) -> str:
    while _columns(text) > width:
        text = text[:-1]
    return text


def _centred(text: str, width: int, fill: str = " ") -> str:
    spare = width - _columns(text := _cut(text, width))
    return fill * (spare // 2) + text + fill * (spare - spare // 2)


class _Plan:
    def __init__(self, view: Data, width: int, colour: bool) -> None:
        self._view, self._width, self._colour = view, width, colour
        self._size: int = view["board"]["size"]
        self._cell = max(_NARROWEST_CELL, min(_WIDEST_CELL, (width - _MARGIN - 2) // self._size - 1))
        self._squares = {(square["row"], square["column"]): square for square in view["board"]["squares"]}
        self._letters = {person["id"]: one_line(person["letter"]) for person in view["people"]}
        self._objects = {thing["id"]: one_line(thing["name"]) for thing in view["board"]["objects"]}
        self._marks, self._hint = view["marks"], view["hint"] or {}
        # A server of an earlier release sends no words, board clues or conclusions.
        self._words = view.get("words", {"culprit": MURDER.culprit, "victim": MURDER.victim})
        placed = view["ending"]["placement"] if view["ending"] else self._marks["placed"]
        self._standing = {square: person for person, square in placed.items()}

    def plan(self) -> Iterator[str]:
        numbers = range(1, self._size + 1)
        yield " " * (_MARGIN + 1) + " ".join(_centred(f"c{column}", self._cell) for column in numbers)
        labels = self._labels()
        for row in numbers:
            yield self._between(row, labels)
            cells = [self._contents(self._squares[row, column]) for column in numbers]
            for depth, pieces in enumerate(itertools.zip_longest(*cells, fillvalue=None)):
                line = ("" if depth else f"r{row}").ljust(_MARGIN)
                for column, piece in enumerate(pieces, 1):
                    line += ("│" if self._wall(row, column, "west") else " ") + self._paint(row, column, piece)
                yield line + "│"
        yield self._between(self._size + 1, labels)

    def faint(self, text: str) -> list[str]:
        return [self._styled(line, {"dim": True}) for line in self._folded(text, "")]

    def testimony(self) -> Iterator[str]:
        view = self._view
        said = {sentence["person"]: f'"{sentence["text"]}"' for sentence in view["testimony"] if sentence["text"]}
        names = {person["id"]: _cut(one_line(person["name"]).removeprefix("the "), 20) for person in view["people"]}
        longest = max(map(_columns, names.values()))
        for person in view["people"]:
            who = person["id"]
            lead = f"{self._letters[who]} {names[who]}{' ' * (longest - _columns(names[who]))} "
            text = said.get(who, capital(self._words["victim"]) + "." if person["victim"] else "Says nothing.")
            notes = "; ".join(self._notes(who))
            style = _CITED if who in self._hint.get("sentences", ()) else {}
            for line in self._folded(text + (f" [{notes}]" if notes else ""), lead):
                yield self._styled(line, style)
        for fact in view["facts"]:
            yield from self._folded(fact["text"], "Fact: ")
        for number, clue in enumerate(view.get("board_clues", ())):
            style = _CITED if number in self._hint.get("board_clues", ()) else {}
            yield from (self._styled(line, style) for line in self._folded(clue["text"], "Fact: "))
        if counting := self._words.get("counting"):
            yield from self.faint(counting)

    def _notes(self, person: str) -> Iterator[str]:
        marks, ending = self._marks, self._view["ending"]
        if ending:
            roles = {"murderer": self._words["culprit"].removeprefix("the "), "liar": "liar"}
            yield from (name for role, name in roles.items() if ending[role] == person)
            return
        if person in marks["verdicts"]:
            yield marks["verdicts"][person]
        if person in self._view["wrong_accusations"]:
            yield f"not {self._words['culprit']}"
        if person in marks["placed"]:
            yield marks["placed"][person] + " clashes" * (person in marks["conflicts"])
        elif person in marks["ruled_out"] and person not in marks["pencilled"]:
            yield self._reach(marks["left"][person])

    def _reach(self, left: list[str]) -> str:
        """Crosses for one person are not drawn, so what they leave is summed up."""
        if len(left) <= 3:
            return " ".join(left) or "nowhere left"
        squares = [place for place, square in self._squares.items() if square["id"] in left]
        spans = []
        for axis, letter in enumerate("rc"):
            numbers = sorted({place[axis] for place in squares})
            if len(numbers) == self._size:
                continue
            runs = [list(run) for _, run in itertools.groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
            spans.append(letter + ",".join(f"{run[0][1]}-{run[-1][1]}" if run[1:] else str(run[0][1]) for run in runs))
        return " ".join(spans) or f"{len(left)} squares"

    def _folded(self, text: str, lead: str) -> list[str]:
        indent = " " * min(_columns(lead), self._width // 3)
        return textwrap.wrap(
            one_line(text), self._width - 1, initial_indent=lead, subsequent_indent=indent, break_on_hyphens=False
        )

    def _wall(self, row: int, column: int, side: str) -> bool:
        """Whether there is a wall on the north or west side of a square, which may be just off the board."""
        if square := self._squares.get((row, column)):
            return side in square["walls"]
        return ((row - 1, column) if side == "north" else (row, column - 1)) in self._squares

    def _between(self, row: int, labels: dict[tuple[int, int], tuple[str, int]]) -> str:
        """The line above a row: walls, and the names of the rooms below them."""
        line, column = " " * _MARGIN, 1
        while True:
            arms = [
                (row - 1, column, "west"),
                (row, column, "north"),
                (row, column, "west"),
                (row, column - 1, "north"),
            ]
            joint = sum(self._wall(*arm) << bit for bit, arm in enumerate(arms))
            line += self._styled(_JOINTS[joint], {} if joint else {"dim": True})
            if column > self._size:
                return line
            name, span = labels.get((row, column), ("", 1))
            if name:
                space = span * (self._cell + 1) - 1
                label = _cut(f" {name} " if _columns(name) + 2 <= space else name, space)
                span = min(span, _columns(label) // (self._cell + 1) + 1)
                rest = span * (self._cell + 1) - 1 - _columns(label)
                line += self._styled(label, {"fg": "cyan", "bold": True}) + "─" * rest
            else:
                line += ("─" if self._wall(row, column, "north") else " ") * self._cell
            column += span

    def _labels(self) -> dict[tuple[int, int], tuple[str, int]]:
        """Each room's name, at the start of the longest stretch of its north wall, with that stretch's length."""
        names = {room["id"]: one_line(room["name"]).upper() for room in self._view["board"]["rooms"]}
        stretches: dict[tuple[int, int], list[list[tuple[int, int]]]] = {}
        areas = self._areas()

        def stretch(place: tuple[int, int]) -> tuple[int, tuple[int, int], bool]:
            return place[0], areas[place], self._wall(*place, "north")

        for (_, area, walled), places in itertools.groupby(sorted(self._squares), stretch):
            if walled:
                stretches.setdefault(area, []).append(list(places))
        longest = (max(choices, key=len) for choices in stretches.values())
        return {run[0]: (names[self._squares[run[0]]["room"]], len(run)) for run in longest}

    def _areas(self) -> dict[tuple[int, int], tuple[int, int]]:
        """For each square, the first that can be walked to from it. A room in two pieces is named in both."""
        steps = {"north": (-1, 0), "east": (0, 1), "south": (1, 0), "west": (0, -1)}
        areas: dict[tuple[int, int], tuple[int, int]] = {}
        for start in self._squares:
            waiting = [start]
            while waiting:
                if (place := waiting.pop()) not in areas:
                    areas[place] = start
                    ways = (step for side, step in steps.items() if side not in self._squares[place]["walls"])
                    waiting += [(place[0] + down, place[1] + across) for down, across in ways]
        return areas

    def _contents(self, square: Data) -> list[Piece]:
        """A square's lines: one, unless its furniture and its marks need more."""
        thing = self._objects.get(square["object"], "").lower()
        if square["blocked"]:
            return [(_centred(_cut(thing, self._cell - 1), self._cell, "▒"), {"dim": True})]
        mark, style = self._mark(square["id"])
        lines = [(mark[start : start + self._cell], style) for start in range(0, len(mark), self._cell)]
        if not thing:
            return lines or [("", {})]
        if mark and (len(mark) == 1 or _columns(f"{thing} {mark}") <= self._cell):
            return [(f"{_cut(thing, self._cell - 1 - len(mark))} {mark}", style)]
        return [(thing, {"fg": "green"}), *lines]

    def _mark(self, square: str) -> Piece:
        marks = self._marks
        if person := self._standing.get(square):
            clashing = person in marks["conflicts"] and not self._view["ending"]
            return f"[{self._letters[person]}]", {"bold": True, "fg": "red" if clashing else "magenta"}
        if self._view["ending"]:
            return "", {}
        if square in marks["crossed"]:
            return "x", {"fg": "red"}
        if square in marks["empty"]:
            return "-", {"dim": True}
        if signs := self._signs(square):
            return "".join(signs), {}
        pencilled = (who for who, squares in marks["pencilled"].items() if square in squares)
        letters = "".join(self._letters[who] for who in pencilled if square in marks["left"][who])
        return f"{letters}?" if letters else "", {"fg": "blue", "bold": True}

    def _signs(self, square: str) -> list[str]:
        """What the hint concludes of a square: "+A" for each person who keeps it, and "!A" for each who loses it."""
        signs = []
        for conclusion in self._hint.get("conclusions", ()):
            letters = "".join(self._letters[who] for who in conclusion["people"])
            if square in conclusion["kept"]:
                signs.append(f"+{letters}")
            elif square in conclusion["lost"]:
                signs.append("!" if conclusion["exclusive"] else f"!{letters}")
        return signs

    def _light(self, square: str) -> Style:
        """A square that one person keeps and another loses has neither's colour."""
        if not self._hint.get("conclusions"):
            return _LOOK if square in self._hint.get("squares", ()) else {}
        signs = "".join(sorted({sign[0] for sign in self._signs(square)}))
        return {"+": _KEPT, "!": _LOST, "!+": _LOOK}.get(signs, {})

    def _paint(self, row: int, column: int, piece: Piece | None) -> str:
        square = self._squares[row, column]
        text, style = piece or (("▒" * self._cell, {"dim": True}) if square["blocked"] else ("", {}))
        return self._styled(_centred(text, self._cell), self._light(square["id"]) or style)

    def _styled(self, text: str, style: Style) -> str:
        return click.style(text, **style) if self._colour and style else text
