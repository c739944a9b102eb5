"""Reads the tables that say what there is: variables, secrets, named conditions, rooms and things."""

import graphlib
import itertools
from collections.abc import Collection, Mapping

import attrs

from eventgame.data.source import Where
from eventgame.story.file import keys
from eventgame.story.file.limits import (
    MAX_COUNTER,
    MAX_ENTRIES,
    MAX_SECRET_DIGITS,
    MAX_THING_DEPTH,
)
from eventgame.story.file.locks import read_clues, read_lock
from eventgame.story.file.media import Gallery, read_spot
from eventgame.story.file.scope import RESERVED, Mistake
from eventgame.story.file.tables import StoryValidator, Table
from eventgame.story.rules.commands import COMPASS
from eventgame.story.rules.conditions import NEVER, Test
from eventgame.story.rules.effects import Move
from eventgame.story.rules.model import Exit, Room, Rule, Story, Thing, Topic, Variable
from eventgame.story.rules.secrets import Secret
from eventgame.story.rules.state import NOWHERE, PLAYER, Place


def read_world(
    top: Table, gallery: Gallery, verbs: Collection[str]
) -> tuple[dict[str, Variable], dict[str, Secret], dict[str, Room], dict[str, Thing]]:
    """Also fills the scope, so that whatever is read afterwards can name these. `verbs` are all that the story has."""
    scope = top.validator.scope
    variables, rooms, things = top.table("vars"), top.table("rooms"), top.table("things")
    secrets, conditions = top.table("secrets"), top.table("conditions")
    _check_ids({"variable": variables, "room": rooms, "thing": things, "secret": secrets, "condition": conditions})
    room_tables = {name: rooms.table(name, keys.ROOM) for name in rooms.data}
    thing_tables = {name: things.table(name, keys.THING) for name in things.data}
    exits = {name: table.table("exits") for name, table in room_tables.items()}
    locks = {name: t.table("lock", keys.LOCK) for name, t in thing_tables.items() if "lock" in t}

    scope.rooms = room_tables
    scope.things = {name: slot for slot, name in enumerate(thing_tables)}
    scope.openable = {name for name, table in thing_tables.items() if "lock" in table or table.data.get("openable")}
    scope.variables = {name: _variable(variables, name, slot) for slot, name in enumerate(variables.data)}
    scope.secrets = {name: _secret(secrets, name, slot) for slot, name in enumerate(secrets.data)}
    scope.directions = {*COMPASS, *(way for table in exits.values() for way in table.data)}
    _read_named_conditions(conditions)
    scope.locks = {name: read_lock(name, table, gallery) for name, table in locks.items()}
    scope.locks = {name: attrs.evolve(lock, clues=read_clues(locks[name], verbs)) for name, lock in scope.locks.items()}

    read_things = {name: _thing(name, table, gallery, verbs) for name, table in thing_tables.items()}
    scope.topics = {name: [topic.id for topic in thing.topics] for name, thing in read_things.items()}
    for table in thing_tables.values():
        for where, held in table.strings("holds"):
            if held in read_things and not read_things[held].portable:
                top.validator.complain(where, f'"{held}" is not portable, so no player could put it here.')
    return (
        {name: variable for name, variable in scope.variables.items() if variable is not None},
        {name: secret for name, secret in scope.secrets.items() if secret is not None},
        {name: _room(name, table, exits[name], gallery) for name, table in room_tables.items()},
        read_things,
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
        table = validator.table(where, value, keys.COUNTER)
        top = table.number("max", MAX_COUNTER, 1, MAX_COUNTER)
        variable = Variable(name, slot, table.number("start", 0, 0, top), (), top, table.get("clock", False), where)
    else:
        validator.complain(where, 'must be a flag (false), a switch (["left", "right"]) or a counter ({ max = 9 }).')
    return variable if len(validator.problems) == known_problems else None


def _secret(secrets: Table, name: str, slot: int) -> Secret | None:
    validator, known_problems = secrets.validator, len(secrets.validator.problems)
    table = secrets.table(name, keys.SECRET)
    if ("digits" in table) == ("one_of" in table) and len(validator.problems) == known_problems:
        secrets.complain(name, 'must be { digits = 4 } or { one_of = ["red", "blue"] }.')
    table.not_empty("one_of")
    entries: list[dict[str, str]] = []
    listed: list[object] = table.get("one_of", [])
    validator.check_size(table.at("one_of"), listed)
    for place, entry in enumerate(listed):
        where = (*table.at("one_of"), place)
        fields = entry if isinstance(entry, dict) else {"": entry}
        for field in fields if isinstance(entry, dict) else ():
            validator.is_id((*where, field), field)
        words = {field: str(value) if type(value) is int else value for field, value in fields.items()}
        entries.append({field: validator.typed(where, value, str) or "" for field, value in words.items()})
        if not fields or fields.keys() != entries[0].keys():
            validator.complain(where, "the entries must all be strings, or all be tables with the same keys.")
    digits = table.number("digits", 1, 1, MAX_SECRET_DIGITS) if "digits" in table else 0
    is_sound = len(validator.problems) == known_problems
    return Secret(name, slot, digits, tuple(entries), table.where) if is_sound else None


def _read_named_conditions(table: Table) -> None:
    """Each is read when it is first named, so that they may stand in any order."""
    tests: dict[str, Test] = {}
    being_read: list[str] = []

    def read(name: str, depth: int) -> Test:
        if name in being_read:
            ring = [*being_read[being_read.index(name) :], name]
            raise Mistake(f'"{name}" rests on itself: {" needs ".join(ring[:12])}.')
        if name not in tests:
            being_read.append(name)
            tests[name] = table.validator.condition(table.at(name), table.data[name], clocks=True, depth=depth).test
            being_read.pop()
        return tests[name]

    table.validator.scope.conditions, table.validator.scope.named_condition = table.data, read
    for name in table.data:
        read(name, 0)


def _room(name: str, table: Table, exits: Table, gallery: Gallery) -> Room:
    scenery = table.table("scenery")
    for noun in scenery.data:
        if not any(character.isalnum() for character in noun):
            scenery.complain(noun, "scenery needs a word that a player can type.")
    return Room(
        id=name,
        name=table.words("name", name.replace("_", " ")),
        text=table.text("text"),
        exits={way: _exit(exits, way) for way in exits.data},
        dark=table.condition("dark", NEVER),
        picture=gallery.picture(table, "image"),
        layers=gallery.layers(table),
        ambience=gallery.sound(table, "ambience"),
        scenery={noun: scenery.text(noun) for noun in scenery.data},
        where=table.where,
    )


def _exit(exits: Table, name: str) -> Exit:
    validator, where, value = exits.validator, exits.at(name), exits.data[name]
    validator.is_id(where, name)
    if not isinstance(value, dict):
        return Exit(name, exits.checked(name, validator.scope.room), where=where)
    table = validator.table(where, value, keys.EXIT)
    to = table.checked("to", validator.scope.room)
    return Exit(
        name,
        to,
        table.condition("when"),
        table.optional_text("otherwise"),
        where,
        read_spot(table),
        table.words("name", ""),
    )


def _thing(name: str, table: Table, gallery: Gallery, verbs: Collection[str]) -> Thing:
    validator, scope = table.validator, table.validator.scope
    offered = [verb for at, verb in table.strings("verbs") if validator.check(at, scope.known, verb, "verb", verbs)]
    thing = Thing(
        id=name,
        slot=scope.things[name],
        name=table.words("name", name.replace("_", " ")),
        names=tuple(synonym for _, synonym in table.strings("names")),
        text=table.text("text"),
        place=_place(table),
        portable=table.get("portable", False),
        openable=table.get("openable", "lock" in table),
        open=table.get("open", False),
        visible=table.condition("visible"),
        lock=scope.locks.get(name),
        holds=tuple(held for at, held in table.strings("holds") if validator.check(at, scope.slot, held) is not None),
        capacity=table.number("capacity", 1, 1, MAX_ENTRIES) if "capacity" in table else None,
        surface=table.get("surface", False),
        topics=tuple(_topic(each, gallery) for each in table.tables("topics", keys.TOPIC)),
        verbs=tuple(offered) if "verbs" in table else None,
        spot=read_spot(table),
        sprite=gallery.picture(table, "sprite"),
        picture=gallery.picture(table, "image"),
        layers=gallery.layers(table),
        document=validator.text(table.at("document"), table.data.get("document", []), is_document=True),
        sound=gallery.sound(table, "sound"),
        where=table.where,
    )
    if thing.portable and isinstance(thing.place, tuple):
        table.complain("in", "only a fixed thing can be in several rooms, and this one is portable.")
    if thing.lock and not thing.openable:
        table.complain("openable", "a thing with a lock is openable. Leave this key out.")
    elif thing.open and not thing.openable:
        table.complain("open", "only a thing that opens can start open. Add openable = true.")
    if "capacity" in table and "holds" not in table:
        table.complain("capacity", 'this limits what players put in. List what they may put in, in "holds".')
    return thing


def _topic(table: Table, gallery: Gallery) -> Topic:
    name = table.id("id")
    return Topic(
        id=name,
        name=table.words("name", name.replace("_", " ")),
        names=tuple(synonym for _, synonym in table.strings("names")),
        listed=table.get("listed", True),
        when=table.condition("when"),
        do=table.effects("do"),
        say=table.text("say"),
        media=gallery.media(table),
        where=table.where,
    )


def _place(table: Table) -> Place:
    scope = table.validator.scope
    if not isinstance(table.data.get("in"), list):
        return table.checked("in", lambda word: scope.place(word, (PLAYER, NOWHERE))) or NOWHERE
    table.not_empty("in")
    rooms = {room: None for where, room in table.strings("in") if table.validator.check(where, scope.room, room)}
    return tuple(rooms) if len(rooms) > 1 else next(iter(rooms), NOWHERE)


def check_nesting(validator: StoryValidator, story: Story) -> None:
    """Refuse a story whose starting places, `holds` and moves, taken together, could put a thing inside itself."""
    things = story.things
    holders: dict[str, dict[str, Where]] = {name: {} for name in things}
    for thing in things.values():
        if isinstance(thing.place, str) and thing.place in things:
            holders[thing.id][thing.place] = (*thing.where, "in")
    for thing in things.values():
        for held in thing.holds:
            holders[held].setdefault(thing.id, (*thing.where, "holds"))
    for part in sorted(story.actors, key=lambda part: isinstance(part, Rule)):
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
