"""Finds the thing or the exit that some words mean, among those that the player can make out."""

import functools
from collections.abc import Callable, Iterator, Sequence

from eventgame.story.narration.scene import keypad, known_exits, room_text, takes_codes, things_near
from eventgame.story.narration.words import is_translated
from eventgame.story.parser.language import Words
from eventgame.story.parser.names import Names, best_matches, lexicon, nearest
from eventgame.story.rules.commands import Command, Go, Several, Single, TimeUp, Trouble, Unclear, things_named
from eventgame.story.rules.conditions import IsOpen, atoms
from eventgame.story.rules.decide import is_dark
from eventgame.story.rules.model import Exit, Story, Thing
from eventgame.story.rules.state import State

_PAIRS = [("north", "south"), ("east", "west"), ("northeast", "southwest"), ("northwest", "southeast")]
_OPPOSITES = {a: b for pair in [*_PAIRS, ("up", "down"), ("in", "out")] for a, b in (pair, pair[::-1])}


def _is_door_of(thing: Thing, way: Exit) -> bool:
    return IsOpen(thing.id) in atoms(way.when.test) or (isinstance(thing.place, tuple) and way.to in thing.place)


def singles(commands: Sequence[Command]) -> list[Single]:
    lines = (command for command in commands if not isinstance(command, TimeUp))
    return [each for line in lines for each in (line.commands if isinstance(line, Several) else [line])]


