"""The puzzle dependency chart: what must come before what on every way through a story, and what can be left out."""

from collections.abc import Iterator

import attrs

from eventgame.story.narration.scene import watched_things
from eventgame.story.prover.honest import remembered_clues, with_memory
from eventgame.story.prover.space import Region, S, Search, Space
from eventgame.story.prover.winning import ended, won
from eventgame.story.rules.conditions import ALWAYS, At, Compare, CompareSums, Inside, IsOpen, Seen, Test, atoms, spelt
from eventgame.story.rules.effects import GoTo
from eventgame.story.rules.model import Story, parts_of
from eventgame.story.rules.state import PLAYER


@attrs.frozen
class Milestone:
    labels: tuple[str, ...]  # several if they always come about together
    needs: tuple[int, ...]  # by index in the chart; those implied by others are left out
    optional: bool  # the game can be won without it
    wins: bool
    test: Test  # holds once it has come about, in the story that `with_memory` gives


def chart(search: Search[S], story: Story) -> Iterator[list[Milestone]]:
    honest = with_memory(story)  # so that what a code's `clues` need comes before it
    space = search.space(honest, honest.start)
    yield milestones_in(story, space, space.explore(space.just(honest.start)))


def milestones_in(story: Story, space: Space[S], region: Region[S]) -> list[Milestone]:
    """`region` is all that an honest player can reach.

    One milestone needs another if it cannot be reached while that one is kept from ever holding.
    """
    honest = space.story
    clues = [(f"clue ({clue.text})", test) for clue, test in remembered_clues(honest)]
    endings = [(f"win ({e.id.replace('_', ' ')})", ended(story, [e])) for e in story.endings.values() if e.win]
    facts = [
        (label, test)
        for label, test in (*_facts(story), *clues, *endings)
        if not test.holds(honest.start) and space.where(region.states, test)
    ]

    needs: list[set[int]] = [set() for _ in facts]  # each holds itself
    optional = []
    for index, (_, test) in enumerate(facts):
        without = region.avoiding(space.where(region.states, test))
        optional.append(bool(space.where(without, won(story))))
        for other, (_, other_test) in enumerate(facts):
            if not space.where(without, other_test):
                needs[other].add(index)

    together: dict[frozenset[int], list[int]] = {}
    for index in sorted(range(len(facts)), key=lambda index: len(needs[index])):
        together.setdefault(frozenset(needs[index]), []).append(index)
    groups = list(together)
    milestones = []
    for group, members in together.items():
        earlier = [other for other in groups if other < group]
        direct = tuple(groups.index(other) for other in earlier if not any(other < between for between in earlier))
        wins = any(facts[index] in endings for index in members)
        labels = tuple(facts[index][0] for index in members)
        milestones.append(Milestone(labels, direct, optional[members[0]] and not wins, wins, facts[members[0]][1]))
    return milestones


def _facts(story: Story) -> Iterator[tuple[str, Test]]:
    """What a player might call an achievement."""
    watched, tested = watched_things(story), set(parts_of(story, Inside))
    for thing in story.things.values():
        if thing.id in watched:
            yield f"examine {thing.name}", Seen(thing.id)
        yield f"open {thing.name}", IsOpen(thing.id)
        yield f"get {thing.name}", Inside(thing.id, thing.slot, PLAYER)
        for held in (story.things[name] for name in thing.holds):
            if (inside := Inside(held.id, held.slot, thing.id)) in tested:
                yield f"put {held.name} {'on' if thing.surface else 'in'} {thing.name}", inside

    exits = [way for room in story.rooms.values() for way in room.exits.values()]
    gated = {way.to for way in exits if way.when is not ALWAYS}
    gated.update(effect.room for part in story.actors for effect in part.do if isinstance(effect, GoTo))
    yield from ((f"reach {room.name}", At(room.id)) for room in story.rooms.values() if room.id in gated)

    for variable in story.variables.values():
        if isinstance(variable.start, bool):
            label = f"not {variable.id}" if variable.start else variable.id
            yield label, Compare(variable.id, variable.slot, "!=", variable.start)
        for option in variable.options:
            yield f"{variable.id} == {option}", Compare(variable.id, variable.slot, "==", option)
    # A counter has too many values to chart, so it gets the marks that open a way.
    gates = [*(way.when for way in exits), *(part.when for part in story.actors)]
    for atom in dict.fromkeys(atom for gate in gates for atom in atoms(gate.test)):
        if isinstance(atom, Compare) and story.variables[atom.variable].max:
            yield f"{atom.variable} {atom.operator} {atom.value}", atom
        elif isinstance(atom, CompareSums):
            yield spelt(atom), atom
