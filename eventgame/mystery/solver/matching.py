"""Bipartite matching on bit sets, for the counter."""

from collections.abc import Iterator


def matchable(options: list[int]) -> bool:
    """Whether each entry can have one of its bits to itself."""
    return all(_assignments(options))


def most_matched(options: list[int]) -> int:
    """The most entries that can each have one of their bits to themselves."""
    return sum(_assignments(options))


def _assignments(options: list[int]) -> Iterator[bool]:
    """Yield, for each entry in turn, whether it can be given a bit while those that have one keep one."""
    owners: dict[int, int] = {}
    used = tried = 0

    def assign(entry: int) -> bool:
        nonlocal used, tried
        if free := options[entry] & ~used:
            used |= free & -free
            owners[free & -free] = entry
            return True
        while untried := options[entry] & ~tried:
            bit = untried & -untried
            tried |= bit
            if assign(owners[bit]):
                owners[bit] = entry
                return True
        return False

    for entry in range(len(options)):
        tried = 0
        yield assign(entry)
