"""`eventgame serve`."""

import click

from eventgame.cli.common import program
from eventgame.cli.listening import addresses
from eventgame.cli.serving import Settings, Started, serve, server_options
from eventgame.text import clean


@click.command("serve")
@click.argument("games", nargs=-1, metavar="[GAME]...", envvar="EVENTGAME_GAMES")
@server_options(host="127.0.0.1", log_level="info")
def command(games: tuple[str, ...], settings: Settings) -> None:
    """Serve the games, by default the bundled ones.

    Every option is also read from the environment: --web-port from EVENTGAME_WEB_PORT, and so on.
    """
    serve(games, settings, _announce)


async def _announce(started: Started) -> None:
    settings = started.settings
    address = f"{addresses(settings.host)[0]}:{started.port}{' --tls' if settings.tls else ''}"
    lines = [f"Serving {', '.join(started.server.lobby.offers)}. Ctrl-C stops the server.", ""]
    lines.append(f"  In a terminal:  {program()} connect {address}")
    lines += [f"  In a browser:   {origin}/" for origin in started.origins[:1]]
    lines += [f"             or   {origin}/" for origin in started.origins[1:]]
    lines += [f"  Saves go to:    {started.saves}", ""]
    click.echo(clean("\n".join(lines)))
