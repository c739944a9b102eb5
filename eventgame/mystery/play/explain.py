"""Puts a step of reasoning into words, at each of a hint's three stages."""

from collections.abc import Iterator

import attrs

from eventgame.mystery.case.board import bit_set
from eventgame.mystery.case.claims import Claim
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.english import ANYWHERE, MOST_LISTED, capital, english, listed
from eventgame.mystery.play.hints import FINISH, TOLD, WRONG_MARK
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
    Technique.VICTIMS_ROOM: "The victim's room holds exactly one suspect. Count who must be in a room, and who might.",
    Technique.NOT_MURDERER: "Only the murderer was with the victim. That is not the accomplice, nor anyone in company.",
    Technique.OWNED_LINES: "When two or three people fill as many lines between them, those lines are theirs alone.",
    Technique.CLEARED: "Somebody is honest if their sentence has to be true, or if they have to be the murderer.",
    Technique.CAUGHT: "A sentence that cannot be true is the lie, and then everybody else is honest.",
    Technique.CLASH: "There is one lie. If some sentences cannot all be true, it is one of them. The rest are true.",
    FINISH: "The murderer is the one suspect in the victim's room.",
    TOLD: "No technique leads on from here, so the hint gives a square away.",
}
_WRONG_MARKS = {
    "place": ("Somebody is on a square where they were not.", "{who} was not on {where}."),
    "cross": ("A square is crossed out that should not be.", "Nothing rules {where} out{of}."),
    "pencil": (
        'Pencil marks mean "one of these squares", and yours leave one out that is still possible.',
        "{who} was on none of the squares that you pencilled: {where}.",
    ),
    "honest": ("Somebody is marked honest without cause.", "Nothing clears {who}."),
    "liar": ("Somebody is marked as the liar without cause.", "{who} is telling the truth."),
}
_CLASHES = {
    "row-loop": "Follow these round, and the rows do not add up.",
    "column-loop": "Follow these round, and the columns do not add up.",
    "same-row": "Together these put two people in the same row.",
    "same-column": "Together these put two people in the same column.",
    "apart": "Together these put two people both in one room and in different rooms.",
    "crowd": "Together these put more people in one room than they allow.",
    "victims-crowd": "Together these put more than one suspect in the victim's room.",
}
_ON_LINES = (Technique.ONLY_FILLER, Technique.LONE_SQUARE, Technique.OWNED_LINES)


