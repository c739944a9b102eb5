"""Reads commands as people type them. The words of a command may come in almost any order."""

import difflib
import re
from collections.abc import Iterable, Sequence

import attrs

from eventgame.mystery.case.model import Case
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.english import english, unaccented

_MAX_WORDS = 400  # every square of the largest board, in two words each

_ALONE: dict[str, m.Command] = {
    **dict.fromkeys(["undo", "u", "back", "oops"], m.Undo(own=True)),
    "redo": m.Redo(),
    **dict.fromkeys(["apply", "do", "ok"], m.Apply()),
    **dict.fromkeys(["help", "?", "commands"], m.Explain(m.Topic.HELP)),
    **dict.fromkeys(["rules", "rule", "how"], m.Explain(m.Topic.RULES)),
    **dict.fromkeys(["glossary", "words", "terms", "define", "what"], m.Explain(m.Topic.GLOSSARY)),
}
_VERBS = {
    word: verb
    for verb, words in {
        "place": "place put move set",
        "pencil": "pencil maybe note mark",
        "cross": "cross x not isnt wasnt exclude eliminate nobody",
        "erase": "erase remove unmark unplace uncross delete rub lift",
        "clear": "clear reset",
        "honest": "honest trust truthful believe",
        "liar": "liar lying lies lied accomplice",
        "unsure": "unsure doubt",
        "accuse": "accuse arrest murderer killer",
        "hint": "hint hints clue stuck",
        "look": "look l board map show where testimony status",
    }.items()
    for word in words.split()
}
_FILLER = frozenset(
    {"the", "a", "an", "at", "on", "in", "to", "is", "was", "as", "and", "or", "for", "from", "of", "out", "off"}
    | {"i", "me", "it", "please", "square", "squares", "be", "can", "all", "marks", "s", "give", "another", "am"}
    | {"everybody", "everyone", "else"}
)
_SPARING = ("except", "but")
_LINES = {"r": "row", "row": "row", "rows": "row"} | dict.fromkeys(["c", "col", "cols", "column", "columns"], "column")
_NUMBER = re.compile(r"([0-9]{1,4})(?:-([0-9]{1,4}))?")
# What help and hints tell a player to type. Any other word of a command gives way to a name, as "mark" does to Mark.
# A theme with one of these names is refused, so this is part of the theme format, and must never grow.
_RESERVED = re.compile(
    "place|pencil|cross|erase|clear|honest|liar|unsure|accuse|except|undo|redo|apply|help|rules|glossary|where|board|[a-z]"
    r"|(r|rows?|c|cols?|columns?)-?[0-9-]+|rows?|columns?|r[0-9]+c[0-9]+|(.+-)?hints?(-.+)?"
)


class _Unclear(Exception):
    def __init__(self, reason: m.Reason = m.Reason.NOT_UNDERSTOOD, people: Iterable[str] = ()) -> None:
        self.command = m.Unclear(reason, tuple(people))


@attrs.define
class _Phrase:
    verbs: list[str] = attrs.Factory(list)
    people: list[str] = attrs.Factory(list)
    sparing: list[str] | None = None
    squares: list[str] = attrs.Factory(list)


def is_reserved(identifier: str) -> bool:
    """Whether a person, a room or an object with this id would be in the way of a command, or could not be named."""
    return _RESERVED.fullmatch(identifier) is not None


def parse(case: Case, text: str) -> m.Command:
    words = _with_plain_culprit(case, words_of(text)[: _MAX_WORDS + 1])
    if not words:
        return m.Look()
    if len(words) > _MAX_WORDS:
        return m.Unclear()
    asking = [word for word in words if _VERBS.get(word) == "hint"]
    if asking and not {"apply", "do"} & set(words) and not _is_someone(case, asking):
        return m.AskHint(full=bool({"full", "all", "3", "answer"} & set(words)))
    if words[:2] == ["rule", "out"]:
        words = ["cross", *words[2:]]
    elif words[-2:] == ["did", "it"]:
        words = ["accuse", *words[:-2]]
    elif words[:2] == ["it", "was"]:
        words = ["accuse", *words[2:]]
    elif words[0] == "undo" and "team" in words:
        return m.Undo()
    elif words[0] == "help" and words[-1] in _ALONE and not _is_someone(case, words[:1]):
        return _ALONE[words[-1]]
    elif words[0] in _ALONE and (len(words) == 1 or not _is_someone(case, words[:1])):
        return _ALONE[words[0]]
    try:
        return _command(_Reader(case, words).phrase())
    except _Unclear as unclear:
        return unclear.command


def _with_plain_culprit(case: Case, words: list[str]) -> list[str]:
    """A culprit of several words becomes one, so that "the cake thief is Ana" does not name the cake."""
    culprit = words_of(case.words.culprit)[1:]
    for start in range(len(words) if len(culprit) > 1 else 0):
        if words[start : start + len(culprit)] == culprit:
            return [*words[:start], "accuse", *words[start + len(culprit) :]]
    return words


