"""Small random stories in format 2, and random later editions of them.

As in `tangles`, they make no sense as games. Each draws only a few of the features, so that it stays small enough for
the plain definitions to be tried on it.
"""

import json
import re

from tests.story.prover.tangles import Tangle

ROOMS = ["porch", "parlour"]
PATTERNS = [
    *("wait", "whistle", "examine letter", "rub letter", "close chest", "use * on plinth"),
    *("examine *", "take *", "take pearl", "close *", "go *", "use key on *", "use * on *", "* chest", "* parrot"),
    *("enter * on gate", "enter * on locker", "* * on gate", "* *", "*"),
]
CONDITION_CLUES = [
    *("seen(letter)", "seen(letter)", "seen(letter) and bell", "has(key)", "at(parlour)", "open(chest)", "ready"),
    *("open(gate)", "true", "not bell", "inside(key, here)", "seen(letter) or seen(gate)", "inside(key, plinth)"),
]
PATTERN_CLUES = ["examine letter", "examine parrot", "take key", "ring", "go *", "close chest", "use * on gate", "*"]

# How each is opened, a right answer to it, and a wrong one that a rule or a decoy may name.
LOCKS = [
    ({"key": "key"}, None, None),
    ({"key": "key"}, None, None),
    ({"code": "7#7"}, "7#7", "77"),
    ({"code": ["Blue Jay", "jay"], "exact": True}, "jay", "Jay"),
    ({"code": "{pin}"}, "{pin}", None),
    ({"code": "{bird.name}"}, "{bird.name}", None),
    ({"number": "-2.5"}, "-2.50", "2.5"),
    ({"number": "3.14", "within": "0.01"}, "3.15", "3.16"),
    ({"number": "{pin.1}.5", "within": "0.1"}, "{pin.1}.5", None),
    ({"sequence": ["up", "up", "left"], "buttons": ["up", "left"]}, "up up left", "up left up"),
    ({"sequence": ["a", "b"], "dials": [["a", "b"], ["a", "b"]]}, "ab", "b a"),
    ({"sequence": ["red", "blue"], "any_order": True}, "blue red", "red red"),
    ({"sequence": ["{pin.2}", "{pin.1}"]}, "{pin.2} {pin.1}", None),
]


