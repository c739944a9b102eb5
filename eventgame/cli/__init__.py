"""The command line. Each command is a module, imported only when it runs, so that `--help` is quick."""

import pkgutil
from typing import Any

import click

from eventgame import presentation
from eventgame.presentation import Subcommand
from eventgame.system import compat

_OWN = {
    "play": "Play a game here, with no server.",
    "host": "Run a game for a class, in teams.",
    "serve": "Serve games over TCP and to browsers.",
    "connect": "Play on a server from the terminal.",
    "contest": "Open and run contests on a server.",
    "export": "Publish a game as web pages that need no server.",
    "schema": "Print the JSON Schema of game files, for an editor.",
    "replay": "Verify a save and show the game in it.",
    "report": "Show where players get stuck.",
    "matches": "List, export and delete the matches of a store.",
}


def _subcommands() -> dict[str, Subcommand]:
    """Our own, and then each kind's. Of two with one name, the first has it."""
    found = {name: Subcommand(name, text, f"{__name__}.commands.{name}:command") for name, text in _OWN.items()}
    for shown in presentation.installed().values():
        found |= {each.name: each for each in shown.subcommands if each.name not in found}
    return found


class _Commands(click.Group):
    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        compat.write_utf8_to_pipes()
        return super().__call__(*args, **kwargs)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_subcommands())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        found = _subcommands().get(cmd_name)
        return None if found is None else pkgutil.resolve_name(found.command)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands"):
            formatter.write_dl([(each.name, each.help) for each in _subcommands().values()])


@click.group("eventgame", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="eventgame")
def main() -> None:
    """Escape rooms, adventures and deduction puzzles, saved as event logs.

    To begin: eventgame play upstairs
    """
