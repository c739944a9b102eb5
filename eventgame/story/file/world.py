"""Reads the tables that say what there is: variables, rooms, things and their locks."""

import graphlib
import hashlib
import itertools
from collections.abc import Iterable, Mapping

import attrs

from eventgame.data.source import Where
from eventgame.data.validator import quoted, type_name
from eventgame.story.file.limits import MAX_COUNTER, MAX_IMAGE_BYTES, MAX_IMAGES_BYTES, MAX_THING_DEPTH
from eventgame.story.file.syntax import RESERVED, Mistake
from eventgame.story.file.tables import StoryValidator, Table
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import COMPASS
from eventgame.story.rules.conditions import NEVER
from eventgame.story.rules.effects import Move
from eventgame.story.rules.model import Exit, Lock, Room, Rule, Thing, Variable
from eventgame.story.rules.state import NOWHERE, PLAYER, Place

_ROOM_KEYS = ("name", "text", "exits", "dark", "image")
_THING_KEYS = ("name", "names", "text", "in", "portable", "openable", "open", "visible", "lock", "spot")
_LOCK_KEYS = ("key", "code", "exact", "wrong", "replies", "when", "otherwise", "do", "say")
_IMAGE_TYPES = {"svg": "svg", "png": "png", "jpg": "jpg", "jpeg": "jpg", "webp": "webp"}


@attrs.define
class Gallery:
    """The pictures of one story. Those in `names` at the outset were saved in a log, and are not read again."""

    validator: StoryValidator
    names: dict[str, str]
    assets: dict[str, bytes] = attrs.Factory(dict)

    def add(self, path: str) -> None:
        if path in self.names:
            return
        if (extension := _IMAGE_TYPES.get(path.rpartition(".")[2].lower())) is None:
            raise Mistake(f"{quoted(path)} must be an .svg, .png, .jpg or .webp file.")
        try:
            content = self.validator.source.beside(path)
        except (OSError, ValueError) as error:
            has_backslash = "\\" in path or not path.isprintable()  # in double quotes, \n and \t have become controls
            advice = " A path has / between its folders, not a backslash." if has_backslash else ""
            cause = getattr(error, "strerror", None) or error
            raise Mistake(f"cannot read {quoted(path)}: {cause}.{advice}") from None
        if len(content) > MAX_IMAGE_BYTES:
            raise Mistake(f"{quoted(path)} is too large: a picture may hold at most {MAX_IMAGE_BYTES:,} bytes.")
        if len(content) + sum(map(len, self.assets.values())) > MAX_IMAGES_BYTES:
            raise Mistake(f"a story's pictures may hold at most {MAX_IMAGES_BYTES:,} bytes in all.")
        self.names[path] = f"{hashlib.sha256(content).hexdigest()}.{extension}"
        self.assets[self.names[path]] = content


def read_world(top: Table, gallery: Gallery) -> tuple[dict[str, Variable], dict[str, Room], dict[str, Thing]]:
    """Also fills the scope, so that whatever is read afterwards can name these."""
    scope = top.validator.scope
    variables, rooms, things = top.table("vars"), top.table("rooms"), top.table("things")
    _check_ids({"variable": variables, "room": rooms, "thing": things})
    room_tables = {name: rooms.table(name, _ROOM_KEYS) for name in rooms.data}
    thing_tables = {name: things.table(name, _THING_KEYS) for name in things.data}
    exits = {name: table.table("exits") for name, table in room_tables.items()}

    scope.rooms = room_tables
    scope.things = {name: slot for slot, name in enumerate(thing_tables)}
    scope.openable = {name for name, table in thing_tables.items() if "lock" in table or table.data.get("openable")}
    scope.variables = {name: _variable(variables, name, slot) for slot, name in enumerate(variables.data)}
    scope.directions = {*COMPASS, *(way for table in exits.values() for way in table.data)}
    return (
        {name: variable for name, variable in scope.variables.items() if variable is not None},
        {name: _room(name, table, exits[name], gallery) for name, table in room_tables.items()},
        {name: _thing(name, table) for name, table in thing_tables.items()},
    )


