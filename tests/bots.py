"""Seeded bots that play whole games of Upstairs and of the mystery over the protocol.

    bot = Bot("upstairs", "wandering", seed=7)
    bot.hear(await session.start(bot.game, options=bot.options))
    await bot.play(session)

`play` waits for each answer. To drive a bot some other way, pass every message to `hear` and send `next(bot)`. A bot
never runs out of commands, and copes with a stale view and with teammates.
"""

import functools
import itertools
import random
import re

from eventgame.mystery.generator.generate import generate
from tests.story.walks import OPEN_THE_BOX, SHORTEST

GAMES = ("upstairs", "mystery")
STYLES = ("direct", "wandering", "hint-following", "cheating")

_NONSENSE = ("xyzzy", "", "take", "open sesame please", "héllo ☃", "go sideways", "?")


class Bot:
    def __init__(self, game, style, seed, *, tier="easy", case_seed=None):
        self.game = game
        self.options = {"tier": tier, "seed": seed if case_seed is None else case_seed} if game == "mystery" else None
        self.dice = random.Random(f"{game} {style} {seed}")
        self.player = None
        self.view = {}
        self.answer = {}  # to its last command: `events` or `error`
        self.sent = []
        self.cheats = []  # the answers to the commands that ought to be refused; `play` keeps them in step
        self._moves = _STRATEGIES[game, style](self)

    @property
    def ending(self):
        return self.view.get("ending")

    def __next__(self):
        """Typed text, or a structured command."""
        self.sent.append(next(self._moves))
        return self.sent[-1]

    def hear(self, message):
        if message["type"] == "welcome":
            self.player = message["player"]
        self.view = message.get("view", self.view)
        if message["type"] == "error" or (message["type"] == "events" and message.get("player", 0) == self.player):
            self.answer = message

    async def play(self, session, most=10_000):
        """Play until the game is over, or `most` commands have been sent in all. Returns the ending, if any."""
        while not self.ending and len(self.sent) < most:
            await session.send(next(self))
            while session.unanswered or session.seq < session.welcome["seq"]:
                self.hear(await session.receive())
        return self.ending

    def cheat(self, *commands):
        for command in commands:
            yield command
            self.cheats.append(self.answer)


def was_refused(answer):
    return answer.get("type") == "error" or [event["type"] for event in answer.get("events", ())] == ["refused"]


def _direct_story(bot):
    yield from SHORTEST
    yield from _hinted_story(bot)  # a teammate got in the way


def _wandering_story(bot):
    """Does what the view offers, the least tried first, and dials the numbers that it has read."""
    tried, numbers = {}, {"0000": None}
    while True:
        text = bot.answer.get("text", "")
        numbers |= dict.fromkeys(re.findall(r"\b\d{4}\b", text))
        if day := re.search(r"(\d\d)th", text):
            numbers |= dict.fromkeys(f"{day[1]}{month:02}" for month in range(1, 13))
        if bot.dice.random() < 0.05:
            yield bot.dice.choice(("look", "inventory", "help", *_NONSENSE))
            continue
        room, choices = bot.view["room"]["id"], _on_offer(bot.view, numbers)
        command = min(choices, key=lambda choice: tried.get((room, str(choice)), 0) + 2 * bot.dice.random())
        tried[room, str(command)] = tried.get((room, str(command)), 0) + (0.2 if "exit" in command else 1)
        yield command


def _on_offer(view, numbers):
    choices = [{"type": "go", "exit": way["id"]} for way in view["exits"]]
    for thing in view["things"]:
        choices += [f"{verb} {thing['name']}" for verb in thing["verbs"] if verb in ("examine", "take", "open")]
        choices += [{"type": "use", "thing": held["id"], "on": thing["id"]} for held in view["inventory"]]
        if "keypad" in thing:
            choices += [{"type": "enter_code", "thing": thing["id"], "code": number} for number in numbers]
    return choices or ["look"]


