"""Works out the next hint from a team's own marks, and turns the deducer's steps into data that a log can hold."""

from collections.abc import Iterator

import attrs

from eventgame.mystery.case.board import bit_set, members
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play.conclusions import FINISH, TOLD, WRONG_MARK, owners, reserved_area
from eventgame.mystery.play.marks import EVERYBODY, Marks
from eventgame.mystery.play.messages import Cited, Deduction, Hint, Move, Verb, Whereabouts
from eventgame.mystery.solver.deducer import Reasoning, next_step
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.steps import BOARD, Step, Technique

# More pencil marks than this clutter a board, so the squares that are lost are crossed out instead.
_MOST_PENCILLED = 10


def next_hint(case: Case, solution: Solution, marks: Marks) -> Hint:
    if hint := next(_wrong_marks(case, solution, marks), None):
        return hint
    known = Knowledge(case)
    known.left = marks.left(case)
    known.placed = bit_set(number for number, person in enumerate(case.people) if marks.of(Verb.PLACE, person))
    known.liars = bit_set(marks.doubted(case))
    known.reread()
    names = case.board.grid.names
    if known.placed.bit_count() == len(case.people):
        pair = (case.victim, case.murderer(solution))
        given = tuple(Whereabouts(case.people[who], (names[solution.squares[who]],)) for who in pair)
        finish = Deduction(FINISH, people=tuple(entry.person for entry in given), given=given)
        return Hint(finish, (Move(Verb.ACCUSE, given[1].person),))
    if (step := next_step(known, solution.liar)) is None:
        who = next(members(~known.placed))
        given = (Whereabouts(case.people[who], case.board.grid.named(known.left[who])),)
        told = Deduction(TOLD, people=(case.people[who],), given=given, area=(names[solution.squares[who]],))
        return Hint(told, (Move(Verb.PLACE, case.people[who], told.area),))
    hint = _recorded(known, step)
    return attrs.evolve(hint, moves=tuple(_moves(known, step, hint.step, marks)))


def walkthrough(case: Case, reasoning: Reasoning) -> Iterator[Hint]:
    """Every step of the deducer's, in the form that hints have."""
    known = Knowledge(case)
    for step in reasoning.steps:
        yield _recorded(known, step)
        known.apply(step)


def _wrong_marks(case: Case, solution: Solution, marks: Marks) -> Iterator[Hint]:
    named = case.board.grid.named

    def wrong(sort: Verb, person: str, squares: int = 0) -> Hint:
        step = Deduction(WRONG_MARK, sort.value, people=(person,) if person else (), area=named(squares))
        return Hint(step, (Move(Verb.ERASE if squares else Verb.UNSURE, person, step.area),))

    truth = {person: 1 << square for person, square in case.placement(solution).items()}
    for person, square in truth.items():
        if stray := marks.of(Verb.PLACE, person) & ~square:
            yield wrong(Verb.PLACE, person, stray)
    for person, squares in {EVERYBODY: sum(truth.values()), **truth}.items():
        if crossed := marks.of(Verb.CROSS, person) & squares:
            yield wrong(Verb.CROSS, person, crossed & -crossed)
    for number, (person, square) in enumerate(truth.items()):
        pencilled = marks.of(Verb.PENCIL, person)
        if pencilled and not pencilled & square and not marks.of(Verb.PLACE, person):
            yield wrong(Verb.PENCIL, person, pencilled)
        mistake = Verb.HONEST if number == solution.liar else Verb.LIAR
        if marks.of(mistake, person):
            yield wrong(mistake, person)


def _recorded(known: Knowledge, step: Step) -> Hint:
    trial, trail = known.copy(), []
    for supposed in step.trail:
        trail.append(_deduction(trial, supposed))
        trial.apply(supposed)
    return Hint(_deduction(known, step), (), tuple(trail))


def _deduction(known: Knowledge, step: Step) -> Deduction:
    ids, grid, left = known.case.people, known.grid, known.left
    liars = known.liars if step.liars is None else known.liars & step.liars
    people = (step.said[0].person,) if step.why == "nobody-else" else step.people  # the speaker keeps those squares
    return Deduction(
        step.technique.value,
        step.why,
        said=tuple(
            Cited("" if s.person == BOARD else ids[s.person], s.number, s.fact, s.lie, s.closed) for s in step.said
        ),
        people=tuple(ids[who] for who in people),
        given=tuple(Whereabouts(ids[who], grid.named(left[who])) for who in dict.fromkeys(people + step.also)),
        lines=tuple(grid.line_names[line] for line in members(step.lines)),
        area=grid.named(step.area),
        changes=tuple(
            Whereabouts(ids[who], grid.named(left[who] & kept), grid.named(left[who] & ~kept))
            for who, kept in step.cuts
            if step.technique is not Technique.PLACED or not kept  # a placed person's lines go without saying
        ),
        cleared=tuple(ids[who] for who in members(known.liars & ~liars)),
        doubted=tuple(ids[who] for who in members(liars) if liars != known.liars),
        rooms=tuple(room for room, squares in known.case.board.room_squares.items() if squares & step.rooms),
        emptied=grid.named(step.emptied),
    )


def _moves(known: Knowledge, step: Step, deduction: Deduction, marks: Marks) -> Iterator[Move]:
    """The marks that take a step's conclusion down, in as few commands as will do."""
    ids, grid = known.case.people, known.grid
    if step.liars is not None:
        liars = known.liars & step.liars
        if liars.bit_count() == 1:
            yield Move(Verb.LIAR, ids[liars.bit_length() - 1])
        elif (cleared := known.liars & ~liars).bit_count() == 1:
            yield Move(Verb.HONEST, ids[cleared.bit_length() - 1])
        else:
            yield Move(Verb.HONEST, sparing=tuple(ids[who] for who in members(liars)))
    elif step.technique is Technique.PLACED:
        yield Move(Verb.PLACE, ids[step.people[0]], grid.named(known.left[step.people[0]]))
    elif reserved := reserved_area(grid, deduction):
        yield Move(Verb.CROSS, EVERYBODY, grid.named(reserved), owners(deduction))
    else:
        yield from (_narrowing(known, who, kept, marks) for who, kept in step.cuts)


def _narrowing(known: Knowledge, who: int, kept: int, marks: Marks) -> Move:
    person, grid = known.case.people[who], known.grid
    if kept.bit_count() == 1:
        return Move(Verb.PLACE, person, grid.named(kept))
    if kept.bit_count() <= _MOST_PENCILLED and not marks.of(Verb.PENCIL, person):
        return Move(Verb.PENCIL, person, grid.named(kept))
    lost = known.left[who] & ~kept
    if lost.bit_count() <= 2:
        return Move(Verb.CROSS, person, grid.named(lost))
    # A whole line or room is shorter to type than the squares that were left in it.
    whole = grid.squares_of(grid.lines_lost(lost, kept))
    rooms = sum(room for room in known.case.board.room_squares.values() if room & lost & ~whole and not room & kept)
    return Move(Verb.CROSS, person, grid.named(lost | whole | rooms))
