"""The commands and events of a mystery. Logs hold them, so no name or value here ever changes its meaning."""

import enum

import attrs

from eventgame.data.vocabulary import Vocabulary

FULL_HINT = 3  # the stages are where to look, the technique, and the deduction


class Verb(enum.StrEnum):
    PLACE = "place"
    PENCIL = "pencil"
    CROSS = "cross"
    ERASE = "erase"
    HONEST = "honest"
    LIAR = "liar"
    UNSURE = "unsure"
    ACCUSE = "accuse"


@attrs.frozen
class Move:
    """Something that a player does to the marks, or that a hint advises."""

    verb: Verb
    person: str = ""
    squares: tuple[str, ...] = ()
    sparing: tuple[str, ...] = ()


@attrs.frozen
class Mark:
    sort: Verb  # place, pencil, cross, honest or liar
    person: str = ""  # none on a cross that is for everybody
    squares: tuple[str, ...] = ()


@attrs.frozen
class Change:
    """What an undo or a redo is to do to the marks."""

    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()


@attrs.frozen
class Cited:
    """One claim, by its speaker and its place from 0. The flags are those of `steps.Said`.

    A clue about the whole board is a `fact` with no `person`.
    """

    person: str
    number: int
    fact: bool = False
    lie: bool = False
    closed: bool = False


@attrs.frozen
class Whereabouts:
    person: str
    left: tuple[str, ...] = ()
    lost: tuple[str, ...] = ()


@attrs.frozen
class Deduction:
    """A step of reasoning in ids, with all that is needed to put it in words and no solver at hand."""

    technique: str
    why: str = ""
    said: tuple[Cited, ...] = ()
    people: tuple[str, ...] = ()
    given: tuple[Whereabouts, ...] = ()  # the premises
    lines: tuple[str, ...] = ()  # such as "r3" and "c4"
    area: tuple[str, ...] = ()
    changes: tuple[Whereabouts, ...] = ()
    cleared: tuple[str, ...] = ()
    doubted: tuple[str, ...] = ()  # who may still be lying, if the step clears anybody
    rooms: tuple[str, ...] = ()  # in a count of empty rooms, those that are known to be empty, or known not to be
    emptied: tuple[str, ...] = ()  # the squares that a count denies to everybody


@attrs.frozen
class Hint:
    step: Deduction
    moves: tuple[Move, ...]
    trail: tuple[Deduction, ...] = ()


class Topic(enum.StrEnum):
    HELP = "help"
    RULES = "rules"
    GLOSSARY = "glossary"


class Belief(enum.StrEnum):
    HONEST = "honest"
    LIAR = "liar"
    UNSURE = "unsure"


class Reason(enum.StrEnum):
    FINISHED = "finished"
    NOT_UNDERSTOOD = "not_understood"
    NO_SUCH_PERSON = "no_such_person"
    WHICH_PERSON = "which_person"
    NO_SUCH_SQUARE = "no_such_square"
    WHICH_SQUARE = "which_square"
    BLOCKED = "blocked"
    NOT_A_SUSPECT = "not_a_suspect"
    NO_ACCOMPLICE = "no_accomplice"
    ALREADY_ACCUSED = "already_accused"
    NO_CHANGE = "no_change"
    NOTHING_TO_UNDO = "nothing_to_undo"
    NOTHING_TO_REDO = "nothing_to_redo"
    NOTHING_TO_APPLY = "nothing_to_apply"
    NO_HINT = "no_hint"
    COOLING = "cooling"  # in a contest: no accusation is heard for now


@attrs.frozen
class Place:
    person: str
    square: str


@attrs.frozen
class Pencil:
    person: str
    squares: tuple[str, ...]


@attrs.frozen
class Cross:
    squares: tuple[str, ...]
    person: str = ""
    sparing: tuple[str, ...] = ()


@attrs.frozen
class Erase:
    squares: tuple[str, ...] = ()
    person: str = ""


@attrs.frozen
class Judge:
    verdict: Belief
    person: str = ""
    sparing: tuple[str, ...] = ()  # with no person: every suspect but these is honest


