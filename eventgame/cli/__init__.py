"""The command line. Each command is a module, imported only when it runs, so that `--help` is quick."""

import atexit
import gc
import importlib
from typing import Any

import click

_COMMANDS = {
    "play": "Play a game here, with no server.",
    "serve": "Serve games over TCP and to browsers.",
    "connect": "Play on a server from the terminal.",
    "replay": "Verify a save and show the game in it.",
    "new": "Write a small story to start from.",
    "check": "Prove a story fair.",
    "map": "Draw a story's rooms and puzzles as Mermaid.",
    "report": "Show where players get stuck.",
    "mystery": "Generate, solve and measure deduction cases.",
    "matches": "List, export and delete the matches of a store.",
}
_MODULES = {
    "new": "eventgame.story.commands.new",
    "check": "eventgame.story.commands.check",
    "map": "eventgame.story.commands.map",
    "mystery": "eventgame.mystery.commands.group",
}
# Python's own is 700. This is also high enough that a server's timer nearly always collects first.
_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        # Searching the modules for garbage, as they load and again at exit, would take a fifth of a short command.
        gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
        atexit.register(gc.freeze)
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = importlib.import_module(
            _MODULES.get(cmd_name, f"{__name__}.commands.{cmd_name}")
        ).command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl(list(_COMMANDS.items()))


@click.group("eventgame", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="eventgame")
def main() -> None:
    """Escape rooms, adventures and deduction puzzles, saved as event logs.

    To begin: eventgame play upstairs
    """