def _check_ids(tables: Mapping[str, Table]) -> None:
    sorts: dict[str, str] = {}
    for sort, table in tables.items():
        for name in table.data:
            if name in RESERVED:
                table.complain(name, f'"{name}" is a reserved word, and cannot be an id.')
            elif table.validator.is_id(table.at(name), name) and sorts.setdefault(name, sort) != sort:
                table.complain(name, f'"{name}" is already a {sorts[name]}. Rooms, things and variables share ids.')


def _variable(variables: Table, name: str, slot: int) -> Variable | None:
    validator, where, value = variables.validator, variables.at(name), variables.data[name]
    known_problems = len(validator.problems)
    variable = None
    if isinstance(value, bool):
        variable = Variable(name, slot, value, where=where)
    elif isinstance(value, list) and value:
        options = tuple(option for place, option in variables.strings(name) if validator.is_id(place, option))
        if len(set(options)) < len(options):
            validator.complain(where, "the values of a switch must differ.")
        variable = Variable(name, slot, options[0] if options else "", options, where=where)
    elif isinstance(value, dict):
        table = validator.table(where, value, ("max", "start", "clock"), ["max"])
        top = table.number("max", MAX_COUNTER, 1, MAX_COUNTER)
        variable = Variable(name, slot, table.number("start", 0, 0, top), (), top, table.get("clock", False), where)
    else:
        validator.complain(where, 'must be a flag (false), a switch (["left", "right"]) or a counter ({ max = 9 }).')
    return variable if len(validator.problems) == known_problems else None


def _room(name: str, table: Table, exits: Table, gallery: Gallery) -> Room:
    return Room(
        id=name,
        name=table.words("name", name.replace("_", " ")),
        text=table.text("text"),
        exits={way: _exit(exits, way) for way in exits.data},
        dark=table.condition("dark", NEVER),
        image=gallery.names.get(table.checked("image", gallery.add)),
        where=table.where,
    )


def _exit(exits: Table, name: str) -> Exit:
    validator, where, value = exits.validator, exits.at(name), exits.data[name]
    validator.is_id(where, name)
    if not isinstance(value, dict):
        return Exit(name, exits.checked(name, validator.scope.room), where=where)
    table = validator.table(where, value, ("to", "when", "otherwise"), ["to"])
    to = table.checked("to", validator.scope.room)
    return Exit(name, to, table.condition("when"), table.optional_text("otherwise"), where)


def _thing(name: str, table: Table) -> Thing:
    thing = Thing(
        id=name,
        slot=table.validator.scope.things[name],
        name=table.words("name", name.replace("_", " ")),
        names=tuple(synonym for _, synonym in table.strings("names")),
        text=table.text("text"),
        place=_place(table),
        portable=table.get("portable", False),
        openable=table.get("openable", "lock" in table),
        open=table.get("open", False),
        visible=table.condition("visible"),
        lock=_lock(name, table.table("lock", _LOCK_KEYS)) if "lock" in table else None,
        spot=_spot(table) if "spot" in table else None,
        where=table.where,
    )
    if thing.portable and isinstance(thing.place, tuple):
        table.complain("in", "only a fixed thing can be in several rooms, and this one is portable.")
    if thing.lock and not thing.openable:
        table.complain("openable", "a thing with a lock is openable. Leave this key out.")
    elif thing.open and not thing.openable:
        table.complain("open", "only a thing that opens can start open. Add openable = true.")
    return thing


def _place(table: Table) -> Place:
    scope = table.validator.scope
    if not isinstance(table.data.get("in"), list):
        return table.checked("in", lambda word: scope.place(word, (PLAYER, NOWHERE))) or NOWHERE
    table.not_empty("in")
    rooms = {room: None for where, room in table.strings("in") if table.validator.check(where, scope.room, room)}
    return tuple(rooms) if len(rooms) > 1 else next(iter(rooms), NOWHERE)


