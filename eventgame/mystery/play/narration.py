"""What each viewer is told of a turn."""

import math

from eventgame.data.vocabulary import Data
from eventgame.kind import Shown, Turn
from eventgame.mystery.case.model import Case
from eventgame.mystery.play import manual, view
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.english import capital, counted, english, listed
from eventgame.mystery.play.premises import standing_hint
from eventgame.mystery.play.rules import Edition, State

MysteryTurn = Turn[State, m.Command, m.Event]

_REFUSALS = {
    m.Reason.FINISHED: "The case is closed.",
    m.Reason.NOT_UNDERSTOOD: 'That is not a command. Try "place {who} r3c4", "hint" or "help".',
    m.Reason.NO_SUCH_PERSON: "There is nobody of that name. The people are {people}.",
    m.Reason.WHICH_PERSON: "Name one person: {people}.",
    m.Reason.NO_SUCH_SQUARE: "There is no such square. They run from r1c1 to r{size}c{size}, with the row first.",
    m.Reason.WHICH_SQUARE: 'Say which square, as in "r3c4" for row 3, column 4.',
    m.Reason.BLOCKED: "Furniture is in the way: nobody can stand there.",
    m.Reason.NOT_A_SUSPECT: "{Victim} is not a suspect.",
    m.Reason.NO_ACCOMPLICE: "There is no accomplice in this case. Everybody tells the truth.",
    m.Reason.ALREADY_ACCUSED: "You have tried that already, and it was wrong.",
    m.Reason.NO_CHANGE: "That changes no mark.",
    m.Reason.NOTHING_TO_UNDO: "There is nothing to undo.",
    m.Reason.NOTHING_TO_REDO: "You have nothing to redo.",
    m.Reason.NOTHING_TO_APPLY: 'There is no deduction to apply yet. "hint full" gives one.',
    m.Reason.NO_HINT: "There is no hint to give, because this case has no known solution.",
}
_PRIVATE = (m.Refused, m.Looked, m.Explained)
# More than this many marks, or squares of one mark, are counted instead of named.
_MOST_NAMED = 4


def show(edition: Edition, turn: MysteryTurn, viewer: int | None) -> Shown:
    events = turn.events
    if viewer is None or viewer != turn.player:
        events = tuple(event for event in events if not isinstance(event, _PRIVATE))
    told = [_told(edition, turn, event) for event in events]
    if turn.after.marks != turn.before.marks and events:
        told.append(_guidance(edition, turn.after))
    text = "\n".join(filter(None, told))
    private = any(isinstance(event, _PRIVATE) for event in turn.events)
    action = "" if private else _action(edition.case, turn.command)
    return Shown([_sent(edition.case, turn.after, event) for event in events], text, action)


def greet(edition: Edition, state: State, first: bool) -> str:
    case = edition.case
    if state.solved and edition.solution:
        return str(view.ending(case, edition.solution, state)["text"])
    if edition.is_lesson or not first:
        return _guidance(edition, state)
    victim = capital(english(case).person(case.people[case.victim]))
    honesty = "One suspect is lying, to cover for {culprit}." if case.accomplice else "Everybody tells the truth."
    notes = " ".join(filter(None, (manual.counting(case), case.words.fill(honesty))))
    return (
        f"{victim} has been {case.words.deed_passive}, by the one suspect who was in the same room. "
        f"Work out where everybody was: each row and each column holds exactly one person. {notes}\n"
        f'Try "place {case.people[0]} r3c4", "hint", "rules", "glossary" or "help".'
    )


def _guidance(edition: Edition, state: State) -> str:
    """The first case's next step, for a player who types. The last one does not give the answer away."""
    if (guide := view.lesson_view(edition, state)) is None or (move := guide["move"]) is None:
        return ""
    typed = '"accuse" and a name' if move["command"]["type"] == m.Verb.ACCUSE else f'"{move["text"]}"'
    return f"Step {guide['step']} of {guide['steps']}: {guide['text']} Type {typed}."


def _action(case: Case, command: m.Command) -> str:
    if isinstance(command, m.Marking | m.Accuse):
        return english(case).typed(m.move_of(command))
    return "undo team" if command == m.Undo() else m.COMMANDS.tag(command)


