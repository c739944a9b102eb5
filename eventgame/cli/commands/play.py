"""`eventgame play`: the same match as on a server, with the terminal as its one listener."""

import contextlib
import math
import shlex
from pathlib import Path

import click
import trio

from eventgame.cli import logs, stores
from eventgame.cli.common import Exit, Failure, open_game, program, warn
from eventgame.cli.options import SetupFlags, local_options, set_up, setup_options
from eventgame.cli.saves import check_is_a_log
from eventgame.cli.terminal.loop import Terminal, is_interactive
from eventgame.cli.terminal.screen import Screen
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.engine.catalog import Offer
from eventgame.engine.match import AddPlayer
from eventgame.formats import protocol
from eventgame.formats.protocol import Command, Encoding, ProtocolError
from eventgame.kind import Outcome
from eventgame.reducer import LogFault
from eventgame.runtime.lobby import Lobby
from eventgame.runtime.match import LiveMatch
from eventgame.runtime.services import Services
from eventgame.storage.directory.store import DirectoryStore
from eventgame.storage.memory import MemoryStore

_MAX_DEPTH = 64


@click.command("play")
@click.argument("game")
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Save here, or go on from this save.")
@local_options
@setup_options
def command(game: str, save: Path | None, options: Data, setup_flags: SetupFlags) -> None:
    """Play GAME, a bundled game's name or a file, with no server. Commands may be piped in."""
    logs.configure("warning", for_people=True)
    (offer,) = set_up([open_game(game)], setup_flags)
    if options and offer.rules is not None:
        raise Failure(f'"{offer.id}" takes no options')
    is_new = save is None or _is_unused(save)
    try:
        stores.run(lambda: _play(offer, save, options, is_new, is_set_up=bool(setup_flags)))
    except LogFault as fault:
        advice = f'\n"eventgame replay {save} --fork NEW" keeps what comes before that.' if fault.seq else ""
        raise Failure(f"{save}: {fault.code}: {fault}{advice}", Exit.AT_FAULT) from None
    except ProtocolError as error:
        raise Failure(str(error)) from None


def _is_unused(save: Path) -> bool:
    """An empty file, as `mktemp` makes, is cleared away."""
    try:
        if save.is_file() and not save.stat().st_size:
            save.unlink()
        if not save.exists():
            return True
    except OSError as error:
        raise Failure(f"{save}: {error.strerror}") from None
    check_is_a_log(save)
    return False


async def _play(offer: Offer, save: Path | None, options: Data, is_new: bool, *, is_set_up: bool) -> None:
    services = Services(MemoryStore() if save is None else DirectoryStore(save.parent, suffix=""))
    lobby, match_id = Lobby(services, [offer]), "match" if save is None else save.name
    lobby.matches.logs_faults = False
    async with contextlib.aclosing(services.store), trio.open_nursery() as nursery:
        if is_new:
            await lobby.create(match_id, offer, options, AddPlayer())
        async with lobby.matches.open(match_id) as match:
            if not is_new:
                await _go_on(match, offer, services.store.locate(match_id), has_options=bool(options) or is_set_up)
            nursery.start_soon(lobby.matches.run)
            await _run_terminal(_LocalSeat(match, services), save)
        nursery.cancel_scope.cancel()


async def _run_terminal(seat: "_LocalSeat", save: Path | None) -> None:
    screen = Screen()
    click.echo(screen.draw(await seat.enter()), nl=False)
    saving = screen.say("saved-in", file=str(save)) if save else screen.say("not-saved")
    if is_interactive():
        click.echo(screen.notice(f"{screen.say('advice-alone')} {saving}") + "\n")
    # A game answers "save" with "every move is saved", and cannot know when that is not so.
    await Terminal(seat, screen, {} if save else {"save": lambda: saving}, pause=seat.pause).run()
    await seat.leave()


async def _go_on(match: LiveMatch, offer: Offer, save: str, *, has_options: bool) -> None:
    own, new = match.replay.rules, offer.rules
    if (own.game, own.saved.game) != (offer.game, offer.id):
        raise Failure(f'{save} is a save of "{own.saved.game}", not of "{offer.id}". It was left as it is.')
    if has_options:
        warn(f"{save} goes on with the options that it began with.")
    if not match.replay.players:
        await match.join(None, ())
    if new is None or new.saved == own.saved or match.replay.finished:
        return
    last_seq = match.replay.seq
    why = await match.carry(new)
    # A draft that cannot be won yet has nothing to lose.
    if why and catalog.vet(own.game.kind, own.saved, match.replay.state).outcome is Outcome.REFUTED:
        why = await match.carry(new, must_be_winnable=False)
    if why:
        warn(f"The game has changed, but {save} keeps its own edition: {why}")
    else:
        warn(f"The game has changed, and {save} was carried over to it (revision {new.saved.revision}).")
        warn(f"For the save as it was: {program()} replay {shlex.quote(save)} --until {last_seq} --fork NEW")


class _LocalSeat:
    """Messages go through their encoded form, so the terminal gets just what a server would send it."""

    def __init__(self, match: LiveMatch, services: Services) -> None:
        self._match, self._limits = match, services.limits
        self._inbox, self._messages = trio.open_memory_channel[bytes](math.inf)
        self.unanswered = 0

    async def enter(self) -> Data:
        return await self._match.enter(self, 1, first=not self._match.replay.commands)

    async def leave(self) -> None:
        self._match.leave(self)
        await self._match.stop_clock_if_deserted()

    async def pause(self) -> None:
        await self._match.pause(self, paused=True)

    async def send(self, command: str) -> None:
        if self._match.broken is not None:
            raise self._match.broken
        try:
            protocol.check_recordable(command, self._limits.max_text_chars)
            await self._match.play(self, Command(text=command))
        except ProtocolError as error:
            self.hear(self.encode(error.to_message(None, self._match.replay.rules.language)))

    async def receive(self) -> Data:
        encoded = await self._messages.receive()
        self.unanswered -= 1
        return protocol.decode(encoded, Encoding.JSON, _MAX_DEPTH)

    def encode(self, message: Data) -> bytes:
        return protocol.encode(message, Encoding.JSON)

    def hear(self, encoded: bytes) -> None:
        self.unanswered += 1
        self._inbox.send_nowait(encoded)

    def dismiss(self, why: ProtocolError) -> None:
        pass  # only a fault of the store does this, and the next `send` raises it
