"""The rules of play. They consult the saved solution, and never a solver."""

import attrs

from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.messages import (
    FULL_HINT,
    Accuse,
    Accused,
    Apply,
    AskHint,
    Change,
    Clear,
    Command,
    Cross,
    Ended,
    Erase,
    Event,
    Explain,
    Explained,
    Hint,
    HintGiven,
    Judge,
    Look,
    Looked,
    Mark,
    Marked,
    Move,
    Pencil,
    Place,
    Reason,
    Redo,
    Refused,
    Unclear,
    Undo,
    Undone,
    Unmark,
    Verb,
    move_of,
)
from eventgame.mystery.play.undo import UndoLists

SOLVED = "solved"
# Several times the marks of a whole expert case. Part of the log format.
MAX_UNDOS = 500


@attrs.frozen
class Edition:
    id: str
    case: Case
    solution: Solution | None  # none only for a case that fails the gate
    cooldown: tuple[int, int] | None = None  # in a contest: after so many wrong accusations, a wait of so many seconds
    is_lesson: bool = False  # the first case, which is played with a guide
    theme: str = ""

    @property
    def murderer(self) -> str | None:
        return None if self.solution is None else self.case.people[self.case.murderer(self.solution)]


@attrs.frozen
class State:
    marks: Marks = attrs.Factory(Marks)
    history: tuple[Marked, ...] = ()
    wrongly_accused: tuple[str, ...] = ()
    hint: Hint | None = None
    hint_stage: int = 0
    marks_at_hint: Marks = attrs.Factory(Marks)  # when its latest stage was given
    hints_taken: int = 0
    solved: bool = False
    cooling_until: int = 0
    undo_lists: UndoLists = attrs.Factory(UndoLists)  # a note: `decide` never reads it


def decide(edition: Edition, state: State, command: Command, at: int = 0) -> tuple[Event, ...]:
    """`at` is the time in milliseconds since 1970, which matters only to an edition with a cooldown."""
    events = _decide(edition, state, command)
    if edition.cooldown is None or not isinstance(accused := events[0], Accused):
        return events
    if at < state.cooling_until:
        return (Refused(Reason.COOLING),)
    after, seconds = edition.cooldown
    begins_a_wait = not accused.right and len(state.wrongly_accused) + 1 >= after
    return (attrs.evolve(accused, until=at + 1000 * seconds),) if begins_a_wait else events


def _decide(edition: Edition, state: State, command: Command) -> tuple[Event, ...]:
    match command:
        case Look(person) if person and person not in edition.case.people:
            return (Refused(Reason.NO_SUCH_PERSON),)
        case Look(person):
            return (Looked(person),)
        case Explain(topic):
            return (Explained(topic),)
        case _ if state.solved:
            return (Refused(Reason.FINISHED),)
        case Unclear(reason):
            return (Refused(reason),)
        case Place() | Pencil() | Cross() | Erase() | Judge() | Accuse():
            return _moved(edition, state, (move_of(command),))
        case Apply(moves) if state.hint is not None and state.hint_stage == FULL_HINT and moves != ():
            return _moved(edition, state, moves or state.hint.moves)
        case Apply():
            return (Refused(Reason.NOTHING_TO_APPLY),)
        case Clear():
            return _marked(edition.case, state.marks, Marks())
        case Unmark(marks) if unknown := _unknown(edition.case, marks):
            return (Refused(unknown),)
        case Unmark(marks):
            return _marked(edition.case, state.marks, state.marks - Marks.listed(edition.case.board.grid, marks))
        case Undo(True, change):
            done = _possible(edition.case, state.marks, change)
            return (Undone(done.added, done.removed, own=True) if done else Refused(Reason.NOTHING_TO_UNDO),)
        case Redo(change):
            return (_possible(edition.case, state.marks, change) or Refused(Reason.NOTHING_TO_REDO),)
        case Undo() if state.history:
            return (Undone(added=state.history[-1].removed, removed=state.history[-1].added),)
        case Undo():
            return (Refused(Reason.NOTHING_TO_UNDO),)
        case AskHint(full, hint):
            return (_hinted(edition.case, state, hint, full),)


def evolve(edition: Edition, state: State, event: Event) -> State:
    grid = edition.case.board.grid
    match event:
        case Marked(added, removed) | Undone(added, removed, True):
            # To the team's undo, a player's own undo is one more change.
            history = (*state.history[1 - MAX_UNDOS :], Marked(added, removed))
            return attrs.evolve(state, marks=state.marks.changed(grid, added, removed), history=history)
        case Undone(added, removed):
            return attrs.evolve(state, marks=state.marks.changed(grid, added, removed), history=state.history[:-1])
        case Accused(right=True):
            return state
        case Accused(person, _, until):
            return attrs.evolve(state, wrongly_accused=(*state.wrongly_accused, person), cooling_until=until)
        case Ended():
            return attrs.evolve(state, solved=True)
        case HintGiven(stage, None):
            return attrs.evolve(state, hint_stage=stage, marks_at_hint=state.marks)
        case HintGiven(stage, hint):
            taken = state.hints_taken + 1
            return attrs.evolve(state, hint=hint, hint_stage=stage, marks_at_hint=state.marks, hints_taken=taken)
        case Looked() | Explained() | Refused():
            return state


