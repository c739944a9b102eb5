"""Every key of a story file. The reader takes the keys that it knows from here, and so does `eventgame schema`."""

from eventgame.data.keys import (
    BOOLEAN,
    STRING,
    Key,
    Keys,
    either,
    json_schema,
    list_of,
    one_or_more,
    table_of,
    whole_number,
)
from eventgame.data.vocabulary import Data
from eventgame.story.file import limits

FORMAT = 2  # the latest

_STRINGS = one_or_more(STRING)
_CONDITION = {"type": ["string", "boolean"]}
_PERCENT = {"type": "number", "minimum": 0, "maximum": 100}
_REVISION = whole_number(1, limits.MAX_REVISION)

VARIANT = Keys(
    {
        "when": Key(_CONDITION, "The condition under which this text is shown. By default, always."),
        "text": Key(STRING, "The words. {name} shows a secret, a counter or a switch.", required=True),
    }
)
PARTS = Keys({"parts": Key(either(STRING, list_of(VARIANT)), "Each that holds is shown, in order.", required=True)})
_TEXT = either(STRING, list_of(VARIANT), PARTS)

_PICTURE_FILE = Key(STRING, "The path of an SVG, PNG, JPEG or WebP file, from the story's folder.", required=True)
_ALT = Key(_TEXT, "What it shows, for those who cannot see it. Put any clue in this too.")
PICTURE = Keys(
    {
        "when": Key(_CONDITION, "The first picture whose condition holds is shown."),
        "file": _PICTURE_FILE,
        "alt": _ALT,
    }
)
_PICTURES = one_or_more(either(STRING, PICTURE))
LAYER = Keys(
    {
        "file": _PICTURE_FILE,
        "when": Key(_CONDITION, "The layer is drawn while this holds."),
        "x": Key(_PERCENT, "Its left edge, in percent of the picture beneath."),
        "y": Key(_PERCENT, "Its top edge, in percent of the picture beneath."),
        "width": Key(_PERCENT, "In percent of the picture beneath. By default it covers the whole width."),
        "alt": _ALT,
    }
)
SOUND = Keys(
    {
        "file": Key(STRING, "The path of an MP3, Ogg or WAV file, from the story's folder.", required=True),
        "caption": Key(_TEXT, "What is heard, for those who cannot hear it. Put any clue in this too.", required=True),
    }
)
SPOT = Keys(
    {
        "x": Key(_PERCENT, "The centre, in percent from the left of the room's picture.", required=True),
        "y": Key(_PERCENT, "The centre, in percent from the top of the room's picture.", required=True),
        "width": Key(_PERCENT, "In percent of the picture's width.", since=2),
        "height": Key(_PERCENT, "In percent of the picture's height.", since=2),
    }
)
_SPOT = either(SPOT, list_of(_PERCENT) | {"minItems": 2, "maxItems": 2})
MEDIA = {
    "sound": Key(SOUND, "A sound that is played with its text.", since=2),
    "image": Key(_PICTURES, "A picture that is shown with its text.", since=2),
}
_DO = Key(_STRINGS, 'Effects, run in order, such as "power = true", "move key to player" or "open door".')
_NAMES = Key(_STRINGS, "Other things that players may call it.")

COUNTER = Keys(
    {
        "max": Key(whole_number(1, limits.MAX_COUNTER), "The counter runs from 0 to this.", required=True),
        "start": Key(whole_number(0, limits.MAX_COUNTER), "Its first value. By default, 0."),
        "clock": Key(BOOLEAN, "Makes it a deadline, which only texts, pictures and losing endings may read."),
    }
)
_DRAWN = {"type": ["string", "integer"]}
SECRET = Keys(
    {
        "digits": Key(whole_number(1, limits.MAX_SECRET_DIGITS), "Each match draws this many digits."),
        "one_of": Key(
            list_of(either(_DRAWN, table_of(_DRAWN, "One part of the entry, shown by {secret.part}."))),
            "Each match draws one of these: all strings, or all tables with the same keys.",
        ),
    }
)

