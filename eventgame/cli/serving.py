"""Running a server from the command line: the options and the start that `serve` and `host` share."""

import contextlib
import functools
import ipaddress
import signal
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any

import attrs
import click
import structlog
import trio

from eventgame.cli import logs, stores
from eventgame.cli.common import Exit, Failure, open_game, reading_games
from eventgame.cli.listening import addresses, listen, listen_for_browsers
from eventgame.cli.options import SetupFlags, set_up, setup_options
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


@attrs.frozen
class Settings:
    host: str
    port: int
    web_port: int | None
    no_web: bool
    allow_origin: tuple[str, ...]
    trusted_proxy: tuple[Network, ...]
    store: str
    host_key: str | None = attrs.field(repr=False)
    unchecked: bool
    tls: ssl.SSLContext | None
    limits: Limits
    setup_flags: SetupFlags


@attrs.frozen
class Started:
    server: Server
    settings: Settings
    port: int
    origins: tuple[str, ...]  # for browsers. Those that other machines can use come first
    saves: str


def server_options(*, host: str, log_level: str, hide_rare: bool = False) -> Callable[[Any], Any]:
    """Adds the options, with these defaults, and passes the command one `settings` in their place."""
    rare = functools.partial(_setting, hidden=hide_rare)
    options = [
        _setting("--host", default=host, help="The address to listen on."),
        _setting(
            "--port", type=_PORT, default=DEFAULT_PORT, metavar="PORT", help="For TCP clients; 0 picks a free one."
        ),
        _setting(
            "--web-port",
            type=_PORT,
            metavar="PORT",
            help=f"For browsers. By default {DEFAULT_PORT + 1}, or the last one.",
        ),
        rare("--no-web", is_flag=True, help="Do not listen for browsers."),
        rare(
            "--allow-origin", multiple=True, metavar="ORIGIN", help="Another site whose pages may connect. Repeatable."
        ),
        rare(
            "--trusted-proxy",
            multiple=True,
            type=_network,
            metavar="ADDRESS",
            help="The address or network of a proxy whose X-Forwarded-For is believed. Repeatable.",
        ),
        stores.store_option,
        rare("--host-key", metavar="SECRET", help="Whoever has this may open contests. Without it, nobody may."),
        rare("--unchecked", is_flag=True, help="Serve stories without proving them first."),
        rare("--tls-cert", type=_FILE, help="A PEM certificate chain, for TLS on both ports."),
        rare("--tls-key", type=_FILE, help="Its private key."),
        rare(
            "--log-level", type=click.Choice(logs.LEVELS), default=log_level, help="debug adds a line for each command."
        ),
    ]
    for field in attrs.fields(Limits):
        kind = (click.IntRange if field.type is int else click.FloatRange)(min=field.metadata["least"])
        options.append(
            rare(flag_of(field.name), type=kind, metavar="N", default=field.default, help=field.metadata["help"])
        )

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        @functools.wraps(command)
        def gathered(log_level: str, tls_cert: Path | None, tls_key: Path | None, **rest: Any) -> None:
            logs.configure(log_level)
            try:
                limits = Limits(**{field.name: rest.pop(field.name) for field in attrs.fields(Limits)})
            except ValueError as error:
                raise Failure(str(error)) from None
            plain = {name: rest.pop(name) for name in attrs.fields_dict(Settings) if name in rest}
            command(settings=Settings(tls=_tls(tls_cert, tls_key), limits=_fit_to_files(limits), **plain), **rest)

        for option in reversed(options):
            option(gathered)
        return setup_options(gathered, from_environment=True)

    return decorate


def serve(games: Sequence[str], settings: Settings, announce: Callable[[Started], Awaitable[None]]) -> None:
    """Prove the games, by default the bundled ones, and serve them until a signal comes."""
    offers = set_up(_offers(games), settings.setup_flags)
    if not settings.unchecked:
        for offer in offers:
            _vet(offer)
    stores.run(lambda: _serve(offers, settings, announce))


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


async def _listen_for_browsers(settings: Settings) -> list[trio.SocketListener]:
    if settings.no_web:
        return []
    if settings.web_port is None:
        return await listen_for_browsers(settings.host, settings.port)
    return await listen(settings.host, settings.web_port, "--web-port")


async def _serve(offers: Sequence[Offer], settings: Settings, announce: Callable[[Started], Awaitable[None]]) -> None:
    from eventgame.net.web import Web

    listeners = await listen(settings.host, settings.port, "--port")
    web_listeners = await _listen_for_browsers(settings)
    port, web_port = port_of(listeners), port_of(web_listeners) if web_listeners else None
    scheme = "https" if settings.tls else "http"
    origins = tuple(f"{scheme}://{host}:{web_port}" for host in addresses(settings.host) if web_port)
    async with stores.open_store(settings.store, serve=True) as store, contextlib.aclosing(WorkerPool()) as workers:
        web = Web(settings.allow_origin, settings.trusted_proxy)
        services = Services(store, settings.limits, web.meter, workers.run, host_key=settings.host_key, origins=origins)
        server = Server(services, offers, settings.tls)
        server.listen(listeners)
        server.listen(web_listeners, web.handler(server))
        with trio.open_signal_receiver(signal.SIGINT, signal.SIGTERM) as signals:
            await announce(Started(server, settings, port, origins, _in_full(store.locate())))
            log.info("serving", host=settings.host, port=port, web_port=web_port, games=[offer.id for offer in offers])
            async with trio.open_nursery() as chores:
                chores.start_soon(collect_garbage)
                chores.start_soon(logs.flush_often)
                chores.start_soon(_stop_at_signal, server, signals)
                await server.run()
                chores.cancel_scope.cancel()
    log.info("stopped")


def _in_full(store: str) -> str:
    return store if stores.is_url(store) else str(Path(store).absolute())


async def _stop_at_signal(server: Server, signals: AsyncIterator[int]) -> None:
    log.info("shutting down", signal=signal.Signals(await anext(signals)).name)
    server.stop()
