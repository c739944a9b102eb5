"""Cases, and a match with no server."""

import functools
import json
import re
from pathlib import Path

from eventgame.data.source import Source
from eventgame.kind import Context
from eventgame.mystery import MysteryGame
from eventgame.mystery.case import casefile
from eventgame.mystery.generator import generate
from eventgame.mystery.play.rules import Edition
from eventgame.reducer import Rules, step

CASES = Path(__file__).parent / "cases"
EXPECTED = json.loads((CASES / "expected.json").read_text())
GAME = MysteryGame()
GRIM = re.compile(r"\b(?:murder\w*|victims?|kill\w*|dead|death|died|corpse|a body|the body|manor)\b", re.IGNORECASE)

LODGE = """\
format = 1
kind = "mystery"
title = "Four at the Lodge"
victim = "vera"
accomplice = false
map = ["LLKK", "LLKK", "HHHH", "HHHH"]
furniture = ["c...", "...t", "....", ".t.."]
rooms = { L = "library", K = "kitchen", H = "hall" }
objects = { c = { id = "chair" }, t = { id = "table", blocks = true } }
names = { colonel = "the Colonel" }

[testimony]
colonel = ["on chair"]
doctor = ["in kitchen"]
curator = ["1 east of colonel"]

[facts]
vera = ["not row 1"]
"""


def read(text):
    return casefile.read(Source("case.toml", text))


def stored(name):
    return read((CASES / f"{name}.toml").read_text())


@functools.cache
def generated(tier, seed):
    return Edition("mystery", *generate.generate(tier, seed))


class Table:
    """Takes each command the way that a server does, through its saved form."""

    def __init__(self, edition):
        if isinstance(edition, str):
            edition = GAME.read(Source("case.toml", edition))
        self.edition = GAME.load(json.loads(json.dumps(GAME.dump(edition), sort_keys=True)), GAME.rules_version)
        self.rules = Rules.of(GAME, self.edition)
        self.state = GAME.start(self.edition, b"")

    def send(self, command, player=1):
        context = Context(player, 0)
        command = self.parse(command) if isinstance(command, str) else GAME.commands.load(command)
        settled = GAME.commands.load(GAME.commands.dump(GAME.settle(self.edition, self.state, context, command)))
        self.turn = step(self.rules, self.state, context, settled)
        assert tuple(GAME.events.load(GAME.events.dump(event)) for event in self.turn.events) == self.turn.events
        self.state = self.turn.after
        return self.shown(player)

    def parse(self, text):
        return GAME.parse(self.edition, self.state, 1, text, [])

    def shown(self, viewer):
        return GAME.show(self.edition, self.turn, viewer)

    @property
    def view(self):
        return GAME.view(self.edition, self.state, 1)

    @property
    def marks(self):
        return self.view["marks"]

    def follow_hints(self, by="text"):
        """Do what each hint says until the game ends, and return the hints."""
        hints = []
        while not self.state.solved:
            self.send("hint full")
            hints.append(hint := self.view["hint"])
            assert len(hints) < 600
            for move in hint["moves"] if by != "apply" else [{by: by}]:
                self.send(move[by])
            assert self.view["hint"] is None, hint
        return hints


def words_in(data):
    """The strings in a message that a player might read: not its keys, nor the ids of techniques."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key != "technique"]
    return (
        [data] if isinstance(data, str) else [s for each in data for s in words_in(each)] if type(data) is list else []
    )
