"""`eventgame matches`: the operator's view of a store. `list` and `export` are safe beside a running server."""

from collections.abc import AsyncIterator
from pathlib import Path

import click

from eventgame.cli import logs, stores
from eventgame.cli.common import Exit, Failure, aligned, clean, count, print_json, warn, write_file
from eventgame.cli.terminal.transcript import standing, when
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.events import Header, Record
from eventgame.formats import logfile
from eventgame.reducer import LogFault, Replay
from eventgame.store import NotFound, Store


@click.group("matches")
def command() -> None:
    """List, export and delete the matches of a store."""
    logs.configure("warning", for_people=True)


@command.command("list")
@stores.store_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option("--check", is_flag=True, help="Exit with 1 if any match does not verify.")
def list_matches(store: str, as_json: bool, check: bool) -> None:
    """Verify every match, and show how it stands."""

    async def main() -> list[Data]:
        async with stores.open_store(store, read_only=True) as opened:
            return [row for match in await opened.list() if (row := await _summary(opened, match))]

    rows = sorted(stores.run(main), key=lambda row: row.get("last_at", 0))
    if as_json:
        print_json({"matches": rows})
    elif rows:
        _print_table(rows)
    else:
        warn("There are no matches.")
    faulty = [row for row in rows if "error" in row]
    for row in faulty:
        warn(f"match {row['match']}: {row['state']}: {row['error']}")
    if faulty and check:
        raise click.exceptions.Exit(Exit.AT_FAULT)


async def _summary(store: Store, match: str) -> Data | None:
    try:
        async for record in read_records(store, match):
            if isinstance(record, Header):
                replay = Replay(record, catalog.load_rules)
            else:
                replay.apply(record)
    except NotFound:  # deleted since it was listed
        return None
    except LogFault as fault:
        return {"match": match, "state": fault.code.value, "error": fault.message}
    finally:
        await store.release(match)
    return {
        "match": match,
        "game": replay.rules.saved.game,
        "revision": replay.rules.saved.revision,
        "players": [player.name for player in replay.players.values()],
        "commands": replay.commands,
        "last_at": replay.at,
        "state": standing(replay),
    }


def _print_table(rows: list[Data]) -> None:
    table = [["match", "game", "revision", "commands", "last played", "state", "players"]]
    for row in rows:
        if "error" in row:
            table.append([row["match"], "", "", "", "", row["state"], ""])
        else:
            numbers = [str(row["revision"]), str(row["commands"]), when(row["last_at"])]
            table.append([row["match"], row["game"], *numbers, row["state"], ", ".join(row["players"])])
    for line in aligned(table):
        click.echo(clean(line))


@command.command("export")
@click.argument("match")
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@click.option("--out", "-o", type=click.Path(dir_okay=False, path_type=Path), help="The same as FILE.")
@stores.store_option
def export(match: str, file: Path | None, out: Path | None, store: str) -> None:
    """Write MATCH to FILE (default MATCH.msgpack) as a log with no seats, which is safe to pass on."""

    async def main() -> list[Header | Record]:
        async with stores.open_store(store, read_only=True) as opened:
            return [logfile.without_seats(record) async for record in read_records(opened, match)]

    try:
        records = stores.run(main)
    except LogFault as fault:
        raise Failure(f"match {match}: {fault.code}: {fault}", Exit.AT_FAULT) from None
    file = file or out or Path(f"{match}.msgpack")
    write_file(file, b"".join(logfile.encode_all(records)))
    click.echo(clean(f"Wrote {file}, {count(len(records) - 1, 'record')}."))


async def read_records(store: Store, match: str) -> AsyncIterator[Header | Record]:
    """The header, then every record, unverified. Raises `StoreError` or `LogFault`."""
    seq = 0
    while frames := await store.read(match, seq):
        for frame in frames:
            yield logfile.decode(frame, seq) if seq else logfile.decode_header(frame)
            seq += 1


@command.command("delete")
@click.argument("matches", nargs=-1, required=True, metavar="MATCH...")
@stores.store_option
def delete(matches: tuple[str, ...], store: str) -> None:
    """Delete each MATCH for good."""

    async def main() -> None:
        async with stores.open_store(store) as opened:
            for match in matches:
                await opened.delete(match)
                click.echo(clean(f"Deleted {match}."))

    stores.run(main)
