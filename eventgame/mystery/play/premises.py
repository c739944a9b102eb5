"""Whether the last hint still stands, now that the marks may have changed, and what is left of it to do.

A hint is worked out from the marks of one moment. It stands for as long as the marks that it rests on do: nobody whom
it reasons about has regained a square, and nobody whom it believes is in doubt again. Marks that narrow things further
take their squares out of the hint, so that it neither lights nor restores what a teammate has crossed out.

None of this is part of the log format: `Game.settle` writes what comes of it into the command.
"""

import attrs

from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play import hints
from eventgame.mystery.play.conclusions import FINISH, WRONG_MARK, reserved_area, squares_of_lines
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.messages import FULL_HINT, Deduction, Hint, Move, Verb, Whereabouts
from eventgame.mystery.play.rules import State
from eventgame.mystery.solver.steps import Technique

# These rest on the squares of the people whom they name, and of nobody else.
_OF_THE_NAMED = (Technique.MASK, Technique.PLACED, Technique.CONFINED, Technique.RELATION, Technique.NOT_MURDERER)
# These also rest on who else can be in their lines or their area. Any other rests on the whole board.
_OF_AN_AREA = (
    Technique.ONLY_FILLER,
    Technique.LONE_SQUARE,
    Technique.OWNED_LINES,
    Technique.ROOM_COUNT,
    Technique.VICTIMS_ROOM,
)


def standing_hint(case: Case, state: State) -> Hint | None:
    """The last hint as it bears on the marks now. None if its premises are gone, or the marks already say it all."""
    if state.hint is None or state.solved:
        return None
    if state.hint.step.technique == WRONG_MARK:
        return _still_wrong(case, state.hint, state.marks)
    if state.hint.step.technique == FINISH:
        is_unmoved = all(
            state.marks.of(Verb.PLACE, who) == state.marks_at_hint.of(Verb.PLACE, who) for who in case.people
        )
        return state.hint if is_unmoved else None
    hint = _still_sound(case, state.hint, state.marks_at_hint, state.marks)
    return None if hint is None or _is_marked(case, hint, state.marks) else hint


def hint_to_give(case: Case, solution: Solution, state: State) -> Hint:
    """A hint that is partly told is told to its end, unless a mark is wrong or the hint no longer stands."""
    fresh = hints.next_hint(case, solution, state.marks)
    goes_on = state.hint_stage < FULL_HINT and fresh.step.technique != WRONG_MARK and standing_hint(case, state)
    return state.hint if goes_on and state.hint else fresh


def moves_to_apply(case: Case, state: State) -> tuple[Move, ...] | None:
    """What to settle in `Apply`: none where the hint's own moves are still the ones to make."""
    if state.hint is None or state.hint_stage < FULL_HINT:
        return None
    if hint := standing_hint(case, state):
        return None if hint.moves == state.hint.moves else hint.moves
    is_done = state.hint.step.technique != FINISH and state.marks.after(case, state.hint.moves) == state.marks
    return None if is_done else ()


def _still_wrong(case: Case, hint: Hint, marks: Marks) -> Hint | None:
    grid, step = case.board.grid, hint.step
    there = sum(squares for layer, squares in marks.layers.items() if layer == (step.why, "".join(step.people)))
    if not step.area:
        return hint if there else None
    wrong = there & grid.set_of(step.area)
    if not wrong or (step.why == Verb.PENCIL and there != wrong):  # a further pencil mark may be the true square
        return None
    area = grid.named(wrong)
    return Hint(attrs.evolve(step, area=area), tuple(attrs.evolve(move, squares=area) for move in hint.moves))


def _still_sound(case: Case, hint: Hint, then: Marks, now: Marks) -> Hint | None:
    grid, step = case.board.grid, hint.step
    # Somebody who is pencilling the hint's squares in one by one has not ruled out the rest.
    unfinished = Marks({(Verb.PENCIL, move.person): grid.all for move in hint.moves if move.verb is Verb.PENCIL})
    before, left = (dict(zip(case.people, (marks - unfinished).left(case), strict=True)) for marks in (then, now))
    concluded = () if reserved_area(grid, step) else step.changes
    named = {entry.person for entry in (*step.given, *concluded)}
    others = _area_of_the_others(case, hint)
    if any(left[who] & ~before[who] & (grid.all if who in named else others) for who in case.people):
        return None
    if not _beliefs_hold(case, step, then.doubted(case), now.doubted(case)):
        return None
    if step.technique == Technique.LONE_SQUARE and not any(own & grid.set_of(step.area) for own in left.values()):
        return None

    def narrowed(entry: Whereabouts) -> Whereabouts:
        return attrs.evolve(entry, left=grid.named(grid.set_of(entry.left) & left[entry.person]))

    # The premises of somebody whose squares the hint cuts keep the lost ones, so that it reads alike as it is followed.
    lost = {change.person: grid.set_of(change.lost) for change in concluded}
    changes = tuple(map(narrowed, concluded))
    left = {who: squares | lost.get(who, 0) for who, squares in left.items()}
    given = tuple(map(narrowed, step.given))
    if not all(entry.left for entry in (*given, *changes)):
        return None
    step = attrs.evolve(step, given=given, changes=changes or step.changes)
    return attrs.evolve(hint, step=step, moves=_moves_left(case, hint.moves, changes, now))


def _area_of_the_others(case: Case, hint: Hint) -> int:
    """Where it matters to a hint whether the people whom it does not name can be."""
    grid, step = case.board.grid, hint.step
    if hint.trail or any(cited.closed for cited in step.said):
        return grid.all
    needs_no_board = bool(step.cleared) and not step.given
    if needs_no_board or step.technique in _OF_THE_NAMED or step.why in ("people", "nobody-else"):
        return 0
    return grid.set_of(step.area) | squares_of_lines(grid, step) if step.technique in _OF_AN_AREA else grid.all


def _beliefs_hold(case: Case, step: Deduction, then: list[int], now: list[int]) -> bool:
    """`then` and `now` are the suspects who may be lying."""
    if step.cleared:
        return set(now) <= set(then) and any(case.people[suspect] in step.doubted for suspect in now)
    about_the_accomplice = len(then) == 1 and step.technique in (Technique.NOT_MURDERER, Technique.VICTIMS_ROOM)
    if about_the_accomplice or any(cited.lie for cited in step.said):
        return now == then
    return not any(case.numbers[cited.person] in now for cited in step.said if not cited.fact)


def _moves_left(case: Case, moves: tuple[Move, ...], changes: tuple[Whereabouts, ...], now: Marks) -> tuple[Move, ...]:
    grid, by_person = case.board.grid, {change.person: change for change in changes}
    left: list[Move] = []
    for move in moves:
        if move.verb is not Verb.PENCIL or move.person not in by_person:
            left.append(move)
            continue
        change = by_person[move.person]
        left.append(attrs.evolve(move, squares=change.left))
        if stray := now.of(Verb.PENCIL, move.person) & grid.set_of(change.lost):
            left.append(Move(Verb.CROSS, move.person, grid.named(stray)))
    return tuple(left)


def _is_marked(case: Case, hint: Hint, marks: Marks) -> bool:
    """Whether the marks already say what a hint would have them say."""
    after = marks.after(case, hint.moves)
    is_placed = all(after.of(Verb.PLACE, who) == marks.of(Verb.PLACE, who) for who in case.people)
    return is_placed and after.left(case) == marks.left(case) and after.doubted(case) == marks.doubted(case)
