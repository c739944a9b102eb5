"""`eventgame matches`: the operator's view of a store. `list` and `export` are safe beside a running server."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

import click

from eventgame.cli import logs, stores
from eventgame.cli.common import Exit, Failure, print_json, warn, write_file
from eventgame.cli.summaries import summarise
from eventgame.data.vocabulary import Data
from eventgame.events import Header, Record
from eventgame.formats import logfile
from eventgame.reducer import LogFault
from eventgame.store import Outage, StoreError
from eventgame.text import aligned, clean, count, when

_IDS_SHOWN = 5
# There is no "m": a person who meant months would lose all but the last few minutes.
_SECONDS = {"s": 1, "min": 60, "h": 3600, "d": 86400, "w": 7 * 86400}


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

    rows = _summaries(store)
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


def _summaries(store: str) -> Sequence[Data]:
    async def main() -> Sequence[Data]:
        async with stores.open_store(store, read_only=True) as opened:
            return await summarise(opened)

    return stores.run(main)


def _print_table(rows: Sequence[Data]) -> None:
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
    """Write MATCH to FILE (default MATCH.msgpack) as a log with no seats, which is safe to pass on.

    The start of an id will do for MATCH.
    """

    async def main() -> tuple[str, list[Header | Record]]:
        async with stores.open_store(store, read_only=True) as opened:
            found = _whole_id(match, await opened.list())
            return found, [logfile.without_seats(record) async for record in stores.read_records(opened, found)]

    try:
        match, records = stores.run(main)
    except LogFault as fault:
        raise Failure(f"match {match}: {fault.code}: {fault}", Exit.AT_FAULT) from None
    file = file or out or Path(f"{match}.msgpack")
    write_file(file, b"".join(logfile.encode_all(records)))
    click.echo(clean(f"Wrote {file}, {count(len(records) - 1, 'record')}."))


def _whole_id(start: str, ids: Sequence[str]) -> str:
    """The one id that begins so. If none does, the store will say that there is no such match. Raises `StoreError`."""
    found = [each for each in ids if start and each.startswith(start)]
    if len(found) > 1 and start not in found:
        listed = ", ".join(found[:_IDS_SHOWN]) + ", …" * (len(found) > _IDS_SHOWN)
        raise StoreError(f'{len(found):,} matches begin with "{start}": {listed}. Give more of the id.')
    return found[0] if len(found) == 1 else start


@command.command("delete")
@click.argument("matches", nargs=-1, required=True, metavar="MATCH...")
@stores.store_option
def delete(matches: tuple[str, ...], store: str) -> None:
    """Delete each MATCH for good. The start of an id will do."""
    stores.run(lambda: _delete(matches, store, by_start=True))


async def _delete(matches: Sequence[str], store: str, *, by_start: bool) -> None:
    """Goes on past a match that cannot be deleted, and then fails with the names of all such."""
    left: list[str] = []
    async with stores.open_store(store) as opened:
        ids = await opened.list() if by_start else ()
        for place, match in enumerate(matches):
            try:
                await opened.delete(found := _whole_id(match, ids))
            except StoreError as error:
                warn(str(error))
                left += matches[place:] if isinstance(error, Outage) else [match]
                if isinstance(error, Outage):
                    break
            else:
                click.echo(clean(f"Deleted {found}."))
    if left:
        raise Failure(f"Not deleted: {', '.join(left)}.")


def _age_in_seconds(context: click.Context, parameter: click.Parameter, age: str) -> float:
    if not (found := re.fullmatch(rf"(\d{{1,9}}(?:\.\d+)?) ?({'|'.join(_SECONDS)})", age.strip().lower())):
        raise click.BadParameter(f"give a number and a unit, such as 90d. The units are {', '.join(_SECONDS)}.")
    return float(found[1]) * _SECONDS[found[2]]


@command.command("prune")
@click.option("--older-than", "seconds", required=True, metavar="AGE", callback=_age_in_seconds, help="Such as 90d.")
@click.option("--finished", is_flag=True, help="Delete only matches that are over.")
@click.option("--dry-run", is_flag=True, help="Name the matches, and delete nothing.")
@stores.store_option
def prune(seconds: float, finished: bool, dry_run: bool, store: str) -> None:
    """Delete for good every match that nobody has played for AGE. One that does not verify is left.

    A contest and its teams' matches are deleted together, or not at all.
    """
    before, old = (time.time() - seconds) * 1000, list[str]()
    for group in _kept_together(_summaries(store)):
        main = group[-1]  # only this one can be at fault: a team's log that does not verify names no contest
        if "error" in main:
            warn(f"match {main['match']} was left, since it does not verify: {main['error']}")
        elif all(row["last_at"] < before for row in group) and not (finished and main["state"] == "unfinished"):
            old += [row["match"] for row in group]
    if not old:
        warn("No match is that old." if not finished else "No finished match is that old.")
    elif dry_run:
        click.echo(clean("\n".join(f"Would delete {match}." for match in old)))
    else:
        stores.run(lambda: _delete(old, store, by_start=False))


def _kept_together(rows: Sequence[Data]) -> list[list[Data]]:
    """Each contest's teams and then its own log, and each other match alone.

    A contest that had lost a team's match would make that team an empty one, and its results would be wrong.
    """
    groups: dict[str, list[Data]] = {}
    for row in rows:
        groups.setdefault(row.get("contest") or row["match"], []).append(row)
    return [sorted(group, key=lambda row: "contest" not in row) for group in groups.values()]