class Surroundings:
    """The players' situation while one line of text is parsed."""

    def __init__(self, story: Story, state: State, recent: Sequence[Command]) -> None:
        self.story, self.state, self._recent = story, state, recent
        self.has_looked_back = False
        self.lexicon = lexicon(story)
        self.grammar = self.lexicon.grammar
        self.near = things_near(story, state)

    def look_back(self) -> Iterator[Single]:
        """The player's recent commands, the last one first."""
        self.has_looked_back = True
        return reversed(singles(self._recent))

    @functools.cached_property
    def _names(self) -> dict[str, Names]:
        return {thing.id: self.lexicon.things[thing.id] for thing in self.near}

    def things(self, words: Words, prefer: Callable[[State, Thing], bool] | None = None) -> list[str]:
        """What the words may mean. Of several, only those that suit the verb, if any do."""
        words = tuple(word for word in words if word != ",")
        bare = self.grammar.without_articles(words)
        if len(bare) == 1 and bare[0] in self._names:
            return [*bare]
        is_pronoun = words in self.grammar.words["pronoun"]
        found = (
            self._last_named()
            if is_pronoun
            else best_matches(self.grammar, words, self._names) or self._as_described(bare)
        )
        if len(found) > 1 and prefer is not None:
            found = [name for name in found if prefer(self.state, self.story.things[name])] or found
        return found[-1:] if is_pronoun else found

    @functools.cached_property
    def _described(self) -> list[str]:
        """The words of the room's text."""
        return self.grammar.split(room_text(self.story, self.state))

    def _as_described(self, words: Words) -> list[str]:
        """For "steel cabinet", where the thing is named "cabinet" and the room's text has "a steel cabinet"."""
        noun, rest = self.grammar.noun_and_rest(words)
        rest = self.grammar.without(rest, "name_link")
        if not rest or any(self.grammar.is_grammar_word(word) or self.is_a_noun(word) for word in rest):
            return []
        is_there = any(
            f" {article} {' '.join(words)} " in f" {' '.join(self._described)} " for article in self.grammar.articles
        )
        return [name for name, names in self._names.items() if is_there and noun in names.nouns]

    def scenery(self, words: Words) -> str | None:
        """The room's own `scenery` that the words name, unless they name a thing at least as well."""
        listed = self.story.rooms[self.state.room].scenery
        if not listed or is_dark(self.story, self.state):
            return None
        names = {noun: Names.of(self.grammar, noun) for noun in listed}
        found, things = best_matches(self.grammar, words, names), self.things(words)
        if not found or any(self.is_whole_name(words, thing) for thing in things):
            return None
        return (
            found[0] if not things or "".join(self.grammar.without_articles(words)) in names[found[0]].whole else None
        )

    def is_scenery(self, words: Words) -> bool:
        """Whether the texts about this place speak of what the words name, though nothing in reach has that name."""
        bare = [
            word for word in words if not self.grammar.is_grammar_word(word) or (word,) in self.grammar.words["scenery"]
        ]
        exits = self.story.rooms[self.state.room].exits.values()
        texts = [self.story.intro, *(thing.text for thing in self.near), *(way.otherwise for way in exits)]
        known = {
            word for text in texts if text for word in self.grammar.split(text.shown(self.state)) if word.isalpha()
        }
        known.update(word for noun in self.story.rooms[self.state.room].scenery for word in self.grammar.split(noun))
        known |= {*self._described, *(word for phrase in self.grammar.words["scenery"] for word in phrase)}
        is_mentioned = bool(bare) and all(self._forms(word) & known for word in bare)
        return is_mentioned and not is_dark(self.story, self.state) and not any(map(self.is_a_noun, bare))

    def _forms(self, word: str) -> set[str]:
        """The word, singular and plural."""
        return {word, *(form for end in self.grammar.plural_endings for form in (word + end, word.removesuffix(end)))}

    def is_back(self, word: str) -> bool:
        return (word,) in self.grammar.words["back"]

    def has_part(self, thing: str, words: Words) -> bool:
        """As in "the pockets of the coat"."""
        described = self.grammar.split(self.story.things[thing].text.shown(self.state))
        return all(
            (word,) in self.grammar.words["part"] or word in described for word in self.grammar.without_articles(words)
        )

    def _last_named(self) -> list[str]:
        for command in self.look_back():
            if named := things_named(command):
                return [name for name in named if name in self._names]
        return []

    def is_whole_name(self, words: Words, thing: str) -> bool:
        return "".join(self.grammar.without_articles(words)) in self._names[thing].whole

    def is_a_noun(self, word: str) -> bool:
        """Whether a word on its own names something in reach."""
        return word not in self.grammar.articles and any(
            word in names.nouns or word in names.whole for names in self._names.values()
        )

    def missing(self, verb: str, words: Words) -> Unclear:
        """The answer to words that name nothing here."""
        if self.is_scenery(words):
            return Unclear(Trouble.SCENERY, verb)
        owners = {word: name for name, names in self._names.items() for word in names.words if len(word) > 2}
        noun = self.grammar.noun_and_rest(words)[0]
        if noun not in owners and (meant := nearest(noun, owners)):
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

    def exit_towards(self, direction: str | None) -> str | None:
        """The exit in a direction. In another language its id may be that language's word: "arriba" for "up"."""
        if direction in self.exits:
            return direction
        own = (way for way in self.exits if direction and self.grammar.directions.get(way) == direction)
        return next(own, None) if is_translated(self.story) else None

    def ways(self, words: Words) -> list[str]:
        """The exits that the words may mean: by their own name, by where they lead, or by their door."""
        whole = "".join(self.grammar.without_articles(words))
        named = [way for way in self.exits if whole in self.lexicon.exits[way].whole]
        if named or self.grammar.directions.get(whole) in self.exits:
            return named or [self.grammar.directions[whole]]
        if whole in self.grammar.directions and (
            short := [way for way in self.exits if self.grammar.directions.get(way) == self.grammar.directions[whole]]
        ):
            return short[:1]  # "north", where the author wrote "n"
        if self.is_back(whole):
            return self._way_back()
        if (
            self.grammar.directions.get(whole) == "out"
            and len(self.exits) == 1
            and "out" not in self.story.rooms[self.state.room].exits
        ):
            return list(self.exits)
        if self.grammar.directions.get(whole) == "in" and (
            doors := self._ways_through(self.grammar.usual("pronoun"))
        ):  # "unlock the door and go in"
            return doors
        rooms = {way.id: self.lexicon.rooms[way.to] for way in self.exits.values()}
        if whole in self.grammar.directions:
            return [way for way, names in rooms.items() if whole in names.whole][:1] or [self.grammar.directions[whole]]
        found = best_matches(
            self.grammar,
            words,
            {way: self.lexicon.exits[way] for way in self.exits if way not in self.grammar.directions},
        )
        found = found or best_matches(self.grammar, words, rooms)
        if len({self.exits[way].to for way in found}) == 1:
            return [max(found, key=lambda way: self.exits[way].when.holds(self.state))]
        return found or self._ways_through(words)

    def is_this_room(self, words: Words) -> bool:
        return bool(best_matches(self.grammar, words, {self.state.room: self.lexicon.rooms[self.state.room]}))

    def is_a_room(self, words: Words) -> bool:
        return bool(best_matches(self.grammar, words, self.lexicon.rooms))

    def is_next_door(self, words: Words) -> bool:
        return bool(
            best_matches(self.grammar, words, {way.to: self.lexicon.rooms[way.to] for way in self.exits.values()})
        )

    def _way_back(self) -> list[str]:
        last = next((command.exit for command in self.look_back() if isinstance(command, Go)), "")
        last = self.grammar.directions.get(last, last) if is_translated(self.story) else last
        return [way] if (way := self.exit_towards(_OPPOSITES.get(last))) else list(self.exits)

    def _ways_through(self, words: Words) -> list[str]:
        if self.grammar.without_articles(words) in self.grammar.words["stairs"]:
            return [way for direction in ("up", "down") if (way := self.exit_towards(direction))]
        doors = [self.story.things[name] for name in self.things(words)]
        return [way.id for way in self.exits.values() if any(_is_door_of(door, way) for door in doors)]
