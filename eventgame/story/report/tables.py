"""A story's figures as the tables of a report."""

from collections.abc import Iterator, Sequence

from eventgame.data.vocabulary import Data
from eventgame.report.tables import Table, broken_invariants, flat, hints_used, misunderstood, tally

_TROUBLES = {
    "nonsense": "not understood",
    "not_here": "no such thing here",
    "no_exit": "no such way",
    "no_keypad": "no keypad here",
    "no_code": "no code given",
    "unused_verb": "no rule has this verb",
    "extra_words": "some words not understood",
    "not_there": "meant for the next room",
    "moved_on": "aimed from a room already left",
    "one_at_a_time": "several commands at once",
}


def sections(game: Data) -> Iterator[Table]:
    yield broken_invariants(game)
    rows = [(row["matches"], flat(row["ending"]) + " (lost)" * (not row["win"])) for row in game["endings"]]
    yield Table("Endings", ("matches", "ending"), rows if len(rows) > 1 or game["lost"] else ())
    yield hints_used(game)
    yield _skipped("Clues skipped", game.get("clues", ()), minor=False)
    yield Table(
        "Wrong codes",
        ("matches", "times", "lock", "code"),
        [
            (row["matches"], row["times"], flat(row["lock"]), flat(row["code"]) + " (a decoy)" * row["decoy"])
            for row in game.get("wrong_codes", ())
        ],
        labels=2,
    )
    yield misunderstood(game, _TROUBLES)
    yield tally(game, "unanswered", "Ideas that got a stock reply", "command", "Understood, but no rule answers them.")
    # With no clue to be told from the story, the scenery is where the clues must be.
    yield _skipped("Other things passed by", game.get("scenery", ()), minor=bool(game.get("clues")))


def _skipped(title: str, things: Sequence[Data], *, minor: bool) -> Table:
    def share(part: int, whole: int) -> str:
        return f"{part:,} of {whole:,}" if whole else "-"

    rows = [
        (
            share(thing["skipped"], thing["in_reach"]),
            share(thing["gave_up_after_skipping"], thing["skipped"]),
            share(thing["gave_up_after_reading"], thing["in_reach"] - thing["skipped"]),
            flat(thing["name"] + (f" ({thing['why']})" if thing["why"] else "")),
        )
        for thing in sorted(things, key=lambda thing: (-_harm(thing), -thing["skipped"]))
        if thing["skipped"]
    ]
    note = "Of the matches that had it in reach, those that never examined it."
    return Table(title, ("skipped", "skipped, gave up", "read, gave up", "thing"), rows, note, minor)


def _harm(thing: Data) -> float:
    """How many more gave up after skipping a thing than would have at the rate of those who read it."""
    readers = thing["in_reach"] - thing["skipped"]
    if not readers:
        return 0
    rate = thing["gave_up_after_reading"] / readers
    return float(thing["gave_up_after_skipping"] - rate * thing["skipped"])
