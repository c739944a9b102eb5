"""Reads a story's pictures and sounds, and the files beside it that they name."""

import hashlib
from collections.abc import Mapping

import attrs

from eventgame.data.source import Where
from eventgame.data.validator import quoted
from eventgame.story.file import keys
from eventgame.story.file.limits import MAX_IMAGE_BYTES, MAX_IMAGES_BYTES, MAX_SOUND_BYTES
from eventgame.story.file.scope import Mistake
from eventgame.story.file.tables import StoryValidator, Table
from eventgame.story.file.templates import every_draw, secrets_only
from eventgame.story.rules.conditions import ALWAYS
from eventgame.story.rules.media import NO_PICTURE, File, Layer, Media, Picture, Sound, Spot
from eventgame.story.rules.secrets import Template
from eventgame.story.rules.texts import NO_TEXT

_IMAGE_TYPES = {"svg": "svg", "png": "png", "jpg": "jpg", "jpeg": "jpg", "webp": "webp"}
_SOUND_TYPES = {"mp3": "mp3", "ogg": "ogg", "wav": "wav"}


@attrs.define
class Gallery:
    """The files of one story. Those in `names` at the outset were saved in a log, and are not read again."""

    validator: StoryValidator
    names: dict[str, str]
    assets: dict[str, bytes] = attrs.Factory(dict)

    def picture(self, table: Table, key: str) -> Picture:
        value, validator = table.data.get(key), self.validator
        if isinstance(value, list | dict) and validator.needs_format_2(table.at(key), "a picture that is not a path"):
            return NO_PICTURE
        variants = []
        for where, entry in table.entries(key):
            if isinstance(entry, dict):
                one = validator.table(where, entry, keys.PICTURE)
                variants.append((one.condition("when", clocks=True), self._file_in(one, _IMAGE_TYPES), one.text("alt")))
            else:
                variants.append((ALWAYS, self._file(where, entry, _IMAGE_TYPES), NO_TEXT))
        return Picture(tuple(variants))

    def layers(self, table: Table) -> tuple[Layer, ...]:
        return tuple(
            Layer(
                when=each.condition("when", clocks=True),
                file=self._file_in(each, _IMAGE_TYPES),
                alt=each.text("alt"),
                x=each.percent("x", 0),
                y=each.percent("y", 0),
                width=each.percent("width", 100),
            )
            for each in table.tables("layers", keys.LAYER)
        )

    def sound(self, table: Table, key: str) -> Sound | None:
        if key not in table:
            return None
        if not isinstance(value := table.data[key], dict):
            table.complain(key, 'must be { file = "...", caption = "..." }. Those who cannot hear it read the caption.')
            return None
        sound = self.validator.table(table.at(key), value, keys.SOUND)
        if isinstance(value.get("caption"), str):
            sound.words("caption", "")
        return Sound(self._file_in(sound, _SOUND_TYPES), sound.text("caption"))

    def media(self, table: Table) -> Media:
        return Media(self.picture(table, "image"), self.sound(table, "sound"))

    def _file_in(self, table: Table, types: Mapping[str, str]) -> File:
        return self._file(table.at("file"), table.data.get("file"), types)

    def _file(self, where: Where, value: object, types: Mapping[str, str]) -> File:
        path = self.validator.typed(where, value, str)
        file = None if path is None else self.validator.check(where, self._add_each, path, types)
        return file or File(Template(""), {})

    def _add_each(self, path: str, types: Mapping[str, str]) -> File:
        """A path with a secret in it names a file for each draw."""
        scope = self.validator.scope
        template = secrets_only(path, scope, "path")
        if scope.notes:
            return File(template, {})
        paths = [template.shown(state) for state in every_draw(template.secret_parts, len(scope.secrets))]
        return File(template, {each: self._add(each, types) for each in paths})

    def _add(self, path: str, types: Mapping[str, str]) -> str:
        is_sound = types is _SOUND_TYPES
        if (extension := types.get(path.rpartition(".")[2].lower())) is None:
            wanted = ".mp3, .ogg or .wav" if is_sound else ".svg, .png, .jpg or .webp"
            raise Mistake(f"{quoted(path)} must be an {wanted} file.")
        if path in self.names:
            return self.names[path]
        try:
            content = self.validator.source.beside(path)
        except (OSError, ValueError) as error:
            has_backslash = "\\" in path or not path.isprintable()  # in double quotes, \n and \t have become controls
            advice = " A path has / between its folders, not a backslash." if has_backslash else ""
            cause = getattr(error, "strerror", None) or error
            raise Mistake(f"cannot read {quoted(path)}: {cause}.{advice}") from None
        sort, most = ("sound", MAX_SOUND_BYTES) if is_sound else ("picture", MAX_IMAGE_BYTES)
        if len(content) > most:
            raise Mistake(f"{quoted(path)} is too large: a {sort} may hold at most {most:,} bytes.")
        if len(content) + sum(map(len, self.assets.values())) > MAX_IMAGES_BYTES:
            raise Mistake(f"a story's pictures and sounds may hold at most {MAX_IMAGES_BYTES:,} bytes in all.")
        self.names[path] = f"{hashlib.sha256(content).hexdigest()}.{extension}"
        self.assets[self.names[path]] = content
        return self.names[path]


def read_spot(table: Table) -> Spot | None:
    if (value := table.data.get("spot")) is None:
        return None
    size: dict[str, float] = {}
    if isinstance(value, dict) and value.keys() >= {"x", "y"}:
        spot = table.table("spot", keys.SPOT)
        size = {key: spot.percent(key, 0) for key in ("width", "height") if key in spot}
        value = [value["x"], value["y"]]
    if isinstance(value, list) and len(value) == 2 and all(type(n) in (int, float) and 0 <= n <= 100 for n in value):
        return Spot(value[0], value[1], **size)
    table.complain("spot", "must be two numbers from 0 to 100, as in { x = 40, y = 55 } or [40, 55].")
    return None