EXIT = Keys(
    {
        "to": Key(STRING, "The id of the room that it leads to.", required=True),
        "when": Key(_CONDITION, "The exit can be taken only while this holds."),
        "otherwise": Key(_TEXT, "The refusal while `when` fails. With none, the exit is secret until then."),
        "spot": Key(_SPOT, "Where to tap on the room's picture to take it.", since=2),
        "name": Key(STRING, "What players see and type for it.", since=2),
    }
)
ROOM = Keys(
    {
        "name": Key(STRING, "What the room is called. By default, its id with spaces."),
        "text": Key(_TEXT, "What `look` shows."),
        "exits": Key(
            table_of(either(STRING, EXIT), "The id of the room that this way leads to, or a table with `to`."),
            'The ways out, as in exits.north = "hall". Each leads one way.',
        ),
        "dark": Key(_CONDITION, "While this holds, only what the player carries is in reach."),
        "image": Key(_PICTURES, "The room's picture."),
        "layers": Key(list_of(LAYER), "Pictures that are drawn over the room's, in order.", since=2),
        "ambience": Key(SOUND, "A sound that loops in this room.", since=2),
        "scenery": Key(table_of(_TEXT, "What examining this noun shows."), "Nouns that can only be examined.", since=2),
    }
)

CHOICE = Keys(
    {
        "id": Key(STRING, "What stands for this choice in `sequence`.", required=True),
        "name": Key(STRING, "What players see, and may type as well."),
        "image": Key(_PICTURES, "A picture for its button or face."),
        "sound": Key(SOUND, "A sound that is played when it is chosen."),
    }
)
_CHOICES = list_of(either(STRING, CHOICE))
COOLDOWN = Keys(
    {
        "after": Key(whole_number(1, limits.MAX_COUNTER), "How many wrong codes begin a wait.", required=True),
        "seconds": Key(whole_number(1, limits.MAX_COOLDOWN_SECONDS), "How long the wait is.", required=True),
    }
)
CLUE = Keys(
    {
        "on": Key(_STRINGS, 'The clue is met when such a command succeeds, as in "examine poster".', required=True),
        "when": Key(_CONDITION, "What must hold just before that command."),
    }
)
LOCK = Keys(
    {
        "key": Key(STRING, "The id of the thing that opens it."),
        "code": Key(_STRINGS, 'The code that opens it, or several. Quote digits: "0451". It may hold a {secret}.'),
        "exact": Key(BOOLEAN, "The code must be typed just as it is written, with its case and punctuation."),
        "wrong": Key(_TEXT, "What is said to a wrong code or key."),
        "replies": Key(table_of(_TEXT, "What is said to this decoy."), "Decoy codes, each with its own refusal."),
        "when": Key(_CONDITION, "The lock works only while this holds. What the player knows belongs in `clues`."),
        "otherwise": Key(_TEXT, "What is said while `when` fails."),
        "do": _DO,
        "say": Key(_TEXT, "What is said as it opens."),
        "number": Key(STRING, 'The number that opens it, in quotes: "3.14".', since=2),
        "within": Key(STRING, 'How far from `number` an answer may be, in quotes: "0.01".', since=2),
        "sequence": Key(list_of(STRING), 'The steps that open it: ["up", "up", "left"].', since=2),
        "buttons": Key(_CHOICES, "The choices for every step of the sequence.", since=2),
        "dials": Key(list_of(_CHOICES), "One wheel of choices for each step of the sequence.", since=2),
        "any_order": Key(BOOLEAN, "The sequence's steps open it in any order.", since=2),
        "wrong_do": Key(_STRINGS, "Effects that a wrong answer has.", since=2),
        "cooldown": Key(COOLDOWN, "After so many wrong codes, the lock takes none for a while.", since=2),
        "penalty": Key(
            whole_number(0, limits.MAX_COUNTDOWN_SECONDS), "Seconds off the countdown for a wrong code.", since=2
        ),
        "clues": Key(
            one_or_more(either(_CONDITION, CLUE)),
            'What a player must meet to work the code out, as in "seen(note)". Only the proof reads this.',
            since=2,
        ),
        **MEDIA,
    }
)

