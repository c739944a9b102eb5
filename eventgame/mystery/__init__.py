"""The mystery: a murder, or a gentler crime, that is solved by placing people on a floor plan."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eventgame.mystery.game import MysteryGame

__all__ = ["MysteryGame"]


def __getattr__(name: str) -> object:
    """The rules are imported on first use, because every command comes this way for `presentation`."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from eventgame.mystery.game import MysteryGame

    return MysteryGame
