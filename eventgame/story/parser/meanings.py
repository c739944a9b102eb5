"""Builds a command from a matched pattern of a language's `words.toml`, such as `{a} <with> {b}`.

Each meaning that the grammar names is a case in `Meanings.of`.
"""

import itertools
from collections.abc import Callable

from eventgame.story.narration.scene import can_take, is_carried, is_closed, is_held
from eventgame.story.narration.words import is_translated
from eventgame.story.parser.canonical import FREE, has_rule, is_named, with_key
from eventgame.story.parser.language import Slots, Words
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.topics import hint_topic, talk_topic
from eventgame.story.rules.commands import (
    ASK_ABOUT,
    MAX_IN_A_LINE,
    Action,
    Ask,
    AskHint,
    Command,
    Do,
    ExamineScenery,
    Go,
    Look,
    Several,
    Single,
    Trouble,
    Unclear,
    Use,
    Wait,
    Which,
    action_for,
    slots,
    things_named,
)
from eventgame.story.rules.decide import in_reach
from eventgame.story.rules.lowering import could_succeed, matching
from eventgame.story.rules.model import Thing
from eventgame.story.rules.state import State

_PREFERENCES: dict[str, Callable[[State, Thing], bool]] = {
    "take": can_take,
    "open": is_closed,
    "unlock": is_closed,
    "close": lambda state, thing: thing.id in state.opened,
}
_BUILT_IN_FOR = {
    "look": "examine",
    **dict.fromkeys(("unlock", "try"), "open"),
    **dict.fromkeys(("go_back", "go_in", "climb", "descend", "leave"), "go"),
    **dict.fromkeys(("give", "combine", "set", "push", "break"), "use"),
}


