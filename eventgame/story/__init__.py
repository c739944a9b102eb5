"""The story kind: escape rooms and adventures, each written as one TOML file."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eventgame.story.game import StoryGame

__all__ = ["StoryGame"]


def __getattr__(name: str) -> object:
    """The rules are imported on first use, because every command comes this way for `presentation`."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from eventgame.story.game import StoryGame

    return StoryGame
