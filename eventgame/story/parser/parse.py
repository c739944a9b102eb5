"""Typed text to a command. Any text gives one. None names a thing out of reach, or keeps typed words but a code."""

import functools
import re
from collections.abc import Callable, Sequence

from eventgame.story.narration.scene import can_take, is_closed, is_held, scene
from eventgame.story.parser.canonical import FREE, has_rule, is_named, read_canonical, with_key
from eventgame.story.parser.code_entry import Typed, dial, looks_like_code, set_dial, stated_code, succeeds
from eventgame.story.parser.nouns import Surroundings
from eventgame.story.parser.questions import answer, left_open
from eventgame.story.parser.words import (
    COMMON_PHRASES,
    DIRECTIONS,
    PARTICLES,
    PREPOSITIONS,
    UNUSED_VERBS,
    Words,
    nearest,
    spellings,
    without_articles,
)
from eventgame.story.rules.all_actions import could_succeed
from eventgame.story.rules.commands import (
    BUILT_IN_VERBS,
    Action,
    Command,
    Do,
    Examine,
    Go,
    Help,
    Inventory,
    Look,
    Take,
    Trouble,
    Unclear,
    Use,
    Wait,
    Which,
    action_for,
    slots,
    things_named,
)
from eventgame.story.rules.decide import in_reach, matching
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import State

# No command needs more, and the search for where one name ends and the next begins grows with the square.
MAX_WORDS = 40

_PREFERENCES: dict[str, Callable[[State, Thing], bool]] = {"take": can_take, "open": is_closed, "unlock": is_closed}
_BUILT_IN_FOR = {"unlock": "open", "combine": "use"}
_COURTESY = re.compile(r"^\s*(?:(?:please|now|i want to|try to|let's|let me|can i)\s+)+", re.IGNORECASE)


def parse(story: Story, state: State, text: str, recent: Sequence[Command]) -> Command:
    asked = left_open(story, recent[-1]) if recent else None
    if asked is None and (command := _parse_alone(story, scene(story, state), text)) is not None:
        return command
    return _Parser(story, state, recent).parse(text, asked)


# Players of one story type much the same things in much the same scenes.
@functools.lru_cache(maxsize=4096)
def _parse_alone(story: Story, state: State, text: str) -> Command | None:
    """None if the meaning depends on the player's earlier commands."""
    parser = _Parser(story, state, ())
    command = parser.parse(text, None)
    return None if parser.has_looked_back else command