class SecondTangle(Tangle):
    def __init__(self, seed):
        super().__init__(seed)
        self.locks = {"gate": self.pick(LOCKS), "locker": self.pick(LOCKS[1:])}
        self.is_wide = self.random.random() < 0.25  # then a counter has a large range, and takes a few values in it

    def total(self, depth=2):
        pick = self.pick
        if depth == 0 or self.random.random() < 0.4:
            return pick(["coal", "coal", "oil", "oil", "1", "2", *(["tank", "700"] if self.is_wide else [])])
        shape = pick(["{} + {}", "{} - {}", "{} - {}", "min({}, {})", "max({}, {})", "if({test}, {}, {})", "-1 + {}"])
        return shape.format(self.total(depth - 1), self.total(depth - 1), test=self.simple_atom())

    def simple_atom(self):
        pick = self.pick
        atoms = [
            *("bell", "learnt", f"dial {pick(['==', '!='])} {pick(['low', 'high'])}", f"coal > {pick('01')}"),
            *(f"has({pick(['key', 'pearl'])})", f"at({pick(ROOMS)})", f"open({pick(['chest', 'gate', 'locker'])})"),
            *("seen(letter)", f"inside({pick(['key', 'pearl'])}, {pick(['chest', 'plinth', 'here'])})"),
        ]
        return pick(["", "not "]) + pick(atoms)

    def comparison(self):
        left = f"{self.pick(['coal', 'oil'])} {self.pick('+-')} {self.total(1)}"
        return f"{left} {self.pick(['==', '!=', '<', '<=', '>', '>='])} {self.total()}"

    def atom(self):
        return self.pick([self.simple_atom(), self.simple_atom(), self.comparison(), "ready", "not steady"])

    def effect(self):
        pick = self.pick
        mild = [
            f"bell = {pick(['not bell', self.atom()])}",
            f"cycle {pick(['dial', 'coal', 'oil'])}",
            f"{pick(['coal', 'oil'])} {pick(['=', '+=', '-='])} {self.total()}",
            f"sand {pick(['+=', '-=', '-='])} {pick(['1', 'coal', 'coal - oil'])}",
        ]
        if self.is_wide:
            mild.append(f"tank = {pick(['1000 - tank', 'if(bell, 700, -5)', 'tank + tank + 400', 'coal + 999'])}")
        harsh = [
            f"move {pick(['pearl', 'key'])} to {pick(['here', 'player', 'chest', 'plinth'])}",
            f"move letter to {pick(['chest', 'plinth'])}",
            f"remove {pick(['key', 'letter', 'letter'])}",
            f"go {pick(ROOMS)}",
            f"{pick(['open', 'close', 'close'])} {pick(['chest', 'gate', 'locker'])}",
        ]
        return pick(harsh + mild if self.is_wild() else mild)

    def text(self):
        if self.random.random() < 0.15:
            return {"parts": [{"when": self.condition(), "text": self.pick(["Wrong.", "{coal} left."])} for _ in "ab"]}
        return super().text()

    def clue(self):
        if self.random.random() < 0.6:
            return self.pick([*CONDITION_CLUES, self.condition()])
        wrong_codes = [f"enter {wrong} on {name}" for name, (_, _, wrong) in self.locks.items() if wrong]
        return {"on": self.pick(PATTERN_CLUES + wrong_codes), **self.sometimes(0.6, when=self.condition())}

    def lock_of(self, name):
        opener, right, wrong = self.locks[name]
        lock = self.lock(opener) | self.sometimes(0.35, wrong_do=[self.effect()])
        if right is not None:
            lock |= self.sometimes(0.85, clues=self.pick([self.clue(), [self.clue(), self.clue()]]))
            lock |= self.sometimes(0.2, cooldown={"after": 1, "seconds": 30})
        return lock | self.sometimes(0.4 if wrong else 0, replies={wrong: "Close."})

    def opening(self, name):
        _, right, _ = self.locks[name]
        return f"enter {right} on {name}" if right else f"use key on {name}"

    def rule(self):
        named = [f"enter {code} on {name}" for name, (_, *codes) in self.locks.items() if codes[1] for code in codes]
        patterns = self.random.sample(PATTERNS + named * 2 if self.is_wild() else PATTERNS[:6], self.pick([1, 1, 2]))
        refusing = {"on": patterns, "when": self.condition(), "refuse": self.text()}
        acting = {"on": patterns, **self.guard(0.9), **self.deed()}
        following = {"after": patterns, **self.sometimes(0.7, when=self.condition()), **self.deed()}
        return self.pick([refusing, acting, acting, following, following])

    def story(self):
        hints = self.hints(self.opening("gate"), self.opening("locker"))
        birds = [{"name": "Polly", "kind": "parrot"}, {"name": "Huginn", "kind": "raven"}]
        return {
            "format": 2,
            "id": "tangle",
            "title": "Tangle",
            "start": "porch",
            **self.sometimes(0.3, doomed=self.pick([self.condition(), "not inside(letter, porch)", "true"])),
            "secrets": {"pin": {"digits": 3}, "bird": {"one_of": birds}},
            "vars": {
                "bell": self.pick([False, True]),
                "learnt": False,
                "dial": ["low", "mid", "high"],
                "coal": {"max": 2, "start": self.pick([0, 1])},
                "oil": {"max": 1},
                "tank": {"max": 1000},
                "sand": {"max": 7, "start": self.pick([4, 6, 7]), "clock": True},
            },
            "conditions": {
                "ready": f"{self.simple_atom()} or {self.comparison()}",
                "steady": f"ready and {self.simple_atom()}",
                "late": self.pick(["sand == 0", "sand - oil <= 0"]),
            },
            "rooms": self.rooms(),
            "things": self.things(self.lock_of("gate"), self.lock_of("locker")),
            "rules": self.rules(),
            "endings": self.endings(),
            "hints": hints,
            "invariants": self.sometimes(0.15, sane=f"({self.condition()}) or at(porch)"),
        }

    def rooms(self):
        exits = {
            "porch": {"north": {"to": "parlour", **self.sometimes(0.6, when="open(gate)")}},
            "parlour": self.sometimes(1 - 0.3 * self.wildness, south="porch"),
        }
        return {room: {"exits": exits[room], **self.sometimes(0.05, dark=self.condition())} for room in ROOMS}

    def things(self, gate, locker):
        pick = self.pick

        def holding(chance):
            holds = pick([["key"], ["pearl"], ["key", "pearl"]])
            return self.sometimes(chance, holds=holds, **self.sometimes(0.6, capacity=pick([1, 1, 2])))

        topics = [
            {"id": "gate", "when": self.condition(), "do": [pick(["learnt = true", self.effect()])]},
            {"id": pick(["gate", "weather"]), **self.deed(), **self.sometimes(0.3, listed=False)},
        ]
        squawk = [{"when": "steady", "text": "Steady."}]  # so that every `seen` in the file is one that is read
        things = {
            "chest": {"in": "porch", "openable": True, **self.sometimes(0.3, open=True), **holding(0.2)},
            "plinth": {"in": pick(ROOMS), "surface": True, "holds": ["pearl"], **holding(0.4)},
            "key": {"in": pick(["porch", "chest", "player", "player"]), "portable": True},
            "letter": {"in": pick(["porch"] * 4 + ["chest", "parlour", "locker"]), "text": "{pin}, {bird.kind}."},
            "parrot": {"in": pick(ROOMS), "text": squawk, **self.sometimes(0.5, topics=topics)},
            "gate": {"in": ROOMS, "lock": gate},
            "locker": {"in": pick([*ROOMS, "parlour"]), "lock": locker, **holding(0.2)},
            "pearl": {"in": "locker", "portable": True},
        }
        return {name: thing | self.sometimes(0.03, visible=self.condition()) for name, thing in things.items()}

    def rules(self):
        rules = [self.rule() for _ in range(self.random.randint(0, 2))]
        rules += [{"on": "ring", "do": ["bell = not bell"]}, {"on": "stoke", "do": ["cycle coal"]}]
        if self.random.random() < 0.2:
            rules.append({"after": "examine letter", "do": ["learnt = true"]})
        if self.random.random() < 0.3:
            rules.append({"after": self.pick(["*", "*", "go *"]), "do": ["sand -= 1"]})
        return rules

    def endings(self):
        goal = self.pick(["at(parlour) and has(pearl)", "inside(pearl, plinth)"])
        endings = [{"id": "won", "when": goal, "win": True}]
        extras = [
            {"id": "too_late", "when": "late", "win": False},
            {"id": "lost", "when": f"({self.condition()}) and at(parlour) and coal == 2", "win": False},
        ]
        endings += [ending for ending in extras if self.random.random() < 0.35]
        self.random.shuffle(endings)
        return endings

    def hints(self, open_gate, open_locker):
        if self.random.random() < 0.5:
            return []
        ladder = [
            ("The gate", "not open(chest) and inside(key, chest)", ["open chest"]),
            ("The gate", "not has(key) and not open(gate)", ["take key"]),
            ("The gate", "not open(gate)", [open_gate]),
            ("The locker", "open(gate) and has(key) and not open(locker)", [open_locker]),
            ("The pearl", "open(locker) and inside(pearl, locker)", ["take pearl"]),
        ]
        hints = [
            {"id": f"step_{number}", "topic": topic, "when": when, "stages": ["Try it."], "promise": promise}
            for number, (topic, when, promise) in enumerate(ladder)
            if self.random.random() > 0.3 * self.wildness
        ]
        return [*hints, {"id": "last", "stages": ["Go on."], **self.sometimes(0.4, when=self.condition())}]

    def rename(self, story):
        was = self.pick(["pearl", "plinth", "parlour", "bell", "letter", "chest", "oil"])
        renamed = story.pop("renamed", {})
        text = re.sub(rf"\b{was}\b", f"{was}_2", json.dumps(story))
        return json.loads(text) | {"renamed": renamed | self.sometimes(0.6, **{was: f"{was}_2"})}

    def upgrade(self, story):
        step = {"revision": 2, **self.sometimes(0.7, when=self.condition()), "do": [self.effect(), self.effect()]}
        return story | {"upgrades": [*story.get("upgrades", []), step]}


def tangle_2(seed):
    return SecondTangle(seed).story()


def two_editions_2(seed):
    maker = SecondTangle(seed)
    old = maker.story()
    return old, maker.next_edition(old)


def from_format_1(seed):
    """A story in format 1, and an edition in format 2 that has many of its ids."""
    maker = SecondTangle(seed)
    return Tangle(seed).story(), maker.upgrade(maker.story()) | {"revision": 2, "renamed": {"bag": "plinth"}}