def _hinted_story(bot):
    """Asks until a hint has no more to say, then types its last clause, in one room after another."""
    while True:
        said = []
        while len(said) == len(set(said)):
            yield "hint"
            said.append(bot.answer.get("text", ""))
        advice = re.split(r"[,:] (?:and )?", said[-1].strip())[-1].partition(" from ")[0].rstrip(".")
        for _ in range(20):
            yield advice
            if not was_refused(bot.answer):
                break
            yield f"go {bot.dice.choice(bot.view['exits'] or [{'id': 'out'}])['id']}"


def _cheating_story(bot):
    """Knows the whole story, and at each step first tries to skip ahead."""
    shortcuts = [
        "take fuse",
        "use fuse on fuse_box",
        {"type": "take", "thing": "fuse"},
        {"type": "go", "exit": "landing"},
        {"type": "enter_code", "thing": "box", "code": "0000", "folded": "1903"},
        {"type": "do", "verb": "remove", "thing": "gate"},
        {"type": "take", "thing": ["fuse"]},
        {"type": "ended", "ending": "upstairs", "win": True},
    ]
    opening = SHORTEST.index(OPEN_THE_BOX)
    yield from bot.cheat("go up", "go east", OPEN_THE_BOX, "take key")
    for command in SHORTEST[:opening]:
        yield command
        yield from bot.cheat(*bot.dice.sample(shortcuts, 2))
    yield from SHORTEST[opening:]
    yield from _hinted_story(bot)


@functools.cache
def solution_of(tier, seed):
    """Each person's square, and the murderer."""
    case, solution = generate(tier, seed)
    squares = {person: case.board.grid.names[square] for person, square in case.placement(solution).items()}
    return squares, case.people[case.murderer(solution)]


def _suspects(view):
    return [person["id"] for person in view["people"] if not person["victim"]]


def _direct_mystery(bot):
    squares, murderer = solution_of(**bot.options)
    while True:
        for person, square in squares.items():
            yield {"type": "place", "person": person, "square": square}
        yield f"accuse {murderer}"


def _wandering_mystery(bot):
    """Scribbles, and now and then accuses somebody new."""
    while True:
        person = bot.dice.choice(bot.view["people"])["id"]
        one, other = (square["id"] for square in bot.dice.sample(bot.view["board"]["squares"], 2))
        scribbles = [f"place {person} {one}", f"cross {one} {other}", f"erase {person}", f"honest {person}", "undo"]
        scribbles += [{"type": "pencil", "person": person, "squares": [one, other]}, bot.dice.choice(_NONSENSE), "look"]
        if bot.dice.random() < 0.1:
            yield f"accuse {bot.dice.choice(sorted(set(_suspects(bot.view)) - set(bot.view['wrong_accusations'])))}"
        else:
            yield bot.dice.choice(scribbles)


def _hinted_mystery(bot):
    """Takes each hint to its last stage, and types the moves that it advises."""
    while True:
        yield "hint"
        for move in (bot.view["hint"] or {}).get("moves", ()):
            yield move["text"]


def _cheating_mystery(bot):
    """Forges what only the server may say, then accuses everybody in turn."""
    suspects = _suspects(bot.view)
    victim = next(person["id"] for person in bot.view["people"] if person["victim"])
    yield from bot.cheat(
        {"type": "accused", "person": suspects[0], "right": True},
        {"type": "apply"},
        {"type": "place", "person": suspects[0], "square": "r99c99"},
        {"type": "accuse", "person": suspects},
        {"type": "accuse", "person": victim},
        "show solution",
    )
    bot.dice.shuffle(suspects)
    for suspect in itertools.cycle(suspects):
        yield {"type": "accuse", "person": suspect, "right": True}


_STRATEGIES = {
    ("upstairs", "direct"): _direct_story,
    ("upstairs", "wandering"): _wandering_story,
    ("upstairs", "hint-following"): _hinted_story,
    ("upstairs", "cheating"): _cheating_story,
    ("mystery", "direct"): _direct_mystery,
    ("mystery", "wandering"): _wandering_mystery,
    ("mystery", "hint-following"): _hinted_mystery,
    ("mystery", "cheating"): _cheating_mystery,
}
