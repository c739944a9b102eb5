"""Technique 5: who is lying.

A clash is one to three sentences that cannot all be true, given the squares left, so one of their speakers lies. Only
those sentences are assumed, and whatever was deduced from the assumption is then discarded.
"""

import itertools
from collections.abc import Callable, Iterable, Iterator, Sequence

import attrs

from eventgame.mystery.case.board import SIDES, bit_set, members
from eventgame.mystery.case.claims import ClaimType
from eventgame.mystery.solver import counting, techniques
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.mystery.solver.parts import Clause, Company, Part, Related, can_hold, open_ways, people_in
from eventgame.mystery.solver.steps import Said, Step, Technique

Group = tuple[int, ...]  # the speakers of sentences that are tried together
_Test = Callable[[Knowledge, list[Clause]], Step | None]

_FOLLOWED = (
    techniques.masks,
    techniques.relations,
    techniques.placed,
    techniques.confined,
    techniques.room_counts,
    counting.board_counts,
    counting.room_sizes,
)
_OF_WHOLE_LINES = (techniques.only_filler, techniques.lone_square, techniques.owned_lines, counting.line_counts)


def _cited(clauses: Iterable[Clause]) -> tuple[Said, ...]:
    return tuple(dict.fromkeys(said for clause in clauses for way in clause for part in way for said in part.said))


def plain_verdicts(known: Knowledge) -> Iterator[Step]:
    """Sentences that the squares left already prove false or true; and the murderer, who does not lie."""
    left = known.left
    for suspect in members(known.liars):
        if known.liar is not None:  # it may have become known by the step just yielded
            return
        lie = known.lie(suspect)
        if failed := [clause for clause in known.truth(suspect) if not open_ways(clause, left)][:1]:
            yield Step(Technique.CAUGHT, (), people_in(failed), _cited(failed), why="squares", liars=1 << suspect)
        elif not can_hold(lie, left):
            yield Step(Technique.CLEARED, (), people_in(lie), _cited(lie), why="true", liars=~(1 << suspect))
        elif not known.reading.victims_room(barred=(suspect,)).possible(left) or _with_victim(known, suspect):
            yield Step(Technique.CLEARED, (), (suspect, known.case.victim), why="murderer", liars=~(1 << suspect))


def _with_victim(known: Knowledge, suspect: int) -> bool:
    return not known.reading.not_murderer(suspect).possible(known.left)


def telling_groups(known: Knowledge, including: int | None = None) -> list[Group]:
    """The groups whose clash would clear somebody, smallest first.

    Every clash includes the liar, so a caller who knows the liar saves time, and changes nothing, by saying so.
    """
    groups = (group for size in (1, 2, 3) for group in itertools.combinations(known.case.speakers, size))
    wanted = (group for group in groups if including is None or including in group)
    return [group for group in wanted if known.liars & bit_set(group) not in (0, known.liars)]


def clashes(known: Knowledge, groups: Sequence[Group]) -> Iterator[Step]:
    """Yield the easiest clash among the people that the sentences name.

    Smaller groups come first, and then clashes that need no board.
    """
    return _first_clash(known, groups, (_in_words, _among_the_named))


def crowding_clashes(known: Knowledge, groups: Sequence[Group]) -> Iterator[Step]:
    """A clash that shows only in the lines and rooms that it takes from others. No generated case needs one."""
    return _first_clash(known, groups, (_among_everybody,))


def _first_clash(known: Knowledge, groups: Sequence[Group], tests: Sequence[_Test]) -> Iterator[Step]:
    for _, same_size in itertools.groupby(groups, len):
        for test, group in itertools.product(tests, same_size):
            if step := test(known, [clause for speaker in group for clause in known.truth(speaker)]):
                suspects = known.liars & bit_set(group)
                technique = Technique.CAUGHT if suspects.bit_count() == 1 else Technique.CLASH
                yield attrs.evolve(step, technique=technique, liars=suspects)
                return


def _in_words(known: Knowledge, clauses: list[Clause]) -> Step | None:
    """A clash that needs no board: the distances conflict, or the claims about who shared a room do."""
    parts = [part for clause in clauses if len(clause) == 1 for part in clause[0]]
    tests: list[Callable[[list[Part]], str]] = [
        lambda some: _sums(some, 0),
        lambda some: _sums(some, 1),
        lambda some: _company(some, known.case.victim),
    ]
    if known.counting:
        tests.append(lambda some: _sizes(some, known.reading.victims_rule))
    for test in tests:
        if why := test(parts):
            for spare in parts.copy():
                if test(fewer := [part for part in parts if part is not spare]) == why:
                    parts = fewer
            return Step(Technique.CLASH, said=_cited([(tuple(parts),)]), why=why)
    return None


