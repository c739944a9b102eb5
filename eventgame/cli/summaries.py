"""Verifies every match of a store, and gives a row for each: what `matches list` prints and `matches prune` reads."""

from collections.abc import Sequence
from pathlib import Path

from eventgame.cli import stores
from eventgame.cli.common import Failure
from eventgame.cli.progress import Progress
from eventgame.cli.saves import reader_of
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.events import Header
from eventgame.reducer import LogFault, Replay
from eventgame.report.records import standing
from eventgame.storage.directory.store import DirectoryStore
from eventgame.store import NotFound, Store


async def summarise(store: Store) -> Sequence[Data]:
    """The least lately played first. The row of a match that does not verify has an `error`."""
    matches, rows = await store.list(), []
    with Progress() as progress:
        for done, match in enumerate(matches):
            progress.show(f"verified {done:,} of {len(matches):,} matches")
            try:
                rows.append(_row(match, await _replay(store, match)))
            except (NotFound, FileNotFoundError):  # deleted since it was listed
                continue
            except LogFault as fault:
                rows.append({"match": match, "state": fault.code.value, "error": fault.message})
            except OSError as error:
                raise Failure(f"{store.locate(match)}: {error.strerror}") from None
    return sorted(rows, key=lambda row: row.get("last_at", 0))


async def _replay(store: Store, match: str) -> Replay:
    if isinstance(store, DirectoryStore):  # nothing else is running, so there is no need to wait for a thread
        return _replay_file(Path(store.locate(match)))
    async for record in stores.read_records(store, match):
        if isinstance(record, Header):
            replay = Replay(record, catalog.load_rules)
        else:
            replay.apply(record)
    return replay


def _replay_file(path: Path) -> Replay:
    with path.open("rb") as file:
        reader = reader_of(file)
        replay = Replay(reader.header, catalog.load_rules)
        for record in reader:
            replay.apply(record)
    return replay


def _row(match: str, replay: Replay) -> Data:
    return {
        "match": match,
        "game": replay.rules.saved.game,
        "revision": replay.rules.saved.revision,
        "players": [player.name for player in replay.players.values()],
        "commands": replay.commands,
        "last_at": replay.at,
        "state": standing(replay),
        **({} if replay.team is None else {"contest": replay.team.enrolled.contest}),
    }
