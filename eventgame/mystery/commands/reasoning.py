"""What `eventgame mystery solve` prints."""

from collections.abc import Iterator

import attrs

from eventgame.data.vocabulary import Data
from eventgame.mystery.case.model import Case, Solution
from eventgame.mystery.case.words import MURDER
from eventgame.mystery.play import hints
from eventgame.mystery.play.english import capital, english
from eventgame.mystery.play.explain import Explainer
from eventgame.mystery.play.view import reveal
from eventgame.mystery.solver.gate import SUMMARIES, Examination, Finding
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.steps import Technique, level

# For a case that is not a murder. The data keeps the techniques' ids.
_NEUTRAL_TAGS = {Technique.NOT_MURDERER: "not-culprit", Technique.VICTIMS_ROOM: "shared-room"}


def _steps(case: Case, examination: Examination) -> Iterator[Data]:
    explainer = Explainer(case)
    for hint in hints.walkthrough(case, examination.reasoning):
        step = hint.step
        yield {
            "technique": step.technique,
            "level": level(Technique(step.technique)),
            "text": "\n".join(explainer.deduction(hint)),
            "premises": {
                "claims": [
                    {
                        "person": cited.person or None,
                        "claim": str(explainer.claim(cited) if cited.person else case.board_clues[cited.number]),
                        "fact": cited.fact,
                    }
                    for cited in step.said
                ],
                "squares": {entry.person: entry.left for entry in step.given},
            },
            "conclusion": {"squares": [attrs.asdict(change) for change in step.changes], "cleared": step.cleared},
        }


def as_data(case: Case, examination: Examination) -> Data:
    reasoning, deducible = examination.reasoning, examination.reasoning.solution is not None
    data = {
        "finding": examination.finding.value,
        "solutions": None if examination.finding is Finding.UNDECIDED else len(examination.count.solutions),
        "deducible": deducible,
        "grade": reasoning.grade if deducible else None,
        "level": reasoning.level if deducible else None,
        "nodes": examination.count.nodes,
    }
    if examination.solution is not None:
        truth = reveal(case, examination.solution)
        data |= {key: truth[key] for key in ("placement", "liar", "murderer")}
    return data | {"steps": list(_steps(case, examination))}


def in_words(case: Case, examination: Examination) -> Iterator[str]:
    reasoning, finding = examination.reasoning, examination.finding
    yield f"{case.title}\n"
    for number, step in enumerate(_steps(case, examination), 1):
        tag = step["technique"] if case.words == MURDER else _NEUTRAL_TAGS.get(step["technique"], step["technique"])
        yield f"{number}. [{tag}] {step['text']}"
    if reasoning.solution is None and not reasoning.contradiction:
        yield from _stall(case, examination)
    if (solution := examination.solution) is not None:
        yield f"\n{reveal(case, solution)['text']}"
        yield from _placements(case, [solution])
    elif finding is Finding.AMBIGUOUS:
        yield "\nTwo of the solutions, which a further claim could tell apart:"
        yield from _placements(case, list(examination.count.solutions))
    verdict = {Finding.FAIR: "passes", Finding.UNDECIDED: "is undecided"}.get(finding, "fails")
    yield f"\nThe case {verdict}: {SUMMARIES[finding]}."
    if finding is Finding.FAIR:
        yield f"Grade {reasoning.grade}, in {len(reasoning.steps)} steps of up to level {reasoning.level}."
    elif finding is Finding.UNDECIDED:
        yield f"The search stopped after {examination.count.nodes:,} nodes. A higher --budget lets it go on."


def _stall(case: Case, examination: Examination) -> Iterator[str]:
    known, words = Knowledge(case), english(case)
    for step in examination.reasoning.steps:
        known.apply(step)
    yield "\nNo technique leads on from here:"
    for person, squares in zip(case.people, known.left, strict=True):
        if squares.bit_count() > 1:
            yield f"  {capital(words.person(person))} has {squares.bit_count()} squares left, {words.where(squares)}."
    if known.liars.bit_count() > 1:
        doubted = (person for number, person in enumerate(case.people) if known.liars >> number & 1)
        yield f"  The liar could be {words.people(doubted, 'or')}."


def _placements(case: Case, solutions: list[Solution]) -> Iterator[str]:
    width, names = max(map(len, case.people)), case.board.grid.names
    for number, person in enumerate(case.people):
        cells = [names[each.squares[number]] + " (liar)" * (each.liar == number) for each in solutions]
        note = "differs" if len(set(cells)) > 1 else ""
        yield f"  {person:{width}}  {''.join(cell.ljust(15) for cell in cells)}{note}".rstrip()
