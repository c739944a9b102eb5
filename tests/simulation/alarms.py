"""A kind whose players set alarms, which the server must ring exactly once each, whatever befalls it."""

from importlib import metadata
from unittest import mock

import attrs

from eventgame import About, Due, Game, Shown, Vocabulary
from eventgame.engine import catalog
from eventgame.events import Played
from eventgame.reducer import Rules

LONGEST_MILLISECONDS = 3000


@attrs.frozen
class Set:
    milliseconds: int


@attrs.frozen
class Ring:
    at: int


@attrs.frozen
class WasSet:
    at: int


class Alarms(Game):
    """The state is the times of the alarms that have yet to ring, in order."""

    kind = "alarms"
    commands = Vocabulary({"set": Set, "ring": Ring})
    events = Vocabulary({"set": WasSet, "rang": Ring})

    def about(self, edition):
        return About("alarms", "Alarms")

    def dump(self, edition):
        return {}

    def load(self, content, rules_version):
        return ()

    def start(self, edition, seed):
        return ()

    def parse(self, edition, state, player, text, recent):
        return Set(int(text) if text.isdigit() else 0)

    def decide(self, edition, state, context, command):
        if isinstance(command, Ring):
            return (command,)
        at = context.at + command.milliseconds
        while at in state:
            at += 1
        return (WasSet(at),)

    def evolve(self, edition, state, event):
        return tuple(sorted({*state, event.at} if isinstance(event, WasSet) else {*state} - {event.at}))

    def due(self, edition, state):
        return Due(state[0], Ring(state[0])) if state else None

    def finished(self, edition, state):
        return False

    def view(self, edition, state, viewer):
        return {"alarms": list(state), "ending": None}

    def show(self, edition, turn, viewer):
        return Shown([self.events.dump(event) for event in turn.events], "")


class AlarmSetter:
    """In place of a bot."""

    game, options = "alarms", None

    def __init__(self, dice):
        self._dice = dice

    def hear(self, message):
        pass

    def __next__(self):
        return str(self._dice.choice((0, 5, 100, self._dice.randrange(LONGEST_MILLISECONDS))))


def installed():
    """A context manager, in which the catalog knows the kind."""
    entry = metadata.EntryPoint("alarms", f"{__name__}:Alarms", "eventgame.kinds")
    return mock.patch.dict(catalog._entry_points(), alarms=entry)


def offer():
    game = catalog.find_kind("alarms")
    return catalog.Offer("alarms", "Alarms", game, Rules.of(game, ()))


def audit_alarms(records):
    """Every alarm rang once, with no player, at its own time and before any later command. Returns how many."""
    waiting, rung = [], 0
    for record in (record for record in records if isinstance(record, Played)):
        assert all(at >= record.at for at in waiting), f"record {record.seq} went ahead of an alarm"
        (event,) = record.events
        if event["type"] == "set":
            waiting.append(event["at"])
        else:
            assert event["at"] in waiting, f"the alarm of record {record.seq} had rung already"
            assert (record.player, record.at) == (None, event["at"])
            waiting.remove(event["at"])
            rung += 1
    assert not waiting, f"the alarms at {waiting} never rang"
    return rung