def _objection(case: Case, move: Move) -> Reason | None:
    grid = case.board.grid
    impersonal = move.verb in (Verb.CROSS, Verb.ERASE) or (move.verb is Verb.HONEST and move.sparing)
    people = move.sparing if impersonal and not move.person else (move.person, *move.sparing)
    if any(person not in case.people for person in people):
        return Reason.NO_SUCH_PERSON
    if any(square not in grid.numbers for square in move.squares):
        return Reason.NO_SUCH_SQUARE
    match move.verb:
        case Verb.ERASE if move.person:
            return None
        case Verb.PLACE | Verb.PENCIL | Verb.CROSS | Verb.ERASE if not move.squares:
            return Reason.WHICH_SQUARE
        case Verb.PLACE | Verb.PENCIL | Verb.CROSS | Verb.ERASE:
            return None if grid.set_of(move.squares) & case.board.open else Reason.BLOCKED
        case _ if move.person == case.people[case.victim]:
            return Reason.NOT_A_SUSPECT
    return None if case.accomplice or move.verb is Verb.ACCUSE else Reason.NO_ACCOMPLICE


def _moved(edition: Edition, state: State, moves: tuple[Move, ...]) -> tuple[Event, ...]:
    for move in moves:
        if reason := _objection(edition.case, move):
            return (Refused(reason),)
        if move.verb is Verb.ACCUSE:
            return _accused(edition, state, move.person)
    return _marked(edition.case, state.marks, state.marks.after(edition.case, moves))


def _accused(edition: Edition, state: State, person: str) -> tuple[Event, ...]:
    if person == edition.murderer:
        return Accused(person, right=True), Ended(SOLVED, win=True)
    if person in state.wrongly_accused:
        return (Refused(Reason.ALREADY_ACCUSED),)
    return (Accused(person, right=False),)


def _marked(case: Case, before: Marks, after: Marks) -> tuple[Event, ...]:
    if after == before:
        return (Refused(Reason.NO_CHANGE),)
    return (Marked(added=after.beyond(before, case.board.grid), removed=before.beyond(after, case.board.grid)),)


def _unknown(case: Case, marks: tuple[Mark, ...]) -> Reason | None:
    if any(mark.person and mark.person not in case.people for mark in marks):
        return Reason.NO_SUCH_PERSON
    if any(square not in case.board.grid.numbers for mark in marks for square in mark.squares):
        return Reason.NO_SUCH_SQUARE
    return None


def _possible(case: Case, before: Marks, change: Change | None) -> Marked | None:
    """As much of a settled change as can be made. That is all of it, unless a log is replayed under another case."""
    if change is None or _unknown(case, change.added + change.removed):
        return None
    grid = case.board.grid
    after = (before - Marks.listed(grid, change.removed)).joined_by(Marks.listed(grid, change.added))
    return None if after == before else Marked(after.beyond(before, grid), before.beyond(after, grid))


def _hinted(case: Case, state: State, hint: Hint | None, full: bool) -> Event:
    if hint is None or not _fits(case, hint):
        return Refused(Reason.NO_HINT)
    if hint == state.hint:
        return HintGiven(FULL_HINT if full else min(state.hint_stage + 1, FULL_HINT))
    return HintGiven(FULL_HINT if full else 1, hint)


def _fits(case: Case, hint: Hint) -> bool:
    """Whether a recorded hint speaks only of this case. It may not, when a log is replayed under another."""
    for step in (hint.step, *hint.trail):
        places = (*step.given, *step.changes)
        people = [*step.people, *step.cleared, *step.doubted, *(entry.person for entry in places)]
        people += [cited.person for cited in step.said if cited.person]
        squares = [*step.area, *step.emptied, *(square for entry in places for square in (*entry.left, *entry.lost))]
        if not set(people) <= case.numbers.keys() or not set(squares) <= case.board.grid.numbers.keys():
            return False
        if not set(step.rooms) <= case.board.room_squares.keys():
            return False
        for cited in step.said:
            sentences = case.facts if cited.fact else (*case.testimony, ())
            clues = sentences[case.numbers[cited.person]] if cited.person else case.board_clues
            if not 0 <= cited.number < len(clues):
                return False
    return not any(_objection(case, move) for move in hint.moves)
