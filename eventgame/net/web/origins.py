"""Which sites' pages may open a WebSocket."""

import ipaddress
from collections.abc import Sequence

_DEFAULT_PORTS = {"http": ":80", "https": ":443"}


class Origins:
    """The server's own pages, and those of `allowed`: origins, bare hosts (under either scheme), or `*` for all."""

    def __init__(self, allowed: Sequence[str]) -> None:
        self._allowed = {_normal(origin) for origin in allowed}

    def allow(self, origin: str, host: str, peer: str, *, tls: bool) -> bool:
        """`origin` and `host` are the request's headers."""
        origin = _normal(origin)
        scheme, _, site = origin.partition("://")
        if "*" in self._allowed or origin in self._allowed:
            return True
        if scheme not in _DEFAULT_PORTS:
            return False
        if site in self._allowed:
            return True
        if origin != _normal(f"{scheme}://{host}"):
            return False
        # Any site can point its own name at 127.0.0.1, and its pages then pass for ours, unless TLS vouches for it.
        return tls or not _is_loopback(peer) or is_beyond_dns(site)


def _normal(origin: str) -> str:
    scheme, separator, rest = origin.strip().lower().rpartition("://")
    return scheme + separator + rest.partition("/")[0].removesuffix(_DEFAULT_PORTS.get(scheme, ""))


def _is_loopback(address: str) -> bool:
    return address == "::1" or address.removeprefix("::ffff:").startswith("127.")


def is_beyond_dns(site: str) -> bool:
    """Whether a host, with or without a port, is one that nobody else can point at this machine."""
    name = site[1:].partition("]")[0] if site.startswith("[") else site.partition(":")[0]
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return name == "localhost" or name.endswith(".localhost")
    return True
