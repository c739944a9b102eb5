"""One record of a log in words: who did what, and what came of it. The transcript and the replay page share these."""

import json

import attrs

from eventgame.data.vocabulary import Data
from eventgame.events import ClockSet, Enrolled, Notice, Played, Rang, Reseated, Timekeeping
from eventgame.reducer import Replay, Verified
from eventgame.text import minutes_and_seconds
from eventgame.timekeeping import outcome_of


@attrs.frozen
class Divergence:
    """The first command to which the rules give other events than the log holds."""

    record: Played
    recorded: Verified | None  # none if no edition can make sense of the recorded events
    now: Verified


def describe(data: Data) -> str:
    """A command or event as the log holds it, on one line: `refused reason=locked thing=box`."""
    values = (
        (key, json.dumps(value, ensure_ascii=False, default=repr)) for key, value in data.items() if key != "type"
    )
    return " ".join([str(data.get("type")), *(f"""{key}={value.strip('"')}""" for key, value in values)])


def actor(replay: Replay, record: Played) -> str:
    return "The server" if record.player is None else replay.players[record.player].name


def typed(record: Played) -> str:
    return describe(record.command) if record.typed is None else record.typed


def timekeeping_words(replay: Replay, record: Timekeeping) -> str:
    """`replay` stands just after the record."""
    match record:
        case Enrolled(team=team):
            return f"The match is team {team} of a contest"
        case ClockSet():
            doing = {"away": "stopped, with nobody here", "over": "stopped for good"}.get(record.phase, record.phase)
            left = replay.clock.left_at(record.since) if replay.clock else None
            whose = f'The clock of "{record.team}"' if record.team else "The clock"
            return f"{whose} is {doing}" + ("" if left is None else f", with {minutes_and_seconds(left)} left")
        case Rang(left=left):
            return f"An alarm rings, with {minutes_and_seconds(1000 * left)} left" if left else "Time is up"
        case Notice(text=text):
            return f'The host says "{text}"'
        case Reseated(player=player):
            name = replay.players[player].name if player in replay.players else f"Player {player}"
            return (
                f"{name} is moved to another team"
                if record.moved_to
                else f"{name}'s seat is {'renewed' if record.keys else 'taken away'}"
            )


def narration(verified: Verified) -> str:
    """What came of a command, as its own player was told."""
    assert verified.turn is not None
    return verified.rules.game.show(verified.rules.edition, verified.turn, verified.turn.player).text


def events_of(verified: Verified) -> list[Data]:
    assert verified.turn is not None
    return [verified.rules.game.events.dump(event) for event in verified.turn.events]


def standing(replay: Replay) -> str:
    """One of "unfinished", "won", "lost" and "finished"."""
    return outcome_of(replay.view(None)) if replay.finished else "unfinished"
