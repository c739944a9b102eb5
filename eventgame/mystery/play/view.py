"""What a client is sent to draw. Until the case is solved, only a hint's text can bear on the solution."""

import functools
from collections.abc import Iterable

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.board import SIDES, members
from eventgame.mystery.case.claims import MASKS, BoardClue, BoardClueType, Claim, ClaimType, Sentence, holds, mask
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play import lesson, manual
from eventgame.mystery.play.conclusions import FINISH, conclusions
from eventgame.mystery.play.english import capital, counted, english, listed
from eventgame.mystery.play.explain import Explainer
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.messages import COMMANDS, FULL_HINT, Hint, Move, Verb, command_of
from eventgame.mystery.play.premises import standing_hint
from eventgame.mystery.play.rules import SOLVED, Edition, State


def view(edition: Edition, state: State) -> Data:
    case, hint = edition.case, standing_hint(edition.case, state)
    return {
        **scene(case),
        "marks": _marks(case, state.marks),
        "can_undo": bool(state.history) and not state.solved,
        "undo_for": [] if state.solved else sorted(edit.player for _, edit in state.undo_lists.undos(state.marks)),
        "redo_for": [] if state.solved else sorted(edit.player for _, edit in state.undo_lists.redos(state.marks)),
        "hint": hint_view(case, hint, state.hint_stage) if hint else None,
        "lesson": lesson_view(edition, state),
        "hints_taken": state.hints_taken,
        "wrong_accusations": list(state.wrongly_accused),
        "ending": ending(case, edition.solution, state) if state.solved and edition.solution else None,
    }


@functools.lru_cache(64)
def scene(case: Case) -> Data:
    """The part of a view that never changes. It is shared, so it is never written to."""
    words = english(case)
    return {
        "title": case.title,
        "accomplice": case.accomplice,
        "board": _board(case),
        "people": [
            {"id": person, "name": words.person(person), "letter": words.letters[person], "victim": n == case.victim}
            | {"picture": case.picture_of(person)}
            for n, person in enumerate(case.people)
        ],
        "testimony": [_sentence(case, who, said, "I") for who, said in zip(case.people, case.testimony, strict=False)],
        "facts": [
            _sentence(case, who, said, words.person(who))
            for who, said in zip(case.people, case.facts, strict=True)
            if said
        ],
        "board_clues": [_board_clue(case, clue) for clue in case.board_clues],
        "words": {"culprit": case.words.culprit, "victim": case.words.victim, "counting": manual.counting(case)},
        "rules": manual.rules(case),
        "glossary": [{"term": term, "meaning": meaning} for term, meaning in manual.glossary(case)],
    }


def _board(case: Case) -> Data:
    board, words, grid = case.board, english(case), case.board.grid
    standing = {square: thing for thing, squares in board.object_squares.items() for square in members(squares)}
    return {
        "size": board.size,
        "rooms": [
            {
                "id": room,
                "name": words.label(room),
                "picture": case.picture_of(room),
                "squares": list(grid.named(squares)),
            }
            for room, squares in board.room_squares.items()
            if squares
        ],
        "objects": [
            {"id": thing.id, "name": words.label(thing.id), "blocks": thing.blocks, "squares": list(grid.named(where))}
            | {"picture": case.picture_of(thing.id)}
            for thing in board.objects
            if (where := board.object_squares[thing.id])
        ],
        "squares": [
            {
                "id": name,
                "row": square // board.size + 1,
                "column": square % board.size + 1,
                "room": board.room_ids[square],
                "object": standing.get(square),
                "blocked": not board.open >> square & 1,
                "walls": [side for side in SIDES if board.walls[side] >> square & 1],
            }
            for square, name in enumerate(grid.names)
        ],
    }


def _sentence(case: Case, person: str, sentence: Sentence, subject: str) -> Data:
    claims = [_claim(case, claim) for claim in sentence]
    named = {
        key: _distinct(x for claim in claims for x in claim[key]) for key in ("people", "rooms", "objects", "squares")
    }
    text = english(case).sentence(sentence, subject) if sentence else ""
    return {"person": person, "text": text, **named, "claims": claims}


def _claim(case: Case, claim: Claim) -> Data:
    board = case.board
    squares = mask(claim, board) if claim.kind in MASKS or claim.kind is ClaimType.ONLY_ON else 0
    return {
        "text": english(case).predicate(claim),
        "negated": claim.negated,
        "people": [claim.other] if claim.other else [],
        "rooms": [claim.target] if claim.kind is ClaimType.IN else [],
        "objects": [claim.target] if claim.kind in (ClaimType.ON, ClaimType.BESIDE, ClaimType.ONLY_ON) else [],
        "squares": list(board.grid.named(squares & board.open)),
    }


def _board_clue(case: Case, clue: BoardClue) -> Data:
    return {
        "text": english(case).board_clue(clue),
        "rooms": [clue.target] if clue.kind is BoardClueType.IN else [],
        "objects": [clue.target] if clue.kind is BoardClueType.ON else [],
        "squares": list(case.board.grid.named(clue.area(case.board) & case.board.open)),
    }


def _distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))


