"""The first case, which teaches each tool by having the player use it.

The guide keeps no state of its own. Its step is the first whose work the marks do not show, so it survives a reload,
follows an undo, and lets a player who needs no guide run ahead. A save holds the case but not the guide, so the case's
ids and squares stay as they are.
"""

import functools

import attrs

from eventgame.mystery.case import casefile
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.case.words import Words
from eventgame.mystery.play import hints
from eventgame.mystery.play.conclusions import WRONG_MARK
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.messages import Move, Verb

_TABLES = {
    "format": 1,
    "kind": "mystery",
    "title": "Who Ate the Pie?",
    "victim": "pie",
    "map": ["KKKK", "LLHH", "LLHH", "LLLL"],
    "furniture": ["c...", ".rr.", ".t..", "..ps"],
    "rooms": {"K": "kitchen", "L": "library", "H": "hall"},
    "objects": {
        "c": {"id": "chair"},
        "r": {"id": "rug"},
        "t": {"id": "table", "blocks": True},
        "p": {"id": "plant", "blocks": True},
        "s": {"id": "shelf", "blocks": True},
    },
    "names": {"pie": "the pie"},
    "testimony": {"ada": ["on chair"], "ben": ["on rug"], "cleo": ["not in hall"]},
}
_WORDS = Words("the pie thief", "the pie", "ate", "eaten", victim_is_person=False)


@attrs.frozen
class Step:
    text: str  # why the move is right. How to make it is for each client to say
    move: Move


STEPS = (
    Step(
        "Somebody ate the pie! Find out where everybody was. Ada was on a chair, and there is only one.",
        Move(Verb.PLACE, "ada", ("r1c1",)),
    ),
    Step(
        "Each row and column holds just one person, so small crosses close Ada's. Ben was on a rug, but which?",
        Move(Verb.PENCIL, "ben", ("r2c2", "r2c3")),
    ),
    Step(
        "Either way Ben is the one person in row 2. So nobody at all was on its last square.",
        Move(Verb.CROSS, squares=("r2c4",)),
    ),
    Step(
        "And nobody but Ben was on those rugs.",
        Move(Verb.CROSS, squares=("r2c2", "r2c3"), sparing=("ben",)),
    ),
    Step(
        "Cleo was not in the hall, though somebody else may have been.",
        Move(Verb.CROSS, "cleo", ("r3c3", "r3c4")),
    ),
    Step(
        "Nobody can stand on the table, the plant or the shelf. That leaves Cleo one square.",
        Move(Verb.PLACE, "cleo", ("r4c2",)),
    ),
    Step("Cleo takes column 2, which leaves Ben one rug.", Move(Verb.PLACE, "ben", ("r2c3",))),
    Step("The pie takes a row and a column too. One square is left.", Move(Verb.PLACE, "pie", ("r3c4",))),
    Step("Whoever was in the same room as the pie ate it. Who was that?", Move(Verb.ACCUSE, "ben")),
)
FAREWELL = "That is the whole game. In a bigger case, a hint finds the next step whenever you are stuck."
_MISTAKE = "One of the marks does not fit the clues. No harm done: take it off again."


@functools.cache
def first_case() -> tuple[Case, Solution]:
    case = attrs.evolve(casefile.from_tables(_TABLES), words=_WORDS)
    placed = {step.move.person: step.move.squares[0] for step in STEPS if step.move.verb is Verb.PLACE}
    return case, Solution(tuple(case.board.grid.numbers[placed[person]] for person in case.people), None)


def current_step(case: Case, solution: Solution, marks: Marks) -> tuple[int, Step]:
    """The number, from 1, of the step that the marks have reached, and what to do now: that step, or a correction.

    The step's move has only the squares that are still to be marked.
    """
    number, step = next((number, step) for number, step in enumerate(STEPS, 1) if _is_due(case, step.move, marks))
    wrong = hints.next_hint(case, solution, marks)
    # One of Ben's two pencil marks is a wrong mark to a hint, but here it is a step half done.
    is_half_done = step.move.verb is Verb.PENCIL and set(wrong.step.area) < set(step.move.squares)
    if wrong.step.technique == WRONG_MARK and not (wrong.step.why == Verb.PENCIL and is_half_done):
        return number, Step(_MISTAKE, wrong.moves[0])
    due = [square for square in step.move.squares if _is_due(case, attrs.evolve(step.move, squares=(square,)), marks)]
    return number, attrs.evolve(step, move=attrs.evolve(step.move, squares=tuple(due)))


def _is_due(case: Case, move: Move, marks: Marks) -> bool:
    """Whether a move would add to what the marks say."""
    squares = case.board.grid.set_of(move.squares)
    left = dict(zip(case.people, marks.left(case), strict=True))
    match move.verb:
        case Verb.PLACE:
            return marks.of(Verb.PLACE, move.person) != squares
        case Verb.PENCIL if marks.of(Verb.PLACE, move.person):
            return False
        case Verb.PENCIL:
            return bool(squares & ~marks.of(Verb.PENCIL, move.person))
        case Verb.CROSS:
            barred = [move.person] if move.person else [who for who in case.people if who not in move.sparing]
            return any(left[who] & squares for who in barred)
    return True
