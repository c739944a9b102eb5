"""What a contest asks of a mystery: its steps, which a report shares, and how a team stands."""

from eventgame.kind import NextHint, Progress, Situation, Step, Turn
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.play import premises, view
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.messages import FULL_HINT, Accused, AskHint, Command, Event, HintGiven, Marked, Verb
from eventgame.mystery.play.rules import Edition, State

# They are few and far apart, so that a team cannot test each square against the leaderboard.
STEPS = (
    Step("one", "place one person rightly"),
    Step("half", "place half of them"),
    Step("all", "place everybody"),
    Step("win", "name the culprit", final=True),
)


def step_names(case: Case) -> dict[str, str]:
    """In the case's own words. A report, whose cases may have different themes, uses the plain labels."""
    return {step.id: step.label.replace("the culprit", case.words.culprit) for step in STEPS}


def rightly_placed(case: Case, solution: Solution, marks: Marks) -> int:
    return sum(marks.of(Verb.PLACE, person) == 1 << square for person, square in case.placement(solution).items())


def steps_reached(case: Case, solution: Solution, marks: Marks) -> list[str]:
    placed, everybody = rightly_placed(case, solution, marks), len(case.people)
    return [step for step, least in {"one": 1, "half": everybody / 2, "all": everybody}.items() if placed >= least]


def progress(edition: Edition, turn: Turn[State, Command, Event]) -> Progress:
    """A hint counts once, however many of its stages are read."""
    match turn.events[0]:
        case Marked() if edition.solution is not None:
            return Progress(tuple(steps_reached(edition.case, edition.solution, turn.after.marks)))
        case Accused(right=True):
            return Progress(("win",))
        case Accused(person):
            return Progress(wrong_guesses=((edition.case.words.culprit, person),))
        case HintGiven(_, hint) if hint is not None:
            return Progress(hints=1)
    return Progress()


def situation(edition: Edition, state: State) -> Situation[Command]:
    case = edition.case
    place = f"{sum(bool(state.marks.of(Verb.PLACE, person)) for person in case.people)} of {len(case.people)} placed"
    if state.solved or edition.solution is None:
        return Situation(place)
    hint = premises.hint_to_give(case, edition.solution, state)
    stage = min(state.hint_stage + 1, FULL_HINT) if hint == state.hint else 1
    return Situation(place, (NextHint("the next deduction", view.hint_view(case, hint, stage)["text"], AskHint()),))
