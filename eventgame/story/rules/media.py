"""Pictures and sounds. Each may depend on the state, and none can be read by a condition."""

from collections.abc import Mapping

import attrs

from eventgame.story.rules.conditions import Condition
from eventgame.story.rules.secrets import Template
from eventgame.story.rules.state import ShownLayer, ShownPicture, ShownSound, State
from eventgame.story.rules.texts import Text


@attrs.frozen(eq=False)
class File:
    path: Template
    names: Mapping[str, str]  # each path that it can be, and that file's <sha256>.<extension>

    def shown(self, state: State) -> str:
        return self.names.get(self.path.shown(state), "")


@attrs.frozen
class Picture:
    variants: tuple[tuple[Condition, File, Text], ...] = ()  # the first that holds is shown, with its `alt`

    def shown(self, state: State) -> ShownPicture | None:
        for when, file, alt in self.variants:
            if when.holds(state):
                return ShownPicture(file.shown(state), alt.shown(state))
        return None


NO_PICTURE = Picture()


@attrs.frozen
class Layer:
    """Its top left corner and its width are in percent of the picture beneath it."""

    when: Condition
    file: File
    alt: Text
    x: float
    y: float
    width: float


def layers_shown(layers: tuple[Layer, ...], state: State) -> tuple[ShownLayer, ...]:
    held = (layer for layer in layers if layer.when.holds(state))
    return tuple(ShownLayer(each.file.shown(state), each.alt.shown(state), each.x, each.y, each.width) for each in held)


@attrs.frozen
class Sound:
    file: File
    caption: Text

    def shown(self, state: State) -> ShownSound:
        return ShownSound(self.file.shown(state), self.caption.shown(state))


@attrs.frozen
class Media:
    """What goes with the text of a rule, a lock, a topic or an ending."""

    picture: Picture = NO_PICTURE
    sound: Sound | None = None


NO_MEDIA = Media()


@attrs.frozen
class Spot:
    """A place on a room's picture, by its centre, in percent."""

    x: float
    y: float
    width: float | None = None
    height: float | None = None