def _sent(case: Case, state: State, event: m.Event) -> Data:
    if isinstance(event, m.HintGiven) and state.hint is not None:
        # The log's event holds the whole deduction, however little of it has been asked for.
        return {"type": "hint_given", **_hint_as_given(case, state, state.hint)}
    return m.EVENTS.dump(event)


def _hint_as_given(case: Case, state: State, recorded: m.Hint) -> Data:
    return view.hint_view(case, standing_hint(case, state) or recorded, state.hint_stage)


def _told(edition: Edition, turn: MysteryTurn, event: m.Event) -> str:
    case, words, state = edition.case, english(edition.case), turn.after
    match event:
        case m.Refused(m.Reason.COOLING):
            return f"{_wait(turn)} This one was not heard, so it may be right or wrong."
        case m.Refused(reason):
            return _refusal(case, turn.command, reason)
        case m.Marked(added, removed) if isinstance(turn.command, m.Redo):
            return f"Redone: {_difference(case, added, removed)}."
        case m.Marked(added, removed) if isinstance(turn.command, m.Unmark):
            return f"Erased {_named(case, removed)}."
        case m.Marked() if isinstance(turn.command, m.Apply) and turn.before.hint:
            moves = turn.command.moves or turn.before.hint.moves
            done = [_marking(case, m.command_of(move)) for move in moves]
            return " ".join(filter(None, (*dict.fromkeys(done), _lifted(case, turn), _warning(case, turn))))
        case m.Marked():
            return " ".join(filter(None, (_marking(case, turn.command), _lifted(case, turn), _warning(case, turn))))
        case m.Undone(added, removed, own):
            opening = "Undone" if own else "The team's last change is undone"
            return f"{opening}: {_difference(case, added, removed)}."
        case m.Accused(person, right, until):
            tally = counted(len(state.wrongly_accused), "wrong accusation")
            wait = f" {_wait(turn)}" if until else ""
            denial = f"{capital(words.person(person))} is not {case.words.culprit}."
            return "" if right else f"{denial} That makes {tally}.{wait}"
        case m.Ended():
            return greet(edition, state, first=False)
        case m.HintGiven():
            return _hint(_hint_as_given(case, state, state.hint)) if state.hint else ""
        case m.Looked(person):
            return _whereabouts(case, state, person) if person else ""
        case m.Explained(topic):
            return _page(case, topic)


def _wait(turn: MysteryTurn) -> str:
    seconds = math.ceil((turn.after.cooling_until - turn.at) / 1000)
    return f"No accusation is heard for the next {counted(seconds, 'second')}."


def _refusal(case: Case, command: m.Command, reason: m.Reason) -> str:
    meant = [person for person in command.people if person in case.people] if isinstance(command, m.Unclear) else []
    if meant:
        return f"Do you mean {english(case).people(meant, 'or')}?"
    if reason is m.Reason.NOTHING_TO_UNDO and isinstance(command, m.Undo) and command.own:
        return "You have no change of your own to undo."
    if reason is m.Reason.NOTHING_TO_APPLY and isinstance(command, m.Apply) and command.moves == ():
        return "The marks have changed since that hint, so it no longer applies. Ask for a new one."
    people = listed(case.people, "or" if reason is m.Reason.WHICH_PERSON else "and")
    victim = capital(case.words.victim)
    return _REFUSALS[reason].format(who=case.people[0], people=people, size=case.board.size, Victim=victim)


def _marking(case: Case, command: m.Command) -> str:
    words = english(case)
    match command:
        case m.Place(person, square):
            return f"{capital(words.person(person))} is placed on {square}, in {words.room_of(square)}."
        case m.Pencil(person):
            return f"{capital(words.person(person))} is pencilled in."
        case m.Cross(_, person, _) if person:
            return f"Ruled out for {words.person(person)}."
        case m.Cross(_, _, sparing):
            return f"Only {words.people(sparing)} can be there." if sparing else "Crossed out for everybody."
        case m.Judge(_, "", sparing):
            return f"Everybody but {words.people(sparing)} is marked honest."
        case m.Judge(verdict, person):
            state = {"honest": "marked honest", "liar": "marked as the liar", "unsure": "in doubt again"}[verdict]
            return f"{capital(words.person(person))} is {state}."
        case m.Clear():
            return "Every mark is gone. Undo brings them back."
    return "Erased."


