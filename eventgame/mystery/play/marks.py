"""The marks that a team has made, what each move does to them, and what they amount to."""

from collections.abc import Iterable, Mapping

import attrs

from eventgame.mystery.case.board import Grid, members
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.messages import Mark, Move, Verb

EVERYBODY = ""
_ON_SQUARES = (Verb.PLACE, Verb.PENCIL, Verb.CROSS)
_SET = 1  # stands for the squares of a mark that has none

Layer = tuple[Verb, str]  # a sort of mark, and whom it is about


@attrs.frozen
class Marks:
    layers: Mapping[Layer, int] = attrs.Factory(dict)  # never changed, and never with an empty set

    @classmethod
    def listed(cls, grid: Grid, marks: Iterable[Mark]) -> "Marks":
        """These marks and no others. Their squares must be on the grid."""
        layers: dict[Layer, int] = {}
        for mark in marks:
            _add(layers, (mark.sort, mark.person), grid.set_of(mark.squares) if mark.sort in _ON_SQUARES else _SET)
        return _tidy(layers)

    def __bool__(self) -> bool:
        return bool(self.layers)

    def __sub__(self, other: "Marks") -> "Marks":
        return _tidy({layer: squares & ~other.layers.get(layer, 0) for layer, squares in self.layers.items()})

    def __or__(self, other: "Marks") -> "Marks":
        layers = dict(self.layers)
        for layer, squares in other.layers.items():
            _add(layers, layer, squares)
        return Marks(layers)

    def joined_by(self, other: "Marks") -> "Marks":
        """These marks, and those of `other` that contradict none of them."""
        return self | _tidy({layer: squares & ~self._against(*layer) for layer, squares in other.layers.items()})

    def _against(self, sort: Verb, person: str) -> int:
        """Where a mark would contradict one of these. No move leaves such a pair on the board."""
        match sort:
            case Verb.PLACE if self.of(Verb.PLACE, person):
                return ~0
            case Verb.PLACE:
                return self._anyones(Verb.PLACE) | self.of(Verb.CROSS) | self.of(Verb.CROSS, person)
            case Verb.PENCIL:
                return self.of(Verb.CROSS, person)
            case Verb.CROSS if person:
                return self.of(Verb.PLACE, person) | self.of(Verb.PENCIL, person)
            case Verb.CROSS:
                return self._anyones(Verb.PLACE)
            case Verb.HONEST:
                return self.of(Verb.LIAR, person)
            case Verb.LIAR:
                return self.of(Verb.HONEST, person) | self._anyones(Verb.LIAR)
        return ~0  # no other verb is a sort of mark

    def _anyones(self, sort: Verb) -> int:
        """For a sort of mark that no two people have on one square."""
        return sum(squares for (each, _), squares in self.layers.items() if each is sort)

    def of(self, sort: Verb, person: str = EVERYBODY) -> int:
        return self.layers.get((sort, person), 0)

    def left(self, case: Case) -> list[int]:
        """The squares that the marks leave to each person. Pencil marks are read as "one of these"."""
        grid = case.board.grid
        placed = [self.of(Verb.PLACE, person) for person in case.people]
        free = case.board.open & ~self.of(Verb.CROSS)
        for square in members(sum(placed)):
            free &= ~grid.cross[square]
        return [
            own or free & ~self.of(Verb.CROSS, person) & (self.of(Verb.PENCIL, person) or grid.all)
            for person, own in zip(case.people, placed, strict=True)
        ]

    def doubted(self, case: Case) -> list[int]:
        """Who may be the accomplice, going by the marks."""
        suspects = case.speakers if case.accomplice else []
        named = [suspect for suspect in suspects if self.of(Verb.LIAR, case.people[suspect])]
        return named or [suspect for suspect in suspects if not self.of(Verb.HONEST, case.people[suspect])]

    def after(self, case: Case, moves: Iterable[Move]) -> "Marks":
        layers = dict(self.layers)
        for move in moves:
            _make(case, layers, move)
        return _tidy(layers)

    def beyond(self, other: "Marks", grid: Grid) -> tuple[Mark, ...]:
        """The marks that are here and not in `other`."""
        return tuple(
            Mark(sort, person, grid.named(extra) if sort in _ON_SQUARES else ())
            for (sort, person), squares in sorted(self.layers.items())
            if (extra := squares & ~other.of(sort, person))
        )

    def changed(self, grid: Grid, added: Iterable[Mark], removed: Iterable[Mark]) -> "Marks":
        layers = dict(self.layers)
        for mark in removed:
            layers[mark.sort, mark.person] &= ~(grid.set_of(mark.squares) or _SET)
        for mark in added:
            _add(layers, (mark.sort, mark.person), grid.set_of(mark.squares) or _SET)
        return _tidy(layers)


def _tidy(layers: dict[Layer, int]) -> Marks:
    return Marks({layer: squares for layer, squares in layers.items() if squares})


def _add(layers: dict[Layer, int], layer: Layer, squares: int) -> None:
    layers[layer] = layers.get(layer, 0) | squares


def _remove(layers: dict[Layer, int], sorts: Iterable[Verb], people: Iterable[str], squares: int) -> None:
    for layer in [(sort, person) for person in people for sort in sorts]:
        if layer in layers:
            layers[layer] &= ~squares


def _make(case: Case, layers: dict[Layer, int], move: Move) -> None:
    """A new mark takes the place of those that say the opposite."""
    person, everywhere = move.person, case.board.grid.all
    squares = case.board.grid.set_of(move.squares) & case.board.open
    match move.verb:
        case Verb.PLACE:
            _remove(layers, [Verb.PLACE], case.people, squares)
            _remove(layers, [Verb.CROSS], [person, EVERYBODY], squares)
            layers[Verb.PLACE, person] = squares
        case Verb.PENCIL:
            _remove(layers, [Verb.CROSS], [person, EVERYBODY], squares)
            _add(layers, (Verb.PENCIL, person), squares)
        case Verb.CROSS if person or move.sparing:
            people = [who for who in ([person] if person else case.people) if who not in move.sparing]
            _remove(layers, [Verb.PLACE, Verb.PENCIL], people, squares)
            for who in people:
                _add(layers, (Verb.CROSS, who), squares)
        case Verb.CROSS:
            _remove(layers, [Verb.PLACE], case.people, squares)
            _add(layers, (Verb.CROSS, EVERYBODY), squares)
        case Verb.ERASE if person:
            _remove(layers, _ON_SQUARES, [person], squares if move.squares else everywhere)
        case Verb.ERASE:
            # A cross or a person covers the notes beneath, which a second erasing removes.
            covered = layers.get((Verb.CROSS, EVERYBODY), 0) | sum(layers.get((Verb.PLACE, p), 0) for p in case.people)
            _remove(layers, [Verb.PENCIL, Verb.CROSS], case.people, squares & ~covered)
            _remove(layers, [Verb.PLACE], case.people, squares)
            _remove(layers, [Verb.CROSS], [EVERYBODY], squares)
        case Verb.HONEST if not person:
            for suspect in case.people[: case.victim]:
                if suspect not in move.sparing:
                    _make(case, layers, Move(Verb.HONEST, suspect))
        case Verb.HONEST | Verb.LIAR | Verb.UNSURE:
            _remove(layers, [Verb.HONEST, Verb.LIAR], [person], _SET)
            if move.verb is Verb.LIAR:
                _remove(layers, [Verb.LIAR], case.people, _SET)
            if move.verb is not Verb.UNSURE:
                layers[move.verb, person] = _SET
