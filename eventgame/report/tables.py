"""The tables of a report, and those that any kind of game can have."""

from collections.abc import Mapping, Sequence

import attrs

from eventgame.data.vocabulary import Data
from eventgame.text import clean


@attrs.frozen
class Table:
    """Figures, then `labels` columns of text. The longest text goes last, where a terminal need not line it up."""

    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[int | str]]
    note: str = ""
    minor: bool = False  # for the page alone
    labels: int = 1


def flat(text: object) -> str:
    """Other people's text, on one line and safe anywhere."""
    return clean(str(text).replace("\n", " "))


def tally(game: Data, key: str, title: str, field: str, note: str = "") -> Table:
    """The table of what a segment counted under `key`, by one field of its named tuples."""
    rows = [(row["matches"], row["times"], flat(row[field])) for row in game.get(key, ())]
    return Table(title, ("matches", "times", field), rows, note)


def tally_of_ids(game: Data, key: str, title: str, field: str, words: Mapping[str, str] | None = None) -> Table:
    """As `tally`, with `words` in place of ids such as `no_change`, or else with spaces in them."""
    table = tally(game, key, title, field)
    rows = [(*counts, (words or {}).get(str(name), str(name).replace("_", " "))) for *counts, name in table.rows]
    return attrs.evolve(table, rows=rows)


def broken_invariants(game: Data) -> Table:
    note = "Each is a fault of the game: the rules allowed a command, and an invariant did not."
    return tally(game, "broken_invariants", "Commands refused for an invariant", "invariant", note)


def hints_used(game: Data, heading: str = "hint") -> Table:
    rows = [(row["matches"], row["times"], row["to_the_answer"], flat(row["hint"])) for row in game["hints"]]
    return Table("Hints used", ("matches", "times", "to the answer", heading), rows)


def misunderstood(game: Data, troubles: dict[str, str]) -> Table:
    """`troubles` has words for the parser's reasons. A phrase that held a right code comes first."""

    def trouble(row: Data) -> str:
        if row["holds_code_of"] is not None:
            return flat(f"holds the right code of {row['holds_code_of']}")
        return troubles.get(row["trouble"], str(row["trouble"]).replace("_", " "))

    phrases = sorted(game["misunderstood"], key=lambda row: row["holds_code_of"] is None)
    rows = [(row["matches"], row["times"], trouble(row), flat(row["phrase"])) for row in phrases]
    return Table("Misunderstood phrases", ("matches", "times", "trouble", "typed"), rows, labels=2)
