"""What `check` and `map` share: opening a story, a budget, and a line of progress."""

import math
import sys
import time
from types import TracebackType

import click

from eventgame.cli.common import Failure, open_game, warn
from eventgame.engine.catalog import Offer
from eventgame.story import prover
from eventgame.story.rules.model import Story

# A proof that takes less shows no progress.
_QUIET_SECONDS = 2.0
_SECONDS_BETWEEN_LINES = 10.0


def open_story(name: str, command: str) -> Offer:
    offer = open_game(name)
    if not isinstance(offer.edition, Story):
        advice = ' For a case, try "eventgame mystery solve".' if offer.game.kind == "mystery" else ""
        raise Failure(f'{name} is a game of the kind "{offer.game.kind}", and "{command}" is for stories.{advice}')
    return offer


def _a_number(context: click.Context, parameter: click.Parameter, seconds: float) -> float:
    if math.isnan(seconds):
        raise click.BadParameter("it must be a number of seconds.")
    return seconds


budget_option = click.option(
    "--budget",
    type=click.FloatRange(min=0),
    default=prover.BUDGET_SECONDS,
    show_default=True,
    callback=_a_number,
    metavar="SECONDS",
    help="Give up after this long.",
)


class Progress:
    """On stderr: one line that is rewritten on a terminal, and elsewhere a new line now and then."""

    def __init__(self, budget: float) -> None:
        self._budget, self._began = budget, time.monotonic()
        self._next = _QUIET_SECONDS
        self._width = 0

    def __enter__(self) -> "Progress":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> None:
        if self._width:
            click.echo(f"\r{' ' * self._width}\r", err=True, nl=False)

    def show(self, doing: str | None) -> None:
        if doing is None or (seconds := time.monotonic() - self._began) < self._next:
            return
        line = f"{doing} ({seconds:.0f} s of {self._budget:g})"
        if sys.stderr.isatty():
            self._width = max(self._width, len(line))
            click.echo(f"\r{line:{self._width}}", err=True, nl=False)
        else:
            self._next = seconds + _SECONDS_BETWEEN_LINES
            warn(line)
