"""`eventgame dev`: play a story in a browser, under each edition as it is saved."""

import contextlib
import signal
from pathlib import Path

import click
import trio

from eventgame.cli import logs, stores
from eventgame.cli.common import Failure, warn
from eventgame.cli.listening import listen
from eventgame.data.source import Malformed
from eventgame.engine import catalog
from eventgame.formats.protocol import DEFAULT_PORT
from eventgame.runtime.garbage import collect_garbage
from eventgame.server import port_of
from eventgame.story.commands.common import budget_option, open_story
from eventgame.story.dev.server import DevServer
from eventgame.text import clean

_HOST = "127.0.0.1"
# Beside the two of `serve`, so that both can run at once.
_USUAL_PORT = DEFAULT_PORT + 2


@click.command("dev")
@click.argument("story")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="PORT",
    help=f"For the browser; 0 picks a free one. By default {_USUAL_PORT}, if that is free.",
)
@budget_option
def command(story: str, port: int | None, budget: float) -> None:
    """Play a story in a browser, and see each change as you save it.

    The game goes on from where it stood. Beside it are the file's errors, the proof, the room map, the puzzle chart,
    the variables and secrets, and tools that write spots and tests. Only this machine can open the page, and no file
    is written.
    """
    path = _find(story)
    logs.configure("error", for_people=True)
    stores.run(lambda: _serve(path, port, budget))


def _find(name: str) -> Path:
    """The file of a story, which may have mistakes. Raises `Failure` if it is missing, or is another kind's."""
    for bundled in catalog.find_kind("story").bundled():
        if bundled.id == name and bundled.file is not None:
            return bundled.file
    with contextlib.suppress(catalog.UnknownGame):
        try:
            if "kind" not in catalog.read_source(Path(name)).parse():
                return Path(name)
        except Malformed:
            return Path(name)
    open_story(name, "dev")  # which says what is wrong
    return Path(name)


async def _listen(port: int | None) -> list[trio.SocketListener]:
    if port is None:
        with contextlib.suppress(Failure):
            return await listen(_HOST, _USUAL_PORT, "--port")
    return await listen(_HOST, port or 0, "--port")


async def _serve(path: Path, port: int | None, budget: float) -> None:
    with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
        listeners = await _listen(port)
        async with trio.open_nursery() as nursery:
            await nursery.start(DevServer(path, budget, warn).run, listeners)
            nursery.start_soon(collect_garbage)  # or a save would now and then wait for every edition to be walked
            lines = [f"Watching {path}. Ctrl-C stops the server.", ""]
            lines += [f"  In a browser:   http://{_HOST}:{port_of(listeners)}/", ""]
            click.echo(clean("\n".join(lines)))
            await anext(signals)
            nursery.cancel_scope.cancel()