def conflicts(case: Case, marks: Marks) -> list[str]:
    """The people who are placed in line with another."""
    grid = case.board.grid
    placed = {person: square for person in case.people if (square := marks.of(Verb.PLACE, person))}
    everyone = sum(placed.values())
    return [person for person, own in placed.items() if grid.cross[own.bit_length() - 1] & everyone & ~own]


def _marks(case: Case, marks: Marks) -> Data:
    named, left = case.board.grid.named, marks.left(case)

    def by_person(sort: Verb) -> Data:
        return {person: list(named(squares)) for person in case.people if (squares := marks.of(sort, person))}

    anyone = functools.reduce(int.__or__, left)
    doubted = [case.people[suspect] for suspect in marks.doubted(case)]
    verdicts = (Verb.HONEST, Verb.LIAR)
    return {
        "placed": {person: squares[0] for person, squares in by_person(Verb.PLACE).items()},
        "pencilled": by_person(Verb.PENCIL),
        "crossed": list(named(marks.of(Verb.CROSS))),
        "ruled_out": by_person(Verb.CROSS),
        "verdicts": {person: sort.value for person in case.people for sort in verdicts if marks.of(sort, person)},
        "left": {person: list(named(squares)) for person, squares in zip(case.people, left, strict=True)},
        "empty": list(named(case.board.open & ~anyone)),
        "doubted": doubted,
        "conflicts": conflicts(case, marks),
    }


def hint_view(case: Case, hint: Hint, stage: int) -> Data:
    """A hint as far as it has been asked for. What a later stage would give away is left out."""
    explainer, step, named = Explainer(case), hint.step, case.board.grid.named
    full = stage >= FULL_HINT
    opening, squares = explainer.where_to_look(step)
    stages = [opening, explainer.technique(step), "\n".join(explainer.deduction(hint)) if full else ""]
    sentences = _distinct(cited.person for cited in step.said if not cited.fact)
    facts = _distinct(cited.person for cited in step.said if cited.fact and cited.person)
    people = list(step.people[:1] if step.technique == FINISH and not full else step.people)
    subjects = [*sentences, *facts, *people]
    found = conclusions(case, step) if full else []
    if full:
        people += [move.person for move in hint.moves if move.person]
        subjects = [*(who for each in found for who in each.people), *subjects]
    if full and step.technique != FINISH:
        squares = functools.reduce(int.__or__, (each.named for each in found), 0)
    return {
        "stage": stage,
        "stages": stages[:stage],
        "text": stages[stage - 1],
        "technique": step.technique if stage > 1 else None,
        "subject": subjects[0] if subjects else None,
        "people": _distinct(people),
        "squares": list(named(squares & case.board.open)),
        "conclusions": [
            {
                "text": capital(each.text) + ".",
                "people": list(each.people),
                "squares": list(named(each.named)),
                "kept": list(named(each.kept)),
                "lost": list(named(each.lost)),
                "exclusive": each.exclusive,
            }
            for each in found
        ],
        "sentences": sentences,
        "facts": facts,
        "board_clues": sorted({cited.number for cited in step.said if not cited.person}),
        "moves": [_move(case, move) for move in (hint.moves if full else ())],
    }


def lesson_view(edition: Edition, state: State) -> Data | None:
    """What the guide of the first case says now. None in any other case."""
    if not edition.is_lesson or edition.solution is None:
        return None
    if state.solved:
        return {"step": len(lesson.STEPS), "steps": len(lesson.STEPS), "text": lesson.FAREWELL, "move": None}
    number, step = lesson.current_step(edition.case, edition.solution, state.marks)
    return {"step": number, "steps": len(lesson.STEPS), "text": step.text, "move": _move(edition.case, step.move)}


def _move(case: Case, move: Move) -> Data:
    return {"text": english(case).typed(move), "command": COMMANDS.dump(command_of(move))}


def reveal(case: Case, solution: Solution) -> Data:
    """The whole truth, with a paragraph that tells it."""
    words, placement = english(case), case.placement(solution)
    murderer, victim = case.people[case.murderer(solution)], case.people[case.victim]
    room = case.board.room_ids[placement[victim]]
    text = f"{capital(words.person(murderer))} {case.words.deed} {words.person(victim)} in {words.room(room)}."
    liar, false = None, []
    if solution.liar is not None:
        liar, sentence = case.people[solution.liar], case.testimony[solution.liar]
        false = [number for number, claim in enumerate(sentence) if not holds(claim, liar, case.board, placement)]
        truth = listed(words.predicate(sentence[number].opposite()) for number in false)
        text += f" The accomplice was {words.person(liar)}, who was {truth}."
    return {
        "text": text,
        "murderer": murderer,
        "liar": liar,
        "false_claims": false,
        "room": room,
        "placement": {person: case.board.grid.names[square] for person, square in placement.items()},
    }


def ending(case: Case, solution: Solution, state: State) -> Data:
    truth = reveal(case, solution)
    tally = f"{counted(len(state.wrongly_accused), 'wrong accusation')} and {counted(state.hints_taken, 'hint')}"
    return {**truth, "id": SOLVED, "win": True, "text": f"{truth['text']} You solved the case with {tally}."}
