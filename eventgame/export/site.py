"""Makes an exported game's page, and the files beside it or inside it."""

import base64
import hashlib
import json
import re
from pathlib import Path
from typing import Any

import attrs
import msgpack
from markupsafe import Markup

from eventgame.data.vocabulary import Data
from eventgame.engine import messages
from eventgame.engine.catalog import Offer
from eventgame.export import scripts
from eventgame.export.python_files import Files, notices
from eventgame.languages import ENGLISH
from eventgame.net.web.page_files import TYPES, asset_path_and_type, files_in, page_files

_OWN_PAGES = Path(__file__).parent / "pages"
_SHARED_STYLES = ("/base.css", "/home.css", "/match.css", "/contest.css", "/title-page.css")
_GAME_DATA = re.compile(rb'<script type="application/json" id="game">(.*?)</script>')


@attrs.frozen
class Stamp:
    """What a page says of itself, for the export that replaces it."""

    id: str
    revision: int
    digest: str  # of the edition
    files: tuple[str, ...] = ()  # beside the page

    @classmethod
    def of(cls, offer: Offer) -> "Stamp":
        if offer.rules is None:
            return cls(offer.id, 0, "")
        return cls(offer.id, offer.rules.saved.revision, _digest(msgpack.packb(offer.rules.saved.content)))

    @classmethod
    def in_page(cls, page: bytes) -> "Stamp | None":
        """None if `eventgame export` did not write the page."""
        try:
            return cls(**json.loads(found[1])["stamp"]) if (found := _GAME_DATA.search(page)) else None
        except (ValueError, TypeError, KeyError):
            return None


class Site:
    def __init__(self, offer: Offer, engine: Files) -> None:
        self._offer = offer
        kind = offer.game.kind
        self._pages = page_files() | files_in(_OWN_PAGES, "")
        self._pages["/kinds.js"] = _only_kind(kind, f"/{kind}/page.js" in self._pages).encode()
        # A host that knows no ".bin" sends it untouched. One that knows ".gz" may unpack it on the way.
        paths = {name: f"engine/{name}.{_digest(content)}.bin" for name, content in engine.items()}
        self._engine = {name: {"path": paths[name], "size": len(content)} for name, content in engine.items()}
        self._media = self._pictures_and_sounds()
        self._media |= {paths[name]: ("application/octet-stream", content) for name, content in engine.items()}

    def folder(self) -> Files:
        """The files for a web host, with `index.html` last."""
        files = {path: content for path, (_, content) in self._media.items()}
        files |= {"icon.png": self._pages["/icon.png"], "manifest.json": self._manifest()}
        links = Markup(
            '<link rel="icon" href="icon.svg"><link rel="apple-touch-icon" href="icon.png">'
            '<link rel="manifest" href="manifest.json">'
        )
        page = self._page(links, {}, attrs.evolve(Stamp.of(self._offer), files=(*files, "offline.js")))
        edition = _digest(b"".join([page, *files.values()]))
        heading = f"const FILES = {json.dumps([*files, 'index.html'])};\nconst EDITION = {json.dumps(edition)};\n"
        return files | {"offline.js": heading.encode() + self._pages["/offline.js"], "index.html": page}

    def one_file(self) -> bytes:
        addresses = {
            path: f"data:{content_type};base64,{base64.b64encode(content).decode()}"
            for path, (content_type, content) in self._media.items()
        }
        icon = Markup('<link rel="icon" href="{}">').format(addresses["icon.svg"])
        return self._page(icon, addresses, Stamp.of(self._offer))

    def _pictures_and_sounds(self) -> dict[str, tuple[str, bytes]]:
        """The content type and the bytes of each, by its path."""
        kind, media = self._offer.game.kind, {}
        for path, content in self._pages.items():
            content_type = TYPES[path.rpartition(".")[2]]
            is_wanted = path.startswith(f"/{kind}/") or path in ("/icon.svg", "/cover.svg", f"/covers/{kind}.svg")
            if is_wanted and content_type.startswith("image/"):
                media[path[1:]] = content_type, content
        for name, content in self._offer.assets.items():
            path, content_type = asset_path_and_type(name)
            media[path[1:]] = content_type, content
        return media

    def _page(self, links: Markup, held: dict[str, str], stamp: Stamp) -> bytes:
        """`held` are the data addresses, by path, of the files that go inside the page."""
        pictures = {path: address for path, address in held.items() if address.startswith("data:image/")}
        offer, rules = self._offer, self._offer.rules
        language, listing = ENGLISH if rules is None else rules.language, offer.listing()
        intro = "" if rules is None else rules.game.about(rules.edition).intro
        cover = f"pictures/{listing['cover']}" if "cover" in listing else f"covers/{offer.game.kind}.svg"
        game: Data = {
            "stamp": attrs.asdict(stamp),
            "listing": listing,
            "intro": intro,
            **messages.language_fields(language),
            "isOneFile": bool(held),
            "engine": self._engine,
            "worker": scripts.data_address(self._pages["/worker.js"].decode()),
            "notices": notices(),
        }
        own_styles = sorted(path for path in self._pages if re.fullmatch(rf"/{offer.game.kind}/[^/]+\.css", path))
        page = Markup((_OWN_PAGES / "index.html").read_text(encoding="utf-8")).format(
            language=language.code,
            title=offer.title,
            blurb=listing.get("blurb", ""),
            cover=Markup('<img src="{}" alt="">').format(held.get(cover, cover)) if cover in self._media else "",
            intro=Markup().join(Markup("<p>{}</p>").format(text) for text in re.split(r"\n{2,}", intro)),
            game=_json_for_page(game),
            links=links,
            styles=Markup("\n".join(self._pages[path].decode() for path in (*_SHARED_STYLES, *own_styles))),
            modules=_json_for_page(scripts.import_map(self._pages, "main.js")),
            icons=Markup(self._pages["/icons.svg"].decode()),
            pictures=_file_elements(pictures),
            other_files=_file_elements({path: address for path, address in held.items() if path not in pictures}),
        )
        return page.encode()

    def _manifest(self) -> bytes:
        manifest = {
            "name": self._offer.title,
            "start_url": ".",
            "display": "standalone",
            "background_color": "#0d1118",
            "theme_color": "#0d1118",
            "icons": [{"src": "icon.png", "sizes": "512x512", "type": "image/png", "purpose": "any"}],
        }
        return json.dumps(manifest, indent=2).encode()


def _only_kind(kind: str, has_page: bool) -> str:
    """The module that takes the place of the server's `kinds.js`."""
    if not has_page:
        return "export const kinds = new Map();\n"
    return f'import * as page from "./{kind}/page.js";\nexport const kinds = new Map([[{json.dumps(kind)}, page]]);\n'


def _file_elements(addresses: dict[str, str]) -> Markup:
    element = Markup('<script type="text/plain" id="file:{}">{}</script>')
    return Markup("\n").join(element.format(path, address) for path, address in addresses.items())


def _json_for_page(value: Any) -> Markup:
    """With no "<" in it, an author's text cannot end the element that holds it."""
    return Markup(json.dumps(value).replace("<", "\\u003c"))


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
