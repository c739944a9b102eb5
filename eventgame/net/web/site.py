"""What each HTTP path gives. Paths are looked up in a table, so no request names a file."""

import hashlib
import math
from collections.abc import Mapping
from http import HTTPStatus

import attrs
import trio

from eventgame.engine import catalog
from eventgame.net.web.metrics import CONTENT_TYPE, Metrics
from eventgame.net.web.page_files import TYPES, asset_path_and_type, page_files
from eventgame.server import Server
from eventgame.store import StoreError

_PROBE_SECONDS = 1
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


def _page(extension: str, body: bytes, policy: str) -> Reply:
    etag = f'"{hashlib.sha256(body).hexdigest()[:32]}"'
    return Reply(HTTPStatus.OK, _headers(TYPES[extension], "no-cache", policy) | {"ETag": etag}, body)


def _asset(name: str, body: bytes) -> tuple[str, Reply]:
    """Return the path of a game's picture or sound, and the reply to it."""
    path, content_type = asset_path_and_type(name)
    headers = _headers(content_type, "public, max-age=31536000, immutable", PICTURE_POLICY)
    return path, Reply(HTTPStatus.OK, headers, body)


def _saved_picture(path: str) -> Reply | None:
    """A save may hold its own pictures, which no game on offer has."""
    name = path.removeprefix("/pictures/")
    body = catalog.loaded_asset(name) if name != path else None
    return None if body is None else _asset(name, body)[1]


class Site:
    def __init__(self, server: Server, metrics: Metrics) -> None:
        self._server, self._metrics = server, metrics
        self._is_ready, self._next_probe = True, -math.inf
        self._probing = trio.Lock()
        self._fixed: dict[str, Reply] = {}
        self.add_pages(page_files())
        for offer in server.lobby.offers.values():
            self.add_assets(offer.assets)

    def add_pages(self, files: Mapping[str, bytes], policy: str = PAGE_POLICY) -> None:
        """Serve these files, by path, in place of any that had those paths."""
        self._fixed |= {path: _page(path.rpartition(".")[2], body, policy) for path, body in files.items()}
        self._fixed["/"] = self._fixed["/index.html"]

    def add_assets(self, assets: Mapping[str, bytes]) -> None:
        """Serve a game's pictures and sounds, by name."""
        self._fixed |= dict(_asset(name, body) for name, body in assets.items())

    async def reply(self, method: str, path: str, etags: str) -> Reply:
        """`etags` is the request's If-None-Match."""
        if method not in ("GET", "HEAD"):
            return plain(HTTPStatus.METHOD_NOT_ALLOWED, "Only GET and HEAD are served.", Allow="GET, HEAD")
        if path in ("/healthz", "/readyz"):
            if self._server.stopping:
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "stopping")
            if path == "/readyz" and not await self._store_is_ready():
                return plain(HTTPStatus.SERVICE_UNAVAILABLE, "the store cannot save")
            return plain(HTTPStatus.OK, "ok")
        if path == "/metrics":
            return Reply(HTTPStatus.OK, _headers(CONTENT_TYPE, "no-store"), self._metrics.exposition())
        if (found := self._fixed.get(path) or _saved_picture(path)) is None:
            return plain(HTTPStatus.NOT_FOUND, "There is no such page. The games are at /.")
        if "ETag" in found.headers and found.headers["ETag"] in etags:
            return Reply(HTTPStatus.NOT_MODIFIED, found.headers)
        return found

    async def _store_is_ready(self) -> bool:
        """Anyone may ask, so the store is probed at most once a second."""
        async with self._probing:
            if trio.current_time() >= self._next_probe:
                try:
                    await self._server.lobby.services.store.probe()
                    self._is_ready = True
                except StoreError:
                    self._is_ready = False
                self._next_probe = trio.current_time() + _PROBE_SECONDS
        return self._is_ready
