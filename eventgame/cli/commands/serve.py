"""`eventgame serve`."""

import contextlib
import ipaddress
import signal
import ssl
from collections.abc import AsyncIterator, Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
import click
import structlog
import trio

from eventgame.cli import logs, stores
from eventgame.cli.common import Exit, Failure, open_game, program, reading_games
from eventgame.cli.listening import addresses, listen, listen_for_browsers
from eventgame.cli.proofs import vet_once
from eventgame.engine import catalog
from eventgame.engine.catalog import Offer
from eventgame.formats.protocol import DEFAULT_PORT
from eventgame.kind import Outcome
from eventgame.net.proxies import Network
from eventgame.runtime.garbage import collect_garbage
from eventgame.runtime.limits import Limits, flag_of
from eventgame.runtime.services import Services
from eventgame.server import SPARE_SOCKETS, Server, port_of
from eventgame.system import compat
from eventgame.system.workers import WorkerPool
from eventgame.text import clean

log = structlog.get_logger()

# Descriptors beside the connections': for turning clients away, listeners, workers and the database.
_RESERVED_FILES = SPARE_SOCKETS + 28
_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
_PORT = click.IntRange(0, 65535)


def _setting(flag: str, **more: Any) -> Callable[[Any], Any]:
    envvar = "EVENTGAME_" + flag.removeprefix("--").replace("-", "_").upper()
    return click.option(flag, envvar=envvar, **{"show_default": True, **more})


def _network(text: str) -> Network:
    return ipaddress.ip_network(text, strict=False)


def _limit_settings(command: Any) -> Any:
    for field in reversed(attrs.fields(Limits)):
        kind = (click.IntRange if field.type is int else click.FloatRange)(min=field.metadata["least"])
        flag = flag_of(field.name)
        command = _setting(flag, type=kind, metavar="N", default=field.default, help=field.metadata["help"])(command)
    return command


@attrs.frozen
class _Settings:
    host: str
    port: int
    web_port: int | None
    no_web: bool
    allow_origin: tuple[str, ...]
    trusted_proxy: tuple[Network, ...]
    store: str
    tls: ssl.SSLContext | None
    limits: Limits


@click.command("serve")
@click.argument("games", nargs=-1, metavar="[GAME]...", envvar="EVENTGAME_GAMES")
@_setting("--host", default="127.0.0.1", help="The address to listen on.")
@_setting("--port", type=_PORT, default=DEFAULT_PORT, metavar="PORT", help="For TCP clients; 0 picks a free one.")
@_setting(
    "--web-port", type=_PORT, metavar="PORT", help=f"For browsers. By default {DEFAULT_PORT + 1}, or the last one."
)
@_setting("--no-web", is_flag=True, help="Do not listen for browsers.")
@_setting("--allow-origin", multiple=True, metavar="ORIGIN", help="Another site whose pages may connect. Repeatable.")
@_setting(
    "--trusted-proxy",
    multiple=True,
    type=_network,
    metavar="ADDRESS",
    help="The address or network of a proxy whose X-Forwarded-For is believed. Repeatable.",
)
@stores.store_option
@_setting("--unchecked", is_flag=True, help="Serve stories without proving them first.")
@_setting("--tls-cert", type=_FILE, help="A PEM certificate chain, for TLS on both ports.")
@_setting("--tls-key", type=_FILE, help="Its private key.")
@_setting("--log-level", type=click.Choice(logs.LEVELS), default="info", help="debug adds a line for each command.")
@_limit_settings
def command(
    games: tuple[str, ...], unchecked: bool, tls_cert: Path | None, tls_key: Path | None, log_level: str, **rest: Any
) -> None:
    """Serve the games, by default the bundled ones.

    Every option is also read from the environment: --web-port from EVENTGAME_WEB_PORT, and so on.
    """
    logs.configure(log_level)
    try:
        limits = Limits(**{field.name: rest.pop(field.name) for field in attrs.fields(Limits)})
    except ValueError as error:
        raise Failure(str(error)) from None
    settings = _Settings(tls=_tls(tls_cert, tls_key), limits=_fit_to_files(limits), **rest)
    offers = _offers(games)
    if not unchecked:
        for offer in offers:
            _vet(offer)
    stores.run(lambda: _serve(offers, settings))


