"""Finds the thing or the exit that some words mean, among those that the player can make out."""

import functools
from collections.abc import Callable, Iterator, Sequence

from eventgame.story.narration.scene import keypad, known_exits, takes_codes, things_near
from eventgame.story.parser.words import (
    DIRECTIONS,
    OPPOSITES,
    PARTICLES,
    PRONOUNS,
    Names,
    Words,
    best_matches,
    lexicon,
    nearest,
    without_articles,
)
from eventgame.story.rules.commands import Command, Go, Trouble, Unclear, things_named
from eventgame.story.rules.conditions import IsOpen, atoms
from eventgame.story.rules.model import Exit, Story, Thing
from eventgame.story.rules.state import State

_CLIMBABLE = frozenset(["stairs", "staircase", "steps", "ladder"])


def _is_door_of(thing: Thing, way: Exit) -> bool:
    return IsOpen(thing.id) in atoms(way.when.test) or (isinstance(thing.place, tuple) and way.to in thing.place)


class Surroundings:
    """The players' situation while one line of text is parsed."""

    def __init__(self, story: Story, state: State, recent: Sequence[Command]) -> None:
        self.story, self.state, self._recent = story, state, recent
        self.has_looked_back = False
        self.lexicon = lexicon(story)
        self.near = things_near(story, state)

    def look_back(self) -> Iterator[Command]:
        """The player's recent commands, the last one first."""
        self.has_looked_back = True
        return reversed(self._recent)

    @functools.cached_property
    def _names(self) -> dict[str, Names]:
        return {thing.id: self.lexicon.things[thing.id] for thing in self.near}

    def things(self, words: Words, prefer: Callable[[State, Thing], bool] | None = None) -> list[str]:
        """What the words may mean. Of several, only those that suit the verb, if any do."""
        bare = without_articles(words)
        if len(bare) == 1 and bare[0] in self._names:
            return bare
        is_pronoun = len(words) == 1 and words[0] in PRONOUNS
        found = self._last_named() if is_pronoun else best_matches(words, self._names)
        if len(found) > 1 and prefer is not None:
            found = [name for name in found if prefer(self.state, self.story.things[name])] or found
        return found[-1:] if is_pronoun else found

    def _last_named(self) -> list[str]:
        for command in self.look_back():
            if named := things_named(command):
                return [name for name in named if name in self._names]
        return []

    def is_whole_name(self, words: Words, thing: str) -> bool:
        return "".join(without_articles(words)) in self._names[thing].whole

    def missing(self, verb: str, words: Words) -> Unclear:
        """The answer to words that name nothing here."""
        owners = {word: name for name, names in self._names.items() for word in names.words if len(word) > 2}
        last = words[-1] if words else ""
        if last not in owners and (meant := nearest(last, owners)):
            return Unclear(Trouble.MISSPELT, verb, owners[meant])
        return Unclear(Trouble.NOT_HERE, verb)

    def keypads(self) -> list[str]:
        """The things in reach that wait for a code; failing those, the ones that have had theirs."""
        fitted = [thing for thing in self.near if takes_codes(self.story, thing)]
        waiting = [thing for thing in fitted if keypad(self.story, self.state, thing)]
        return [thing.id for thing in waiting or fitted]

    @functools.cached_property
    def exits(self) -> dict[str, Exit]:
        return {way.id: way for way in known_exits(self.story, self.state)}

    def ways(self, words: Words) -> list[str]:
        """The exits that the words may mean: by their own name, by where they lead, or by their door."""
        whole = "".join(without_articles(words))
        named = [way for way in self.exits if whole in self.lexicon.exits[way].whole]
        if named or DIRECTIONS.get(whole) in self.exits:
            return named or [DIRECTIONS[whole]]
        if whole in DIRECTIONS and (short := [way for way in self.exits if DIRECTIONS.get(way) == DIRECTIONS[whole]]):
            return short[:1]  # "north", where the author wrote "n"
        if whole == "back":
            return self._way_back()
        if (
            whole in ("out", "outside")
            and len(self.exits) == 1
            and "out" not in self.story.rooms[self.state.room].exits
        ):
            return list(self.exits)
        rooms = {way.id: self.lexicon.rooms[way.to] for way in self.exits.values()}
        if whole in DIRECTIONS:
            return [way for way, names in rooms.items() if whole in names.whole][:1] or [DIRECTIONS[whole]]
        found = best_matches(words, {way: self.lexicon.exits[way] for way in self.exits if way not in DIRECTIONS})
        found = found or best_matches(words, rooms)
        if len({self.exits[way].to for way in found}) == 1:
            return [max(found, key=lambda way: self.exits[way].when.holds(self.state))]
        return found or self._ways_through(words) or self._ways_after_particle(words)

    def is_this_room(self, words: Words) -> bool:
        named = [word for word in words if word not in PARTICLES and word != "back"]
        return bool(best_matches(named, {self.state.room: self.lexicon.rooms[self.state.room]}))

    def _way_back(self) -> list[str]:
        last = next((command.exit for command in self.look_back() if isinstance(command, Go)), "")
        return [OPPOSITES[last]] if OPPOSITES.get(last) in self.exits else list(self.exits)

    def _ways_through(self, words: Words) -> list[str]:
        if words and words[-1] in _CLIMBABLE and len(without_articles(words)) == 1:
            return [way for way in ("up", "down") if way in self.exits]
        doors = [self.story.things[name] for name in self.things(words)]
        return [way.id for way in self.exits.values() if any(_is_door_of(door, way) for door in doors)]

    def _ways_after_particle(self, words: Words) -> list[str]:
        """For "to the kitchen", "back to the hall" and "up the stairs"."""
        if not 1 < len(words) < 12:
            return []
        if words[0] in DIRECTIONS and words[1] in ("to", "into", "through", "towards"):
            return self.ways(words[:1])
        if words[0] in PARTICLES or words[0] in ("back", "towards", "toward"):
            if words[0] in ("up", "down") and words[0] in self.exits and len(without_articles(words)) == 2:
                return [DIRECTIONS[words[0]]]
            return self.ways(words[1:])
        return []