def technique(step: Deduction) -> str:
    """The second stage."""
    if step.technique == WRONG_MARK and step.why in _WRONG_MARKS:
        return _WRONG_MARKS[step.why][0]
    return _TECHNIQUES.get(step.technique, "This rests on a technique that a later release has a name for.")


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
        self._victim = self._words.person(case.people[case.victim])

    def where_to_look(self, step: Deduction) -> str:
        """The first stage."""
        words = self._words
        if step.technique == WRONG_MARK:
            about = f"what you have marked for {words.people(step.people)}" if step.people else "your crosses"
            return f"One of your marks is wrong. Look again at {about}."
        if step.technique == FINISH:
            return f"Everybody is placed. Look at the room that {self._victim} is in."
        if step.technique in _ON_LINES:
            return f"Look at {words.lines(self.lines(step))}."
        if step.technique == Technique.VICTIMS_ROOM:
            return f"Think about whether {self._victim} can be in {self._area(step)}, and with whom."
        speakers = dict.fromkeys(cited.person for cited in step.said if not cited.fact)
        if speakers:
            return f"Look at what {words.people(speakers)} {'says' if len(speakers) == 1 else 'say'}."
        if step.said:
            return f"Look at the facts about {words.person(step.said[0].person)}."
        return f"Look at the squares that are left to {words.people(step.people)}."

    def deduction(self, hint: Hint) -> list[str]:
        """The third stage, in paragraphs."""
        step = hint.step
        if step.technique in (Technique.CAUGHT, Technique.CLASH) and step.why != "squares":
            supposed = [f"  - {self._reasoned(inner, quoting=False)}" for inner in _without_repeats(hint.trail)]
            opening = "Suppose that all this is true." if supposed else _CLASHES.get(step.why, "")
            return [f"{self._quotes(step)} {opening}", *supposed, self._verdict(step)]
        return [self._reasoned(step, quoting=True)]

    def lines(self, step: Deduction) -> int:
        return bit_set(line for line, name in enumerate(self._grid.line_names) if name in step.lines)

    def claim(self, cited: Cited) -> Claim:
        sentences = self._case.facts if cited.fact else self._case.testimony
        return sentences[self._case.numbers[cited.person]][cited.number]

    def _reasoned(self, step: Deduction, *, quoting: bool) -> str:
        sources = self._quotes(step) if quoting else self._suppositions(step)
        return " ".join(capital(part) for part in (sources, *self._argument(step)) if part)

    def _suppositions(self, step: Deduction) -> str:
        said = [cited for cited in step.said if not cited.closed]
        sentences = [self._words.sentence((self.claim(cited),), self._words.person(cited.person)) for cited in said]
        return " ".join(sentences + ([self._last_way(list(step.said))] if len(said) < len(step.said) else []))

    def _quotes(self, step: Deduction) -> str:
        """The claims that a step rests on, and why they are believed."""
        words, quotes = self._words, []
        judging = bool(step.cleared)
        for person, fact, lie in dict.fromkeys((cited.person, cited.fact, cited.lie) for cited in step.said):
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
        who, lines = words.people(step.people), words.lines(self.lines(step))
        match step.technique:
            case Technique.PLACED if step.given:
                taken = f"{who} has only {listed(step.given[0].left)} left, and takes its row and its column."
                return [taken, *self._changes(step)]
            case Technique.CONFINED:
                return [f"{who} must be in {lines}, so nobody else is.", *self._stranded(step)]
            case Technique.ONLY_FILLER:
                return [f"Somebody is in {lines}, and only one person can still be.", *self._changes(step)]
            case Technique.LONE_SQUARE:
                crossing = words.lines(self._grid.lines_of(self._grid.set_of(step.area)) & ~self.lines(step))
                only = f"Somebody is in {lines}, and {listed(step.area)} is its only square left."
                return [only, f"So the rest of {crossing} is empty.", *self._stranded(step)]
            case Technique.OWNED_LINES if step.why == "people":
                return [f"{who} can only be in {lines}, one in each, so nobody else is.", *self._stranded(step)]
            case Technique.OWNED_LINES:
                return [f"Only {who} can still be in {lines}, so each is in one of them.", *self._changes(step)]
            case Technique.ROOM_COUNT | Technique.VICTIMS_ROOM:
                return self._count(step)
            case Technique.NOT_MURDERER:
                name = words.person(step.people[0])
                cause = "was with another suspect" if step.said else "is the accomplice, not the murderer"
                return [f"{name} {cause}, and so was not with {self._victim}.", self._given(step), *self._changes(step)]
            case Technique.CAUGHT:
                return [self._given(step), "That cannot be true on the squares that are left.", self._verdict(step)]
            case Technique.CLEARED if step.why == "murderer":
                name = words.person(step.people[0])
                only = f"Nobody but {name} can be the suspect in the victim's room, and the murderer does not lie."
                return [self._given(step), only, self._verdict(step)]
            case Technique.CLEARED:
                return [self._given(step), "Wherever they are, that is true.", self._verdict(step)]
            case Technique.RELATION if any(not change.left for change in step.changes):
                return [self._given(step, every=True), f"No two squares that are left to {who} fit that."]
        if step.technique in (WRONG_MARK, FINISH, TOLD):
            return [self._aside(step)]
        return [self._given(step), *self._changes(step)]

    def _aside(self, step: Deduction) -> str:
        words = self._words
        who, where = words.people(step.people), listed(step.area)
        if step.technique == WRONG_MARK:
            template = _WRONG_MARKS.get(step.why, ("", "That mark is wrong."))[1]
            return template.format(who=who, where=where, of=f" for {who}" if who else "")
        if step.technique == TOLD:
            return f"{who} was on {where}."
        room = words.room_of(step.given[0].left[0])
        return f"{self._victim} is in {room}, and the only suspect there is {words.person(step.people[-1])}."

    def _area(self, step: Deduction) -> str:
        return self._words.room_of(step.area[0]) if step.area else "there"

    def _count(self, step: Deduction) -> list[str]:
        words, room = self._words, self._area(step)
        who, first = words.people(step.people), words.people(step.people[:1])
        if step.why in ("nobody-else", "somebody-else"):
            need = "Nobody else is on one." if step.why == "nobody-else" else "Somebody else has to be on one."
            return [self._given(step, self._also(step)), need, *self._changes(step)]
        subject = words.people(entry.person for entry in step.changes)
        lost = listed((square for entry in step.changes for square in entry.lost), "or")
        company = f"{words.people(step.people[1:])} {'is' if len(step.people) == 2 else 'are'} there too"
        cause = {
            "too-full": f"In {room}, {subject} would be with {who}: too many.",
            "too-empty": f"Too few of the others can be in {room} to keep {subject} company there.",
            "just-so": f"In {room}, {subject} would be {f'with {who} and nobody else' if who else 'alone'}.",
            "no-space": f"On {lost}, {subject} would be in line with every square of {room} that is left to "
            f"{who if len(step.people) == 1 else 'the others'}, and so would have no company.",
            "keep-out": f"{first} is in {room}{f', and {company}' if step.people[1:] else ''}. Nobody else can be.",
            "must-enter": f"{first} is in {room} and needs company, which only {subject} can give.",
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
        outcome = self._stranded(step) if step.why == "keep-out" else self._changes(step)
        return [rule, self._given(step, self._also(step)), cause, *outcome]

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

    def _changes(self, step: Deduction) -> list[str]:
        words, grid, changes = self._words, self._grid, []
        for change in step.changes:
            name, left = words.person(change.person), grid.set_of(change.left)
            if not left:
                changes.append(f"{name} has nowhere to stand")
            elif len(change.left) <= min(len(change.lost), MOST_LISTED):
                changes.append(f"{name} is {words.where(left)}")
            else:
                changes.append(f"{name} loses {words.loss(grid.set_of(change.lost), left)}")
        return [f"So {'; '.join(changes)}."] if changes else []

    def _stranded(self, step: Deduction) -> list[str]:
        nowhere = [change.person for change in step.changes if not change.left]
        return [f"That leaves {self._words.people(nowhere)} nowhere to stand."] if nowhere else []

    def _verdict(self, step: Deduction) -> str:
        words = self._words
        if step.technique == Technique.CLEARED:
            last = f" That leaves {words.people(step.doubted)} as the liar." if len(step.doubted) == 1 else ""
            return f"So {words.people(step.cleared)} is honest.{last}"
        if len(step.doubted) == 1:
            return f"So {words.people(step.doubted)} is the liar, and everybody else is honest."
        return f"So the liar is {words.people(step.doubted, 'or')}, and everybody else is honest."
