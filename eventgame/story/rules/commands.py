"""What a player can ask of a story. The tags and fields are part of the log format and of the protocol."""

import enum

import attrs

from eventgame.data.vocabulary import Vocabulary
from eventgame.story.rules.codes import Code

BUILT_IN_VERBS = ("go", "examine", "take", "open", "use", "enter", "wait")
MAX_IN_A_LINE = 50  # commands
FREE_VERBS = ("look", "inventory", "hint")
COMPASS = (
    *("north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest"),
    *("up", "down", "in", "out"),
)


# The verb in the slots of `Ask`. No pattern can name it, so a story may have an "ask" of its own as well.
ASK_ABOUT = "ask about"


def built_in_verbs(story_format: int) -> tuple[str, ...]:
    return BUILT_IN_VERBS if story_format == 1 else (*BUILT_IN_VERBS, "close")


@attrs.frozen
class Look:
    pass


@attrs.frozen
class Inventory:
    pass


@attrs.frozen
class AskHint:
    topic: str | None = None  # empty for the hints that have no topic


@attrs.frozen
class ExamineScenery:
    noun: str


@attrs.frozen
class Help:
    pass


@attrs.frozen
class Go:
    exit: str
    room: str | None = None  # where it was aimed from. It is settled away, so no rule sees it and no log holds it


@attrs.frozen
class Wait:
    pass


@attrs.frozen
class Examine:
    thing: str


@attrs.frozen
class Take:
    thing: str


@attrs.frozen
class Open:
    thing: str


@attrs.frozen
class Use:
    thing: str
    on: str | None = None


@attrs.frozen
class EnterCode:
    thing: str
    code: str
    # These two are settled before the rules see them. If the code is the story's own in other words, they are its.
    folded: str = ""
    exact: str | None = None  # what an `exact` lock is to compare, if not `code`

    @property
    def tried(self) -> Code:
        return Code(self.code if self.exact is None else self.exact, self.folded)


@attrs.frozen
class Ask:
    thing: str
    topic: str


@attrs.frozen
class Do:
    """A story's own verb. It takes a built-in too, in any shape: `Do("take", "key")` does what `Take("key")` does."""

    verb: str
    thing: str | None = None
    on: str | None = None


class Trouble(enum.StrEnum):
    """Why typed text made no command."""

    NONSENSE = "nonsense"
    MISSPELT = "misspelt"  # `verb` or `thing` is the nearest spelling
    NOT_HERE = "not_here"
    NO_EXIT = "no_exit"
    NO_KEYPAD = "no_keypad"
    NO_CODE = "no_code"
    ALREADY_THERE = "already_there"
    NOTHING_TO_REPEAT = "nothing_to_repeat"
    NOTHING_TO_TAKE = "nothing_to_take"
    ONE_AT_A_TIME = "one_at_a_time"
    EXTRA_WORDS = "extra_words"  # part of the line made sense, and `words` is the rest
    SCENERY = "scenery"  # the words name something that the room's text speaks of, and that is no thing
    QUESTION = "question"
    NOT_THERE = "not_there"  # the line was for a room next door
    MOVED_ON = "moved_on"  # a `Go` was aimed from a room that the team is not in
    UNUSED_VERB = "unused_verb"  # `verb` is one that players try, and that this story has no rule for


@attrs.frozen
class Unclear:
    """Text that was not understood. Its last two fields are as typed, and are shown to nobody else."""

    trouble: Trouble = Trouble.NONSENSE
    verb: str | None = None
    thing: str | None = None
    understood: str = ""
    words: str = ""


@attrs.frozen
class Which:
    """A command with a gap: its first empty slot. The player is asked, and may answer with a name alone."""

    verb: str
    choices: tuple[str, ...] = ()  # none when the player named nothing at all
    thing: str | None = None
    on: str | None = None
    code: str | None = None
    then: tuple[str, ...] = ()  # the choices for `on`, when that is in doubt too


Action = Go | Wait | Examine | Take | Open | Use | EnterCode | Ask | Do  # these meet the rules, and take a turn
Single = Action | Look | Inventory | AskHint | Help | ExamineScenery | Unclear | Which


@attrs.frozen
class Several:
    """The commands of one line. They run in order, until one is refused."""

    commands: tuple[Single, ...]
    undone: str = ""  # the rest of the line as typed, which was not parsed because it would not be reached


@attrs.frozen
class TimeUp:
    """The server's own, when the countdown of a story with `out_of_time` runs out."""


Command = Single | Several | TimeUp

COMMANDS: Vocabulary[Command] = Vocabulary(
    {
        "look": Look,
        "inventory": Inventory,
        "hint": AskHint,
        "help": Help,
        "go": Go,
        "wait": Wait,
        "examine": Examine,
        "take": Take,
        "open": Open,
        "use": Use,
        "enter_code": EnterCode,
        "ask": Ask,
        "examine_scenery": ExamineScenery,
        "do": Do,
        "unclear": Unclear,
        "which": Which,
        "several": Several,
        "time_up": TimeUp,
    }
)

# The verb; a thing, an exit or a code; the thing after "on".
Slots = tuple[str, str | None, str | None]

_ONE_WORD: dict[type, str] = {Look: "look", Inventory: "inventory", AskHint: "hint", Help: "help", Wait: "wait"}
_ON_ONE_THING: dict[str, type[Examine | Take | Open]] = {"examine": Examine, "take": Take, "open": Open}


def slots(action: Action) -> Slots:
    # isinstance, because a match statement takes four times as long, and every replayed record comes this way.
    if isinstance(action, Go):
        return "go", action.exit, None
    if isinstance(action, Examine):
        return "examine", action.thing, None
    if isinstance(action, Take):
        return "take", action.thing, None
    if isinstance(action, Open):
        return "open", action.thing, None
    if isinstance(action, Use):
        return "use", action.thing, action.on
    if isinstance(action, EnterCode):
        return "enter", action.code, action.thing
    if isinstance(action, Do):
        return action.verb, action.thing, action.on
    if isinstance(action, Ask):
        return ASK_ABOUT, action.thing, None
    return "wait", None, None


def action_for(verb: str, thing: str | None = None, on: str | None = None) -> Action:
    """The plainest class for `VERB`, `VERB thing` or `VERB thing on thing`."""
    if verb == "wait" and thing is None:
        return Wait()
    if verb == "use" and thing is not None:
        return Use(thing, on)
    if verb in _ON_ONE_THING and thing is not None and on is None:
        return _ON_ONE_THING[verb](thing)
    return Do(verb, thing, on)


def things_named(command: Command) -> tuple[str, ...]:
    if isinstance(command, (Examine, Take, Open, EnterCode, Ask)):
        return (command.thing,)
    if isinstance(command, (Use, Do)):
        return tuple(thing for thing in (command.thing, command.on) if thing is not None)
    return ()


def canonical(command: Command) -> str:
    """A command in the words of a story file, code and all: `enter 1903 on box`."""
    if isinstance(command, Several):
        return ", then ".join(map(canonical, command.commands))
    if isinstance(command, Ask):
        return f"ask {command.thing} about {command.topic or 'something'}"
    if isinstance(command, ExamineScenery):
        return f"examine {command.noun}"
    if isinstance(command, AskHint) and command.topic:
        return f"hint {command.topic}"
    if type(command) in _ONE_WORD:
        return _ONE_WORD[type(command)]
    if not isinstance(command, Action):
        return "(time is up)" if isinstance(command, TimeUp) else "(not understood)"
    verb, first, second = slots(command)
    return verb + (f" {first}" if first is not None else "") + (f" on {second}" if second is not None else "")
