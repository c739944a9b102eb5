"""The case file: reading one with every mistake reported, and writing one."""

import re
import unicodedata
from collections.abc import Collection
from typing import Any

import attrs
import tomli_w

from eventgame.data.source import Malformed, Source, Where, suggest
from eventgame.data.validator import Validator, quoted
from eventgame.data.vocabulary import Data
from eventgame.mystery.case import looks
from eventgame.mystery.case.board import BARE, MAX_SIZE, MIN_SIZE, Board, Furniture, Room
from eventgame.mystery.case.claims import BoardClue, ClaimType, Sentence
from eventgame.mystery.case.grammar import BadClaim, Grammar
from eventgame.mystery.case.keys import CASE, FORMAT, OBJECT
from eventgame.mystery.case.model import Case
from eventgame.mystery.case.pictures import Picture
from eventgame.mystery.case.words import MURDER

MAX_CLAIMS = 12  # in one sentence, or in the facts about one person
MAX_BOARD_CLUES = 40
MAX_ID_CHARACTERS = 40
MAX_TEXT_CHARACTERS = 120
# A room for every square of the largest board. It also bounds the work of suggesting spellings.
MAX_TABLE_ENTRIES = 300

_BOARD_CLUE = re.compile(r"\s*(not\s+)*[0-9]+\s+(on|in|empty)\s", re.IGNORECASE)
_ID = re.compile(rf"\w[\w-]{{0,{MAX_ID_CHARACTERS - 1}}}")


def read(source: Source) -> Case:
    """The case in a file. Raises `Malformed`."""
    return _Reader(source).case(source.parse())


def from_tables(tables: Data) -> Case:
    """The case that `tables` gave. Raises `Malformed`."""
    return _Reader(Source("the saved case", ""), is_saved=True).case(tables)


def tables(case: Case) -> Data:
    """What the case's file holds."""
    board = case.board
    clues = {"board": list(map(str, case.board_clues))} if case.board_clues else {}
    theme = {
        **({"cover": case.cover.text} if case.cover else {}),
        **({"words": attrs.asdict(case.words)} if case.words != MURDER else {}),
        **({"pictures": {key: picture.text for key, picture in case.pictures}} if case.pictures else {}),
    }
    return {
        "format": 2 if case.has_counting_clues or theme else 1,
        "kind": "mystery",
        "title": case.title,
        "victim": case.people[case.victim],
        "accomplice": case.accomplice,
        "map": list(board.map),
        "furniture": list(board.furniture),
        **clues,
        "rooms": {room.letter: room.id for room in board.rooms},
        "objects": {o.letter: {"id": o.id, "blocks": True} if o.blocks else {"id": o.id} for o in board.objects},
        "names": dict(case.names),
        "testimony": {who: list(map(str, said)) for who, said in zip(case.people, case.testimony, strict=False)},
        "facts": {who: list(map(str, said)) for who, said in zip(case.people, case.facts, strict=True) if said},
        **theme,
    }


def write(case: Case) -> str:
    """The case as a file, less its empty tables."""
    return tomli_w.dumps({key: value for key, value in tables(case).items() if value != {}}, indent=2)


def _has_controls(text: str) -> bool:
    return any(unicodedata.category(char) == "Cc" for char in text)