TOPIC = Keys(
    {
        "id": Key(STRING, "Several topics may share an id. The first whose `when` holds answers.", required=True),
        "name": Key(STRING, "What the topic is called. By default, its id with spaces."),
        "names": _NAMES,
        "listed": Key(BOOLEAN, "If false, it is never offered, so the player must think of it."),
        "when": Key(_CONDITION, "It can be asked about only while this holds."),
        "do": _DO,
        "say": Key(_TEXT, "The answer."),
        **MEDIA,
    }
)
THING = Keys(
    {
        "name": Key(STRING, "What the thing is called. By default, its id with spaces."),
        "names": _NAMES,
        "text": Key(_TEXT, "What `examine` shows."),
        "in": Key(_STRINGS, 'Where it starts: a room, a thing, "player" or "nowhere". A door lists its rooms.'),
        "portable": Key(BOOLEAN, "The player can take it."),
        "openable": Key(BOOLEAN, "It opens and closes. A thing with a lock does so anyway."),
        "open": Key(BOOLEAN, "It starts open."),
        "visible": Key(_CONDITION, "While this fails, the thing and its contents are out of reach."),
        "lock": Key(LOCK, "Its lock, with exactly one of `key`, `code`, `number` and `sequence`."),
        "spot": Key(_SPOT, "Where to tap it on the room's picture, in percent."),
        "holds": Key(_STRINGS, "The portable things that a player may put in it.", since=2),
        "capacity": Key(whole_number(1, limits.MAX_ENTRIES), "How many things may be directly inside it.", since=2),
        "surface": Key(BOOLEAN, 'Makes the prose say "on" it, and not "in" it.', since=2),
        "topics": Key(list_of(TOPIC), "What it can be asked about.", since=2),
        "verbs": Key(_STRINGS, "The story's own verbs that a page offers on it.", since=2),
        "sprite": Key(_PICTURES, "A picture that is drawn at its spot, and beside its name when it is held.", since=2),
        "image": Key(_PICTURES, "Its close-up.", since=2),
        "layers": Key(list_of(LAYER), "Pictures that are drawn over its close-up, in order.", since=2),
        "document": Key(_TEXT, "A text in its close-up, in fixed width and line for line.", since=2),
        "sound": Key(SOUND, "A sound that is played when it is examined.", since=2),
    }
)

RULE = Keys(
    {
        "on": Key(_STRINGS, 'The commands that this rule answers, as in "use key on door". * stands for anything.'),
        "after": Key(_STRINGS, "The commands after whose success this rule runs."),
        "when": Key(_CONDITION, "The rule acts only while this holds."),
        "do": _DO,
        "say": Key(_TEXT, "What is said, chosen after the effects have run."),
        "otherwise": Key(_TEXT, "Refuses the command with this text while `when` fails."),
        "refuse": Key(_TEXT, "Refuses the command with this text while `when` holds."),
        **MEDIA,
    }
)
ENDING = Keys(
    {
        "id": Key(STRING, "The ending's id.", required=True),
        "when": Key(_CONDITION, "The game ends as soon as this holds.", required=True),
        "win": Key(BOOLEAN, "Whether the player has won.", required=True),
        "text": Key(_TEXT, "The last words."),
        **MEDIA,
    }
)
HINT = Keys(
    {
        "id": Key(STRING, "The hint's id.", required=True),
        "stages": Key(list_of(_TEXT), "Texts from a nudge to the answer, given one at a time.", required=True),
        "when": Key(_CONDITION, "In each topic, the first hint whose condition holds is on offer."),
        "promise": Key(_STRINGS, "The commands that the last stage tells the player to give. They are proved to work."),
        "topic": Key(STRING, "The puzzle that it is for, where several are open side by side.", since=2),
    }
)
TEST = Keys(
    {
        "name": Key(STRING, "What the test shows.", required=True),
        "commands": Key(_STRINGS, 'Typed from the start. One that begins with "!" must be refused.', required=True),
        "expect": Key(_CONDITION, "What must hold after the last command."),
    }
)
UPGRADE = Keys(
    {
        "revision": Key(_REVISION, "It runs on saves of a lower revision than this.", required=True),
        "when": Key(_CONDITION, "It runs only on a save in which this holds."),
        "do": _DO,
    }
)
ALARM = Keys(
    {
        "left": Key(
            whole_number(1, limits.MAX_COUNTDOWN_SECONDS), "It rings with so many seconds left.", required=True
        ),
        "text": Key(_TEXT, "What the players are told."),
        **MEDIA,
    }
)