def _spot(table: Table) -> tuple[float, float] | None:
    value = table.data["spot"]
    if isinstance(value, dict) and value.keys() == {"x", "y"}:
        value = [value["x"], value["y"]]
    if isinstance(value, list) and len(value) == 2 and all(type(n) in (int, float) and 0 <= n <= 100 for n in value):
        return value[0], value[1]
    table.complain("spot", "must be two numbers from 0 to 100, as in { x = 40, y = 55 } or [40, 55].")
    return None


def _lock(thing: str, table: Table) -> Lock:
    validator, exact = table.validator, table.get("exact", False)
    if "key" in table and "code" in table:
        validator.complain(table.where, 'a lock has a "key" or a "code", not both.')
    elif "key" not in table and "code" not in table:
        validator.complain(table.where, 'a lock needs a "key" or a "code".')
    elif "key" in table:
        for key in ("exact", "replies"):
            if key in table:
                table.complain(key, "this is for a lock with a code, and this lock has a key.")
    if table.data.get("key") == thing:
        table.complain("key", "a thing cannot be its own key.")

    codes = _codes(table, exact)
    right = {code.form(exact) for code in codes}
    replies = table.table("replies")
    decoys = [read_code(validator, replies.at(text), text, exact) for text in replies.data]
    for decoy in decoys:
        if decoy.form(exact) in right:
            replies.complain(decoy.text, f"the decoy {quoted(decoy.text)} is equal to the lock's own code.")
    return Lock(
        key=table.checked("key", validator.scope.slot) or None,
        codes=codes,
        exact=exact,
        wrong=table.text("wrong"),
        replies=tuple((decoy, replies.text(decoy.text)) for decoy in decoys),
        when=table.condition("when"),
        otherwise=table.optional_text("otherwise"),
        do=table.effects("do"),
        say=table.text("say"),
        where=table.where,
    )


def _codes(lock: Table, exact: bool) -> tuple[Code, ...]:
    value = lock.data.get("code", [])
    if not isinstance(value, str | list | dict):
        lock.complain("code", f'must be a string, not {type_name(value)}. Quote it, as in "0451", so no zero is lost.')
        return ()
    lock.not_empty("code")
    return tuple(read_code(lock.validator, where, text, exact) for where, text in lock.strings("code"))


def read_code(validator: StoryValidator, where: Where, text: str, exact: bool) -> Code:
    code = validator.scope.code(text)
    if not text.strip():
        validator.complain(where, "a code must not be empty.")
    elif not code.form(exact):
        advice = "Give it a letter or digit, or set exact = true on the lock."
        validator.complain(where, f"{quoted(text)} would be empty, as spaces and punctuation do not count. {advice}")
    return code


def check_nesting(validator: StoryValidator, things: Mapping[str, Thing], rules: Iterable[Rule]) -> None:
    """Refuse a story whose starting places and moves, taken together, could put a thing inside itself."""
    holders: dict[str, dict[str, Where]] = {name: {} for name in things}
    for thing in things.values():
        if isinstance(thing.place, str) and thing.place in things:
            holders[thing.id][thing.place] = (*thing.where, "in")
    parts: list[Lock | Rule] = [*(thing.lock for thing in things.values() if thing.lock), *rules]
    for part in parts:
        for index, effect in enumerate(part.do):
            if isinstance(effect, Move) and effect.place in things:
                holders[effect.thing].setdefault(effect.place, (*part.where, "do", index))

    depths: dict[str, int] = {}
    try:
        for name in graphlib.TopologicalSorter(holders).static_order():
            depths[name] = 1 + max((depths[holder] for holder in holders[name]), default=0)
            if depths[name] == MAX_THING_DEPTH + 1:
                validator.complain(things[name].where, f"things may be nested at most {MAX_THING_DEPTH} deep.")
    except graphlib.CycleError as error:
        ring = error.args[1][::-1]
        links = [holders[inner][outer] for inner, outer in itertools.pairwise(ring)]
        where = max(links, key=lambda link: ("do" in link[2:], validator.source.line(link)))
        validator.complain(where, f'this could put "{ring[0]}" inside itself: {" in ".join(ring[:12])}.')
