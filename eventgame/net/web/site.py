"""What each HTTP path gives. Paths are looked up in tables made at the start, so no request touches the disk."""

import hashlib
from collections.abc import Mapping
from http import HTTPStatus
from pathlib import Path

import attrs

from eventgame.net.web.metrics import CONTENT_TYPE, Metrics
from eventgame.server import Server

_PAGES = Path(__file__).parent / "pages"
# Not `mimetypes`, whose answers vary with the machine.
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
}
# Trusted Types with no policy make every assignment to innerHTML and its like throw.
PAGE_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; base-uri 'none'; "
    "form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'; trusted-types 'none'"
)
# An author's SVG, opened in a tab of its own, would otherwise run with the origin that holds the players' tokens.
PICTURE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; sandbox"


@attrs.frozen
class Reply:
    status: HTTPStatus
    headers: Mapping[str, str]
    body: bytes = b""


def _headers(content_type: str, cache: str, policy: str = PAGE_POLICY) -> dict[str, str]:
    return {
        "Content-Type": content_type,
        "Cache-Control": cache,
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }


def plain(status: HTTPStatus, text: str, **more: str) -> Reply:
    return Reply(status, _headers("text/plain; charset=utf-8", "no-store") | more, f"{text}\n".encode())


def _page(file: Path) -> Reply:
    body = file.read_bytes()
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    return Reply(HTTPStatus.OK, _headers(_TYPES[file.suffix[1:]], "no-cache") | {"ETag": etag}, body)


def _picture(name: str, body: bytes) -> Reply:
    content_type = _TYPES.get(name.rpartition(".")[2], "")
    if not content_type.startswith("image/"):
        content_type = "application/octet-stream"
    return Reply(HTTPStatus.OK, _headers(content_type, "public, max-age=31536000, immutable", PICTURE_POLICY), body)


class Site:
    def __init__(self, server: Server, metrics: Metrics) -> None:
        self._server, self._metrics = server, metrics
        files = (file for file in _PAGES.rglob("*") if file.suffix[1:] in _TYPES)
        self._fixed = {f"/{file.relative_to(_PAGES).as_posix()}": _page(file) for file in files}
        self._fixed["/"] = self._fixed["/index.html"]
        for offer in server.lobby.offers.values():
            self._fixed |= {f"/pictures/{name}": _picture(name, body) for name, body in offer.assets.items()}

    def reply(self, method: str, path: str, etags: str) -> Reply:
        """`etags` is the request's If-None-Match."""
        if method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD")
        if path == "/healthz":
            if self._server.stopping:
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "stopping")
            return plain(HTTPStatus.OK, "ok")
        if path == "/metrics":
            return Reply(HTTPStatus.OK, _headers(CONTENT_TYPE, "no-store"), self._metrics.exposition())
        if (found := self._fixed.get(path)) is None:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page. The games are at /.")
        if "ETag" in found.headers and found.headers["ETag"] in etags:
            return Reply(HTTPStatus.NOT_MODIFIED, found.headers)
        return found
