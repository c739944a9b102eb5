"""The flags that kinds add to commands: those that give a match its options, and those that set up a game."""

import functools
import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from eventgame import presentation
from eventgame.cli.common import Failure, reading_games
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.engine.catalog import Offer
from eventgame.kind import BadOptions
from eventgame.presentation import Flag

INTEGERS = click.IntRange(-(2**63), 2**64 - 1)  # what a match's options can hold
_FOR_TYPE: dict[type, dict[str, Any]] = {str: {}, int: {"type": INTEGERS, "metavar": "N"}, bool: {"is_flag": True}}


Command = Callable[..., None]
SetupFlags = Mapping[str, Sequence[str]]  # the values of each flag that was given


def _flags() -> dict[str, Flag]:
    return {flag.name: flag for shown in reversed([*presentation.installed().values()]) for flag in shown.flags}


def _spelt(name: str) -> str:
    return "--" + name.replace("_", "-")


def match_options(command: Command) -> Command:
    """For a client. Adds `--option` and every kind's flags, and passes the command one `options` in their place."""
    return _with_options(command, _flags())


def local_options(command: Command) -> Command:
    """As `match_options`, for a command that runs the game itself, and so also has `setup_options`."""
    return _with_options(command, {name: flag for name, flag in _flags().items() if not flag.is_setup})


def setup_options(command: Command, *, from_environment: bool = False) -> Command:
    """Adds the flags that set up a game, and passes the command one `setup_flags` in their place, for `set_up`."""
    flags = [flag for flag in _flags().values() if flag.is_setup]

    @functools.wraps(command)
    def gathered(**rest: Any) -> None:
        given = {flag.name: rest.pop(f"setup_{number}") for number, flag in enumerate(flags)}
        command(setup_flags={name: values for name, values in given.items() if values}, **rest)

    for number, flag in reversed([*enumerate(flags)]):
        text = f"{flag.help} Repeat it to offer a choice; the first is the default."
        more: dict[str, Any] = {"envvar": f"EVENTGAME_{flag.name.upper()}"} if from_environment else {}
        option = click.option(
            _spelt(flag.name), f"setup_{number}", multiple=True, metavar="NAME|FILE", help=text, **more
        )
        option(gathered)
    return gathered


def set_up(offers: Sequence[Offer], given: SetupFlags) -> list[Offer]:
    """The offers, each generated game under those of the flags that are its kind's. Raises `Failure`."""
    unused, ready = dict(given), []
    for offer in offers:
        own = [flag.name for flag in presentation.of_kind(offer.game.kind).flags if flag.name in given]
        if offer.rules is None and own:
            with reading_games():
                values = {name: [catalog.name_or_file(value) for value in given[name]] for name in own}
                try:
                    offer = catalog.generated_offer(offer.game, offer.id, offer.game.read_setup(values))
                except BadOptions as error:
                    raise Failure(str(error)) from None
            unused = {name: values for name, values in unused.items() if name not in own}
        ready.append(offer)
    for name in unused:
        games = " or ".join(f'"{offer.id}"' for offer in offers)
        raise Failure(f"{_spelt(name)} is for a game that is generated, and does not apply to {games}.")
    return ready


def _with_options(command: Command, flags: Mapping[str, Flag]) -> Command:
    @functools.wraps(command)
    def gathered(pairs: tuple[str, ...], **rest: Any) -> None:
        given = {name: rest.pop(f"flag_{number}") for number, name in enumerate(flags)}
        command(
            options={name: value for name, value in given.items() if value is not None} | _read_pairs(pairs), **rest
        )

    click.option("--option", "pairs", multiple=True, metavar="NAME=VALUE", help="Any option of the game.")(gathered)
    for number, flag in reversed([*enumerate(flags.values())]):
        more = {"metavar": "NAME"} if flag.is_setup else _FOR_TYPE[flag.value_type]
        click.option(_spelt(flag.name), f"flag_{number}", default=None, help=flag.help, **more)(gathered)
    return gathered


def _read_pairs(pairs: tuple[str, ...]) -> Data:
    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise Failure(f'--option wants NAME=VALUE, not "{pair}"')
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    return options
