"""Reaching a server from the command line, and saying why it could not be reached."""

import contextlib
import ssl
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import attrs
import trio

from eventgame.cli.common import Failure
from eventgame.client import Dial, Link, dialer
from eventgame.data.vocabulary import Data
from eventgame.formats.protocol import DEFAULT_PORT


@attrs.frozen
class Remote:
    address: str  # HOST:PORT
    dial: Dial
    has_tls: bool
    trusted: Path | None

    @classmethod
    def at(cls, server: str, tls: bool, trusted: Path | None) -> "Remote":
        (host, port), has_tls = _address(server), tls or trusted is not None
        dial = dialer(host, port, _tls(trusted) if has_tls else None)
        return cls(f"[{host}]:{port}" if ":" in host else f"{host}:{port}", dial, has_tls, trusted)

    async def ask(self, question: Data, answer: str, seconds: float) -> Data:
        """One request that needs no seat. Raises `ProtocolError` or `OSError`."""
        async with contextlib.aclosing(Link(await self.dial())) as link:
            with trio.move_on_after(seconds):
                return await link.request(question, answer)
        raise TimeoutError("the server did not answer")

    @contextlib.contextmanager
    def explaining_faults(self) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (ConnectionError, TimeoutError) as error:
            raise Failure(f"{self.address}: {_trouble(error, self.has_tls, self.trusted)}") from None
        except (OSError, UnicodeError):
            raise Failure(f'no server answers at {self.address}. "eventgame serve" starts one.') from None


def _trouble(error: OSError, has_tls: bool, trusted: Path | None) -> str:
    """Why a server that is there would not talk, and what to try."""
    cause = error.__cause__ and error.__cause__.__cause__  # trio wraps the error of a handshake
    if isinstance(cause, ssl.SSLCertVerificationError):
        advice = "To trust a private authority, add --tls-ca FILE."
        if trusted is not None:
            advice = f"The server's certificate must be for this address, and signed by the authority in {trusted}."
        return f"TLS failed: {cause.verify_message.rstrip('.')}. {advice}"
    if isinstance(cause, ssl.SSLError) and cause.reason == "WRONG_VERSION_NUMBER":
        return "TLS failed: the server does not speak it on this port."
    advice = "" if has_tls else " If it uses TLS, add --tls."
    return f"{error}.{advice} The port must be the one for terminals, not the one for browsers."


def _address(server: str) -> tuple[str, int]:
    if "://" in server:
        raise Failure(f"give an address such as 127.0.0.1:{DEFAULT_PORT}, not a URL. An invitation goes after --join.")
    try:
        parts = urlsplit(f"//:{server}" if server.isdecimal() else f"//{server}")
        return parts.hostname or "127.0.0.1", DEFAULT_PORT if parts.port is None else parts.port
    except ValueError:
        raise Failure(f'"{server}" is not an address such as 127.0.0.1:{DEFAULT_PORT}') from None


def _tls(trusted: Path | None) -> ssl.SSLContext:
    try:
        context = ssl.create_default_context(cafile=trusted)
    except OSError:
        raise Failure(f"{trusted} is not a PEM certificate") from None
    if trusted is not None:
        # From 3.13, Python would refuse an authority with no key usage, as `openssl req -x509` makes them.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    return context
