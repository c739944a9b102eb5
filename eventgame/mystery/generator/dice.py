"""Chance that is the same on every machine. Python promises that only of `random()`, so all else is built on it."""

import hashlib
import random
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

T = TypeVar("T")


class Dice:
    def __init__(self, seed: str) -> None:
        self._random = random.Random(int.from_bytes(hashlib.sha256(seed.encode()).digest())).random

    def below(self, limit: int) -> int:
        return int(self._random() * limit)

    def percent(self, chance: int) -> bool:
        return self.below(100) < chance

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        return sorted(items, key=lambda _: self._random())

    def weighted(self, weights: Mapping[T, int]) -> T:
        roll = self.below(sum(weights.values()))
        for item, weight in weights.items():
            if (roll := roll - weight) < 0:
                return item
        raise ValueError("nothing has any weight")
