"""The pictures that a case or a theme holds: what they may be, and how they are written in a file or a save.

A picture is kept whole, so that a save needs no file beside it. Pages only ever show one as an image, where no script
runs. An SVG that holds script is refused all the same, since an exported game may be put on a host that would run it
for somebody who opened the picture by itself.
"""

import base64
import functools
import hashlib
import re
from collections.abc import Mapping
from xml.parsers import expat

import attrs

# Every save holds the pictures of its case. In base64 they must also fit in a case file, which is at most 1 MiB.
MAX_PICTURE_BYTES = 100_000
MAX_PICTURES_BYTES = 600_000
# A drawing up to this size is written as it is, so that it can be read and edited.
_MAX_PLAIN_SVG_BYTES = 4000

_MEDIA_TYPES = {"png": "image/png", "jpg": "image/jpeg", "webp": "image/webp", "svg": "image/svg+xml"}
_SIGNATURES = {"png": rb"\x89PNG\r\n\x1a\n", "jpg": rb"\xff\xd8\xff", "webp": rb"RIFF....WEBP"}
_SVG, _XHTML = "http://www.w3.org/2000/svg", "http://www.w3.org/1999/xhtml"
_ACTIVE_ELEMENTS = ("script", "handler", "foreignObject")
_OWN_ADDRESS = re.compile(r"#|data:image/(png|jpeg|webp)[;,]")
_ADVICE = "Save it as a plain SVG, or as a PNG."


class BadPicture(Exception):
    """The message says what is wrong with the picture, and what to do."""


@attrs.frozen(slots=False)
class Picture:
    content: bytes = attrs.field(repr=False)

    @functools.cached_property
    def extension(self) -> str:
        return next((found for found, start in _SIGNATURES.items() if re.match(start, self.content, re.DOTALL)), "svg")

    @functools.cached_property
    def name(self) -> str:
        """What a view calls it, and its name among a game's assets."""
        return f"{hashlib.sha256(self.content).hexdigest()}.{self.extension}"

    @functools.cached_property
    def text(self) -> str:
        """The picture as a string of a file, which `from_text` reads."""
        if len(self.content) <= _MAX_PLAIN_SVG_BYTES and re.fullmatch(rb"<svg[\n -~]*", self.content):
            return self.content.decode()
        return f"data:{_MEDIA_TYPES[self.extension]};base64,{base64.b64encode(self.content).decode()}"


def from_text(text: str) -> Picture | None:
    """The picture that is written out in a string, or none if the string is a name. Raises `BadPicture`."""
    if text.lstrip().startswith("<"):
        return Picture(text.lstrip().encode())
    if not text.startswith("data:"):
        return None
    try:
        return Picture(base64.b64decode("".join(text.partition(";base64,")[2].split()), validate=True))
    except ValueError:
        raise BadPicture("this picture's base64 is damaged.") from None


def check_size(picture: Picture) -> None:
    """Raises `BadPicture`."""
    if len(picture.content) > MAX_PICTURE_BYTES:
        size = f"this picture has {len(picture.content):,} bytes, and one may have at most {MAX_PICTURE_BYTES:,}"
        raise BadPicture(f"{size}. Shrink it: 128 pixels across is enough, or 800 for a cover.")


def check_content(picture: Picture) -> None:
    """Raises `BadPicture`, unless it is a PNG, a JPEG, a WebP, or an SVG that holds nothing but a drawing."""
    if picture.extension != "svg":
        return
    parser, seen = expat.ParserCreate(namespace_separator=" "), list[str]()

    def element(name: str, attributes: Mapping[str, str]) -> None:
        if not seen and name != f"{_SVG} svg":
            raise BadPicture(f'an SVG must begin with <svg xmlns="{_SVG}">.')
        seen.append(name)
        _check_element(name, attributes)

    def instruction(target: str, _: str) -> None:
        if target == "xml-stylesheet":
            raise BadPicture(f"a picture may not load a style sheet. {_ADVICE}")

    def entity(*_: object) -> None:
        raise BadPicture(f"a picture may not declare entities. {_ADVICE}")

    parser.StartElementHandler, parser.ProcessingInstructionHandler = element, instruction
    parser.EntityDeclHandler = entity
    try:
        parser.Parse(picture.content, True)
    except (expat.ExpatError, ValueError, LookupError) as error:  # the last two for an unknown encoding
        cause = f"this SVG is damaged: {error}." if seen else "this is not an SVG, PNG, JPEG or WebP picture."
        raise BadPicture(cause) from None


def _check_element(name: str, attributes: Mapping[str, str]) -> None:
    namespace, _, tag = name.rpartition(" ")
    if tag in _ACTIVE_ELEMENTS or namespace == _XHTML:
        raise BadPicture(f"a picture may not hold <{tag[:40]}>, which can run script. {_ADVICE}")
    named = [(key.rpartition(" ")[2].lower(), value) for key, value in attributes.items()]
    animated = [(value.rpartition(":")[2].strip().lower(), "") for key, value in named if key == "attributename"]
    for key, value in named + animated:
        if key.startswith("on"):
            raise BadPicture(f'a picture may not hold "{key[:40]}", which runs script. {_ADVICE}')
        if key == "href" and not _OWN_ADDRESS.match(value):
            raise BadPicture(f"a picture may not link to anything outside itself. {_ADVICE}")
