"""Where the page and the report of liar's dice are, and its flag."""

from pathlib import Path

from eventgame.presentation import Flag, Presentation

PRESENTATION = Presentation(
    pages=Path(__file__).parent / "pages",
    report="liars_dice.report:DiceSegment",
    flags=[Flag("seconds", "For liar's dice: the time for each turn.", int)],
)
