"""A theme, as the generator uses it."""

from collections.abc import Iterator

import attrs

from eventgame.mystery.case.pictures import Picture
from eventgame.mystery.case.words import Words
from eventgame.mystery.generator.tiers import TIERS


@attrs.frozen
class Entry:
    """A suspect, a victim, a room or a piece of furniture. The last two have fields of their own."""

    id: str
    name: str
    picture: Picture | None = None
    letter: str = ""  # on a case file's map


@attrs.frozen
class RoomEntry(Entry):
    furniture: tuple[str, ...] = ()  # ids, the piece that marks the room out first. A small room has only the first few


@attrs.frozen
class FurnitureEntry(Entry):
    blocks: bool = False
    freestanding: bool = False  # if not, it goes against a wall
    anywhere: bool = False  # it suits a room that lists no furniture


@attrs.frozen
class Theme:
    name: str  # by which a client asks for it
    title: str
    case_titles: tuple[tuple[str, ...], ...]  # a title is one phrase from each
    suspects: tuple[Entry, ...]
    victims: tuple[Entry, ...]
    rooms: tuple[RoomEntry, ...]  # the first is in every case, as its hall. The rest run from large to small
    furniture: tuple[FurnitureEntry, ...]
    words: Words
    cover: Picture | None = None

    def pictures(self) -> Iterator[Picture]:
        entries = (*self.suspects, *self.victims, *self.rooms, *self.furniture)
        return filter(None, (self.cover, *(entry.picture for entry in entries)))

    def shortage(self, tier: str) -> str | None:
        """A sentence that says what the theme lacks for a case of this tier, if it lacks anything."""
        needed = TIERS[tier].size - 1
        for key, entries in (("suspects", self.suspects), ("rooms", self.rooms)):
            if len(entries) < needed:
                return f'The tier {tier} needs {needed} {key}, and the theme "{self.name}" has only {len(entries)}.'
        return None

    @property
    def tiers(self) -> list[str]:
        return [tier for tier in TIERS if self.shortage(tier) is None]
