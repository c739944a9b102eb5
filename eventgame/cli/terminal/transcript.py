"""A log as a person reads it: who typed what, what came of it, and the verdict."""

import datetime
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import attrs
import click

from eventgame.cli.common import clean, count, has_colour, wrap
from eventgame.data.vocabulary import Data
from eventgame.events import Carried, Header, Joined, Played
from eventgame.reducer import LogFault, Replay, Verified

_INDENT = " " * 6


@attrs.frozen
class Parting:
    """The first command to which the rules give other events than the log holds."""

    record: Played
    recorded: Verified | None  # none if no edition can make sense of the recorded events
    now: Verified


def say(text: str, **style: Any) -> None:
    click.echo(click.style(text, **style) if style and has_colour() else text)


def when(at: int) -> str:
    try:
        return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
    except (OverflowError, ValueError, OSError):
        return "an unknown time"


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


def narration(verified: Verified) -> str:
    """What came of a command, as its own player was told."""
    assert verified.turn is not None
    return verified.rules.game.show(verified.rules.edition, verified.turn, verified.turn.player).text


def events_of(verified: Verified) -> list[Data]:
    assert verified.turn is not None
    return [verified.rules.game.events.dump(event) for event in verified.turn.events]


def print_opening(header: Header, replay: Replay) -> None:
    own, rules = header.edition, replay.rules
    say(wrap(f"{own.title} ({own.game}, revision {own.revision}), begun {when(header.at)}"), bold=True)
    if rules.saved != own:
        say(wrap(f"Run under other rules: {rules.saved.game}, revision {rules.saved.revision}"), bold=True)
    if text := rules.game.greet(rules.edition, replay.state, None, True):
        say("\n" + wrap(text, _INDENT))


def print_record(replay: Replay, verified: Verified, *, skip_editions: bool) -> None:
    match verified.record:
        case Joined(seq=seq, name=name):
            say(f"\n{seq:4}  {_flat(name)} joins.", fg="yellow")
        case Carried(seq=seq, edition=saved):
            passed = " (passed over under these rules)" if skip_editions else ""
            say(f"\n{seq:4}  The match is carried to revision {saved.revision}{passed}.", fg="yellow")
        case Played() as record:
            _print_command(replay, record)
            _print_outcome(narration(verified), record.events, _INDENT)


def _flat(text: str) -> str:
    return clean(text).replace("\n", "\\n")


def _print_command(replay: Replay, record: Played) -> None:
    say(f"\n{record.seq:4}  {_flat(actor(replay, record))}> {_flat(typed(record))}", bold=True)


def _print_outcome(text: str, events: Sequence[Data], indent: str) -> None:
    if text:
        say(wrap(text, indent))
    say(wrap(f"[{'; '.join(map(describe, events)) or 'no events'}]", indent), dim=True)


def print_parting(replay: Replay, parting: Parting) -> None:
    _print_command(replay, parting.record)
    say(f"{_INDENT}Recorded:", fg="red")
    _print_outcome(narration(parting.recorded) if parting.recorded else "", parting.record.events, _INDENT + "  ")
    say(f"{_INDENT}Under these rules:", fg="green")
    _print_outcome(narration(parting.now), events_of(parting.now), _INDENT + "  ")


def print_verdict(log: Path, replay: Replay | None, fault: LogFault | None) -> None:
    if fault is not None:
        say(wrap(f"{log}: {fault.code}: {fault}"), fg="red", bold=True)
        if replay is not None:
            say(f"{count(replay.commands, 'command')} verified before it.")
    elif replay is not None:
        say(wrap(f"{log}: verified, {count(replay.commands, 'command')}. {standing(replay).capitalize()}."), bold=True)


def standing(replay: Replay) -> str:
    ending = replay.view(None).get("ending")
    if not replay.finished:
        return "unfinished"
    if not isinstance(ending, dict) or "win" not in ending:
        return "finished"
    return "won" if ending["win"] else "lost"