def _offers(games: Sequence[str]) -> list[Offer]:
    with reading_games():
        offers = [open_game(game) for game in games] or catalog.bundled_games()
    named: dict[str, str] = {}
    for game, offer in zip(games, offers, strict=False):
        if offer.id in named:
            raise Failure(f'{named[offer.id]} and {game} are both the game "{offer.id}". Serve one of them.')
        named[offer.id] = game
    return offers


def _vet(offer: Offer) -> None:
    if offer.edition is None:
        return
    verdict = vet_once(offer)
    if verdict.outcome is Outcome.REFUTED:
        advice = "Mend it, or serve it as it is with --unchecked."
        raise Failure(f'{verdict.why}\n\n"{offer.id}" is not fair, so nothing is served. {advice}', Exit.AT_FAULT)
    if verdict.outcome is Outcome.INCOMPLETE:
        log.warning("the proof is incomplete, so this game is served unproved", game=offer.id)


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key is not None:
            raise Failure("--tls-key needs --tls-cert")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key)
    except OSError as error:
        raise Failure(f"{cert} and {key or 'its key'} are not a PEM certificate and its key: {error}") from None
    return context


def _fit_to_files(limits: Limits) -> Limits:
    """Take the file descriptors that are needed, and admit no more connections than there are descriptors for."""
    wanted = limits.max_connections + _RESERVED_FILES
    if (files := compat.open_file_limit(raise_to=wanted)) is None or files >= wanted:
        return limits
    if (connections := files - _RESERVED_FILES) < 1:
        raise Failure(f'a limit of {files} open files is too low to serve under. Raise it with "ulimit -n".')
    if connections < limits.max_connections:
        log.warning("the limit on open files allows fewer connections", open_files=files, max_connections=connections)
    return attrs.evolve(limits, max_connections=min(connections, limits.max_connections))


async def _listen_for_browsers(settings: _Settings) -> list[trio.SocketListener]:
    if settings.no_web:
        return []
    if settings.web_port is None:
        return await listen_for_browsers(settings.host, settings.port)
    return await listen(settings.host, settings.web_port, "--web-port")


async def _serve(offers: Sequence[Offer], settings: _Settings) -> None:
    from eventgame.net.web import Web

    listeners = await listen(settings.host, settings.port, "--port")
    web_listeners = await _listen_for_browsers(settings)
    async with stores.open_store(settings.store, serve=True) as store, contextlib.aclosing(WorkerPool()) as workers:
        web = Web(settings.allow_origin, settings.trusted_proxy)
        server = Server(Services(store, settings.limits, web.meter, workers.run), offers, settings.tls)
        server.listen(listeners)
        server.listen(web_listeners, web.handler(server))
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            port, web_port = port_of(listeners), port_of(web_listeners) if web_listeners else None
            _announce(offers, settings, port, web_port, store.locate())
            log.info("serving", host=settings.host, port=port, web_port=web_port, games=[offer.id for offer in offers])
            async with trio.open_nursery() as chores:
                chores.start_soon(collect_garbage)
                chores.start_soon(logs.flush_often)
                chores.start_soon(_stop_at_signal, server, signals)
                await server.run()
                chores.cancel_scope.cancel()
    log.info("stopped")


async def _stop_at_signal(server: Server, signals: AsyncIterator[int]) -> None:
    log.info("shutting down", signal=signal.Signals(await anext(signals)).name)
    server.stop()


def _announce(offers: Sequence[Offer], settings: _Settings, port: int, web_port: int | None, saves: str) -> None:
    hosts, scheme = addresses(settings.host), "https" if settings.tls else "http"
    lines = [f"Serving {', '.join(offer.id for offer in offers)}. Ctrl-C stops the server.", ""]
    lines.append(f"  In a terminal:  {program()} connect {hosts[0]}:{port}{' --tls' if settings.tls else ''}")
    if web_port is not None:
        lines.append(f"  In a browser:   {scheme}://{hosts[0]}:{web_port}/")
        lines += [f"             or   {scheme}://{host}:{web_port}/" for host in hosts[1:]]
    lines += [f"  Saves go to:    {saves if stores.is_url(saves) else Path(saves).absolute()}", ""]
    click.echo(clean("\n".join(lines)))