class _Reader(Validator):
    """Goes on past each mistake. None stands for a value that has been reported, so that it is reported once."""

    def __init__(self, source: Source, *, is_saved: bool = False) -> None:
        super().__init__(source, MAX_TABLE_ENTRIES)
        self._is_saved = is_saved
        self._format: int | None = None

    def case(self, top: Data) -> Case:
        self._heading(top)
        top = {key: self._without_stray_board(key, value) for key, value in top.items()}
        title = self._text(("title",), top.get("title"))
        victim = self._id(("victim",), top.get("victim"))
        accomplice = self.typed(("accomplice",), top.get("accomplice", False), bool)
        rooms, objects = self._rooms(top.get("rooms")), self._objects(top.get("objects", {}))
        plan = self._picture("map", top.get("map"), None, "rooms", rooms)
        size = len(plan) if plan else None
        bare = [BARE * size] * size if size else None
        furniture = self._picture("furniture", top.get("furniture", bare), size, "objects", objects)
        said = self._table(("testimony",), top.get("testimony"))
        people = self._people(said, victim, size)
        grammar = Grammar(
            size or MAX_SIZE,
            None if rooms is None else [room.id for room in rooms.values()],
            None if objects is None else [thing.id for thing in objects.values()],
            people,
        )
        testimony = self._sentences("testimony", said, grammar)
        facts = self._sentences("facts", self._table(("facts",), top.get("facts", {})), grammar)
        names = self._names(top.get("names", {}), grammar)
        board_clues = self._board_clues(top["board"], grammar) if "board" in top else ()
        for name, key in CASE.by_name.items():
            if name in top and key.since == 2:
                self._needs_format_2((name,), f'the key "{name}"')
        words = looks.read_words(self, top.get("words"), MURDER)
        pictures = self._pictures(top.get("pictures", {}), grammar)
        cover = looks.read_picture(self, ("cover",), top.get("cover"), is_saved=self._is_saved)
        looks.check_total_size(self, ("pictures",), [cover, *pictures.values()])
        if self.problems or not (title and people and plan and furniture and rooms) or objects is None:
            raise Malformed(self.problems)
        return Case(
            title,
            Board(plan, furniture, tuple(rooms[k] for k in sorted(rooms)), tuple(objects[k] for k in sorted(objects))),
            people,
            bool(accomplice),
            tuple(testimony[suspect] for suspect in people[:-1]),
            tuple(facts.get(person, ()) for person in people),
            names,
            board_clues,
            words,
            tuple(sorted(pictures.items())),
            cover,
        )

    def _heading(self, top: Data) -> None:
        if "suspects" in top and "testimony" not in top:
            self.complain((), "this is a theme, not a case. Give it to the game mystery with --theme.")
            raise Malformed(self.problems)
        if top.get("kind", "mystery") != "mystery":
            self.complain(("kind",), 'this is not a case: its kind must be "mystery"')
            raise Malformed(self.problems)
        self._format = self.typed(("format",), top.get("format"), int)
        if self._format is not None and not 1 <= self._format <= FORMAT:
            self.complain(("format",), f"this release reads only formats 1 and {FORMAT}")
            raise Malformed(self.problems)
        self.check_keys((), top, CASE.by_name, CASE.required)

    def _needs_format_2(self, where: Where, what: str) -> None:
        if self._format == 1:
            self.complain(where, f"{what} is not in format 1. Write format = 2 at the top of the file.")

    def _table(self, where: Where, value: Any) -> Data | None:
        table = self.typed(where, value, dict)
        return table if table is not None and self.check_size(where, table) else None

    def _text(self, where: Where, value: Any) -> str | None:
        text = self.typed(where, value, str)
        if text is not None and (not text.strip() or len(text) > MAX_TEXT_CHARACTERS or _has_controls(text)):
            self.complain(where, f"must be one line of 1 to {MAX_TEXT_CHARACTERS} characters, with no control codes")
        return text

    def _id(self, where: Where, value: Any) -> str | None:
        text = self.typed(where, value, str)
        if text is not None and not _ID.fullmatch(text):
            rule = f'up to {MAX_ID_CHARACTERS} letters, digits, "_" or "-"'
            self.complain(where, f"{quoted(text)} is not an id, which is {rule}. What players read goes in [names].")
        return text

    def _legend(self, key: str, value: Any) -> Data | None:
        table = self._table((key,), value)
        for letter in table or ():
            if len(letter) != 1 or letter == BARE or letter.isspace() or not letter.isprintable():
                self.complain((key, letter), f'a key here is one character of the picture, other than "{BARE}"')
        return table

    def _distinct(self, key: str, ids: dict[str, str]) -> None:
        first: dict[str, str] = {}
        for letter, found in ids.items():
            if found and first.setdefault(found, letter) != letter:
                self.complain((key, letter), f"{quoted(found)} is already the id of {quoted(first[found])}")

    def _rooms(self, value: Any) -> dict[str, Room] | None:
        if (table := self._legend("rooms", value)) is None:
            return None
        ids = {letter: self._id(("rooms", letter), entry) or "" for letter, entry in table.items()}
        self._distinct("rooms", ids)
        return {letter: Room(letter, found) for letter, found in ids.items()}

    def _objects(self, value: Any) -> dict[str, Furniture] | None:
        if (table := self._legend("objects", value)) is None:
            return None
        objects = {}
        for letter, entry in table.items():
            where = ("objects", letter)
            if type(entry) is not dict:
                self.complain(where, 'must be a table such as { id = "table", blocks = true }')
                objects[letter] = Furniture(letter, entry if type(entry) is str else "")
                continue
            self.check_keys(where, entry, OBJECT.by_name, OBJECT.required)
            blocks = self.typed((*where, "blocks"), entry.get("blocks"), bool)
            objects[letter] = Furniture(letter, self._id((*where, "id"), entry.get("id")) or "", bool(blocks))
        self._distinct("objects", {letter: thing.id for letter, thing in objects.items()})
        return objects

    def _picture(
        self, key: str, value: Any, size: int | None, legend: str, letters: Collection[str] | None
    ) -> tuple[str, ...] | None:
        if (rows := self.typed((key,), value, list)) is None:
            return None
        if size is not None and len(rows) != size:
            self.complain((key,), f"must have {size} rows, as the map has, not {len(rows)}")
            return None
        if not MIN_SIZE <= len(rows) <= MAX_SIZE:
            self.complain((key,), f"a board has {MIN_SIZE} to {MAX_SIZE} rows, not {len(rows)}")
            return None
        seen = {BARE} if key == "furniture" else set()
        for number, row in enumerate(rows):
            if self.typed((key, number), row, str) is None:
                continue
            if len(row) != len(rows):
                self.complain((key, number), f"a board of {len(rows)} rows has {len(rows)} columns, not {len(row)}")
            for column, letter in enumerate(row[:MAX_SIZE], 1):
                if letters is not None and letter not in letters and letter not in seen:
                    near = f' Did you mean "{letter.swapcase()}"?' if letter.swapcase() in letters else ""
                    self.complain((key, number), f"{quoted(letter)} in column {column} is not in [{legend}].{near}")
                    seen.add(letter)
        return tuple(rows)

    def _without_stray_board(self, key: str, value: Any) -> Any:
        """The value of a key at the top. TOML puts a `board` that is written below a table's heading in the table."""
        stray = value.get("board") if type(value) is dict else None
        if type(stray) is list and any(type(text) is str and _BOARD_CLUE.match(text) for text in stray):
            self.complain((key, "board"), "board = [...] goes at the top of the file, above the first [heading]")
            return {name: entry for name, entry in value.items() if name != "board"}
        return value

    def _people(self, said: Data | None, victim: str | None, size: int | None) -> tuple[str, ...] | None:
        if said is None:
            return None
        for suspect in said:
            self._id(("testimony", suspect), suspect)
        if victim in said:
            self.complain(("testimony", victim), "the victim does not testify. Claims about the victim go in [facts].")
        suspects = [suspect for suspect in said if suspect != victim]
        if size is not None and len(suspects) != size - 1:
            cause = f"a board of {size} rows has {size - 1} suspects, not {len(suspects)}"
            self.complain(("testimony",), f"{cause}. A silent suspect is listed with [].")
        return None if victim is None else (*suspects, victim)

    def _sentences(self, key: str, table: Data | None, grammar: Grammar) -> dict[str, Sentence]:
        sentences = {}
        for person, value in (table or {}).items():
            where = (key, person)
            if grammar.people is not None and person not in grammar.people:
                self.complain(where, f"there is no person {quoted(person)}.{suggest(person, grammar.people)}")
            if type(value) is not list:
                self.complain(where, 'must be a list of claims, such as ["in hall", "row 3"]')
            elif len(value) > MAX_CLAIMS:
                self.complain(where, f"one person may have at most {MAX_CLAIMS} claims here, not {len(value)}")
            else:
                sentences[person] = self._sentence(where, value, person, grammar)
        return sentences

    def _sentence(self, where: Where, texts: list[Any], person: str, grammar: Grammar) -> Sentence:
        claims = []
        for number, text in enumerate(texts):
            if self.typed((*where, number), text, str) is not None:
                try:
                    claims.append(grammar.claim(text, person))
                except BadClaim as error:
                    self.complain((*where, number), str(error))
                    continue
                if claims[-1].kind is ClaimType.WITH_OTHERS:
                    self._needs_format_2((*where, number), quoted(text))
        return tuple(claims)

    def _board_clues(self, value: Any, grammar: Grammar) -> tuple[BoardClue, ...]:
        clues = []
        if type(value) is not list:
            self.complain(("board",), 'must be a list of clues, such as ["2 on chair", "1 empty room"]')
        elif len(value) > MAX_BOARD_CLUES:
            self.complain(("board",), f"a case may have at most {MAX_BOARD_CLUES} clues here, not {len(value)}")
        else:
            for number, text in enumerate(value):
                if self.typed(("board", number), text, str) is not None:
                    try:
                        clues.append(grammar.board_clue(text))
                    except BadClaim as error:
                        self.complain(("board", number), str(error))
        return tuple(clues)

    def _by_id(self, key: str, value: Any, grammar: Grammar) -> Data:
        """A table whose keys are the ids of people, rooms and objects."""
        lists = (grammar.people, grammar.rooms, grammar.objects)
        ids = [found for some in lists for found in some or ()]
        table = self._table((key,), value) or {}
        for word in table:
            if None not in lists and word not in ids:
                self.complain((key, word), f"there is no person, room or object {quoted(word)}.{suggest(word, ids)}")
        return table

    def _names(self, value: Any, grammar: Grammar) -> tuple[tuple[str, str], ...]:
        table = self._by_id("names", value, grammar)
        return tuple(sorted((key, self._text(("names", key), name) or "") for key, name in table.items()))

    def _pictures(self, value: Any, grammar: Grammar) -> dict[str, Picture]:
        return {
            key: picture
            for key, text in self._by_id("pictures", value, grammar).items()
            if (picture := looks.read_picture(self, ("pictures", key), text, is_saved=self._is_saved))
        }