def _is_someone(case: Case, words: Sequence[str]) -> bool:
    """Whether a word that would be a command is a letter, or a word of an id, instead."""
    names = {letter.lower() for letter in english(case).letters.values()}
    names.update(*map(words_of, (*case.people, *case.board.room_squares, *case.board.object_squares)))
    return any(word in names for word in words if word in _ALONE or word in _VERBS)


def words_of(text: str) -> list[str]:
    """The words of a command or a name, without case, accents or punctuation."""
    plain = re.sub(r"n['’]t\b", "nt", unaccented(text))
    plain = re.sub(r"\b(?:row|r) ?([0-9]+)[ ,]*(?:column|col|c) ?([0-9]+)\b(?![ ,-]+[0-9])", r"r\1c\2", plain)
    plain = re.sub(r"\b(?:column|col|c)([0-9]+)[ ,]*(?:row|r)([0-9]+)\b", r"r\2c\1", plain)
    return re.findall(r"[0-9]+-[0-9]+|[^\W_]+|^\s*\?", plain.strip())


class _Reader:
    def __init__(self, case: Case, words: list[str]) -> None:
        self._case, self._rest, self._phrase = case, words, _Phrase()
        said = english(case)
        self._letters = {letter.lower(): person for person, letter in said.letters.items()}
        self._people = {person: (words_of(person), words_of(said.person(person))) for person in case.people}
        self._rooms = {room.id: (words_of(room.id), words_of(said.label(room.id))) for room in case.board.rooms}

    def phrase(self) -> _Phrase:
        readers = (self._full_name, self._squares, self._keyword, self._furniture, self._part_of_a_name, self._role)
        while self._rest:
            if not any(read() for read in readers):
                self._give_up()
        return self._phrase

    def _take(self, count: int = 1) -> bool:
        self._rest = self._rest[count:]
        return True

    def _add_person(self, person: str, count: int = 1) -> bool:
        people = self._phrase.people if self._phrase.sparing is None else self._phrase.sparing
        if person not in people:
            people.append(person)
        return self._take(count)

    def _add_area(self, squares: int, count: int = 1) -> bool:
        self._phrase.squares += self._case.board.grid.named(squares)
        return self._take(count)

    def _full_name(self) -> bool:
        """The longest whole name or id of a person or a room that comes next. A person wins a tie, once."""
        phrase = self._phrase
        found = [
            (len(name), table is self._people and key not in phrase.people, table is self._rooms, key)
            for table in (self._people, self._rooms)
            for key, names in table.items()
            for name in names
            if name and self._rest[: len(name)] == name
        ]
        if not found:
            return False
        length, _, is_room, key = max(found)
        if length == 1 and self._is_verb(is_room):
            return False
        return self._add_area(self._case.board.room_squares[key], length) if is_room else self._add_person(key, length)

    def _is_verb(self, is_room: bool) -> bool:
        """Whether the next word, which is also a name, is a verb, as in "mark ana r1c1" but not "mark r1c1"."""
        word, *after = self._rest
        if word not in _VERBS or self._phrase.verbs or self._phrase.people or not after:
            return False
        names = {part for names in self._people.values() for part in names[0] + names[1]} | set(self._letters)
        return is_room or is_reserved(word) or any(other in names and other not in _FILLER for other in after)

    def _squares(self) -> bool:
        word, numbers = self._rest[0], self._numbers_after(1)
        if found := re.fullmatch(r"r([0-9]{1,4})c([0-9]{1,4})", word):
            self._phrase.squares.append(f"r{int(found[1])}c{int(found[2])}")
            return self._take()
        if found := re.fullmatch(r"(r|row|c|col|column)([0-9]{1,4})", word):
            return self._add_area(self._lines(_LINES[found[1]], [found[2]]))
        if word in _LINES and numbers and (word not in self._letters or self._phrase.people):
            return self._add_area(self._lines(_LINES[word], numbers), 1 + len(numbers))
        if word.isdecimal() and _NUMBER.fullmatch(word):
            if not numbers or not numbers[0].isdecimal():
                raise _Unclear(m.Reason.WHICH_SQUARE)
            self._phrase.squares.append(f"r{int(word)}c{int(numbers[0])}")
            return self._take(2)
        return False

    def _numbers_after(self, start: int) -> list[str]:
        """The numbers and ranges that come next, with any "and" between two of them."""
        end = start
        for index, word in enumerate(self._rest[start:], start):
            if _NUMBER.fullmatch(word):
                end = index + 1
            elif word not in ("and", "or") or end != index or index == start:
                break
        return self._rest[start:end]

    def _lines(self, noun: str, numbers: list[str]) -> int:
        grid, squares = self._case.board.grid, 0
        for found in filter(None, map(_NUMBER.fullmatch, numbers)):
            first, last = sorted((int(found[1]), int(found[2] or found[1])))
            if first < 1 or last > grid.size:
                raise _Unclear(m.Reason.NO_SUCH_SQUARE)
            squares |= sum((grid.rows if noun == "row" else grid.columns)[first - 1 : last])
        return squares

    def _keyword(self) -> bool:
        word, phrase = self._rest[0], self._phrase
        if word in self._letters and self._is_letter():
            return self._add_person(self._letters[word])
        if word in _VERBS and phrase.verbs and self._furniture():  # "cross map"
            return True
        if word in _VERBS:
            phrase.verbs.append(_VERBS[word])
        elif word in _SPARING:
            phrase.sparing = phrase.sparing or []
        elif word == "victim":
            return self._add_person(self._case.people[self._case.victim])
        elif word not in _FILLER:
            return False
        return self._take()

    def _is_letter(self) -> bool:
        """Whether "a", "i", "l" or "s" stands for a person here, and is not a word."""
        word, after = self._rest[0], self._rest[1:]
        if word not in _FILLER and word not in _VERBS:
            return True
        if self._phrase.people and self._phrase.sparing is None:
            return False
        if not self._phrase.verbs and (not after or _VERBS.get(after[0]) in ("accuse", "place", "pencil")):
            return False
        return not after or after[0] not in {part for names in self._people.values() for part in names[0] + names[1]}

    def _furniture(self) -> bool:
        """The squares of every chair, for "chair" or "chairs". The longest name wins."""
        said = english(self._case)
        found = [
            (len(name), squares)
            for thing, squares in self._case.board.object_squares.items()
            for written in (thing, said.label(thing), f"{said.label(thing)}s")
            if squares and (name := words_of(written)) and self._rest[: len(name)] == name
        ]
        if not found:
            return False
        length, squares = max(found)
        return self._add_area(squares, length)

    def _part_of_a_name(self) -> bool:
        word = self._rest[0]
        for fits in (word.__eq__, lambda part: len(word) > 1 and part.startswith(word)):
            people, rooms = (
                [key for key, names in table.items() if any(map(fits, set(names[0] + names[1]) - _FILLER))]
                for table in (self._people, self._rooms)
            )
            if len(rooms) == 1 and (not people or self._phrase.people):
                return self._add_area(self._case.board.room_squares[rooms[0]])
            if len(people) > 1:
                raise _Unclear(m.Reason.WHICH_PERSON, people)
            if people:
                return self._add_person(people[0])
        return False

    def _role(self) -> bool:
        """A word that the case has for its victim or its culprit, such as "cake" or "thief"."""
        word, case = self._rest[0], self._case
        if word == words_of(case.words.victim)[-1]:
            return self._add_person(case.people[case.victim])
        if word == words_of(case.words.culprit)[-1]:
            self._phrase.verbs.append("accuse")
            return self._take()
        return False

    def _give_up(self) -> None:
        word, phrase = self._rest[0][:40], self._phrase
        parts = {part: person for person, names in self._people.items() for part in names[0] + names[1]}
        if near := difflib.get_close_matches(word, sorted(parts.keys() - _FILLER), n=1, cutoff=0.7):
            raise _Unclear(m.Reason.NO_SUCH_PERSON, [parts[near[0]]])
        if any(char.isdigit() for char in word) or phrase.people:
            raise _Unclear(m.Reason.NO_SUCH_SQUARE if phrase.verbs or phrase.people else m.Reason.NOT_UNDERSTOOD)
        raise _Unclear(m.Reason.NO_SUCH_PERSON if phrase.verbs else m.Reason.NOT_UNDERSTOOD)


