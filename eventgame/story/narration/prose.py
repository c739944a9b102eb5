"""The engine's own sentences: descriptions, and the replies that a story does not word itself."""

from collections.abc import Iterable, Sequence

from eventgame.story.narration.scene import (
    can_take,
    holder,
    is_carried,
    is_held,
    keypad,
    known_exits,
    room_text,
    things_near,
)
from eventgame.story.parser.names import spellings
from eventgame.story.rules.commands import Trouble, Unclear, Which
from eventgame.story.rules.decide import in_reach
from eventgame.story.rules.events import Reason
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import State

NONSENSE = 'That is not a command I know. Try a verb and a thing, or type "help".'
# Worded so that a name may be singular or plural.
REFUSALS = {
    Reason.FINISHED: "The story is over.",
    Reason.NOT_UNDERSTOOD: NONSENSE,
    Reason.AMBIGUOUS: "Which do you mean?",
    Reason.NOT_HERE: "You see no such thing here.",
    Reason.SAME_THING: "That takes two different things.",
    Reason.NOT_HELD: "You would have to take {first} first.",
    Reason.RULE: "You can't do that.",
    Reason.NO_EXIT: "You can't go that way.",
    Reason.EXIT_SHUT: "That way is shut.",
    Reason.FIXED: "You can't take {first}.",
    Reason.ALREADY_HELD: "You already have {first}.",
    Reason.NOT_OPENABLE: "You can't open {first}.",
    Reason.ALREADY_OPEN: "That is already open.",
    Reason.LOCKED: "You find {first} locked.",
    Reason.NO_KEYPAD: "There is nowhere to enter a code on {last}.",
    Reason.WRONG_KEY: "That does not open {last}.",
    Reason.WRONG_CODE: "That code does not open {last}.",
    Reason.NOT_READY: "That does not open {last}.",
    Reason.NOTHING_HAPPENS: "Nothing happens.",
    Reason.SECOND_GUESS: "Try one code at a time.",
    Reason.NO_HINT: "There is no hint for this moment.",
    Reason.INVARIANT: 'This is a fault of the story, not yours: the command would break its invariant "{invariant}".',
}
_TROUBLES = {
    Trouble.NOT_HERE: REFUSALS[Reason.NOT_HERE],
    Trouble.NO_KEYPAD: "There is nothing here to enter a code on.",
    Trouble.NO_CODE: 'Say which code, and where: "enter CODE on THING".',
    Trouble.ALREADY_THERE: "You are already there.",
    Trouble.NOT_THERE: "That is next door. Go there first.",
    Trouble.EXTRA_WORDS: "Some of those words were not understood, so nothing was done.",
    Trouble.SCENERY: "You find nothing there that would help just now.",
    Trouble.QUESTION: 'I cannot answer that. Try examining something, or type "hint".',
    Trouble.NOTHING_TO_REPEAT: "There is nothing to repeat yet.",
    Trouble.NOTHING_TO_TAKE: "There is nothing here to take.",
    Trouble.ONE_AT_A_TIME: "One thing at a time, please.",
}
_UNUSED_VERBS = {
    "drop": "There is no need to put anything down. You can carry all that you find.",
    "close": "There is no need to close anything.",
    "push": "That gets you nowhere. Try examining things, or using one on another.",
    "break": "Force is not the answer here.",
    "talk": "Nobody answers.",
    "listen": "You notice nothing more that way.",
    "eat": "This is not the time.",
    "wear": "There is no need to put anything on, or to take it off.",
    "leave": "You are not in that.",
    "save": "Every move is saved as you make it.",
    "undo": "What is done is done. To begin again, start a new game.",
    "quit": "You can leave whenever you like: every move is saved as you make it.",
}
_HELP = """\
Type short commands, such as:
  look (l), inventory (i), wait (z), again (g)
  go north (n), go to ROOM
  examine THING (x), take THING, open THING
  use THING, use THING on THING
  enter CODE on THING
You can give several at once: "take all, then go north"."""
_DETERMINERS = ("the ", "a ", "an ", "your ", "my ", "his ", "her ", "their ", "some ")


def the(thing: Thing) -> str:
    """A name that begins with a capital, or with an article of its own, is left as it is."""
    return thing.name if thing.name[0].isupper() or thing.name.startswith(_DETERMINERS) else f"the {thing.name}"


