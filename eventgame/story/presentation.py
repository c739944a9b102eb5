"""Where the story's pages, terminal drawing, report and subcommands are."""

from pathlib import Path

from eventgame.presentation import Presentation, Subcommand

PRESENTATION = Presentation(
    pages=Path(__file__).parent / "pages",
    terminal="eventgame.story.terminal:StoryDrawing",
    report="eventgame.story.report.segment:StorySegment",
    subcommands=(
        Subcommand("new", "Write a small story to start from.", "eventgame.story.commands.new:command"),
        Subcommand("dev", "Play a story in a browser as you write it.", "eventgame.story.commands.dev:command"),
        Subcommand("language", "Write a language's files, to translate.", "eventgame.story.commands.language:command"),
        Subcommand("check", "Prove a story fair.", "eventgame.story.commands.check:command"),
        Subcommand("map", "Draw a story's rooms and puzzles as Mermaid.", "eventgame.story.commands.map:command"),
    ),
    is_default=True,
    schema="eventgame.story.file.keys:schema",
)
