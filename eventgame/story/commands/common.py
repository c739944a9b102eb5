"""What `check` and `map` share: opening a story, a budget, and a line of progress."""

import math

import click

from eventgame import presentation
from eventgame.cli.common import Failure, open_game
from eventgame.cli.progress import Progress
from eventgame.engine.catalog import Offer
from eventgame.story import prover
from eventgame.story.rules.model import Story


def open_story(name: str, command: str, *, with_assets: bool = True) -> Offer:
    offer = open_game(name, with_assets=with_assets)
    if not isinstance(offer.edition, Story):
        others = presentation.of_kind(offer.game.kind).subcommands
        advice = "".join(f' Try "eventgame {each.name} --help".' for each in others[:1])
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


class ProofProgress(Progress):
    def __init__(self, budget: float) -> None:
        super().__init__()
        self._budget = budget

    def show(self, line: str | None) -> None:
        if line is not None:
            super().show(f"{line} ({self.seconds:.0f} s of {self._budget:g})")