STORY = Keys(
    {
        "format": Key(whole_number(1, FORMAT), f"The version of the file format. Write {FORMAT}.", required=True),
        "id": Key(STRING, "The game's id, in a-z, 0-9 and _. Saves are found by it.", required=True),
        "title": Key(STRING, "The game's name, for people.", required=True),
        "start": Key(STRING, "The id of the first room.", required=True),
        "intro": Key(_TEXT, "What the player reads first."),
        "revision": Key(_REVISION, "Raise this when you publish a change, and saves are carried over to it."),
        "doomed": Key(_CONDITION, "Where this holds, you intend that the game can no longer be won."),
        "vars": Key(
            table_of(
                either(BOOLEAN, list_of(STRING), COUNTER),
                'A flag (false), a switch (["left", "right"]) or a counter ({ max = 9 }).',
            ),
            "The variables, by id.",
        ),
        "rooms": Key(table_of(ROOM, "A room."), "The rooms, by id."),
        "things": Key(table_of(THING, "A thing."), "The things, by id."),
        "verbs": Key(table_of(_STRINGS, "Other words or phrases for this verb."), "Synonyms, by verb."),
        "rules": Key(list_of(RULE), "What commands do. Naming a verb in a rule is what creates it."),
        "endings": Key(list_of(ENDING), "The ways in which the game ends. The first that holds ends it."),
        "hints": Key(list_of(HINT), "What `hint` offers."),
        "invariants": Key(table_of(_CONDITION, "It must hold in every state."), "What you believe is always true."),
        "renamed": Key(table_of(STRING, "The new id."), "The ids that have changed, so that saves keep their meaning."),
        "upgrades": Key(list_of(UPGRADE), "Changes to make to saves of an earlier revision."),
        "waive": Key(table_of(STRING, "Why you accept it."), 'Findings that you accept, as in "hidden-lock:THING".'),
        "author": Key(STRING, "Who wrote it, for the home page.", since=2),
        "blurb": Key(STRING, "A sentence or two for the home page.", since=2),
        "cover": Key(_PICTURES, "A picture for the home page.", since=2),
        "language": Key(STRING, 'The language of the engine\'s own sentences, such as "es" or "pt-BR".', since=2),
        "messages": Key(
            table_of(STRING, "Your wording of the sentence with this id."),
            "The engine's sentences that you would word differently. `eventgame language en` writes them all out.",
            since=2,
        ),
        "secrets": Key(
            table_of(SECRET, "{ digits = 4 } or { one_of = [...] }."), "What each match draws afresh, by id.", since=2
        ),
        "conditions": Key(table_of(_CONDITION, "What this name stands for."), "Named conditions.", since=2),
        "tests": Key(list_of(TEST), "Your own tests, which `eventgame check` plays.", since=2),
        "minutes": Key(
            {"type": "number", "minimum": 0, "maximum": limits.MAX_COUNTDOWN_SECONDS // 60},
            "The length of the countdown.",
            since=2,
        ),
        "alarms": Key(list_of(ALARM), "What is told as the countdown runs.", since=2),
        "out_of_time": Key(_TEXT, "The game is lost with this text when time is up. With none, it goes on.", since=2),
    }
)


def schema() -> Data:
    return json_schema("story", "An escape room or adventure for eventgame.", STORY)
