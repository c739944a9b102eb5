"""The reasons for a step that rests on a counting clue, in words. `conclusions` words what follows from them."""

from eventgame.mystery.case.claims import BoardClue, BoardClueType, ClaimType
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.conclusions import cited_claim, lines_of
from eventgame.mystery.play.english import counted, english, listed
from eventgame.mystery.play.messages import Deduction
from eventgame.mystery.solver.steps import Technique

COUNTING = (Technique.BOARD_COUNT, Technique.EMPTY_ROOMS, Technique.ROOM_SIZE, Technique.LINE_COUNT, Technique.BLOCKING)
# The forms that show a count to be impossible, and so conclude nothing about anybody's squares.
REFUTING = ("too-few", "too-many", "too-many-empty", "too-few-empty", "too-few-suspects")


def reasons(case: Case, step: Deduction) -> list[str]:
    """The sentences that go between the claims that a step cites and its conclusions."""
    if step.technique == Technique.ROOM_SIZE:
        return _two_counts(case, step)
    if step.technique == Technique.BLOCKING and step.why == "people":
        own, area = listed(step.given[0].left, "or"), listed(step.area, "or")
        who = english(case).people(step.people)
        return [f"{who} can only be on {own}.", f"Anybody else on {area} would be in line with all of those."]
    clue = _board_clue(case, step)
    if clue and clue.kind is BoardClueType.EMPTY_ROOMS:
        return _empty_rooms(case, step, clue)
    return _heads(case, step, clue)


def company(case: Case, step: Deduction) -> tuple[int, bool]:
    """How many people the count of somebody's company puts in their room, them included; and whether that is denied."""
    if not step.said or step.technique == Technique.VICTIMS_ROOM:
        return 2, False
    claim = cited_claim(case, step.said[0])
    return 2 if claim.kind is ClaimType.ALONE_WITH else claim.number + 1, claim.negated != step.said[0].lie


def _board_clue(case: Case, step: Deduction) -> BoardClue | None:
    return case.board_clues[step.said[0].number] if step.said and not step.said[0].person else None


def _people(number: int) -> str:
    return counted(number, "person").replace("persons", "people")


def _victims_rule(case: Case) -> str:
    return f"{english(case).person(case.people[case.victim])} was with exactly one suspect."


def _two_counts(case: Case, step: Deduction) -> list[str]:
    words, room = english(case), english(case).room_of(step.area[0])
    rule = _victims_rule(case) if case.people[case.victim] in step.people else ""
    holder = f"{words.people(step.people[1:])} is in {room}." if step.people[1:] else ""
    return [rule, holder, "One room cannot fit both counts."]


def _heads(case: Case, step: Deduction, clue: BoardClue | None) -> list[str]:
    """Counts people or lines against the number that some squares hold."""
    words, who = english(case), english(case).people(step.people)
    is_furniture = clue is not None and clue.kind is BoardClueType.ON
    if clue:
        place = f"on {words.thing(clue.target)}" if is_furniture else f"in {words.room(clue.target)}"
        number, denied, opening = clue.number, clue.negated, []
    else:
        room, (number, denied) = words.room_of(step.area[0]), company(case, step)
        place, total = f"in {room}", f"{'not ' * denied}hold exactly {_people(number)}"
        opening = ["" if step.said else _victims_rule(case)]
        if step.why in ("too-small", "too-large"):
            opening.append(f"With {who} in it, {room} would {total}.")
        else:
            opening += [f"{who} is in {room}.", f"That room must {total}."]
    if step.technique == Technique.BLOCKING:
        return [*opening, _blocked(step, place, "no" if denied or number == 1 else "too little")]
    heads = len(step.lines if step.technique == Technique.LINE_COUNT else step.people)
    if step.technique == Technique.LINE_COUNT:
        lines = words.lines(lines_of(case.board.grid, step))
        have = "has" if heads == 1 else "have"
        sure = f"Every line holds somebody, and all that is left of {lines} is {place}."
        able = f"A line holds one person, and only {lines} {have} a square left {place}."
    else:
        sure, able = f"{who} must be {place}.", f"Only {who} can still be {place}."
    if not heads:
        sure, able = "Nobody has to be there yet." if denied else "", f"Nobody can still be {place}."
    verdicts = {
        "full": [sure, "Only one more can be, which would make the very number that is ruled out."]
        if denied
        else [sure, "That makes up the count." if heads else ""],
        "all-needed": [able, f"The count needs {'that one' if heads == 1 else 'them all'} there."],
        "too-few": [able, "That is too few."],
        "too-many": [
            sure,
            "No more can be, and that is the very number that is ruled out." if denied else "That is too many.",
        ],
    }
    why = {"too-small": "too-few", "too-large": "too-many"}.get(step.why, step.why)
    return [*opening, *verdicts.get(why, [])]


def _blocked(step: Deduction, place: str, little: str) -> str:
    return f"With anybody on {listed(step.emptied, 'or')}, their row and column would leave {little} space {place}."


def _empty_rooms(case: Case, step: Deduction, clue: BoardClue) -> list[str]:
    words, board = english(case), case.board
    who, lines = words.people(step.people), words.lines(lines_of(board.grid, step))
    rooms = [words.room(room) for room in step.rooms]
    area = list(dict.fromkeys(map(words.room_of, step.area)))
    total = len(board.drawn_rooms)
    in_use = f"exactly {max(total - clue.number, 0)}" if clue.number else "all"
    need = f"That {'rules out' if clue.negated else 'puts'} people in {in_use} of the {total} rooms."
    used = f"Somebody has to be in {'each of ' * (len(rooms) > 1)}{listed(rooms)}" if rooms else ""
    if used and lines and step.why != "last-room":
        used += f", to fill {lines}"
    used += "." * bool(used)
    empty = f"Nobody can be in {listed(rooms, 'or')}." if rooms else ""
    every = f"Every {'other ' * bool(rooms)}room must hold somebody, or the count would be wrong."
    if step.technique == Technique.BLOCKING:
        return [empty, every, _blocked(step, f"in {area[0]}", "no")]
    held = f"A suspect has to be in {'each of ' * (len(rooms) > 1)}{listed(rooms)}." if rooms else ""
    victim = f"A room with {words.person(case.people[case.victim])} in it also holds a suspect."
    free = f"{'The other' if rooms else 'The'} rooms can be filled only by {who}"
    one_more = f"Whoever fills {lines}" if lines else who
    only = f"Only {lines} has a square left in" if lines else f"Only {who} can still be in"
    wrong = "The count cannot come right." if clue.negated else "That is too many."
    return {
        "rest-empty": [need, used, "One more room in use would make the count wrong."],
        "last-room": [need, used, f"{one_more} must be in {listed(area, 'or')}.", "No further room can be in use."],
        "needs-somebody": [empty, every, f"{only} {listed(area)}."],
        "one-each": [need, held, victim, f"{free}: just enough, at one suspect to a room."],
        "too-few-suspects": [need, held, victim, f"{free}: too few." if who else "No suspect can be in another."],
        "too-many-empty": [empty, wrong],
        "too-few-empty": [need, used, wrong],
    }.get(step.why, [])
