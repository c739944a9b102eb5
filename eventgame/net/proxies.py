"""Finds a client's address behind the proxies that the operator trusts."""

import ipaddress
from collections.abc import Sequence

Address = ipaddress.IPv4Address | ipaddress.IPv6Address
Network = ipaddress.IPv4Network | ipaddress.IPv6Network


def client_address(peer: str, forwarded_for: str, trusted: Sequence[Network]) -> str:
    """Each proxy adds its own peer to the end of X-Forwarded-For. What stands before that, a client may have forged."""
    address = _parse(peer)
    for entry in reversed(forwarded_for.split(",")):
        if address is None or not any(address in network for network in trusted):
            break
        if (address := _parse(entry)) is not None:
            peer = str(address)
    return peer


def _parse(text: str) -> Address | None:
    """Some proxies add the port: `192.0.2.1:80`, `[2001:db8::1]:80`."""
    text = text.strip()
    if text.startswith("[") or text.count(":") == 1:
        text = text[1:].partition("]")[0] if text.startswith("[") else text.partition(":")[0]
    try:
        address = ipaddress.ip_address(text)
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address
