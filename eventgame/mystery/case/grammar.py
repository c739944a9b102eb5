"""Reads a claim as a case file spells it."""

import re
from collections.abc import Collection

import attrs

from eventgame.data.source import suggest
from eventgame.data.validator import quoted
from eventgame.mystery.case.board import MAX_SIZE, SIDES, grid_of
from eventgame.mystery.case.claims import BoardClue, BoardClueType, Claim, ClaimType

MAX_NOTS = 8
MAX_CLAIM_CHARACTERS = 1200  # `squares` and every square of the largest board

_FORMS = {
    "in": "in ROOM",
    "row": "row 3",
    "column": "column 2",
    "half": "half north",
    "wall": 'wall" or "wall north',
    "corner": "corner",
    "on": "on OBJECT",
    "beside": "beside OBJECT",
    "squares": "squares r1c2 r4c4",
    "with": 'with PERSON" or "with 2 others',
    "alone": 'alone" or "alone with PERSON',
    "only": "only on OBJECT",
    "not": "not CLAIM",
    **{side: f"{side} of PERSON" for side in SIDES},
}
_BOARD_FORMS = '"2 on OBJECT", "1 in ROOM" or "2 empty rooms"'
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}")


class BadClaim(Exception):
    """The message says what is wrong with the claim, and what to write."""


@attrs.frozen
class Grammar:
    """The words that one case allows. None stands for a list too broken to check against."""

    size: int
    rooms: Collection[str] | None
    objects: Collection[str] | None
    people: Collection[str] | None

    def claim(self, text: str, speaker: str) -> Claim:
        """A claim in somebody's testimony, or in the facts about them. Raises `BadClaim`."""
        words, negated = _without_nots(text)
        claim = self._plain(words)
        if claim.other == speaker:
            raise BadClaim(f"{quoted(text)} relates {speaker} to {speaker}. Name somebody else.")
        return claim.opposite() if negated else claim

    def board_clue(self, text: str) -> BoardClue:
        """An entry of the list `board`. Raises `BadClaim`."""
        words, negated = _without_nots(text)
        match [word.lower() for word in words]:
            case [number, "on" | "in" as kind, _]:
                what, choices = ("object", self.objects) if kind == "on" else ("room", self.rooms)
                people = _number(number, "a count of people", MAX_SIZE, lowest=0)
                return BoardClue(BoardClueType(kind), people, _known(words[-1], what, choices), negated)
            case [number, "empty", "room" | "rooms"]:
                rooms = _number(number, "a count of empty rooms", MAX_SIZE**2, lowest=0)
                return BoardClue(BoardClueType.EMPTY_ROOMS, rooms, negated=negated)
        about_somebody = bool(words) and words[0].lower() in _FORMS
        advice = " A claim about one person goes in [testimony] or [facts]." * about_somebody
        raise BadClaim(f"{quoted(text)} is not a clue about the board. Write it as {_BOARD_FORMS}.{advice}")

    def _plain(self, words: list[str]) -> Claim:
        match [word.lower() for word in words]:
            case ["in", _]:
                return Claim(ClaimType.IN, _known(words[-1], "room", self.rooms))
            case ["row" | "column" as line, number]:
                return Claim(ClaimType(line), number=_number(number, f"a {line}", self.size))
            case ["half" | "wall" as kind, side]:
                return Claim(ClaimType(kind), side=_known(side, "side", SIDES))
            case ["wall" | "corner" | "alone" as kind]:
                return Claim(ClaimType(kind))
            case ["on" | "beside" as kind, _]:
                return Claim(ClaimType(kind), _known(words[-1], "object", self.objects))
            case ["only", "on", _]:
                return Claim(ClaimType.ONLY_ON, _known(words[-1], "object", self.objects))
            case ["squares", *names] if names:
                return Claim(ClaimType.SQUARES, squares=tuple(dict.fromkeys(map(self._square, names))))
            case ["with", word] if _is_half_a_count(word) and self.people is not None and words[-1] not in self.people:
                pass  # to the advice, which gives both forms
            case ["with", _]:
                return Claim(ClaimType.WITH, _known(words[-1], "person", self.people))
            case ["with", number, "other" | "others"]:
                others = _number(number, "a count of others", MAX_SIZE, lowest=0)
                return Claim(ClaimType.WITH_OTHERS, number=others)
            case ["alone", "with", _]:
                return Claim(ClaimType.ALONE_WITH, _known(words[-1], "person", self.people))
            case [side, "of", _]:
                return Claim(ClaimType.DIRECTION, _known(words[-1], "person", self.people), _known(side, "side", SIDES))
            case [number, side, "of", _]:
                distance = _number(number, "a distance", self.size - 1)
                person = _known(words[-1], "person", self.people)
                return Claim(ClaimType.OFFSET, person, _known(side, "side", SIDES), distance)
            case [number, "on" | "in", _] | [number, "empty", "room" | "rooms"] if _NUMBER.fullmatch(number):
                where = "Put it in board = [...], at the top of a file with format = 2."
                raise BadClaim(f"{quoted(' '.join(words))} is about the whole board, not one person. {where}")
        raise BadClaim(_advice(words))

    def _square(self, name: str) -> str:
        if name not in grid_of(self.size).numbers:
            raise BadClaim(f"there is no square {quoted(name)}. They run from r1c1 to r{self.size}c{self.size}.")
        return name


def _without_nots(text: str) -> tuple[list[str], bool]:
    """The words of a claim after any `not`, and whether they are denied."""
    if len(text) > MAX_CLAIM_CHARACTERS:
        raise BadClaim(f"a claim may have at most {MAX_CLAIM_CHARACTERS:,} characters")
    words, nots = text.split(), 0
    while len(words) > 1 and words[0].lower() == "not":
        words, nots = words[1:], nots + 1
    if nots > MAX_NOTS:
        raise BadClaim(f'a claim may begin with "not" at most {MAX_NOTS} times')
    return words, nots % 2 == 1


def _is_half_a_count(word: str) -> bool:
    return word in ("other", "others") or word.isdecimal()


def _known(word: str, what: str, choices: Collection[str] | None) -> str:
    if choices is None or word in choices:
        return word
    listed = f" The choices are {', '.join(list(choices)[:20])}." if choices else ""
    raise BadClaim(f"there is no {what} {quoted(word)}.{suggest(word, choices) or listed}")


def _number(word: str, what: str, highest: int, lowest: int = 1) -> int:
    if not _NUMBER.fullmatch(word) or not lowest <= int(word) <= highest:
        raise BadClaim(f"{what} is a number from {lowest} to {highest}, not {quoted(word)}")
    return int(word)


def _advice(words: list[str]) -> str:
    if not words:
        return "a claim cannot be empty. A silent suspect has []."
    first, start = words[0].lower(), f"{quoted(' '.join(words))} is not a claim."
    if "and" in words:
        return f'{start} Write each part as a string of its own: ["in hall", "row 3"].'
    if first in _FORMS:
        return f'{start} Write it as "{_FORMS[first]}".'
    if _NUMBER.fullmatch(first):
        return f'{start} Write it as "3 east of PERSON".'
    return start + (suggest(first, _FORMS) or f" A claim begins with a number or one of: {', '.join(_FORMS)}.")
