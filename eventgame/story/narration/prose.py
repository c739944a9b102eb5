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
    topics_on_offer,
)
from eventgame.story.parser.names import spellings
from eventgame.story.rules.commands import ASK_ABOUT, AskHint, Trouble, Unclear, Which
from eventgame.story.rules.decide import hints_on_offer, in_reach, is_dark
from eventgame.story.rules.events import Reason
from eventgame.story.rules.locks import Choice, Lock
from eventgame.story.rules.media import Media, layers_shown
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.state import CloseUp, ShownLayer, ShownPicture, ShownSound, State
from eventgame.text import count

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
    Reason.NOT_A_NUMBER: "That takes a number. Give it in digits, with nothing else.",
    Reason.NO_TOPIC: "You learn nothing about that from {first}.",
    Reason.FULL: "There is no room for {first} there.",
    Reason.CLOSED: "You would have to open {last} first.",
    Reason.ALREADY_CLOSED: "That is already closed.",
    Reason.NOT_CLOSABLE: "You can't close {first}.",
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
OTHER_TOPIC = "Something else"
_DETERMINERS = ("the ", "a ", "an ", "your ", "my ", "his ", "her ", "their ", "some ")


def the(thing: Thing) -> str:
    """A name that begins with a capital, or with an article of its own, is left as it is."""
    return thing.name if thing.name[0].isupper() or thing.name.startswith(_DETERMINERS) else f"the {thing.name}"


def series(items: Sequence[str], last: str) -> str:
    return f" {last} ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def paragraphs(*parts: str) -> str:
    return "\n\n".join(filter(None, parts))


def _preposition(holder: Thing) -> str:
    return "on" if holder.surface else "in" if holder.openable or holder.holds else "with"


def put(thing: Thing, holder: Thing) -> str:
    return f"You put {the(thing)} {_preposition(holder)} {the(holder)}."


def described(pictures: Iterable[ShownPicture | ShownLayer | None], sound: ShownSound | None = None) -> str:
    """Pictures and a sound, for those who have only the words. Each is a paragraph in square brackets."""
    alt = " ".join(" ".join(each.alt for each in pictures if each is not None).split())
    return paragraphs(alt and f"[{alt}]", f"[♪ {' '.join(sound.caption.split())}]" if sound else "")


def media(shown: Media, state: State) -> str:
    return described([shown.picture.shown(state)], shown.sound.shown(state) if shown.sound else None)


def close_up(story: Story, state: State, page: CloseUp) -> str:
    """All of a close-up but its text, and what a page would offer in it."""
    thing = story.things[page.thing]
    pictures = [page.picture or thing.sprite.shown(state), *page.layers]
    controls = _controls(thing.lock, state) if thing.lock and keypad(story, state, thing) else ""
    return paragraphs(described(pictures), page.document, described((), page.sound), controls, topics(state, thing))


def _controls(lock: Lock, state: State) -> str:
    def names(choices: Sequence[Choice]) -> str:
        return ", ".join(map(name, choices))

    def name(choice: Choice) -> str:
        picture, sound = choice.picture.shown(state), choice.sound and choice.sound.shown(state)
        notes = [note for note in (picture and picture.alt, sound and f"♪ {sound.caption}") if note]
        return choice.name + (f" ({'; '.join(notes)})" if notes else "")

    if lock.dials and len(set(lock.dials)) == 1:
        return f"[Dials: {len(lock.dials)}, each with {names(lock.dials[0])}.]"
    if lock.dials:
        return f"[{' '.join(f'Dial {number}: {names(dial)}.' for number, dial in enumerate(lock.dials, 1))}]"
    return f"[Buttons: {names(lock.buttons)}.]" if lock.buttons else ""


def topics(state: State, thing: Thing) -> str:
    listed = [topic.name for topic in topics_on_offer(state, thing) if topic.listed]
    return f"You could ask about: {', '.join(listed)}." if listed else ""


def hint_topics(story: Story, state: State, asked: AskHint) -> str:
    """Asks which of the hints on offer is wanted."""
    names = [hint.topic or OTHER_TOPIC for hint in hints_on_offer(story, state)]
    opening = "Which would you like a hint on?" if asked.topic is None else "There is no hint on that just now."
    listed = "".join(f"\n  {number}. {name}" for number, name in enumerate(names, 1))
    return f'{opening} Type "hint" and one of these, or its number:{listed}'


def cooling(thing: Thing, seconds: int) -> str:
    return f"After so many wrong codes, {the(thing)} will take no other for {count(seconds, 'second')}."


def listing(story: Story, state: State, things: Iterable[Thing], within: Thing | None = None) -> str:
    def entry(thing: Thing) -> str:
        notes = ["open"] if thing.id in state.opened else []
        if (outer := holder(story, state, thing)) is not None and outer is not within:
            notes.append(f"{_preposition(outer)} {the(outer)}")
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
    place = story.rooms[state.room]
    pictures = () if is_dark(story, state) else (place.picture.shown(state), *layers_shown(place.layers, state))
    heading = paragraphs(heading, described(pictures, place.ambience.shown(state) if place.ambience else None))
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
    return f"{_preposition(thing).capitalize()} {the(thing)}: {listing(story, state, inner, thing)}."


def ending(story: Story, state: State) -> str:
    if state.ending is None:
        return ""
    reached = story.endings[state.ending]
    verdict = "The end. You have won." if reached.win else "The end. You have lost."
    return paragraphs(reached.text.shown(state), media(reached.media, state), verdict)


def help_text(story: Story) -> str:
    lines = [_HELP]
    if any(thing.holds for thing in story.things.values()):
        lines.append('To put something away, type "put THING in THING". You can close things too.')
    if any(thing.topics for thing in story.things.values()):
        lines.append('To talk, type "ask SOMEBODY about SOMETHING".')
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
        case Unclear(Trouble.NONSENSE):  # where guesses are counted, a word on its own may not be taken for one
            counting = (thing for thing in things_near(story, state) if thing.lock and thing.lock.counts_guesses)
            return f"{NONSENSE} {next(filter(None, (code_advice(story, state, t) for t in counting)), '')}".strip()
    return _TROUBLES.get(command.trouble, NONSENSE)


def question(story: Story, state: State, asked: Which) -> str:
    if asked.verb == "go":
        ways = [way.id.replace("_", " ") for way in known_exits(story, state) if way.id in asked.choices]
        return f"Which way: {series(ways, 'or')}?" if ways else "Which way?"
    if asked.verb == ASK_ABOUT and asked.thing is not None and in_reach(story, state, asked.thing):
        return f"What do you want to ask about? {topics(state, story.things[asked.thing])}".strip()
    if choices := [the(thing) for thing in things_near(story, state) if thing.id in asked.choices]:
        return f"Which do you mean: {series(choices, 'or')}?"
    if asked.verb == "enter" and asked.on is not None:
        return "What code?"
    verb = asked.verb.replace("_", " ") if asked.verb in story.rules_by_verb else "do"
    return f"{verb.capitalize()} what?"
