"""The files that a browser is given, by path: the shared pages, each kind's, and a game's pictures and sounds."""

import json
from pathlib import Path

from markupsafe import escape

from eventgame import presentation
from eventgame.languages.labels import bundled_labels

_PAGES = Path(__file__).parent / "pages"
# Not `mimetypes`, whose answers vary with the machine.
TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "svg": "image/svg+xml",
    "png": "image/png",
    "jpg": "image/jpeg",
    "webp": "image/webp",
}
_SOUND_TYPES = {"mp3": "audio/mpeg", "ogg": "audio/ogg", "wav": "audio/wav"}


def files_in(folder: Path, prefix: str) -> dict[str, bytes]:
    files = sorted(file for file in folder.rglob("*") if file.suffix[1:] in TYPES)
    return {f"{prefix}/{file.relative_to(folder).as_posix()}": file.read_bytes() for file in files}


def page_files() -> dict[str, bytes]:
    """By path: the shared pages, and each kind's under its name. The front page links every kind's styles."""
    files: dict[str, bytes] = {}
    styles, scripts = [], []
    for kind, shown in presentation.installed().items():
        if shown.pages is not None:
            files |= files_in(shown.pages, f"/{kind}")
            files[f"/covers/{kind}.svg"] = files.get(f"/{kind}/cover.svg") or (_PAGES / "cover.svg").read_bytes()
            styles += [f"{kind}/{file.name}" for file in sorted(shown.pages.glob("*.css"))]
            scripts += [kind] if f"/{kind}/page.js" in files else []
    files |= files_in(_PAGES, "")
    links = "".join(f'<link rel="stylesheet" href="{escape(style)}">' for style in styles)
    files["/index.html"] = files["/index.html"].replace(b"<!-- the styles of each kind -->", links.encode())
    # In the page itself, so that an icon which is first shown while offline needs nothing fetched.
    files["/index.html"] = files["/index.html"].replace(b"<!-- the icons -->", files["/icons.svg"])
    files["/installed.js"] = f"export default {json.dumps(scripts)};\n".encode()
    files["/bundled-labels.js"] = f"export default {json.dumps(bundled_labels(), ensure_ascii=False)};\n".encode()
    return files


def asset_path_and_type(name: str) -> tuple[str, str]:
    """Where the pages look for a game's picture or sound, and its content type."""
    extension = name.rpartition(".")[2]
    if extension in _SOUND_TYPES:
        return f"/sounds/{name}", _SOUND_TYPES[extension]
    is_picture = TYPES.get(extension, "").startswith("image/")
    return f"/pictures/{name}", TYPES[extension] if is_picture else "application/octet-stream"
