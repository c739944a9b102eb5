"""Puts a step of reasoning into words, at each of a hint's three stages.

What a step concludes about squares is worded in `conclusions`, together with the squares to light for it.
"""

from collections.abc import Iterator

import attrs

from eventgame.mystery.case.claims import Claim
from eventgame.mystery.case.model import Case
from eventgame.mystery.play import counts
from eventgame.mystery.play.conclusions import FINISH, TOLD, WRONG_MARK, cited_claim, conclusions, lines_of
from eventgame.mystery.play.english import ANYWHERE, capital, english, listed
from eventgame.mystery.play.messages import Cited, Deduction, Hint, Whereabouts
from eventgame.mystery.solver.steps import Technique

_TECHNIQUES = {
    Technique.MASK: "A claim about a place rules out every square that does not fit it.",
    Technique.PLACED: "Somebody with one square left stands there, and takes its row and its column.",
    Technique.CONFINED: "If all of somebody's squares lie in one line, nobody else can be in that line.",
    Technique.ONLY_FILLER: "Every line holds somebody. If only one person can still be in a line, they are.",
    Technique.LONE_SQUARE: "Every line holds somebody. If a line has one square left, the line across it is taken.",
    Technique.RELATION: "A claim that links two people cuts both ways: each must leave the other a square that fits.",
    Technique.ROOM_COUNT: "Count heads: who must be there, who might be, and how many the claim allows.",
    Technique.VICTIMS_ROOM: "{Victim}'s room holds exactly one suspect. Count who must be in a room, and who might.",
    Technique.NOT_MURDERER: "Only {culprit} was with {victim}. That is not the accomplice, nor anyone in company.",
    Technique.BOARD_COUNT: "Count heads: who must be on those squares, who might be, and how many the fact allows.",
    Technique.EMPTY_ROOMS: "Count rooms: which must hold somebody, which cannot, and how many the fact leaves empty.",
    Technique.ROOM_SIZE: "A room holds one number of people. Nobody is in a room whose count differs from their own.",
    Technique.LINE_COUNT: "Every line holds exactly one person. Count rows, or columns, in place of heads.",
    Technique.BLOCKING: "Nobody is on a square whose row and column would take the squares that somebody else needs.",
    Technique.OWNED_LINES: "When two or three people fill as many lines between them, those lines are theirs alone.",
    Technique.CLEARED: "Somebody is honest if their sentence has to be true, or if they have to be {culprit}.",
    Technique.CAUGHT: "A sentence that cannot be true is the lie, and then everybody else is honest.",
    Technique.CLASH: "There is one lie. If some sentences cannot all be true, it is one of them. The rest are true.",
    FINISH: "{Culprit} is the one suspect in {victim}'s room.",
    TOLD: "No technique leads on from here, so the hint gives a square away.",
}
_WRONG_MARKS = {
    "place": "Somebody is on a square where they were not.",
    "cross": "A square is crossed out that should not be.",
    "pencil": 'Pencil marks mean "one of these squares", and yours leave one out that is still possible.',
    "honest": "Somebody is marked honest without cause.",
    "liar": "Somebody is marked as the liar without cause.",
}
_WRONG_VERDICTS = {"honest": "Nothing clears {who}.", "liar": "{who} is telling the truth."}
_CLASHES = {
    "row-loop": "Follow these round, and the rows do not add up.",
    "column-loop": "Follow these round, and the columns do not add up.",
    "same-row": "Together these put two people in the same row.",
    "same-column": "Together these put two people in the same column.",
    "apart": "Together these put two people both in one room and in different rooms.",
    "crowd": "Together these put more people in one room than they allow.",
    "victims-crowd": "Together these put more than one suspect in {victim}'s room.",
    "sizes": "Together these give one room two counts that cannot both be right.",
    "victims-size": "Together these deny that exactly one suspect was in {victim}'s room.",
}
_ON_LINES = (Technique.ONLY_FILLER, Technique.LONE_SQUARE, Technique.OWNED_LINES)


