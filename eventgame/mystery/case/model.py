"""A case, and a solution to one. People are numbered by their place in `Case.people`."""

import functools

import attrs

from eventgame.mystery.case.board import Board
from eventgame.mystery.case.claims import BoardClue, ClaimType, Sentence, holds
from eventgame.mystery.case.pictures import Picture
from eventgame.mystery.case.words import MURDER, Words


@attrs.frozen
class Solution:
    squares: tuple[int, ...]  # one for each person
    liar: int | None


@attrs.frozen(slots=False)
class Case:
    title: str
    board: Board
    people: tuple[str, ...]  # the suspects, then the victim
    accomplice: bool
    testimony: tuple[Sentence, ...]  # one for each suspect
    facts: tuple[Sentence, ...]  # one for each person
    names: tuple[tuple[str, str], ...] = ()
    board_clues: tuple[BoardClue, ...] = ()
    words: Words = MURDER
    pictures: tuple[tuple[str, Picture], ...] = ()  # by the id of a person, a room or an object
    cover: Picture | None = None

    @property
    def victim(self) -> int:
        return len(self.people) - 1

    @functools.cached_property
    def numbers(self) -> dict[str, int]:
        return {person: number for number, person in enumerate(self.people)}

    @property
    def speakers(self) -> list[int]:
        return [suspect for suspect, sentence in enumerate(self.testimony) if sentence]

    @property
    def has_counting_clues(self) -> bool:
        claims = (claim for sentence in (*self.testimony, *self.facts) for claim in sentence)
        return bool(self.board_clues) or any(claim.kind is ClaimType.WITH_OTHERS for claim in claims)

    def picture_of(self, identifier: str) -> str | None:
        """The name of the picture of a person, a room or an object, if it has one."""
        return next((picture.name for key, picture in self.pictures if key == identifier), None)

    def assets(self) -> dict[str, bytes]:
        """The content of each picture, by the name that a view gives it."""
        held = [self.cover, *(picture for _, picture in self.pictures)]
        return {picture.name: picture.content for picture in held if picture}

    def placement(self, solution: Solution) -> dict[str, int]:
        return dict(zip(self.people, solution.squares, strict=True))

    def with_victim(self, solution: Solution) -> list[int]:
        room = self.board.room_around[solution.squares[self.victim]]
        return [suspect for suspect in range(self.victim) if room >> solution.squares[suspect] & 1]

    def murderer(self, solution: Solution) -> int:
        (murderer,) = self.with_victim(solution)
        return murderer

    def solved_by(self, solution: Solution) -> bool:
        """Whether a solution meets every rule of the case, checked with no solver."""
        board, placement = self.board, self.placement(solution)
        taken = sum({1 << square for square in solution.squares})
        if taken & ~board.open or not all(taken & line for line in board.grid.lines):
            return False
        if not all(clue.holds(board, solution.squares) for clue in self.board_clues):
            return False
        company = self.with_victim(solution)
        if len(company) != 1 or solution.liar in company or self.accomplice != (solution.liar is not None):
            return False

        def true(person: int, sentence: Sentence) -> bool:
            return all(holds(claim, self.people[person], board, placement) for claim in sentence)

        false = [suspect for suspect, sentence in enumerate(self.testimony) if not true(suspect, sentence)]
        facts_hold = all(true(person, facts) for person, facts in enumerate(self.facts))
        return facts_hold and false == ([solution.liar] if self.accomplice else [])

    def saying(self, suspect: int, sentence: Sentence) -> "Case":
        """The same case with one sentence changed."""
        return attrs.evolve(self, testimony=(*self.testimony[:suspect], sentence, *self.testimony[suspect + 1 :]))
