"""Every key of a case file. The reader takes the keys that it knows from here, and so does `eventgame schema`."""

from eventgame.data.keys import BOOLEAN, STRING, Key, Keys, json_schema, list_of, table_of, whole_number
from eventgame.data.vocabulary import Data

FORMAT = 2  # the latest. A case is written in the lowest format that can hold it.

_STRINGS = list_of(STRING)
_PICTURE = "A file beside the case, the text of an SVG, or a data: address in base64."

OBJECT = Keys(
    {
        "id": Key(STRING, "What claims call it.", required=True),
        "blocks": Key(BOOLEAN, "Nobody can be on its square."),
    }
)
WORDS = Keys(
    {
        "culprit": Key(STRING, 'Who is to be found, such as "the thief".'),
        "victim": Key(STRING, 'Who or what the culprit was alone with, such as "the cake".'),
        "deed": Key(STRING, 'What the culprit did, such as "ate".'),
        "deed_passive": Key(STRING, 'What has happened to the victim, such as "eaten".'),
        "victim_is_person": Key(BOOLEAN, "False for a victim that is a thing or an animal."),
    }
)
CASE = Keys(
    {
        "format": Key(whole_number(1, FORMAT), f"The version of the file format. Write {FORMAT}.", required=True),
        "kind": Key({"enum": ["mystery"]}, "Says that this file is a case.", required=True),
        "title": Key(STRING, "The case's name, in one line.", required=True),
        "victim": Key(STRING, "The victim's id. The victim does not testify.", required=True),
        "map": Key(_STRINGS, "N rows of N letters, each letter a key of `rooms`.", required=True),
        "rooms": Key(table_of(STRING, "The id of this letter's room."), "The letters of `map`.", required=True),
        "testimony": Key(
            table_of(_STRINGS, 'This suspect\'s claims, such as ["in hall", "row 3"]. [] is silent.'),
            "What each suspect says, by id. A board of N rows has one suspect fewer than N.",
            required=True,
        ),
        "accomplice": Key(BOOLEAN, "Exactly one suspect's sentence is false, and it is not the culprit's."),
        "furniture": Key(_STRINGS, 'The same shape as `map`, with keys of `objects`, and "." for bare floor.'),
        "objects": Key(table_of(OBJECT, "What this letter stands for."), "The letters of `furniture`."),
        "names": Key(table_of(STRING, 'With its article if it needs one: "the Colonel".'), "What players read, by id."),
        "facts": Key(table_of(_STRINGS, "Claims about this person."), "Claims that are always true, by person."),
        "board": Key(_STRINGS, 'True counts, such as "2 on chair", "1 in kitchen" or "2 empty rooms".', since=2),
        "words": Key(WORDS, "The words for the crime. Any that is left out is a murder's.", since=2),
        "pictures": Key(table_of(STRING, _PICTURE), "Pictures of people, rooms and objects, by id.", since=2),
        "cover": Key(STRING, f"A picture for the home page. {_PICTURE}", since=2),
    }
)


def schema() -> Data:
    return json_schema("case", "A deduction puzzle on a floor plan, for eventgame.", CASE)
