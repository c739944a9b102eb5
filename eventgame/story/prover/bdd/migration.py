"""Carrying every save at once. It mirrors `carry.carry`, and asks that module what becomes of each single value."""

import functools
from collections.abc import Callable
from typing import Any

from eventgame.story.narration.scene import watched_things
from eventgame.story.prover.bdd import layout
from eventgame.story.prover.bdd.diagrams import Diagram, Manager, Step, project
from eventgame.story.prover.bdd.encoding import UNCHANGED, Encoding, allot
from eventgame.story.prover.bdd.layout import ROOM, Key
from eventgame.story.prover.static_analysis import watched_before, worthwhile_actions
from eventgame.story.rules import carry
from eventgame.story.rules.model import Story


class Crossing:
    """Two editions in one manager, each field of the new one beside the field that it comes from."""

    def __init__(self, manager: Manager, old: Story, new: Story) -> None:
        self._manager, self._former = manager, carry.former_ids(old, new)
        self.old = Encoding(manager, old, layout.domains(old, watched_before(old, new), {}))
        places = {
            name: map(self._becomes(new, "place", was, name), self.old.fields["place", was].values)
            for name, was in self._former.items()
            if name in new.things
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

    def _source(self, key: Key) -> Key | None:
        """The old edition's field that a new one comes from."""
        if key == ROOM:
            return key
        sort, name = key
        return (sort, self._former[name]) if name in self._former else None

    def _allot(self) -> None:
        """In the new edition's order. A field that only the old one has follows the field that it followed there."""
        old_order, new_order = (
            layout.ordered(e.story, {key: f.values for key, f in e.fields.items()}, list(worthwhile_actions(e.story)))
            for e in (self.old, self.new)
        )
        heirs = {self._source(key): key for key in new_order}
        groups = {key: [[self.new.fields[key]]] for key in new_order}
        last = ROOM
        for key in old_order:
            if key in heirs:
                last = heirs[key]
                groups[last][0].append(self.old.fields[key])
            else:
                groups[last].append([self.old.fields[key]])
        allot(group for key in new_order for group in groups[key])

    def _becomes(self, new: Story, sort: str, was: str, now: str) -> Callable[[Any], Any]:
        old = self.old.story
        match sort:
            case "room":
                return functools.partial(carry.carried_room, new)
            case "place":
                return functools.partial(carry.carried_place, new, old.things[was], new.things[now])
            case "open":
                return functools.partial(carry.carried_open, old.things[was], new.things[now])
            case "value":
                return functools.partial(carry.carried_value, new, old.variables[was], new.variables[now])
        return lambda seen: seen

    def _translate(self, key: Key) -> Diagram:
        """How a field of the new edition follows from the old one's."""
        story, source = self.new.story, self._source(key)
        if source is None or not self.new.fields[key].width:
            return self.new.has(key, layout.value_of(story, story.start, key))
        becomes = self._becomes(story, key[0], source[1], key[1])
        relation = self._manager.false
        for value in self.old.fields[source].values:
            relation |= self.old.has(source, value) & self.new.has(key, becomes(value))
            self._manager.tidy()
        return relation

    def _upgrade_steps(self) -> list[Step]:
        steps, everywhere = [], self._manager.true
        for upgrade in self.new.story.upgrades:
            if self.old.story.revision < upgrade.revision:
                changes = UNCHANGED
                for effect in upgrade.do:
                    changes = self.new.apply(effect, changes)
                changes = self.new.merge(self.new.test(upgrade.when.test), changes, UNCHANGED)
                steps.append(Step(self._manager, everywhere, self.new.writes(everywhere, changes)))
        return steps

    def _within(self, thing: str, outer: str, passed: frozenset[str]) -> Diagram:
        """Where a thing is inside `outer`, at any depth."""
        key, found = ("place", thing), self._manager.false
        for place in self.new.fields[key].values:
            if place == outer:
                found |= self.new.has(key, place)
            elif place in self.new.story.things and place not in passed:
                found |= self.new.has(key, place) & self._within(place, outer, passed | {place})
        return found