@attrs.frozen
class Unmark:
    """Removes exactly these marks, so that it harms nothing if a teammate got there first."""

    marks: tuple[Mark, ...]


@attrs.frozen
class Undo:
    own: bool = False  # the player's last change, not the team's
    change: Change | None = None  # settled by the server, if `own`


@attrs.frozen
class Redo:
    change: Change | None = None  # settled by the server


@attrs.frozen
class Clear:
    pass


@attrs.frozen
class Accuse:
    person: str


@attrs.frozen
class AskHint:
    full: bool = False
    hint: Hint | None = None  # settled by the server


@attrs.frozen
class Apply:
    # Settled by the server, if the marks have changed what is left to do of the hint: nothing, if it no longer stands.
    moves: tuple[Move, ...] | None = None


@attrs.frozen
class Look:
    person: str = ""


@attrs.frozen
class Explain:
    topic: Topic = Topic.HELP


@attrs.frozen
class Unclear:
    """Text that the parser could make no command of. It holds none of that text."""

    reason: Reason = Reason.NOT_UNDERSTOOD
    people: tuple[str, ...] = ()  # who may have been meant


Marking = Place | Pencil | Cross | Erase | Judge
Command = Marking | Unmark | Undo | Redo | Clear | Accuse | AskHint | Apply | Look | Explain | Unclear


@attrs.frozen
class Marked:
    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()


@attrs.frozen
class Undone:
    added: tuple[Mark, ...] = ()
    removed: tuple[Mark, ...] = ()
    own: bool = False


@attrs.frozen
class Accused:
    person: str
    right: bool
    until: int = 0  # in a contest: no other is heard before this time, in milliseconds since 1970


@attrs.frozen
class Ended:
    ending: str
    win: bool


@attrs.frozen
class HintGiven:
    stage: int
    hint: Hint | None = None  # none if it is a later stage of the last one


@attrs.frozen
class Looked:
    person: str = ""


@attrs.frozen
class Explained:
    topic: Topic


@attrs.frozen
class Refused:
    reason: Reason


Event = Marked | Undone | Accused | Ended | HintGiven | Looked | Explained | Refused

COMMANDS: Vocabulary[Command] = Vocabulary(
    {
        "place": Place,
        "pencil": Pencil,
        "cross": Cross,
        "erase": Erase,
        "judge": Judge,
        "unmark": Unmark,
        "undo": Undo,
        "redo": Redo,
        "clear": Clear,
        "accuse": Accuse,
        "hint": AskHint,
        "apply": Apply,
        "look": Look,
        "explain": Explain,
        "unclear": Unclear,
    }
)
EVENTS: Vocabulary[Event] = Vocabulary(
    {
        "marked": Marked,
        "undone": Undone,
        "accused": Accused,
        "ended": Ended,
        "hint_given": HintGiven,
        "looked": Looked,
        "explained": Explained,
        "refused": Refused,
    }
)


def move_of(command: Marking | Accuse) -> Move:
    match command:
        case Place(person, square):
            return Move(Verb.PLACE, person, (square,))
        case Pencil(person, squares):
            return Move(Verb.PENCIL, person, squares)
        case Cross(squares, person, sparing):
            return Move(Verb.CROSS, person, squares, sparing)
        case Erase(squares, person):
            return Move(Verb.ERASE, person, squares)
        case Judge(verdict, person, sparing):
            return Move(Verb(verdict.value), person, sparing=sparing)
        case Accuse(person):
            return Move(Verb.ACCUSE, person)


def command_of(move: Move) -> Marking | Accuse:
    match move.verb:
        case Verb.PLACE:
            return Place(move.person, move.squares[0])
        case Verb.PENCIL:
            return Pencil(move.person, move.squares)
        case Verb.CROSS:
            return Cross(move.squares, move.person, move.sparing)
        case Verb.ERASE:
            return Erase(move.squares, move.person)
        case Verb.HONEST | Verb.LIAR | Verb.UNSURE:
            return Judge(Belief(move.verb.value), move.person, move.sparing)
        case Verb.ACCUSE:
            return Accuse(move.person)