class _Parser(Surroundings):
    def parse(self, text: str, asked: Which | None) -> Command:
        if (command := read_canonical(self.story, self.state, text)) is not None:
            return command
        typed = Typed.of(_COURTESY.sub("", text))
        if not typed.words:
            return Help() if "?" in text else Unclear()
        if len(typed.words) > MAX_WORDS:
            return Unclear()
        answered = answer(self, asked, typed, has_verb=bool(self._readings(typed))) if asked else None
        command = answered or self._sentence(typed)
        is_several = "then" in typed.words or re.search(r"[a-z][.;,] +[a-z]", text.lower())
        if is_several and isinstance(command, Unclear):
            return Unclear(Trouble.ONE_AT_A_TIME)
        return command

    def _sentence(self, typed: Typed) -> Command:
        if stated_code(typed) is not None and self.keypads():
            return dial(self, typed)
        # A story's own words come first. Where they make no command, the usual meaning gets its turn.
        failures: list[Command] = []
        for sense, rest, is_own in self._readings(typed):
            command = self._own(sense, rest.words) if is_own else self._common(sense, rest)
            if not isinstance(command, Unclear | Which):
                return (self._idiom(typed, rest, command) if is_own else None) or command
            failures.append(command)
        if failures and len(typed.words) == 1 and typed.words[0] in self.story.rules_by_verb:
            return failures[0]  # "open" asks what, even beside an open window
        if len(typed.words) == 1 and self.things(typed.words):  # "lever" or "dial", where there is one
            failures = []
        failures.sort(key=lambda failure: not isinstance(failure, Which))
        return self._verbless(typed, bool(failures)) or (failures[0] if failures else self._misspelt(typed.words[0]))

    def _readings(self, typed: Typed) -> list[tuple[str, Typed, bool]]:
        """Each way to take a verb off the words, longest first: "pick up key", "pick key up", "pick lock"."""
        words, found = tuple(typed.words), []
        cuts = [(words[:length], length, len(words)) for length in range(min(len(words), 5), 0, -1)]
        if len(words) > 2 and words[-1] in PARTICLES:
            cuts.insert(-1, ((words[0], words[-1]), 1, -1))
        for phrases in (self.lexicon.phrases, COMMON_PHRASES):
            for phrase, start, end in cuts:
                if (sense := phrases.get(phrase)) is not None:
                    is_own = phrases is not COMMON_PHRASES and sense not in (*BUILT_IN_VERBS, *FREE)
                    found.append((sense, typed.part(start, end), is_own))
                    if phrases is COMMON_PHRASES:  # "put down" is never "put"
                        break
        return found

    def _idiom(self, typed: Typed, own_rest: Typed, own: Command) -> Command | None:
        """The usual meaning of "pick up key" or "walk west", in a story that has a "pick" or a "walk" of its own."""
        is_ruled = isinstance(own, Action) and is_named(self.story, own)
        for sense, rest, is_own in self._readings(typed):
            is_longer = len(rest.words) < len(own_rest.words)
            is_heading = sense in ("go", "climb") and len(rest.words) == 1 and rest.words[0] in DIRECTIONS
            if is_own or not (is_longer or is_heading):
                continue
            usual = self._common(sense, rest)
            if isinstance(usual, Take) and could_succeed(self.story, usual):
                return usual
            if not is_ruled and not isinstance(usual, Unclear):
                return usual
        return None

    def _own(self, verb: str, words: Words) -> Command:
        return self._act(verb, words) if words else self._bare(verb)

    def _common(self, sense: str, rest: Typed) -> Command:
        words = rest.words
        match sense:
            case "look" if words and words[-1] not in DIRECTIONS:
                return self._common("examine", rest)
            case "inventory" if words:
                return Unclear()
            case "look" | "inventory" | "hint" | "help":
                return FREE[sense]
            case "again":
                return Unclear() if words else self._again()
            case "wait" if not words or words[-1] in ("here", "moment", "minute", "while", "bit"):
                return Wait()
            case "climb" if "up" in (self.ways(words) if words else self.exits):
                return Go("up")
            case "go" | "climb":
                return self._go(words)
            case "leave" if not words or self.is_this_room(words) or words[-1] in ("room", "here"):
                return self._go(["out"] if "out" in self.exits else ["back"])
            case "leave":
                return Unclear(Trouble.UNUSED_VERB, "drop")
            case "enter":
                return self._enter(rest)
            case "type":
                return dial(self, rest)
            case "set" | "push" if (command := set_dial(self, rest)) is not None:
                return command
            case "use" if looks_like_code(rest) and not self.things(words[:1]) and self.keypads():
                return dial(self, rest)
            case "set":
                return self._own("use", words)
            case "push" | "break" if "with" in words or "using" in words:
                return self._act("combine", words)
            case _ if sense in UNUSED_VERBS:
                return Unclear(Trouble.UNUSED_VERB, sense)
            case "open" | "unlock" if "with" in words and (command := set_dial(self, rest)) is not None:
                return command
        return self._own(sense, words)

    def _bare(self, sense: str) -> Command:
        verb = _BUILT_IN_FOR.get(sense, sense)
        action = action_for(verb)
        return action if any(not rule.after for rule in matching(self.story, action)) else Which(verb)

    def _again(self) -> Command:
        last = next((command for command in self.look_back() if not isinstance(command, Unclear | Which)), None)
        if last is None:
            return Unclear(Trouble.NOTHING_TO_REPEAT)
        if isinstance(last, Action) and not all(in_reach(self.story, self.state, name) for name in things_named(last)):
            return Unclear(Trouble.NOT_HERE, slots(last)[0] if slots(last)[0] in self.story.rules_by_verb else None)
        return last

    def _go(self, words: Words) -> Command:
        ways = self.ways(words) if words else list(self.exits)
        if len(ways) == 1 and words:
            return Go(ways[0])
        if ways:
            return Which("go", tuple(ways))
        return Unclear(Trouble.ALREADY_THERE if self.is_this_room(words) else Trouble.NO_EXIT, "go")

    def _enter(self, rest: Typed) -> Command:
        """A code, unless the words are somewhere to walk into."""
        if not rest.words:
            return dial(self, rest) if self.keypads() and not is_named(self.story, Do("enter")) else self._bare("enter")
        found = self.things(rest.words)
        if len(found) == 1 and has_rule(self.story, Do("enter", found[0])):
            return Do("enter", found[0])
        code = dial(self, rest)
        if succeeds(self, code) or "on" in rest.words or looks_like_code(rest):
            return code
        if self.ways(rest.words) or self.is_this_room(rest.words):
            return self._go(rest.words)
        if len(found) == 1 and (is_named(self.story, Do("enter", found[0])) or not self.keypads()):
            return Do("enter", found[0])
        return code if self.keypads() else Unclear(Trouble.NOT_HERE, "enter")

    def _act(self, sense: str, words: Words) -> Command:
        """A verb with one thing, or with two."""
        verb, prefer = _BUILT_IN_FOR.get(sense, sense), _PREFERENCES.get(sense)
        found = self.things(words, prefer)
        while not found and len(words) > 1 and (words[0] in PARTICLES or words[-1] in PARTICLES or words[0] == "back"):
            words = words[:-1] if words[-1] in PARTICLES else words[1:]  # "look under the rug", "prise it open"
            found = self.things(words, prefer)
        if len(found) == 1:
            return with_key(self.story, self.state, action_for(verb, found[0]), even_if_named=sense == "unlock")
        if found:
            return Which(verb, tuple(found))
        if verb == "take" and words[0] in ("all", "everything", "both"):
            return self._take_all()
        if verb == "examine" and (self.is_this_room(words) or words[-1] in ("room", "around", "here")):
            return Look()
        if verb == "examine" and words[-1] in ("me", "myself", "self", "pockets"):
            return Inventory()
        if verb == "examine" and "of" in words and self.things(part_of := words[words.index("of") + 1 :]):
            return self._act(sense, part_of)  # "the back of the photograph"
        for cut in range(1, len(words) - 1):
            if words[cut] in PREPOSITIONS and (command := self._pair(sense, words[:cut], words[cut], words[cut + 1 :])):
                return command
        return self.missing(verb, words)

    def _take_all(self) -> Command:
        loose = [thing.id for thing in self.near if can_take(self.state, thing)]
        if len(loose) == 1:
            return action_for("take", loose[0])
        return Unclear(Trouble.ONE_AT_A_TIME if loose else Trouble.NOTHING_TO_TAKE, "take")

    def _pair(self, sense: str, left: Words, link: str, right: Words) -> Command | None:
        verb, is_tool = _BUILT_IN_FOR.get(sense, sense), link in ("with", "using")
        left = left[:-1] if len(left) > 1 and left[-1] in PARTICLES and not self.things(left) else left
        firsts = self.things(left, _PREFERENCES.get(sense, None if is_tool else is_held))
        right = right[1:] if right[0] in ("of", "to") and len(right) > 1 else right
        seconds = self.things(right, is_held if is_tool else None)
        if not firsts or not seconds:
            return None
        if link == "and" and verb != "use":
            return Unclear(Trouble.ONE_AT_A_TIME, verb)
        if (
            firsts == seconds
            and len(firsts) == 1
            and self.is_whole_name(left, *firsts) != self.is_whole_name(right, *firsts)
        ):
            return Unclear(Trouble.NOT_HERE, verb)  # "put the fuse in the fuse box", with no fuse
        if len(seconds) == 1:
            firsts = [name for name in firsts if name not in seconds] or firsts
        if len(firsts) == 1:
            seconds = [name for name in seconds if name not in firsts] or seconds
        if len(firsts) == len(seconds) == 1:
            return self._arrange(verb, firsts[0], link, seconds[0])
        if verb in ("take", "examine"):
            return self._act(sense, left)
        if verb == "open":
            verb, firsts, seconds = "use", seconds, firsts
        if len(firsts) > 1:
            is_settled = len(seconds) == 1
            return (
                Which(verb, tuple(firsts), on=seconds[0])
                if is_settled
                else Which(verb, tuple(firsts), then=tuple(seconds))
            )
        return Which(verb, tuple(seconds), thing=firsts[0])

    def _arrange(self, verb: str, first: str, link: str, second: str) -> Action:
        """The order of two things that the story has a use for; failing that, the order that the words suggest."""
        straight, swapped = action_for(verb, first, second), action_for(verb, second, first)
        options: list[Action] = [straight]
        if link in ("with", "using", "and"):
            options += [swapped, Use(second, first)]
        usual = straight
        if verb == "open":
            usual = Use(second, first)
        elif verb in ("take", "examine"):
            usual = action_for(verb, first)
        elif verb == "use" and len(options) > 1 and not is_held(self.state, self.story.things[first]):
            usual = swapped
        wanted = [option for option in options if self._is_specific(option) or has_rule(self.story, option)]
        wanted.sort(key=lambda option: (not could_succeed(self.story, option), not self._is_specific(option)))
        return wanted[0] if wanted else usual

    def _is_specific(self, action: Action) -> bool:
        lock = self.story.things[things_named(action)[-1]].lock
        return is_named(self.story, action) or (
            isinstance(action, Use) and lock is not None and lock.key == action.thing
        )

    def _verbless(self, typed: Typed, has_verb: bool) -> Command | None:
        """A direction, a code, or a name on its own."""
        words = typed.words
        whole = "".join(without_articles(words))
        if whole in DIRECTIONS or whole == "back" or any(whole in self.lexicon.exits[way].whole for way in self.exits):
            return self._go(words)
        if has_verb:
            return None
        if whole.isdigit():
            return dial(self, typed)
        if len(found := self.things(words)) == 1:
            return Examine(found[0])
        if self.ways(words):
            return self._go(words)
        if found:
            return Which("examine", tuple(found))
        return dial(self, typed) if looks_like_code(typed) and self.keypads() else None

    def _misspelt(self, word: str) -> Unclear:
        meant = nearest(word, spellings(self.story))
        return Unclear(Trouble.MISSPELT, meant) if meant and meant != word else Unclear()
