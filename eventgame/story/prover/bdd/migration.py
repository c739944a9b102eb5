"""Carrying every save at once. It reads the same `sources` and `upgrades` as `carry.carry` does."""

from eventgame.story.narration.scene import watched_things
from eventgame.story.prover.bdd import layout
from eventgame.story.prover.bdd.diagrams import Diagram, Manager, Step, project
from eventgame.story.prover.bdd.encoding import UNCHANGED, Encoding, allot
from eventgame.story.prover.static_analysis import watched_before, worthwhile_actions
from eventgame.story.rules import carry
from eventgame.story.rules.fields import ROOM, Key, value_of
from eventgame.story.rules.model import Story


class Migration:
    """Two editions in one manager, each field of the new one beside the field that it comes from."""

    def __init__(self, manager: Manager, old: Story, new: Story) -> None:
        self._manager, self._sources = manager, carry.sources(old, new)
        self.old = Encoding(manager, old, layout.domains(old, watched_before(old, new), {}))
        places = {
            name: map(becomes, self.old.fields[source].values)
            for (sort, name), (source, becomes) in self._sources.items()
            if sort == "place"
        }
        self.new = Encoding(manager, new, layout.domains(new, watched_things(new), places))
        self._allot()

        lowest_first = sorted(self.new.fields, key=lambda key: self.new.fields[key].numbers, reverse=True)
        self._translation = manager.all(map(self._translate, lowest_first))
        self._old_bits, self._new_bits = (
            manager.variables(number for field in edition.fields.values() for number in field.numbers)
            for edition in (self.old, self.new)
        )
        self._upgrades = self._upgrade_steps()
        self._sound = ~manager.any(self._within(name, name, frozenset()) for name in new.things)

    def after(self, saves: Diagram) -> Diagram:
        states = project(saves, self._translation, self._old_bits)
        for step in self._upgrades:
            states = step.after(states)
        return states & self._sound

    def before(self, states: Diagram) -> Diagram:
        for step in reversed(self._upgrades):
            states = step.before(states)
        return project(states, self._translation, self._new_bits)

    def _allot(self) -> None:
        """In the new edition's order. A field that only the old one has follows the field that it followed there."""
        old_order, new_order = (
            layout.ordered(e.story, {key: f.values for key, f in e.fields.items()}, list(worthwhile_actions(e.story)))
            for e in (self.old, self.new)
        )
        heirs = {self._sources[key][0]: key for key in new_order if key in self._sources}
        groups = {key: [[self.new.fields[key]]] for key in new_order}
        last = ROOM
        for key in old_order:
            if key in heirs:
                last = heirs[key]
                groups[last][0].append(self.old.fields[key])
            else:
                groups[last].append([self.old.fields[key]])
        allot(group for key in new_order for group in groups[key])

    def _translate(self, key: Key) -> Diagram:
        """How a field of the new edition follows from the old one's."""
        story = self.new.story
        if key not in self._sources or not self.new.fields[key].width:
            return self.new.has(key, value_of(story, story.start, key))
        source, becomes = self._sources[key]
        relation = self._manager.false
        for value in self.old.fields[source].values:
            relation |= self.old.has(source, value) & self.new.has(key, becomes(value))
            self._manager.tidy()
        return relation

    def _upgrade_steps(self) -> list[Step]:
        everywhere, upgrades = self._manager.true, carry.upgrades(self.old.story, self.new.story)
        changes = (self.new.run(upgrade, UNCHANGED)[2] for upgrade in upgrades)
        return [Step(self._manager, everywhere, self.new.writes(everywhere, each)) for each in changes]

    def _within(self, thing: str, outer: str, passed: frozenset[str]) -> Diagram:
        """Where a thing is inside `outer`, at any depth."""
        key, found = ("place", thing), self._manager.false
        for place in self.new.fields[key].values:
            if place == outer:
                found |= self.new.has(key, place)
            elif place in self.new.story.things and place not in passed:
                found |= self.new.has(key, place) & self._within(place, outer, passed | {place})
        return found