def _without_repeats(trail: tuple[Deduction, ...]) -> Iterator[Deduction]:
    """Within a supposition, where somebody is need not be said again just after it was worked out."""
    told: set[str] = set()
    for step in trail:
        fresh = tuple(entry for entry in step.given if entry.person not in told)
        yield attrs.evolve(step, given=fresh) if step.technique == Technique.RELATION else step
        told.update(change.person for change in step.changes)


class Explainer:
    def __init__(self, case: Case) -> None:
        self._case, self._words, self._grid = case, english(case), case.board.grid
        self._victim, self._fill = self._words.person(case.people[case.victim]), case.words.fill

    def where_to_look(self, step: Deduction) -> tuple[str, int]:
        """The first stage, and the squares that it points at."""
        words, grid, board = self._words, self._grid, self._case.board
        if step.technique == WRONG_MARK:
            about = f"what you have marked for {words.people(step.people)}" if step.people else "your crosses"
            return f"One of your marks is wrong. Look again at {about}.", 0
        if step.technique == FINISH:
            room = board.room_around[grid.numbers[step.given[0].left[0]]]
            return f"Everybody is placed. Look at the room that {self._victim} is in.", room
        if step.technique in _ON_LINES:
            lines = lines_of(grid, step)
            return f"Look at {words.lines(lines)}.", grid.squares_of(lines)
        if step.technique == Technique.VICTIMS_ROOM:
            question = f"Think about whether {self._victim} can be in {self._area(step)}, and with whom."
            return question, grid.set_of(step.area)
        speakers = dict.fromkeys(cited.person for cited in step.said if not cited.fact)
        if speakers:
            return f"Look at what {words.people(speakers)} {'says' if len(speakers) == 1 else 'say'}.", 0
        if step.said and not step.said[0].person:
            clue = self._case.board_clues[step.said[0].number]
            return f'Look at the fact "{words.board_clue(clue)}"', clue.area(board)
        if step.said:
            return f"Look at the facts about {words.person(step.said[0].person)}.", 0
        left = grid.set_of(square for entry in step.given if entry.person in step.people for square in entry.left)
        return f"Look at the squares that are left to {words.people(step.people)}.", left

    def technique(self, step: Deduction) -> str:
        """The second stage."""
        if step.technique == WRONG_MARK and step.why in _WRONG_MARKS:
            return _WRONG_MARKS[step.why]
        unknown = "This rests on a technique that a later release has a name for."
        return self._fill(_TECHNIQUES.get(step.technique, unknown))

    def deduction(self, hint: Hint) -> list[str]:
        """The third stage, in paragraphs."""
        step = hint.step
        if step.technique in (Technique.CAUGHT, Technique.CLASH) and step.why != "squares":
            supposed = [f"  - {self._reasoned(inner, quoting=False)}" for inner in _without_repeats(hint.trail)]
            opening = "Suppose that all this is true." if supposed else self._fill(_CLASHES.get(step.why, ""))
            return [f"{self._quotes(step)} {opening}", *supposed, self._verdict(step)]
        return [self._reasoned(step, quoting=True)]

    def claim(self, cited: Cited) -> Claim:
        return cited_claim(self._case, cited)

    def _reasoned(self, step: Deduction, *, quoting: bool) -> str:
        sources = self._quotes(step) if quoting else self._suppositions(step)
        return " ".join(capital(part) for part in (sources, *self._argument(step)) if part)

    def _suppositions(self, step: Deduction) -> str:
        said = [cited for cited in step.said if not cited.closed]
        sentences = [self._statement(cited) for cited in said]
        if len(said) < len(step.said):
            sentences.append(self._last_way([cited for cited in step.said if cited.person == step.said[0].person]))
        return " ".join(sentences)

    def _statement(self, cited: Cited) -> str:
        if not cited.person:
            return self._words.board_clue(self._case.board_clues[cited.number])
        return self._words.sentence((self.claim(cited),), self._words.person(cited.person))

    def _quotes(self, step: Deduction) -> str:
        """The claims that a step rests on, and why they are believed."""
        words, judging = self._words, bool(step.cleared)
        quotes = [self._statement(cited) for cited in step.said if not cited.person]
        for person, fact, lie in dict.fromkeys((c.person, c.fact, c.lie) for c in step.said if c.person):
            own = [cited for cited in step.said if (cited.person, cited.fact, cited.lie) == (person, fact, lie)]
            claims = tuple(self.claim(cited) for cited in sorted(own, key=lambda cited: cited.number))
            claims, name = tuple(dict.fromkeys(claims)), words.person(person)
            if fact:
                quotes.append(f"It is a fact that {words.clause(claims, name)}.")
            else:
                trust = ", the liar," if lie else ", who is honest," if self._case.accomplice else ""
                trust = "" if judging and person in (*step.cleared, *step.doubted) else trust
                quotes.append(f'{capital(name)}{trust} says "{words.sentence(claims)}"')
            if not judging and any(cited.closed for cited in own):
                quotes.append(self._last_way(own))
        return " ".join(quotes)

    def _last_way(self, own: list[Cited]) -> str:
        claim = self.claim(own[0])
        if any(cited.closed and cited.number == own[0].number for cited in own):
            whole = f'Of the two things that "{self._words.predicate(claim).removeprefix("not ")}" means, one holds'
            rest = ", as does the rest of the sentence" if any(c.number != own[0].number for c in own) else ""
            return f"{whole} for certain{rest}, so the other must fail."
        return f'The rest of that has to be true, so the false part is "{self._words.predicate(claim)}".'

    def _argument(self, step: Deduction) -> list[str]:
        words = self._words
        who, lines = words.people(step.people), words.lines(lines_of(self._grid, step))
        if step.technique in counts.COUNTING:
            outcome = [] if step.why in counts.REFUTING else self._changes(step)
            closing = [entry for entry in self._also(step) if entry.person not in step.people]
            return [self._given(step, closing), *counts.reasons(self._case, step), *outcome]
        match step.technique:
            case Technique.PLACED | Technique.CONFINED if step.given:
                return self._changes(step, opening="")
            case Technique.ONLY_FILLER:
                return [f"Somebody is in {lines}, and only one person can still be.", *self._changes(step)]
            case Technique.LONE_SQUARE:
                only = f"Somebody is in {lines}, and {listed(step.area)} is its only square left."
                return [only, *self._changes(step)]
            case Technique.OWNED_LINES if step.why == "people":
                return self._changes(step, opening="")
            case Technique.OWNED_LINES:
                return [f"Only {who} can still be in {lines}, so each is in one of them.", *self._changes(step)]
            case Technique.ROOM_COUNT | Technique.VICTIMS_ROOM:
                return self._count(step)
            case Technique.NOT_MURDERER:
                name = words.person(step.people[0])
                cause = "was with another suspect" if step.said else self._fill("is the accomplice, not {culprit}")
                return [f"{name} {cause}, and so was not with {self._victim}.", self._given(step), *self._changes(step)]
            case Technique.CAUGHT:
                return [self._given(step), "That cannot be true on the squares that are left.", self._verdict(step)]
            case Technique.CLEARED if step.why == "murderer":
                name = words.person(step.people[0])
                only = f"Nobody but {name} " + self._fill(
                    "can be the suspect in {victim}'s room, and {culprit} does not lie."
                )
                return [self._given(step), only, self._verdict(step)]
            case Technique.CLEARED:
                return [self._given(step), "Wherever they are, that is true.", self._verdict(step)]
            case Technique.RELATION if any(not change.left for change in step.changes):
                return [self._given(step, every=True), f"No two squares that are left to {who} fit that."]
        if step.technique == FINISH:
            room = words.room_of(step.given[0].left[0])
            return [f"{self._victim} is in {room}, and the only suspect there is {words.person(step.people[-1])}."]
        if step.technique == WRONG_MARK and not step.area:
            return [_WRONG_VERDICTS.get(step.why, "That mark is wrong.").format(who=who)]
        if step.technique in (WRONG_MARK, TOLD):
            return self._changes(step, opening="")
        return [self._given(step), *self._changes(step)]

    def _area(self, step: Deduction) -> str:
        return self._words.room_of(step.area[0]) if step.area else "there"

    def _count(self, step: Deduction) -> list[str]:
        words, room = self._words, self._area(step)
        who, first = words.people(step.people), words.people(step.people[:1])
        if step.why in ("nobody-else", "somebody-else"):
            need = "Somebody else has to be on one." if step.why == "somebody-else" else ""
            return [self._given(step, self._also(step)), need, *self._changes(step)]
        subject = words.people(entry.person for entry in step.changes)
        lost = listed((square for entry in step.changes for square in entry.lost), "or")
        company = f"{words.people(step.people[1:])} {'is' if len(step.people) == 2 else 'are'} there too"
        present = f"{first} is in {room}{f', and {company}' if step.people[1:] else ''}."
        heads, denied = counts.company(self._case, step)
        little = "too little" if heads > 2 else "no"
        cause = {
            "too-full": f"In {room}, {subject} would be with {who}: too many.",
            "too-empty": f"Too few of the others can be in {room} to keep {subject} company there.",
            "just-so": f"In {room}, {subject} would be {f'with {who} and nobody else' if who else 'alone'}.",
            "no-space": f"On {lost}, {subject} would be in line with every square of {room} that is left to "
            f"{who if len(step.people) == 1 else 'the others'}, and so would have {little} company.",
            "keep-out": present + f" With {subject} as well, that would be the number that is ruled out." * denied,
            "must-enter": f"{present} The count needs more company, which only {subject} can give."
            if step.people[1:]
            else f"{first} is in {room} and needs company, which only {subject} can give.",
        }.get(step.why, "")
        rule = ""
        if step.technique == Technique.VICTIMS_ROOM:
            rule = f"{self._victim} was with exactly one suspect"
            innocent = [entry.person for entry in step.given if entry.person not in step.people]
            if innocent:
                barred = "the accomplice" if not step.said else "anyone who was with another suspect"
                barred += ", or the accomplice" if step.said and self._case.accomplice else ""
                rule += f". That cannot be {barred}, so it was not {words.people(innocent, 'or')}"
            rule += "."
        return [rule, self._given(step, self._also(step)), cause, *self._changes(step)]

    def _also(self, step: Deduction) -> list[Whereabouts]:
        """The whereabouts that close a claim, where the argument names its other premises itself."""
        return list(step.given) if any(cited.closed for cited in step.said) else []

    def _given(self, step: Deduction, given: list[Whereabouts] | None = None, *, every: bool = False) -> str:
        words, grid, board = self._words, self._grid, self._case.board
        places = []
        for entry in step.given if given is None else given:
            squares = grid.set_of(entry.left)
            changed_alone = [change.person for change in step.changes] == [entry.person] and not self._also(step)
            if (every or not changed_alone) and squares != board.open and (where := words.where(squares)) != ANYWHERE:
                places.append(f"{words.person(entry.person)} is {where}")
        return "; ".join(places) + "." if places else ""

    def _changes(self, step: Deduction, opening: str = "So ") -> list[str]:
        """The step's conclusions, which are the only words that say which squares it keeps and takes away."""
        found = conclusions(self._case, step)
        sentences = [f"{opening}{'; '.join(each.text for each in found)}."] if found else []
        nowhere = [change.person for change in step.changes if not change.left]
        if nowhere and found[0].exclusive:
            sentences.append(f"That leaves {self._words.people(nowhere)} nowhere to stand.")
        return sentences

    def _verdict(self, step: Deduction) -> str:
        words = self._words
        if step.technique == Technique.CLEARED:
            last = f" That leaves {words.people(step.doubted)} as the liar." if len(step.doubted) == 1 else ""
            return f"So {words.people(step.cleared)} is honest.{last}"
        if len(step.doubted) == 1:
            return f"So {words.people(step.doubted)} is the liar, and everybody else is honest."
        return f"So the liar is {words.people(step.doubted, 'or')}, and everybody else is honest."
