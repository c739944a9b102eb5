"""A store of made-up matches, with known trouble planted in it: python -m tests.report.playtest DIRECTORY

Upstairs is played by people who may miss the calendar, and then mostly give up at the box. A fifth of them play the
withdrawn build. The mysteries are played by following hints, with slips.
"""

import random
import sys
import time
from pathlib import Path

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.mystery.play.messages import command_of
from eventgame.reducer import Rules
from tests.processes import FIXTURES

HOUR = 3600 * 1000
# Each command, with the seconds that it takes to think of and the share of players who leave before it.
TO_THE_BOX = [
    *[("take torch", 25, 0.04), ("down", 15, 0), ("get screwdriver", 12, 0.01), ("up", 5, 0), ("west", 8, 0)],
    *[("use screwdriver on drawer", 50, 0.08), ("take key", 6, 0), ("east", 5, 0), ("open door", 8, 0), ("east", 4, 0)],
]
FROM_THE_BOX = [
    ("take fuse", 6, 0),
    ("w", 5, 0),
    ("d", 6, 0),
    ("put fuse in fuse box", 14, 0.02),
    ("u", 5, 0),
    ("u", 9, 0),
]
IDLING = ["x coat", "x clock", "x table", "x bed", "listen", "kick door", "climb gate", "x wardrobe", "i", "take clock"]
GUESSES = ["1936", "1936", "0319", "1234", "0000", "1411", "0204"]


def rules(game):
    return catalog.open_game(str(game)).rules


def mystery(tier, seed):
    game = catalog.find_kind("mystery")
    return Rules.of(game, game.generate("mystery", {"tier": tier, "seed": seed}, bytes(32), 0))


class Player:
    def __init__(self, edition, chance, at):
        self.chance = chance
        self.recorder = Recorder(edition, name=chance.choice(["Ada", "Ben", "Cleo", "Dev", "Eun-ji"]), at=at)

    def type(self, text, seconds=10):
        self.recorder.at += int(1000 * seconds * self.chance.lognormvariate(0, 0.6))
        return self.recorder.send(text)

    def may(self, share):
        return self.chance.random() < share

    def walk(self, commands):
        """Whether the player stays to the end of them."""
        for text, seconds, leaving in commands:
            while self.may(0.25):
                self.type(self.chance.choice(IDLING))
            if "drawer" in text:
                self.type(self.chance.choice(["pull drawer", "jiggle drawer", "take drawer"]))
            if self.may(leaving):
                return False
            if self.may(seconds / 200):
                self.type("hint", seconds)
            self.type(text, seconds)
            if text == "take key" and self.may(0.5):
                self.type("take photo")
                self.type("read photo")
        return True


def play_upstairs(player):
    if not player.walk(TO_THE_BOX):
        return
    player.type("x box")
    knows = player.may(0.55) and player.type("read calendar", 30)
    for _ in range(player.chance.randrange(2) if knows else player.chance.randrange(2, 7)):
        player.type(player.chance.choice(GUESSES), 40)
    if not knows:
        if player.may(0.65):
            return
        for _ in range(4):
            player.type("hint", 20)
    player.type(player.chance.choice(["1903", "enter 1903 on box", "dial 19 03"]), 30)
    if "box" not in player.recorder.replay.state.opened:
        player.type("again")
        if player.may(0.6):
            return
        player.recorder.at += 30 * HOUR
        player.recorder.carry(rules("upstairs"))
        player.type("1903")
    player.walk(FROM_THE_BOX)


def play_mystery(player):
    replay = player.recorder.replay
    case, murderer = replay.rules.edition.case, replay.rules.edition.murderer
    while not replay.finished and not player.may(0.015):
        if player.may(0.06):
            player.type(f"place {player.chance.choice(case.people)} r{player.chance.randint(1, 6)}c2", 40)
        elif player.may(0.02):
            player.type(f"accuse {next(person for person in case.people if person != murderer)}")
        elif player.may(0.04):
            player.type(player.chance.choice(["who did it", "solve", "ask the butler"]))
        elif player.may(0.2):
            player.type("hint full", 30)
            player.type("apply")
        else:  # the player works out the step that a hint would have given
            asked = replay.rules.game.parse(replay.rules.edition, replay.state, 1, "hint", ())
            for move in replay.rules.game.settle(replay.rules.edition, replay.state, None, asked).hint.moves:
                player.type(command_of(move), 25)


def write_store(folder, stories=80, mysteries=20, now=None):
    chance, now = random.Random(1), now or int(time.time() * 1000)
    editions = [rules(FIXTURES / "upstairs-withdrawn.toml"), *[rules("upstairs")] * 4]
    cases = [mystery("easy", 1), mystery("easy", 2), mystery("hard", 3)] if mysteries else []
    folder.mkdir(exist_ok=True)
    for number in range(stories + mysteries):
        edition = editions[number % 5] if number < stories else cases[number % 3]
        is_recent = number % 5 and chance.random() < 0.1
        player = Player(edition, chance, now - (2 if is_recent else chance.randrange(100, 400)) * HOUR)
        (play_upstairs if number < stories else play_mystery)(player)
        (folder / f"{chance.getrandbits(48):012x}.msgpack").write_bytes(player.recorder.log())


if __name__ == "__main__":
    write_store(Path(sys.argv[1]))
