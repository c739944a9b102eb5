"""A log as a person reads it: who typed what, what came of it, and the verdict."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from eventgame.cli.common import has_colour, wrap
from eventgame.data.vocabulary import Data
from eventgame.events import Carried, Header, Joined, Played, Said
from eventgame.reducer import LogFault, Replay, Verified
from eventgame.report.match import fault_in
from eventgame.report.records import (
    Divergence,
    actor,
    describe,
    events_of,
    narration,
    standing,
    timekeeping_words,
    typed,
)
from eventgame.text import clean, count, when

_INDENT = " " * 6


def say(text: str, **style: Any) -> None:
    click.echo(click.style(text, **style) if style and has_colour() else text)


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
        case Said(seq=seq, player=player, text=text):
            say(f"\n{seq:4}  {_flat(replay.players[player].name)} says: {_flat(text)}", fg="cyan")
        case Played() as record:
            _print_command(replay, record)
            _print_outcome(narration(verified), record.events, _INDENT)
        case record:
            say(f"\n{record.seq:4}  {_flat(timekeeping_words(replay, record))}.", fg="yellow")


def _flat(text: str) -> str:
    return clean(text).replace("\n", "\\n")


def _print_command(replay: Replay, record: Played) -> None:
    say(f"\n{record.seq:4}  {_flat(actor(replay, record))}> {_flat(typed(record))}", bold=True)


def _print_outcome(text: str, events: Sequence[Data], indent: str) -> None:
    if text:
        say(wrap(text, indent))
    say(wrap(f"[{'; '.join(map(describe, events)) or 'no events'}]", indent), dim=True)


def print_divergence(replay: Replay, divergence: Divergence) -> None:
    _print_command(replay, divergence.record)
    say(f"{_INDENT}Recorded:", **_mood(divergence.recorded))
    _print_outcome(
        narration(divergence.recorded) if divergence.recorded else "", divergence.record.events, _INDENT + "  "
    )
    say(f"{_INDENT}Under these rules:", **_mood(divergence.now))
    _print_outcome(narration(divergence.now), events_of(divergence.now), _INDENT + "  ")


def _mood(side: Verified | None) -> dict[str, Any]:
    """Either side of a divergence may be the one at fault."""
    return {"fg": "red"} if side is None or fault_in(side) else {"bold": True}


def print_verdict(log: Path, replay: Replay | None, fault: LogFault | None) -> None:
    if fault is not None:
        say(wrap(f"{log}: {fault.code}: {fault}"), fg="red", bold=True)
        if replay is not None:
            say(f"{count(replay.commands, 'command')} verified before it.")
    elif replay is not None:
        say(wrap(f"{log}: verified, {count(replay.commands, 'command')}. {standing(replay).capitalize()}."), bold=True)