def _difference(case: Case, added: tuple[m.Mark, ...], removed: tuple[m.Mark, ...]) -> str:
    parts = (("took off", removed), ("put back", added))
    return ", and ".join(f"{verb} {_named(case, marks)}" for verb, marks in parts if marks)


def _named(case: Case, marks: tuple[m.Mark, ...]) -> str:
    if len(marks) > _MOST_NAMED:
        return counted(sum(len(mark.squares) or 1 for mark in marks), "mark")
    return listed(_mark(case, mark) for mark in marks)


def _mark(case: Case, mark: m.Mark) -> str:
    who, count = english(case).person(mark.person) if mark.person else "", len(mark.squares)
    where = counted(count, "square") if count > _MOST_NAMED else listed(mark.squares)
    match mark.sort:
        case m.Verb.PLACE:
            return f"{who} on {where}"
        case m.Verb.PENCIL:
            return f"the pencil mark{'s' * (count > 1)} for {who} on {where}"
        case m.Verb.CROSS:
            return f"the cross{'es' * (count > 1)}{' for ' * bool(who)}{who} on {where}"
    return f"the note that {who} is {'honest' if mark.sort is m.Verb.HONEST else 'the liar'}"


def _lifted(case: Case, turn: MysteryTurn) -> str:
    """Who has been taken off the plan by a mark that was made for another purpose."""
    before, after = turn.before.marks, turn.after.marks
    lifted = [who for who in case.people if before.of(m.Verb.PLACE, who) and not after.of(m.Verb.PLACE, who)]
    if not lifted or not isinstance(turn.command, m.Place | m.Cross | m.Apply):
        return ""
    return f"That takes {english(case).people(lifted)} off the plan."


def _warning(case: Case, turn: MysteryTurn) -> str:
    """What is amiss with the marks on their own terms. It never draws on the solution."""
    words, before, after = english(case), turn.before.marks, turn.after.marks
    if (clashing := view.conflicts(case, after)) and isinstance(turn.command, m.Place):
        return f"But {words.people(clashing)} cannot share a row or a column."
    pairs = zip(case.people, before.left(case), after.left(case), strict=True)
    if stranded := [person for person, had, has in pairs if had and not has]:
        return f"But your marks now leave {words.people(stranded)} nowhere to stand."
    if isinstance(turn.command, m.Place | m.Apply) and all(after.of(m.Verb.PLACE, who) for who in case.people):
        return case.words.fill("Everybody is placed. Accuse {culprit} when you are sure.")
    return ""


def _hint(shown: Data) -> str:
    if (stage := shown["stage"]) < m.FULL_HINT:
        return f'Hint {stage} of {m.FULL_HINT}: {shown["text"]} ("hint" again says more.)'
    moves = "".join(f"\n  {move['text']}" for move in shown["moves"])
    return f'Hint {stage} of {m.FULL_HINT}: {shown["text"]}\nType "apply", or do it yourself:{moves}'


def _whereabouts(case: Case, state: State, person: str) -> str:
    grid, name = case.board.grid, english(case).person(person)
    left = state.marks.left(case)[case.numbers[person]]
    rows = "".join(f"\n  {' '.join(grid.named(left & row))}" for row in grid.rows if left & row)
    return f"Your marks leave {name} {counted(left.bit_count(), 'square')}{':' if left else '.'}{rows}"


def _page(case: Case, topic: m.Topic) -> str:
    match topic:
        case m.Topic.RULES:
            return "\n".join([*(f"- {rule}" for rule in manual.rules(case)), '"glossary" explains the testimony.'])
        case m.Topic.GLOSSARY:
            return "\n".join(f"{term}\n    {meaning}" for term, meaning in manual.glossary(case))
        case m.Topic.HELP:
            lines = "\n".join(f"{form}\n    {meaning}" for form, meaning in manual.commands(case))
            return f"{lines}\nThe start of a name, or its letter on the board, will do."