def _sums(parts: list[Part], axis: int) -> str:
    """Adds up directions and distances along one axis."""
    most: dict[tuple[int, int], int] = {}  # the most that the first person's line can exceed the second's

    def bound(first: int, second: int, gap: int) -> None:
        most[first, second] = min(gap, most.get((first, second), gap))

    used = 0
    for part in parts:
        if isinstance(part, Related) and part.claim.side and (sign := SIDES[part.claim.side][axis]):
            lower, higher = (part.other, part.person) if sign > 0 else (part.person, part.other)
            if part.claim.kind is ClaimType.DIRECTION:
                bound(*((higher, lower) if part.claim.negated else (lower, higher)), -1)
            elif not part.claim.negated:
                bound(lower, higher, -part.claim.number)
                bound(higher, lower, part.claim.number)
            used += 1
    if used < 2:
        return ""
    for middle in sorted({person for pair in most for person in pair}):
        into = [(first, gap) for (first, second), gap in most.items() if second == middle]
        onward = [(second, gap) for (first, second), gap in most.items() if first == middle]
        for (first, gap), (second, further) in itertools.product(into, onward):
            bound(first, second, gap + further)
    line = ("row", "column")[axis]
    if any(gap < 0 for (first, second), gap in most.items() if first == second):
        return f"{line}-loop"
    if any(gap == 0 == most.get((second, first)) for (first, second), gap in most.items() if first != second):
        return f"same-{line}"
    return ""


def _meetings(parts: list[Part]) -> list[Related]:
    relations = [part for part in parts if isinstance(part, Related) and part.technique is Technique.RELATION]
    return [part for part in relations if part.claim.kind is ClaimType.WITH]


def _gatherings(meetings: list[Related]) -> dict[int, set[int]]:
    """For each person who is said to have shared a room, all who are then in it."""
    rooms: dict[int, set[int]] = {}
    for meeting in meetings:
        if not meeting.claim.negated:
            together = rooms.get(meeting.person, {meeting.person}) | rooms.get(meeting.other, {meeting.other})
            rooms.update(dict.fromkeys(together, together))
    return rooms


def _company(parts: list[Part], victim: int) -> str:
    """Gathers those who say that they share a room."""
    meetings = _meetings(parts)
    rooms = _gatherings(meetings)
    if any(meeting.claim.negated and meeting.other in rooms.get(meeting.person, ()) for meeting in meetings):
        return "apart"
    counts = [part for part in parts if isinstance(part, Company) and part.exact]
    if any(len(rooms.get(count.person, ())) > count.others + 1 for count in counts):
        return "crowd"
    return "victims-crowd" if len(rooms.get(victim, ())) > 2 else ""


def _sizes(parts: list[Part], victims_room: Company) -> str:
    """Compares the counts that are given of one room."""
    rooms = _gatherings(_meetings(parts))
    counts = [part for part in parts if isinstance(part, Company)]
    for one, other in itertools.combinations([*counts, victims_room], 2):
        if other.person in rooms.get(one.person, {one.person}) and not one.totals & other.totals:
            return "victims-size" if other is victims_room else "sizes"
    return ""


def _among_the_named(known: Knowledge, clauses: list[Clause]) -> Step | None:
    return _on_the_board(known, clauses, people_in(clauses), _FOLLOWED)


def _among_everybody(known: Knowledge, clauses: list[Clause]) -> Step | None:
    return _on_the_board(known, clauses, range(len(known.left)), _FOLLOWED + _OF_WHOLE_LINES)


def _on_the_board(
    known: Knowledge, clauses: list[Clause], moved: Sequence[int], finders: Sequence[techniques.Finder]
) -> Step | None:
    """A clash in which the sentences, taken as true, leave somebody nowhere to stand."""
    trial = known.copy()
    trial.believe(clauses)
    trail: list[Step] = []
    before = None
    while trial.left != before:
        before = trial.left.copy()
        for step in itertools.chain.from_iterable(find(trial) for find in finders):
            if cuts := tuple([cut for cut in step.cuts if cut[0] in moved]):
                trail.append(step if cuts == step.cuts else attrs.evolve(step, cuts=cuts))
                trial.apply(trail[-1])
                if trial.broken:
                    needed = _needed(trail, trial.left.index(0))
                    said = tuple(dict.fromkeys(said for step in needed for said in step.said))
                    return Step(Technique.CLASH, said=said, why="trail", trail=needed)
    return None


def _needed(trail: list[Step], stranded: int) -> tuple[Step, ...]:
    """The steps that the last one rests on."""
    people, needed = {stranded}, []
    for step in reversed(trail):
        if cuts := tuple(cut for cut in step.cuts if cut[0] in people):
            needed.append(attrs.evolve(step, cuts=cuts))
            people.update(step.people, step.also)
            if (
                step.area
                or step.technique is Technique.EMPTY_ROOMS
                or (step.lines and step.technique is not Technique.CONFINED)
            ):  # it rests on everybody
                people.update(who for earlier in trail for who, _ in earlier.cuts)
    return tuple(reversed(needed))
