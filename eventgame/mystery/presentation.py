"""Where the mystery's pages, terminal drawing, report and subcommands are, and its flags."""

from pathlib import Path

from eventgame.presentation import Flag, Presentation, Subcommand

PRESENTATION = Presentation(
    pages=Path(__file__).parent / "pages",
    terminal="eventgame.mystery.terminal:MysteryDrawing",
    report="eventgame.mystery.report:MysterySegment",
    flags=(
        Flag("tier", "For a mystery: easy, medium, hard or expert."),
        Flag("seed", "For a mystery: which case.", int),
        Flag("daily", "For a mystery: today's case.", bool),
        Flag("lesson", "For a mystery: the first case, which teaches the game.", bool),
        Flag(
            "theme",
            "For a mystery: its people, places and crime, such as manor, cake or farm.",
            is_setup=True,
            typical_keys=("based_on", "suspects"),
        ),
    ),
    subcommands=(
        Subcommand(
            "mystery", "Generate, solve and measure deduction cases.", "eventgame.mystery.commands.group:command"
        ),
    ),
    typical_key="testimony",
    schema="eventgame.mystery.case.keys:schema",
)
