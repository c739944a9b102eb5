"""A log as a person reads it: who typed what, what came of it, and the verdict."""

import datetime
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from eventgame.cli.common import clean, has_colour, wrap
from eventgame.events import Carried, Data, Header, Joined, Played
from eventgame.reducer import Diverged, LogFault, Replay, Rules, Turn, Verified, fold

_INDENT = " " * 6


def _say(text: str, **style: Any) -> None:
    click.echo(click.style(text, **style) if style and has_colour() else text)


def when(at: int) -> str:
    try:
        return f"{datetime.datetime.fromtimestamp(at / 1000, datetime.UTC):%Y-%m-%d %H:%M} UTC"
    except (OverflowError, ValueError, OSError):
        return "an unknown time"


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def describe(data: Data) -> str:
    """A command or event as the log holds it, on one line: `refused reason=locked thing=box`."""
    values = (
        (key, json.dumps(value, ensure_ascii=False, default=repr)) for key, value in data.items() if key != "type"
    )
    return " ".join([str(data.get("type")), *(f"""{key}={value.strip('"')}""" for key, value in values)])


def actor(replay: Replay, record: Played) -> str:
    return "The server" if record.player is None else replay.players[record.player].name


def recorded_text(replay: Replay, fault: Diverged) -> str:
    """The narration of a command's recorded events, where the rules that disagree with them can still give it."""
    rules, turn = replay.rules, fault.turn
    try:
        after = fold(rules, turn.before, fault.recorded)
        return _narrate(rules, Turn(turn.player, turn.before, turn.command, fault.recorded, after))
    except Exception:  # forged events may name anything at all
        return ""


def _narrate(rules: Rules, turn: Turn[Any, Any, Any]) -> str:
    return rules.game.show(rules.edition, turn, turn.player).text


def print_opening(header: Header, replay: Replay) -> None:
    own, rules = header.edition, replay.rules
    _say(wrap(f"{own.title} ({own.game}, revision {own.revision}), begun {when(header.at)}"), bold=True)
    if rules.saved != own:
        _say(wrap(f"Run under other rules: {rules.saved.game}, revision {rules.saved.revision}"), bold=True)
    if text := rules.game.greet(rules.edition, replay.state, None, True):
        _say("\n" + wrap(text, _INDENT))


def print_record(replay: Replay, verified: Verified, *, skip_editions: bool) -> None:
    match verified.record:
        case Joined(seq=seq, name=name):
            _say(f"\n{seq:4}  {_flat(name)} joins.", fg="yellow")
        case Carried(seq=seq, edition=saved):
            passed = " (passed over under these rules)" if skip_editions else ""
            _say(f"\n{seq:4}  The match is carried to revision {saved.revision}{passed}.", fg="yellow")
        case Played() as record:
            assert verified.turn is not None
            _print_command(replay, record)
            _print_outcome(_narrate(verified.rules, verified.turn), record.events, _INDENT)


def _flat(text: str) -> str:
    return clean(text).replace("\n", "\\n")


def _print_command(replay: Replay, record: Played) -> None:
    typed = describe(record.command) if record.typed is None else record.typed
    _say(f"\n{record.seq:4}  {_flat(actor(replay, record))}> {_flat(typed)}", bold=True)


def _print_outcome(text: str, events: Sequence[Data], indent: str) -> None:
    if text:
        _say(wrap(text, indent))
    _say(wrap(f"[{'; '.join(map(describe, events)) or 'no events'}]", indent), dim=True)


def print_verdict(log: Path, replay: Replay | None, fault: LogFault | None) -> None:
    if replay is not None and isinstance(fault, Diverged):
        _print_command(replay, fault.record)
        _say(f"{_INDENT}Recorded:", fg="red")
        _print_outcome(recorded_text(replay, fault), fault.record.events, _INDENT + "  ")
        _say(f"{_INDENT}Under these rules:", fg="green")
        events = [replay.rules.game.events.dump(event) for event in fault.turn.events]
        _print_outcome(_narrate(replay.rules, fault.turn), events, _INDENT + "  ")
    if replay is not None:
        _say("")
    if fault is not None:
        _say(wrap(f"{log}: {fault.code}: {fault}"), fg="red", bold=True)
        if replay is not None:
            _say(f"{count(replay.commands, 'command')} verified before it.")
    elif replay is not None:
        _say(wrap(f"{log}: verified, {count(replay.commands, 'command')}. {standing(replay).capitalize()}."), bold=True)


def standing(replay: Replay) -> str:
    ending = replay.view(None).get("ending")
    if not replay.finished:
        return "unfinished"
    if not isinstance(ending, dict) or "win" not in ending:
        return "finished"
    return "won" if ending["win"] else "lost"