class Meanings:
    """For one verb. `sense` is one of the grammar's, or with `is_own` a verb of the story's."""

    def __init__(self, around: Surroundings, sense: str, *, is_own: bool) -> None:
        self._around, self._story, self._state = around, around.story, around.state
        self._grammar = around.grammar
        self._sense = "own" if is_own else sense
        self.verb = sense if is_own else _BUILT_IN_FOR.get(sense, sense)

    def of(self, meaning: str, found: Slots) -> Command | None:
        """None if the words in the slots name nothing that would suit."""
        a, b = found.get("a", ()), found.get("b", ())
        match meaning:
            case "look" | "inventory" | "hint" | "help":
                return FREE[meaning]
            case "hint on topic" if any(hint.topic for hint in self._story.hints.values()):
                return AskHint(hint_topic(self._story, self._state, " ".join(a)))
            case "ask":
                return self._ask(a, b)
            case "wait":
                return Wait()
            case "again":
                return self._again()
            case "verb alone":
                return self._verb_alone()
            case "thing":
                return self._each(a)
            case "last thing":
                return self._each(self._grammar.usual("pronoun"))
            case "part of thing" if len(named := self._around.things(a)) == 1:
                is_part = self._around.things(b) == named or (
                    not self._around.things(b) and self._around.has_part(named[0], b)
                )
                return self._on_one(named) if is_part else None
            case "closed thing" if len(named := self._around.things(a)) == 1:
                is_door = is_closed(self._state, self._story.things[named[0]])
                return self._on_one(named) if is_door and not has_rule(self._story, Use(named[0])) else None
            case "thing in place":
                return self._ruled_pair(a, b) or self._each_in_place(a, b)
            case "thing on thing":
                return self._pair(a, b, either_way=False) or self._each_into(a, b)
            case "thing with tool":
                return self._pair(a, b, either_way=True)
            case "both" if not self._around.things((*a, *self._grammar.usual("and"), *b)):
                both = self._pair(a, b, either_way=True)
                return (
                    both if self.verb == "use" or (isinstance(both, Action) and is_named(self._story, both)) else None
                )
            case "ruled pair":
                return self._ruled_pair(a, b)
            case "which way":
                return Which("go", tuple(self._around.exits)) if self._around.exits else Unclear(Trouble.NO_EXIT, "go")
            case "up" | "down":
                return Go(way) if (way := self._around.exit_towards(meaning)) else self.of("which way", {})
            case "way up" | "way down" if (way := self._around.exit_towards(meaning.split()[1])) and (
                way in self._around.ways(a)
            ):
                return Go(way)
            case "way" | "way up" | "way down":
                return self._go(a)
            case "way back":
                return self._go(self._grammar.usual("back"))
            case "way to":
                return self._go_to(a, b)
            case "leave":
                return self._go_out()
            case "leave place":
                return self._leave(a)
            case "enter nothing":
                return Go(way) if (way := self._around.exit_towards("in")) else None
            case "enter":
                return self._enter(a)
        return None

    def _verb_alone(self) -> Single:
        action = action_for(self.verb)
        return action if any(not rule.after for rule in matching(self._story, action)) else Which(self.verb)

    def _ask(self, whom: Words, about: Words) -> Single | None:
        around = self._around
        named = around.things(whom) if whom else [thing.id for thing in around.near]
        talkers = [self._story.things[name] for name in named if self._story.things[name].topics]
        if not talkers or (not about and len(talkers) > 1):
            return None
        if not about:
            return Which(ASK_ABOUT, thing=talkers[0].id)
        asks = [Ask(thing.id, talk_topic(self._story, self._state, thing, about)) for thing in talkers]
        return next((each for each in asks if each.topic), asks[0])

    def _again(self) -> Single:
        earlier = self._around.look_back()
        last = next((command for command in earlier if not isinstance(command, Unclear | Which)), None)
        if last is None:
            return Unclear(Trouble.NOTHING_TO_REPEAT)
        if isinstance(last, Action) and not all(in_reach(self._story, self._state, n) for n in things_named(last)):
            return Unclear(Trouble.NOT_HERE, slots(last)[0] if slots(last)[0] in self._story.rules_by_verb else None)
        return last

    # One thing, or a list of them.

    def _each(self, words: Words, place: str | None = None) -> Command | None:
        if self.verb == "examine" and (noun := self._around.scenery(words)) is not None:
            return ExamineScenery(noun)
        if self.verb == "examine" and not self._around.things(words) and self._around.is_this_room(words):
            return Look()
        if (items := self._list(words, place)) is None:
            is_aimless = self._sense == "own" and self._around.is_scenery(words)  # "listen to the rain"
            return Do(self.verb) if is_aimless and is_named(self._story, Do(self.verb)) else None
        if not items:
            return Unclear(Trouble.NOTHING_TO_TAKE, "take")
        commands = tuple(self._on_one(found) for found in items[:MAX_IN_A_LINE])
        return commands[0] if len(commands) == 1 else Several(commands)

    def _each_in_place(self, words: Words, place: Words) -> Command | None:
        return self._each(words, found[0]) if (found := self._around.things(place)) else None

    def _on_one(self, found: list[str]) -> Single:
        if len(found) > 1:
            return Which(self.verb, tuple(found))
        return with_key(self._story, self._state, action_for(self.verb, found[0]), self._sense == "unlock")

    def _list(self, words: Words, place: str | None) -> list[list[str]] | None:
        """What each entry of "the coin, the key and the map" or "all but the idol" may mean."""
        if found := self._around.things(words, _PREFERENCES.get(self._sense)):
            inside = [name for name in found if self._state.places[self._story.things[name].slot] == place]
            return [inside or found]
        if self.verb in ("take", "examine"):
            plain = tuple(word for word in words if word != ",")
            if plain in self._grammar.words["all"]:
                return [[name] for name in self._all(place)]
            for each in self._grammar.fit(("{a}", "<except>", "{b}"), words):
                if each["a"][: len(each["a"]) - (each["a"][-1] == ",")] in self._grammar.words["all"] and (
                    left := self._entries(each["b"])
                ):
                    return [[name] for name in self._all(place) if not any(name in entry for entry in left)]
        entries = self._entries(words, _PREFERENCES.get(self._sense))
        return entries if entries and len(entries) > 1 else None

    def _entries(self, words: Words, prefer: Callable[[State, Thing], bool] | None = None) -> list[list[str]] | None:
        if found := self._around.things(words, prefer):
            return [found]
        runs = itertools.groupby(words, lambda word: word == "," or (word,) in self._grammar.words["and"])
        entries = [self._around.things(tuple(run), prefer) for is_link, run in runs if not is_link]
        return entries if all(entries) else None

    def _all(self, place: str | None) -> list[str]:
        state, near = self._state, self._around.near
        if place is None:
            things = [thing for thing in near if not is_carried(self._story, state, thing)]
        else:
            things = [thing for thing in near if state.places[thing.slot] == place]
        return [thing.id for thing in things if self.verb != "take" or thing.portable]

    # Two things.

    def _each_into(self, listed: Words, place: Words) -> Several | None:
        """For "put the sun and the moon on the scales"."""
        holders = [name for name in self._around.things(place) if self._story.things[name].holds]
        entries = self._entries(listed, is_held) if self.verb == "use" and len(holders) == 1 else None
        if not entries or any(len(found) > 1 for found in entries):
            return None
        return Several(tuple(Use(found[0], holders[0]) for found in entries[:MAX_IN_A_LINE]))

    def _ruled_pair(self, left: Words, right: Words) -> Single | None:
        pair = self._pair(left, right, either_way=False)
        return (
            pair if isinstance(pair, Action) and len(things_named(pair)) == 2 and has_rule(self._story, pair) else None
        )

    def _pair(self, left: Words, right: Words, *, either_way: bool) -> Single | None:
        """With `either_way` the second may be the tool, as in "cut the rope with the knife"."""
        around, verb = self._around, self.verb
        firsts = around.things(left, _PREFERENCES.get(self._sense, None if either_way else is_held))
        seconds = around.things(right, is_held if either_way else None)
        if len(firsts) == 1 and not seconds and verb == "use":  # "put the fuse in the empty socket"
            wanted = (thing.id for thing in around.near if self._is_specific(Use(firsts[0], thing.id)))
            seconds = [name for name in wanted if around.has_part(name, right)]
        if not firsts or not seconds:
            return None
        if firsts == seconds == firsts[:1] and around.is_whole_name(left, *firsts) != around.is_whole_name(
            right, *firsts
        ):
            return Unclear(Trouble.NOT_HERE, verb)  # "put the fuse in the fuse box", with no fuse
        if len(seconds) == 1:
            firsts = [name for name in firsts if name not in seconds] or firsts
        if len(firsts) == 1:
            seconds = [name for name in seconds if name not in firsts] or seconds
        if len(firsts) == len(seconds) == 1:
            return self._arrange(firsts[0], seconds[0], either_way)
        if verb in ("take", "examine"):
            return self._on_one(firsts)
        if verb == "open":
            verb, firsts, seconds = "use", seconds, firsts
        if len(firsts) == 1:
            return Which(verb, tuple(seconds), thing=firsts[0])
        if len(seconds) == 1:
            return Which(verb, tuple(firsts), on=seconds[0])
        return Which(verb, tuple(firsts), then=tuple(seconds))

    def _arrange(self, first: str, second: str, either_way: bool) -> Action:
        """The order of two things that the story has a use for; failing that, the order that the words suggest."""
        story, verb = self._story, self.verb
        straight, swapped = action_for(verb, first, second), action_for(verb, second, first)
        options = [straight, swapped, Use(second, first)] if either_way else [straight]
        usual = straight
        if verb == "open" and either_way:
            usual = Use(second, first)
        elif verb in ("take", "examine", "open"):
            usual = action_for(verb, first)
        elif verb == "use" and either_way and not is_held(self._state, story.things[first]):
            usual = swapped
        wanted = [option for option in options if self._is_specific(option) or has_rule(story, option)]
        wanted.sort(key=lambda option: (not could_succeed(story, option), not self._is_specific(option)))
        return wanted[0] if wanted else usual

    def _is_specific(self, action: Action) -> bool:
        target = self._story.things[things_named(action)[-1]]
        belongs = isinstance(action, Use) and action.thing in (*target.holds, target.lock and target.lock.key)
        return belongs or is_named(self._story, action)

    # Going.

    def _go(self, words: Words) -> Single | None:
        around = self._around
        if ways := around.ways(words):
            return Go(ways[0]) if len(ways) == 1 else Which("go", tuple(ways))
        if around.is_this_room(words):
            return Unclear(Trouble.ALREADY_THERE, "go")
        found = around.things(words)
        return Do("enter", found[0]) if len(found) == 1 and has_rule(self._story, Do("enter", found[0])) else None

    def _go_to(self, direction: Words, goal: Words) -> Single | None:
        """For "north to the gallery" and "up the stairs"."""
        around = self._around
        if len(direction) != 1 or (direction[0] not in self._grammar.directions and direction[0] not in around.exits):
            return None
        named, leading_there = around.ways(direction), around.ways(goal)
        if agreed := [way for way in named if way in leading_there]:
            return Go(agreed[0])
        if around.is_this_room(goal):
            return Unclear(Trouble.ALREADY_THERE, "go")
        is_on_the_way = self._grammar.without_articles(goal) in self._grammar.words["stairs"] or around.is_scenery(goal)
        if len(named) == 1 and (is_on_the_way or around.things(goal)) and not leading_there:
            return Go(named[0])
        if is_translated(self._story) and len(direction[0]) <= 2:
            return None  # initials may be other words too: "no al norte" must not go north
        return self._go(goal) if not around.exits.keys() & set(named) else None

    def _go_out(self) -> Single:
        way = ("out",) if self._around.exit_towards("out") else self._grammar.usual("back")
        return self._go(way) or Unclear(Trouble.NO_EXIT, "go")

    def _leave(self, words: Words) -> Single | None:
        around = self._around
        if around.is_this_room(words):
            return self._go_out()
        if found := around.things(words):
            is_in_hand = is_held(self._state, self._story.things[found[0]])
            return Unclear(Trouble.UNUSED_VERB, "drop" if is_in_hand else "leave")
        return self._go(words)

    def _enter(self, words: Words) -> Single | None:
        found = self._around.things(words)
        inside = Do("enter", found[0]) if len(found) == 1 else None
        if inside is not None and has_rule(self._story, inside):
            return inside
        if (way := self._go(words)) is not None:
            return way
        may_be_a_code = self._sense != "go_in" and self._around.keypads()
        return inside if inside is not None and (is_named(self._story, inside) or not may_be_a_code) else None
