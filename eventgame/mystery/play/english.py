"""A case in plain English: its names, its claims, and sets of its squares."""

import functools
import re
import string
import unicodedata
from collections.abc import Iterable, Sequence

from eventgame.mystery.case.board import members
from eventgame.mystery.case.claims import BoardClue, BoardClueType, Claim, ClaimType, Sentence
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.messages import Move

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve")
_ARTICLE = re.compile(r"(the|an?|some) ", re.IGNORECASE)
# The letters that Unicode does not split into a plain letter and an accent. A theme's ids follow from this.
_PLAIN_LETTERS = str.maketrans(
    {
        "ł": "l",
        "ø": "o",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "\N{LATIN SMALL LETTER DOTLESS I}": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
    }
)
MOST_LISTED = 8  # squares in a sentence; more are summed up
ANYWHERE = "in any row and column"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def unaccented(text: str) -> str:
    """In small letters, as it would be typed on an English keyboard."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
    return plain.translate(_PLAIN_LETTERS)


def listed(items: Iterable[str], last: str = "and") -> str:
    *most, final = list(items) or [""]
    return f"{', '.join(most)} {last} {final}" if most else final


def _in_words(number: int) -> str:
    return _NUMBERS[number] if number < len(_NUMBERS) else str(number)


def counted(number: int, noun: str) -> str:
    return f"{_in_words(number)} {noun}{'' if number == 1 else 's'}"


def _spaced(identifier: str) -> str:
    return " ".join(re.split("[-_]+", identifier)).strip() or identifier


def _without_article(name: str) -> str:
    return name[found.end() :] if (found := _ARTICLE.match(name)) else name


def _runs(numbers: Sequence[int]) -> list[str]:
    """1, 2, 3, 5 as "1-3" and "5"."""
    starts = [number for number in numbers if number - 1 not in numbers]
    ends = [number for number in numbers if number + 1 not in numbers]
    runs: list[str] = []
    for start, end in zip(starts, ends, strict=True):
        runs += [f"{start}-{end}"] if end > start + 1 else map(str, range(start, end + 1))
    return runs


@functools.lru_cache(64)
def english(case: Case) -> "English":
    return English(case)


class English:
    def __init__(self, case: Case) -> None:
        self.case, self._names, self._grid = case, dict(case.names), case.board.grid
        self.letters = self._letters()

    def person(self, person: str) -> str:
        return self._names.get(person) or _spaced(person).title()

    def people(self, people: Iterable[str], last: str = "and") -> str:
        return listed(map(self.person, people), last)

    def label(self, thing: str) -> str:
        """A room or an object, as a plan shows it."""
        return _without_article(self._name(thing))

    def room(self, room: str) -> str:
        name = self._name(room)
        is_proper = re.search(r"['’]s |s['’] | ([0-9]\S*|[A-Z])$", name)  # "Ana's room", "Class 3B", "Room B"
        return name if _ARTICLE.match(name) or is_proper else f"the {name}"

    def room_of(self, square: str) -> str:
        return self.room(self.case.board.room_ids[self._grid.numbers[square]])

    def thing(self, thing: str) -> str:
        name = self._name(thing)
        return name if _ARTICLE.match(name) else f"{'an' if name[0].lower() in 'aeiou' else 'a'} {name}"

    def predicate(self, claim: Claim) -> str:
        """What follows "I was"."""
        return "not " * claim.negated + self._plain(claim)

    def board_clues(self) -> list[str]:
        """A sentence for each of the case's clues about the whole board."""
        return [self.board_clue(clue) for clue in self.case.board_clues]

    def board_clue(self, clue: BoardClue) -> str:
        if clue.kind is BoardClueType.EMPTY_ROOMS:
            noun, nouns, none, state = "room", "rooms", "No room", "empty"
        else:
            place = self.thing(clue.target) if clue.kind is BoardClueType.ON else self.room(clue.target)
            noun, nouns, none, state = "person", "people", "Nobody", f"{clue.kind} {place}"
        if not clue.number:
            return f"{f'At least one {noun}' if clue.negated else none} was {state}."
        if clue.negated:
            return f"The number of {nouns} that were {state} was not {_in_words(clue.number)}."
        return f"Exactly {_in_words(clue.number)} {f'{noun} was' if clue.number == 1 else f'{nouns} were'} {state}."

    def counting_note(self) -> str:
        """What a player must know to read the case's counting clues, or "" if it has none."""
        victim = self.person(self.case.people[self.case.victim])
        return f"Wherever people are counted, {victim} counts too." if self.case.has_counting_clues else ""

    def sentence(self, sentence: Sentence, subject: str = "I") -> str:
        return capital(f"{self.clause(sentence, subject)}.")

    def clause(self, sentence: Sentence, subject: str) -> str:
        """A sentence with no capital or full stop, to go inside another."""
        if any(claim.negated for claim in sentence):  # "not in the hall and alone" could be read in two ways
            return ", and ".join(f"{subject} was {self.predicate(claim)}" for claim in sentence)
        return f"{subject} was {listed(map(self.predicate, sentence))}"

    def lines(self, lines: int, last: str = "and") -> str:
        """Such as "rows 1-3 and 5, and column 2"."""
        phrases, size = [], self._grid.size
        for noun, axis in zip(("row", "column"), self._grid.axes, strict=True):
            if numbers := [line % size + 1 for line in members(lines & axis)]:
                plural = len(numbers) > 1 and (last == "and" or len(_runs(numbers)) < len(numbers))
                phrases.append(f"{noun}{'s' * plural} {listed(_runs(numbers), last)}")
        return f", {last} ".join(phrases)

    def where(self, squares: int) -> str:
        """Where somebody is who is on one of these squares: exactly if they are few, or else roughly."""
        grid, board = self._grid, self.case.board
        if squares.bit_count() <= MOST_LISTED:
            return f"on {listed(grid.named(squares), 'or')}" if squares else "nowhere"
        lines = grid.lines_of(squares)
        limits = [f"in {self.lines(lines & axis, 'or')}" for axis in grid.axes if axis & ~lines]
        rooms = [self.room(room) for room, area in board.room_squares.items() if area & squares]
        if len(rooms) <= 2 < len(board.rooms):
            limits.insert(0, f"in {listed(rooms, 'or')}")
        return ", ".join(limits) or ANYWHERE

    def typed(self, move: Move) -> str:
        """A move as a player would type it."""
        grid, board = self._grid, self.case.board
        squares, words = grid.set_of(move.squares), [move.verb.value, move.person]
        lines = sum(1 << number for number, line in enumerate(grid.lines) if not line & ~squares)
        for noun, axis in zip(("row", "column"), grid.axes, strict=True):
            if numbers := [line % grid.size + 1 for line in members(lines & axis)]:
                # "row 4 column 2" would be read as one square.
                words += [noun + "s" * (lines.bit_count() > 1), *_runs(numbers)]
        rest = squares & ~grid.squares_of(lines)
        for room, area in board.room_squares.items():
            if not area & ~squares and (area & rest).bit_count() > 1 and re.fullmatch("[a-z-]{4,}", room):
                words.append(room)
                rest &= ~area
        if rest != squares or rest & board.open:  # blocked squares are named only if there is nothing else to name
            rest &= board.open
        words += grid.named(rest)
        if move.sparing:
            words += ["except", *move.sparing]
        return " ".join(filter(None, words))

    def _name(self, identifier: str) -> str:
        return self._names.get(identifier) or _spaced(identifier)

    def _plain(self, claim: Claim) -> str:
        match claim.kind:
            case ClaimType.IN:
                return f"in {self.room(claim.target)}"
            case ClaimType.ROW | ClaimType.COLUMN:
                return f"in {claim.kind} {claim.number}"
            case ClaimType.HALF:
                return f"in the {claim.side}ern half"
            case ClaimType.WALL if claim.side:
                return f"against {'an' if claim.side == 'east' else 'a'} {claim.side} wall"
            case ClaimType.WALL:
                return "against a wall"
            case ClaimType.CORNER:
                return "in a corner"
            case ClaimType.ON | ClaimType.BESIDE:
                return f"{claim.kind} {self.thing(claim.target)}"
            case ClaimType.SQUARES:
                return f"on {listed(claim.squares, 'or')}"
            case ClaimType.DIRECTION:
                return f"further {claim.side} than {self.person(claim.target)}"
            case ClaimType.OFFSET:
                gap = counted(claim.number, "row" if claim.side in ("north", "south") else "column")
                return f"exactly {gap} {claim.side} of {self.person(claim.target)}"
            case ClaimType.WITH:
                return f"in the same room as {self.person(claim.target)}"
            case ClaimType.ALONE_WITH:
                return f"alone with {self.person(claim.target)}"
            case ClaimType.WITH_OTHERS if claim.number:
                return f"in a room with exactly {counted(claim.number, 'other')}"
            case ClaimType.ALONE | ClaimType.WITH_OTHERS:
                return "alone in the room"
            case ClaimType.ONLY_ON:
                return f"the only one on {self.thing(claim.target)}"

    def _letters(self) -> dict[str, str]:
        """A capital for each person, from their name if it can be. X is left for crosses."""
        plain = (unaccented(_without_article(self.person(person))) for person in self.case.people)
        names = {person: name.upper().split() for person, name in zip(self.case.people, plain, strict=True)}
        wishes = {}
        for person, words in names.items():
            shared = {word for other, theirs in names.items() if other != person for word in theirs}
            ranked = [word[0] for word in words if word not in shared] + list("".join(words) + string.ascii_uppercase)
            wishes[person] = [wish for wish in ranked if wish in string.ascii_uppercase and wish != "X"]
        # First wishes come first, so that Ava, who cannot have Adam's A, does not take Vera's V.
        owners = {own[0]: person for person, own in reversed(wishes.items())}
        for person, own in wishes.items():
            if person not in owners.values():
                owners[next(wish for wish in own if wish not in owners)] = person
        letters = {person: letter for letter, person in owners.items()}
        return {person: letters[person] for person in self.case.people}
