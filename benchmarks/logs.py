"""Logs like real ones, made by playing: many short matches of several games, and long ones that never repeat."""

import functools
import itertools
import random
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import attrs

from eventgame.data.source import Source
from eventgame.engine import catalog, messages, tokens
from eventgame.engine.recorder import Recorder
from eventgame.events import Header, Joined, Record
from eventgame.formats import logfile
from eventgame.kind import Context
from eventgame.reducer import Replay, Rules, Verified
from tests.bots import Bot
from tests.story.prover.mansions import mansion
from tests.story.prover.writing import to_toml
from tests.story.walks import TO_THE_BOX

_MOST_IN_A_SHORT_MATCH = 200
_ROOMS = 30


def story_rules(tables: dict[str, Any]) -> Rules:
    game = catalog.find_kind("story")
    return Rules.of(game, game.read(Source("mansion.toml", to_toml(tables))))


@functools.cache
def upstairs() -> Rules:
    rules = catalog.open_game("upstairs").rules
    assert rules is not None
    return rules


def counted_mansion(seed: int = 0) -> dict[str, Any]:
    """A story of 30 rooms that counts the moves, so that no state comes twice. It cannot be won."""
    tables = mansion(seed, _ROOMS)
    for name, thing in tables["things"].items():  # so that no two stories share a sentence about a thing
        thing["name"] = f"{name.replace('_', ' ')}{seed:02}"
    tables["vars"]["moves"] = {"max": 1_000_000}
    tables["rules"].append({"after": "*", "do": ["moves += 1"]})
    return tables | {"id": f"mansion_{seed}", "endings": [{"id": "late", "when": "moves >= 1000000", "win": True}]}


def explore(recorder: Recorder, seed: int) -> Iterator[Any]:
    """Plays any story as a thorough player would, and yields the commands. A quarter are typed.

    It tries what is in view, guesses at keypads, and follows a hint now and then. Nothing is tried twice in one state.
    """
    dice, replay = random.Random(seed), recorder.replay
    story, tried = replay.rules.edition, set[str]()
    while not replay.finished:
        view = replay.view(1)
        things, held = ([thing["id"] for thing in view[key]] for key in ("things", "inventory"))
        lines = ["look", "inventory", "hint", "wait", *(f"go {way['id']}" for way in view["exits"] * 3)]
        lines += [f"{verb} {thing}" for thing in things for verb in ("examine", "examine", "take", "open")]
        lines += [f"use {dice.choice(held)} on {thing}" for thing in things if held]
        lines += [
            f"enter {dice.randrange(10_000):04} on {thing['id']}" for thing in view["things"] if thing.get("keypad")
        ]
        line = dice.choice([line for line in lines if line not in tried] or [f"xyzzy {replay.seq}"])
        command = replay.rules.game.parse(story, replay.state, 1, line, ())
        hint = next((hint for hint in story.hints.values() if hint.when.holds(replay.state)), None)
        if hint and dice.random() < 0.1 and repr(hint.promise[0]) not in tried:
            command = hint.promise[0]
        elif dice.random() < 0.25:
            command = line
        turn = recorder.send(command)
        tried = {*tried, line, repr(turn.command)} if turn.after == turn.before else set()
        yield command if isinstance(command, str) else replay.rules.game.commands.dump(command)


def wander(seed: int, commands: int) -> list[Any]:
    """What the wandering bot sends in Upstairs, but for any command that would end the game."""
    bot, replay, sent = Bot("upstairs", "wandering", seed), Recorder(upstairs()).replay, list[Any]()
    bot.hear(messages.welcome(replay, "", 1, first=True))
    while len(sent) < commands:
        command = next(bot)
        verified = _try(replay, command)
        if not replay.rules.game.finished(replay.rules.edition, verified.state):
            bot.hear(messages.events(replay, verified, 1, with_view=True))
            replay.commit(verified)
            sent.append(command)
    return sent


def _try(replay: Replay, sent: Any) -> Verified:
    command = sent if isinstance(sent, str) else replay.rules.game.commands.load(sent)
    return replay.verify(replay.play(Context(1, 0), command))


def never_repeating(commands: int) -> Recorder:
    recorder = Recorder(story_rules(counted_mansion()))
    for _ in itertools.islice(explore(recorder, 0), commands):
        pass
    return recorder


def guessing(commands: int) -> Recorder:
    """Upstairs, with one wrong code after another at the box."""
    recorder = Recorder(upstairs())
    for command in itertools.islice(itertools.chain(TO_THE_BOX, map(str, itertools.count(10_000))), commands):
        recorder.send(command)
    return recorder


def _played_by_bot(rules: Rules, bot: Bot) -> Recorder:
    recorder = Recorder(rules)
    replay = recorder.replay
    bot.hear(messages.welcome(replay, "", 1, first=True))
    while not replay.finished and replay.commands < _MOST_IN_A_SHORT_MATCH:
        sent = next(bot)
        bot.hear(messages.events(replay, _try(replay, sent), 1, with_view=True))
        recorder.send(sent)
    return recorder


def short_match(seed: int) -> Recorder:
    """In turn: Upstairs, one of five other stories, and one of ten mysteries."""
    style = ("wandering", "hint-following")[seed % 2]
    if seed % 3 == 0:
        return _played_by_bot(upstairs(), Bot("upstairs", style, seed))
    if seed % 3 == 1:
        recorder = Recorder(_small_story(seed % 5))
        for _ in itertools.islice(explore(recorder, seed), _MOST_IN_A_SHORT_MATCH):
            pass
        return recorder
    return _played_by_bot(_case(seed % 10), Bot("mystery", style, seed, case_seed=seed % 10))


@functools.cache
def _small_story(seed: int) -> Rules:
    return story_rules(mansion(seed, 9))


@functools.cache
def _case(seed: int) -> Rules:
    return catalog.load_rules("mystery", catalog.generate("mystery", "mystery", {"tier": "easy", "seed": seed}, b"", 0))


def write_save(directory: Path, number: int, records: list[Header | Record]) -> tuple[Path, str]:
    """Put a match in a store. Returns its file, and a token for its first seat."""
    header, joined, *rest = records
    assert isinstance(joined, Joined)
    token, path = tokens.new_token(f"{number:016x}", bytes), directory / f"{number:016x}.msgpack"
    directory.mkdir(exist_ok=True)
    with path.open("wb") as file:
        file.writelines(logfile.encode_all([header, attrs.evolve(joined, keys=tokens.starter_keys(token)), *rest]))
    return path, token
