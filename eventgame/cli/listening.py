"""Where `serve` listens: opening its ports, keeping the web port across restarts, and the addresses to print."""

import contextlib
import errno
import ipaddress
from pathlib import Path

import ifaddr
import structlog
import trio

from eventgame.cli.common import Failure
from eventgame.formats.protocol import DEFAULT_PORT
from eventgame.server import open_listeners, port_of
from eventgame.system.compat import state_folder

log = structlog.get_logger()

_EVERY_ADDRESS = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}


async def listen(host: str, port: int, flag: str) -> list[trio.SocketListener]:
    try:
        return await open_listeners(port, host)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Failure(f"port {port} is in use. Stop what is using it, or choose another with {flag}.") from None
        raise Failure(f"cannot listen on {host}, port {port}: {error.strerror or error}") from None
    except UnicodeError:
        raise Failure(f'"{host}" is not an address') from None


async def listen_for_browsers(host: str, tcp_port: int) -> list[trio.SocketListener]:
    """For a server with no `--web-port`. A browser keeps its seats under the port, so the last one is tried first."""
    if tcp_port == 0:
        return await listen(host, 0, "--web-port")
    memo = state_folder() / f"web-port-{tcp_port}"
    wanted = [DEFAULT_PORT + 1] if tcp_port == DEFAULT_PORT else []
    wanted += _remembered_ports(memo)
    for port in wanted:
        with contextlib.suppress(Failure):
            listeners = await listen(host, port, "--web-port")
            break
    else:  # nobody asked for these ports, so they must not be what keeps a server from starting
        listeners = await listen(host, 0, "--web-port")
    port = port_of(listeners)
    if wanted and port != wanted[0]:
        log.warning("the usual web port is taken, so old links will not work", usual=wanted[0], web_port=port)
    if port not in wanted:
        _remember_port(memo, port)
    return listeners


def _remembered_ports(memo: Path) -> list[int]:
    try:
        return [port] if 0 < (port := int(memo.read_bytes())) < 2**16 else []
    except (OSError, ValueError):
        return []


def _remember_port(memo: Path, port: int) -> None:
    try:
        memo.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        memo.write_text(f"{port}\n", encoding="ascii")
    except OSError as error:
        log.warning("the web port cannot be remembered: give --web-port", file=str(memo), cause=error.strerror)


def addresses(host: str) -> list[str]:
    """The hosts to print for a listening address, as in a URL. Those that other machines can use come first."""
    found = [host]
    if host in _EVERY_ADDRESS:
        own = (ip.ip if isinstance(ip.ip, str) else ip.ip[0] for each in ifaddr.get_adapters() for ip in each.ips)
        usable = (ip for ip in map(ipaddress.ip_address, own) if not (ip.is_loopback or ip.is_link_local))
        found = [*dict.fromkeys(str(ip) for ip in usable if (ip.version == 6) == (host == "::")), _EVERY_ADDRESS[host]]
    return [f"[{each}]" if ":" in each else each for each in found]