def _command(phrase: _Phrase) -> m.Command:
    squares = tuple(dict.fromkeys(phrase.squares))
    verbs = list(dict.fromkeys(phrase.verbs))
    if len(verbs) > 1 and "pencil" in verbs:  # "mark the colonel honest"
        verbs.remove("pencil")
    if len(verbs) > 1 or (phrase.sparing is not None and verbs not in (["cross"], ["honest"])):
        raise _Unclear
    if len(phrase.people) > 1 or phrase.sparing == []:
        raise _Unclear(m.Reason.WHICH_PERSON, phrase.people)
    person = phrase.people[0] if phrase.people else ""
    if not verbs and not person and not squares:
        raise _Unclear
    match verb := verbs[0] if verbs else ("look", "place", "pencil")[min(len(squares), 2)]:
        case "look":
            return m.Look(person)
        case "cross":
            return m.Cross(squares, person, tuple(phrase.sparing or ()))
        case "clear" if not person and not squares:
            return m.Clear()
        case "erase" | "clear":
            return m.Erase(squares, person)
        case "honest" if phrase.sparing and not person:
            return m.Judge(m.Belief.HONEST, sparing=tuple(phrase.sparing))
        case _ if not person:
            raise _Unclear(m.Reason.WHICH_PERSON)
        case "place" if len(squares) != 1:
            raise _Unclear(m.Reason.WHICH_SQUARE)
        case "place":
            return m.Place(person, squares[0])
        case "pencil":
            return m.Pencil(person, squares)
        case "accuse":
            return m.Accuse(person)
        case "honest" | "liar" | "unsure":
            return m.Judge(m.Belief(verb), person)
    raise _Unclear
