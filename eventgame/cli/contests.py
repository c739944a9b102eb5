"""What `host` and `contest new` share: a contest's terms as options, and its links."""

import functools
import math
from collections.abc import Callable
from typing import Any

import click

from eventgame.cli.options import Command, match_options
from eventgame.data.vocabulary import Data

_WEEK_MINUTES = 7 * 24 * 60


class _Minutes(click.ParamType[int]):
    """Minutes as they are typed, which may be a fraction. The command is given milliseconds."""

    name = "N"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> int:
        minutes = click.FLOAT.convert(value, param, ctx)
        if not 0 < minutes <= _WEEK_MINUTES:
            self.fail(f"give a number of minutes above 0, and at most {_WEEK_MINUTES:,}.", param, ctx)
        return math.ceil(round(minutes * 60_000, 3))


MINUTES = _Minutes()
_COUNT: dict[str, Any] = {"type": click.IntRange(0, 1_000_000), "metavar": "N"}
_SECONDS: dict[str, Any] = {"type": click.IntRange(0, 86_400), "metavar": "SECONDS"}
_TERMS = {
    "milliseconds": click.option("--minutes", "milliseconds", type=MINUTES, help="By default the game's own, if any."),
    "hints": click.option("--hints", help="How many each team may ask for. By default, any number.", **_COUNT),
    "hint_cost": click.option("--hint-cost", help="What each hint adds to a team's result.", **_SECONDS),
    "team_size": click.option("--team-size", help="The most players in a team.", **_COUNT),
    "cooldown_after": click.option(
        "--cooldown-after", help="Wrong guesses before a wait: 5, or 0 for no wait.", **_COUNT
    ),
    "cooldown_seconds": click.option("--cooldown-seconds", help="That wait. By default 30.", **_SECONDS),
}


def contest_terms(command: Command, add_options: Callable[[Command], Command] = match_options) -> Command:
    """Adds the options, and passes the command those that were given as `terms`: fields of `new_contest`."""

    @functools.wraps(command)
    def gathered(options: Data, **rest: Any) -> None:
        terms = {name: rest.pop(name) for name in _TERMS} | {"options": options or None}
        command(terms={name: value for name, value in terms.items() if value is not None}, **rest)

    decorated = add_options(gathered)
    for option in reversed(_TERMS.values()):
        option(decorated)
    return decorated


def links(console: Data) -> dict[str, str]:
    """From a `console` message. A server that does not listen for browsers has none."""
    secrets = {"join": f"code={console['code']}", "console": f"console={console['key']}"}
    secrets["projector"] = f"projector={console['projector']}"
    return {name: f"{origin}/#{secret}" for origin in console["origins"][:1] for name, secret in secrets.items()}
