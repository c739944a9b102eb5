"""Large, fair games from a seed, each with a hint for every step, and the same games with one fault planted.

A mansion has three floors, and a slide from each to the next. Whatever opens a room lies in the rooms before it.
With `clues` it is in format 2, and every code has one to three clues, which lie on its own floor.
Run as `python -m tests.story.prover.mansions SEED ROOMS [FAULT] [--clues]` to print one.
"""

import random
import sys

from tests.story.prover.writing import to_toml

FAULTS = ("softlock", "hidden-lock", "broken-hint")
FAULTS_WITH_CLUES = (*FAULTS, "missing-clue")
FLOORS = ("top", "middle", "ground")


class Mansion:
    def __init__(self, seed, size, clues=False):
        self.random, self.size, self.has_clues = random.Random(seed), size, clues
        self.rooms = {f"room_{number}": {"exits": {}} for number in range(size)}
        self.variables = {"floor": list(FLOORS), "seals": {"max": 3}}
        self.things, self.rules = {}, []
        self.hints = {floor: [] for floor in FLOORS}
        self.luggage = {floor: [] for floor in FLOORS}  # what must have been taken before leaving it

    def floor(self, room):
        return FLOORS[room * len(FLOORS) // self.size]

    def add(self, sort, place, **keys):
        name = f"{sort}_{len(self.things)}"
        self.things[name] = {"in": f"room_{place}" if isinstance(place, int) else place, **keys}
        return name

    def hint(self, room, when, command):
        floor = self.floor(room)
        hint = {"when": f"floor == {floor} and {when}", "stages": [f"Try: {command}."], "promise": [command]}
        self.hints[floor].append({"id": f"{floor}_{len(self.hints[floor])}", **hint})

    def hide(self, sort, wanted_in, room=None):
        """A portable thing, usually near the room where it is wanted, and often inside or behind something."""
        if room is None:
            farthest = self.random.choice([0, *[max(0, wanted_in - 4)] * 3])
            room = self.random.randint(farthest, wanted_in)
        place, keys = room, {}
        match self.random.choice(["loose", "loose", "boxed", "boxed", "twice boxed", "behind", "locked"]):
            case "boxed":
                place = self.box(room, room)
            case "twice boxed":
                place = self.box(room, self.box(room, room))
            case "behind":
                curtain = self.add("curtain", room)
                keys["visible"] = f"seen({curtain})"
                self.hint(room, f"not seen({curtain})", f"examine {curtain}")
            case "locked":
                place = self.random.choice([self.key_lock, self.code_lock])("trunk", room, room, room)
        thing = self.add(sort, place, portable=True, **keys)
        untaken = f"inside({thing}, {self.things[thing]['in']})"
        self.hint(room, untaken, f"take {thing}")
        if self.floor(room) != self.floor(wanted_in):
            self.luggage[self.floor(room)].append(f"not {untaken}")
        return thing

    def box(self, room, place):
        box = self.add("box", place, openable=True)
        self.hint(room, f"not open({box})", f"open {box}")
        return box

    def key_lock(self, sort, place, room, latest, key=None):
        key = key or self.hide("key", latest)
        thing = self.add(sort, place, lock={"key": key, "do": [f"remove {key}"]})
        self.hint(room, f"not open({thing})", f"use {key} on {thing}")
        return thing

    def two_part_lock(self, sort, place, room, latest):
        bow, bit, key = self.hide("bow", latest), self.hide("bit", latest), self.add("key", "nowhere", portable=True)
        effects = [f"remove {bow}", f"remove {bit}", f"move {key} to player"]
        self.rules.append({"on": f"use {bow} on {bit}", "when": f"has({bit})", "do": effects})
        self.hint(room, f"has({bow})", f"use {bow} on {bit}")
        return self.key_lock(sort, place, room, latest, key)

    def code_lock(self, sort, place, room, latest):
        card, code = self.hide("card", latest), str(self.random.randrange(1000, 10000))
        self.things[card]["text"], self.last_card = code, card
        thing = self.add(sort, place, lock={"code": code, "wrong": "It buzzes."})
        if self.has_clues:
            self.things[thing]["lock"]["clues"] = self.clues(card, latest)
        self.hint(room, f"not seen({card}) and not open({thing})", f"examine {card}")
        self.hint(room, f"not open({thing})", f"enter {code} on {thing}")
        return thing

    def clues(self, card, latest):
        """The card, and up to two more in rooms that are no later than `latest`, and that a player can go back to."""
        rooms = [room for room in range(latest + 1) if self.floor(room) == self.floor(latest)]
        clues = [self.random.choice([f"seen({card})", f"has({card})", {"on": f"examine {card}"}])]
        for sort in self.random.sample(["seen", "at", "pattern"], self.random.choice([0, 1, 1, 2])):
            room = self.random.choice(rooms)
            if sort == "at":
                clues.append(f"at(room_{room})")
            elif sort == "seen":
                clues.append(f"seen({self.add('mural', room)})")
            else:
                clues.append({"on": f"examine {self.add('mirror', room)}", "when": f"has({card})"})
        return clues

    def winch(self, room):
        winch = self.add("winch", room)
        flag = f"{winch}_wound"
        self.variables[flag] = False
        self.rules.append({"on": f"turn {winch}", "when": flag, "do": [f"{flag} = false"]})
        self.rules.append({"on": f"turn {winch}", "do": [f"{flag} = true"]})
        self.hint(room, f"not {flag}", f"turn {winch}")
        return flag

    def join(self, room):
        """To one of the last few rooms of its floor, by an archway, a portcullis or a locked door."""
        recent = [other for other in range(room) if self.floor(other) == self.floor(room)][-4:]
        parent, way = self.random.choice(recent), {"to": f"room_{room}"}
        barrier = self.random.choice(
            [None] * 3 + [self.winch] * 2 + [self.key_lock] * 3 + [self.code_lock] * 2 + [self.two_part_lock]
        )
        if barrier == self.winch:
            way["when"] = self.winch(self.random.choice(recent))
        elif barrier is not None:
            way["when"] = f"open({barrier('door', [f'room_{parent}', f'room_{room}'], parent, room - 1)})"
        self.rooms[f"room_{parent}"]["exits"][f"way_{room}"] = way
        self.rooms[f"room_{room}"]["exits"]["back"] = f"room_{parent}"

    def build(self, fault):
        last = self.size - 1
        landings = [room for room in range(1, self.size) if self.floor(room) != self.floor(room - 1)]
        candle = self.hide("candle", last, room=0)
        for room in range(1, self.size):
            if room not in landings:
                self.join(room)
            if self.random.random() < 0.1:
                self.rooms[f"room_{room}"]["dark"] = f"not has({candle})"

        altar = self.add("altar", last)
        for seal in [self.hide("seal", last, room - 1) for room in (*landings, self.size)]:
            self.rules.append({"on": f"use {seal} on {altar}", "do": [f"remove {seal}", "seals += 1"]})
            self.hint(last, f"has({seal})", f"use {seal} on {altar}")
        self.rules.append({"on": f"use * on {altar}", "refuse": "Only a seal fits."})
        safe = self.code_lock("safe", last, last, last)
        ready = f"seals == 3 and seen({self.last_card})" if fault == "hidden-lock" else "seals == 3"
        self.things[safe]["lock"] |= {"when": ready, "otherwise": "The altar wants three seals."}
        if fault == "broken-hint":
            self.hints["ground"].pop()
        will = self.add("will", safe, portable=True)
        self.hint(last, "true", f"take {will}")
        if fault == "missing-clue":  # it is on the top floor, and nothing stops a player from leaving it unread
            self.things[safe]["lock"]["clues"].append(f"seen({self.add('mural', landings[0] - 1)})")
        if fault == "softlock":
            self.luggage["middle"] = [item for item in self.luggage["middle"] if "(seal_" not in item]
        for room in landings:
            self.slide(room)
        self.furnish()
        return {
            "format": 2 if self.has_clues else 1,
            "id": "mansion",
            "title": "Mansion",
            "start": "room_0",
            "vars": self.variables,
            "rooms": self.rooms,
            "things": self.things,
            "rules": self.rules,
            "endings": [{"id": "heir", "when": f"has({will})", "win": True}],
            "hints": [hint for floor in FLOORS for hint in self.hints[floor]],
            "invariants": {"sealed": f"seals == 3 or not open({safe})", "lit": f"floor == top or has({candle})"},
        }

    def slide(self, room):
        packed = " and ".join(self.luggage[self.floor(room - 1)]) or "true"
        way = {"to": f"room_{room}", "when": packed, "otherwise": "You have forgotten something."}
        self.rooms[f"room_{room - 1}"]["exits"][f"slide_{room}"] = way
        self.rules.append({"after": f"go slide_{room}", "do": [f"floor = {self.floor(room)}"]})
        self.hint(room - 1, "true", f"go slide_{room}")

    def furnish(self):
        """With things that no puzzle needs. Each one that can be taken or opened doubles the states."""
        for _ in range(self.size // 2):
            room = self.random.randrange(self.size)
            place = self.add("cabinet", room, openable=True) if self.random.random() < 0.6 else room
            self.add("curio", place, portable=True)
        while len(self.things) < self.size * 10 // 3:
            self.add("portrait", self.random.randrange(self.size))


def mansion(seed, rooms, fault=None, shuffled=False, clues=False):
    story = Mansion(seed, rooms, clues).build(fault)
    for table in ("vars", "rooms", "things") if shuffled else ():
        story[table] = dict(random.Random(seed).sample(list(story[table].items()), len(story[table])))
    return story


if __name__ == "__main__":
    seed, rooms, *fault = (word for word in sys.argv[1:] if word != "--clues")
    print(to_toml(mansion(int(seed), int(rooms), *fault, clues="--clues" in sys.argv)), end="")
