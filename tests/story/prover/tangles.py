"""Small random stories that use every part of the format, and random later editions of them.

They make no sense as games. They are for holding one search against another.
"""

import json
import random
import re

ROOMS = ["porch", "parlour", "loft"]
OPENABLE = ["chest", "gate", "locker"]
PATTERNS = [
    *("wait", "whistle", "examine letter", "examine *", "rub letter", "rub *", "take *", "take pearl", "open chest"),
    *("go *", "go north", "go down", "use key on *", "use * on locker", "use * on *", "use pearl on bag", "* chest"),
    *("enter * on gate", "enter 77 on locker", "enter 12 on *", "enter Blue Jay on gate", "* * on gate", "* *", "*"),
]
REMARKS = ["Not now.", "Not now.", "Wrong.", ""]


class Tangle:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.wildness = self.pick([0.1, 0.5, 1.0])  # tame stories are often fair, and wild ones seldom

    def sometimes(self, chance, **keys):
        return keys if self.random.random() < chance else {}

    def is_wild(self):
        return self.random.random() < self.wildness

    def atom(self):
        pick = self.pick
        atoms = [
            pick(["bell", "learnt"]),
            f"dial {pick(['==', '!='])} {pick(['low', 'mid', 'high'])}",
            f"coal {pick(['==', '!=', '<', '<=', '>', '>='])} {pick('012')}",
            f"has({pick(['key', 'pearl', 'bag'])})",
            f"at({pick(ROOMS)})",
            f"open({pick(OPENABLE)})",
            f"seen({pick(['letter', 'letter', 'gate'])})",
            f"inside({pick(['pearl', 'gate'])}, {pick(['locker', 'bag', 'porch', 'here', 'nowhere'])})",
        ]
        return pick(["", "not "]) + pick(atoms)

    def condition(self):
        if not self.is_wild():
            return self.pick(["bell", "not bell", "coal > 0", "coal < 2"])  # the player can always bring these about
        shape = self.pick(["{}", "{}", "{} and {}", "{} or {}", "not ({} or {}) or {}"])
        return shape.format(self.atom(), self.atom(), self.atom())

    def effect(self):
        pick = self.pick
        mild = [
            f"bell = {pick(['true', 'false'])}",
            f"dial = {pick(['low', 'mid', 'high'])}",
            f"coal {pick(['+=', '-=', '='])} {pick('12')}",
            f"coal {pick(['+=', '-='])} 5",
            f"sand {pick(['+=', '-=', '='])} 2",
        ]
        harsh = [
            f"move pearl to {pick(['here', 'player', 'bag', 'chest', 'loft'])}",
            f"move {pick(['bag', 'gate'])} to {pick(['here', 'chest'])}",
            f"remove {pick(['key', 'pearl'])}",
            f"go {pick(ROOMS)}",
            f"{pick(['open', 'close', 'close'])} {pick(OPENABLE)}",
        ]
        return pick(harsh + mild[:2] if self.is_wild() else mild)

    def deed(self):
        return {"do": [self.effect() for _ in range(self.pick([1, 1, 2, 3]))], **self.sometimes(0.8, say=self.text())}

    def text(self):
        if self.random.random() < 0.2:
            return [{"when": self.condition(), "text": self.pick(REMARKS)}, {"text": self.pick(REMARKS)}]
        return self.pick(REMARKS) if self.is_wild() else REMARKS[0]

    def guard(self, chance):
        excuse = self.sometimes(1 - 0.4 * self.wildness, otherwise=self.text())
        return self.sometimes(chance, when=self.condition(), **excuse)

    def lock(self, opener):
        wrong = self.text() if self.is_wild() else "Wrong."
        return opener | {"wrong": wrong} | self.guard(0.3) | self.sometimes(0.3, **self.deed())

    def rule(self):
        patterns = self.random.sample(PATTERNS if self.is_wild() else PATTERNS[:6], self.pick([1, 1, 2]))
        refusing = {"on": patterns, "when": self.condition(), "refuse": self.text()}
        acting = {"on": patterns, **self.guard(0.9), **self.deed()}
        following = {"after": patterns, **self.sometimes(0.7, when=self.condition()), **self.deed()}
        return self.pick([refusing | self.guard(0.2), acting, acting, following, following])

    def story(self):
        openers = [
            ({"key": "key"}, "use key on {}"),
            ({"code": "77", "replies": {"12": "Close."}}, "enter 77 on {}"),
            ({"code": ["Blue Jay", "jay"], **self.sometimes(0.5, exact=True)}, "enter jay on {}"),
        ]
        (gate, open_gate), (locker, open_locker) = self.pick(openers), self.pick(openers)
        hints = self.hints(open_gate.format("gate"), open_locker.format("locker"))
        return {
            "format": 1,
            "id": "tangle",
            "title": "Tangle",
            "start": "porch",
            **self.sometimes(0.3, doomed=self.condition()),
            "vars": {
                "bell": self.pick([False, True]),
                "learnt": False,
                "dial": ["low", "mid", "high"],
                "coal": {"max": 2, "start": self.pick([0, 1])},
                "sand": {"max": 9, "start": self.pick([3, 6, 9]), "clock": True},
            },
            "rooms": self.rooms(),
            "things": self.things(gate, locker),
            "rules": self.rules(),
            "endings": self.endings(),
            "hints": hints,
            "invariants": self.sometimes(0.2, sane=f"({self.condition()}) or at(porch)"),
            "waive": self.sometimes(0.15, **{"hidden-lock:gate": "It is bewitched."})
            | self.sometimes(0.15 if hints else 0, **{"broken-hint:last": "It teases."}),
        }

    def rooms(self):
        exits = {
            "porch": {"north": {"to": "parlour", "when": "open(gate)"}},
            "parlour": {"south": "porch", "up": {"to": "loft", **self.guard(0.2)}},
            "loft": self.sometimes(1 - 0.3 * self.wildness, down=self.pick(ROOMS[:2])),
        }
        return {room: {"exits": exits[room], **self.sometimes(0.1, dark=self.condition())} for room in ROOMS}

    def things(self, gate, locker):
        pick = self.pick
        things = {
            "chest": {"in": "porch", "openable": True, **self.sometimes(0.3, open=True)},
            "bag": {"in": pick(["porch", "chest"]), **self.sometimes(0.3, portable=True)},
            "key": {"in": pick(["porch", "chest", "bag", "player"]), "portable": True},
            "letter": {"in": pick(ROOMS[:2]), "text": self.text()},
            "gate": {"in": ROOMS[:2], "lock": self.lock(gate)},
            "locker": {"in": pick(["parlour", "bag"]), "lock": self.lock(locker)},
            "pearl": {"in": "locker", "portable": True},
        }
        return {name: thing | self.sometimes(0.05, visible=self.condition()) for name, thing in things.items()}

    def rules(self):
        rules = [self.rule() for _ in range(self.random.randint(1, 4))]
        rules += [
            {"on": "ring", "when": "bell", "do": ["bell = false"]},
            {"on": "ring", "do": ["bell = true"]},
            {"on": "stoke", "do": ["coal += 1"]},
            {"on": "burn", "do": ["coal -= 1"]},
        ]
        if self.random.random() < 0.3:
            rules.append({"after": "examine letter", "do": ["learnt = true"]})
        if self.random.random() < 0.4:
            rules.append({"after": self.pick(["*", "go *"]), "do": ["sand -= 1"]})
        return rules

    def endings(self):
        endings = [{"id": "won", "when": "at(loft) and has(pearl)", "win": True}]
        extras = [
            {"id": "late", "when": self.pick(["sand == 0", "sand == 0", "sand > 2 and at(loft)"]), "win": False},
            {"id": "lost", "when": f"({self.condition()}) and at(parlour) and coal == 2", "win": False},
            {"id": "fled", "when": f"({self.condition()}) and at(loft)", "win": self.pick([True, False])},
        ]
        endings += [ending for ending in extras if self.random.random() < 0.3]
        self.random.shuffle(endings)
        return endings

    def hints(self, open_gate, open_locker):
        if self.random.random() < 0.4:
            return []
        ladder = [
            ("not open(chest)", ["open chest"]),
            ("not has(key)", ["take key"]),
            ("not open(gate)", [open_gate]),
            ("not open(locker)", [open_locker, "take pearl"]),
            ("not has(pearl)", self.pick([["take pearl"], ["look", "take pearl"]])),
        ]
        hints = [
            {"id": f"step_{number}", "when": when, "stages": ["Try 77."], "promise": promise}
            for number, (when, promise) in enumerate(ladder)
            if self.random.random() > 0.3 * self.wildness
        ]
        last = {"id": "last", "stages": ["Up."], "promise": ["go up"]}
        return [*hints, last | self.sometimes(0.3 * self.wildness, when=self.condition())]

    def next_edition(self, old):
        """The same story with a few changes, or now and then a quite different one under the same ids."""
        new = json.loads(json.dumps(old)) if self.random.random() < 0.7 else self.story()
        edits = [self.rename, self.rename, self.rearrange, self.change_variables, self.upgrade, self.upgrade]
        for edit in sorted(self.random.sample(edits, self.pick([1, 2, 3])), key=lambda edit: edit == self.rename):
            new = edit(new)
        return new | {"revision": 2}

    def rename(self, story):
        was = self.pick(["key", "pearl", "bag", "parlour", "bell", "letter", "chest", "mid"])
        renamed = story.pop("renamed", {})
        text = re.sub(rf'\b{was}\b(?!": "key)', f"{was}_2", json.dumps(story))  # a lock's `key` keeps its name
        return json.loads(text) | {"renamed": renamed | self.sometimes(0.6, **{was: f"{was}_2"})}

    def rearrange(self, story):
        story["things"]["key"]["in"] = self.pick(["parlour", "chest", "player"])
        story["things"]["chest"]["open"] = self.pick([True, False])
        return story

    def change_variables(self, story):
        story["vars"] |= {
            "bell": self.pick([True, False]),
            "coal": {"max": self.pick([2, 3]), "start": self.pick([0, 2])},
        }
        return story

    def upgrade(self, story):
        effects = [self.effect(), self.pick([self.effect(), "move chest to bag", "move locker to pearl"])]
        step = {"revision": self.pick([1, 2, 2]), **self.sometimes(0.7, when=self.condition()), "do": effects}
        return story | {"upgrades": [*story.get("upgrades", []), step]}


def tangle(seed):
    return Tangle(seed).story()


def two_editions(seed):
    maker = Tangle(seed)
    old = maker.story()
    return old, maker.next_edition(old)