def series(items: Sequence[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def listing(story: Story, state: State, things: Iterable[Thing], within: Thing | None = None) -> str:
    def entry(thing: Thing) -> str:
        notes = ["open"] if thing.id in state.opened else []
        if (outer := holder(story, state, thing)) is not None and outer is not within:
            notes.append(f"{'in' if outer.openable else 'with'} {the(outer)}")
        return thing.name + (f" ({', '.join(notes)})" if notes else "")

    return ", ".join(map(entry, things))


def exits(story: Story, state: State) -> str:
    ways = [
        way.id.replace("_", " ") + ("" if way.when.holds(state) else " (shut)") for way in known_exits(story, state)
    ]
    return f"Exits: {', '.join(ways)}." if ways else ""


def room(story: Story, state: State) -> str:
    name = story.rooms[state.room].name
    heading = "\n".join(filter(None, [name[0].upper() + name[1:], room_text(story, state)]))
    if state.ending is not None:
        return heading
    here = listing(story, state, (thing for thing in things_near(story, state) if not is_carried(story, state, thing)))
    return paragraphs(heading, "\n".join(filter(None, [here and f"You can see: {here}.", exits(story, state)])))


def inventory(story: Story, state: State) -> str:
    held = [thing for thing in story.things.values() if is_held(state, thing)]
    packed = [
        thing for thing in things_near(story, state) if not is_held(state, thing) and is_carried(story, state, thing)
    ]
    return f"You are carrying: {listing(story, state, held + packed)}." if held else "You are carrying nothing."


def contents(story: Story, state: State, thing: Thing) -> str:
    inner = [other for other in things_near(story, state) if state.places[other.slot] == thing.id]
    if not inner:
        return ""
    return f"{'In' if thing.openable else 'With'} {the(thing)}: {listing(story, state, inner, thing)}."


def ending(story: Story, state: State) -> str:
    if state.ending is None:
        return ""
    reached = story.endings[state.ending]
    return paragraphs(reached.text.shown(state), "The end. You have won." if reached.win else "The end. You have lost.")


def help_text(story: Story) -> str:
    lines = [_HELP]
    if story.own_verbs:
        lines.append(f"This story also knows: {', '.join(verb.replace('_', ' ') for verb in story.own_verbs)}.")
    if story.hints:
        lines.append('Type "hint" for a nudge, and again for more.')
    return "\n".join(lines)


def code_advice(story: Story, state: State, thing: Thing) -> str:
    return f'To try a code, type "enter CODE on {thing.name}".' if keypad(story, state, thing) else ""


def unclear(story: Story, state: State, command: Unclear) -> str:
    """A client may have made the command up, so no word of it is repeated unless the player could know it anyway."""
    match command:
        case Unclear(Trouble.MISSPELT, _, str(thing)):
            known = in_reach(story, state, thing)
            return _TROUBLES[Trouble.NOT_HERE] + (f" Did you mean {the(story.things[thing])}?" if known else "")
        case Unclear(Trouble.MISSPELT, verb) if verb in spellings(story):
            return f'That is not a word I know. Did you mean "{verb}"?'
        case Unclear(Trouble.UNUSED_VERB, "push") if any(keypad(story, state, t) for t in things_near(story, state)):
            return 'That gets you nowhere. To try a code, type "enter CODE on THING".'
        case Unclear(Trouble.UNUSED_VERB, str(verb)):
            return _UNUSED_VERBS.get(verb, NONSENSE)
        case Unclear(Trouble.EXTRA_WORDS, "enter"):
            return "Nothing was tried, since some of those words may not be the code. Give it alone, or in quotes."
        case Unclear(Trouble.EXTRA_WORDS, _, _, understood, words) if words:
            opening = f'I understood "{understood}", but not' if understood else "I did not understand"
            return f'{opening} "{words}", so nothing was done.'
        case Unclear(Trouble.ONE_AT_A_TIME, "take"):
            loose = [the(thing) for thing in things_near(story, state) if can_take(state, thing)]
            return _TROUBLES[Trouble.ONE_AT_A_TIME] + (f" You could take {series(loose, 'or')}." if loose else "")
    return _TROUBLES.get(command.trouble, NONSENSE)


def question(story: Story, state: State, asked: Which) -> str:
    if asked.verb == "go":
        ways = [way.id.replace("_", " ") for way in known_exits(story, state) if way.id in asked.choices]
        return f"Which way: {series(ways, 'or')}?" if ways else "Which way?"
    if choices := [the(thing) for thing in things_near(story, state) if thing.id in asked.choices]:
        return f"Which do you mean: {series(choices, 'or')}?"
    if asked.verb == "enter" and asked.on is not None:
        return "What code?"
    verb = asked.verb.replace("_", " ") if asked.verb in story.rules_by_verb else "do"
    return f"{verb.capitalize()} what?"
