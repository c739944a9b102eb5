"""The flags that give a new match its options, for `play` and `connect`."""

import functools
import json
from collections.abc import Callable
from typing import Any

import click

from eventgame import presentation
from eventgame.cli.common import Failure
from eventgame.data.vocabulary import Data

INTEGERS = click.IntRange(-(2**63), 2**64 - 1)  # what a match's options can hold
_FOR_TYPE: dict[type, dict[str, Any]] = {str: {}, int: {"type": INTEGERS, "metavar": "N"}, bool: {"is_flag": True}}


def match_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds `--option` and every kind's flags, and passes the command one `options` in their place."""
    flags = {flag.name: flag for shown in reversed([*presentation.installed().values()]) for flag in shown.flags}

    @functools.wraps(command)
    def gathered(pairs: tuple[str, ...], **rest: Any) -> None:
        given = {name: rest.pop(f"flag_{number}") for number, name in enumerate(flags)}
        command(
            options={name: value for name, value in given.items() if value is not None} | _read_pairs(pairs), **rest
        )

    click.option("--option", "pairs", multiple=True, metavar="NAME=VALUE", help="Any option of the game.")(gathered)
    for number, flag in reversed([*enumerate(flags.values())]):
        name = "--" + flag.name.replace("_", "-")
        click.option(name, f"flag_{number}", default=None, help=flag.help, **_FOR_TYPE[flag.value_type])(gathered)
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
