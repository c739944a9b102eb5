"""A game server for escape rooms, adventures and deduction puzzles, whose saves are event logs.

These names are all that the author of a new kind of game needs. See docs/kinds.md.
"""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from eventgame.data.source import Malformed, Source
    from eventgame.data.vocabulary import Data, Vocabulary
    from eventgame.kind import (
        About,
        BadOptions,
        Bundled,
        Context,
        Countdown,
        Due,
        Game,
        NextHint,
        Outcome,
        Progress,
        Shown,
        Situation,
        Stranded,
        Turn,
        Verdict,
    )

__all__ = [
    "About",
    "BadOptions",
    "Bundled",
    "Context",
    "Countdown",
    "Data",
    "Due",
    "Game",
    "Malformed",
    "NextHint",
    "Outcome",
    "Progress",
    "Shown",
    "Situation",
    "Source",
    "Stranded",
    "Turn",
    "Verdict",
    "Vocabulary",
]

if not TYPE_CHECKING:  # or a type checker would let any misspelt name pass

    def __getattr__(name: str) -> object:
        """Each name is imported on first use, because `eventgame --help` comes this way and needs none of them."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from eventgame import kind

        return getattr(kind, name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
