"""The flags that give a new match its options, for `play` and `connect`."""

import functools
import json
from collections.abc import Callable
from typing import Any

import click

from eventgame.cli.common import Failure
from eventgame.data.vocabulary import Data

SEEDS = click.IntRange(-(2**63), 2**64 - 1)  # what a match's options can hold
_FLAGS = (
    click.option("--tier", help="For a mystery: easy, medium, hard or expert."),
    click.option("--seed", type=SEEDS, metavar="N", help="For a mystery: which case."),
    click.option("--daily", is_flag=True, default=None, help="For a mystery: today's case."),
    click.option("--option", "pairs", multiple=True, metavar="NAME=VALUE", help="An option of any other kind of game."),
)


def match_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the flags, and passes the command one `options` in their place."""

    @functools.wraps(command)
    def gathered(tier: str | None, seed: int | None, daily: bool | None, pairs: tuple[str, ...], **rest: Any) -> None:
        named = {name: value for name, value in (("tier", tier), ("seed", seed), ("daily", daily)) if value is not None}
        command(options=named | _read_pairs(pairs), **rest)

    for flag in reversed(_FLAGS):
        flag(gathered)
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
