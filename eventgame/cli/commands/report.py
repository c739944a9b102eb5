"""`eventgame report`: where players get stuck, from a store or from logs. It only reads, and takes no lock."""

import math
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import attrs
import click

from eventgame.cli import report_text
from eventgame.cli.common import Exit, Failure, print_json, warn
from eventgame.cli.page_files import check_page_name, write_page
from eventgame.cli.saves import open_log
from eventgame.engine import catalog
from eventgame.events import Header
from eventgame.reducer import LogFault, Replay
from eventgame.report.match import Follower, follow
from eventgame.report.summary import QUIET_HOURS, Skipped, summarise

_SUFFIX = ".msgpack"


@attrs.define
class _Matches:
    matches: list[Follower] = attrs.Factory(list)
    skipped: list[Skipped] = attrs.Factory(list)


@click.command("report")
@click.argument("sources", nargs=-1, required=True, metavar="STORE_OR_LOGS...")
@click.option("--html", "page", type=click.Path(dir_okay=False, path_type=Path), help="Write a page with plots.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
@click.option(
    "--quiet-hours",
    type=click.FloatRange(0, 1e6),
    default=QUIET_HOURS,
    show_default=True,
    metavar="HOURS",
    help="An unfinished match counts as given up once it has been left this long.",
)
def command(sources: tuple[str, ...], page: Path | None, as_json: bool, quiet_hours: float) -> None:
    """Show how far players get, and every time that a right code was refused.

    Each of STORE_OR_LOGS is a log, a directory of logs, or a postgresql:// URL. A server may be using it.
    """
    if math.isnan(quiet_hours):
        raise Failure("--quiet-hours wants a number")
    if page is not None:
        check_page_name(page)
    read = _Matches()
    for path in _files([Path(source) for source in sources if "://" not in source]):
        _read_file(path, read)
    for url in dict.fromkeys(source for source in sources if "://" in source):
        _read_database(url, read)

    # With no hours to wait, a clock that is behind the server's must not keep a match "still being played".
    quiet_since = int((time.time() - quiet_hours * 3600) * 1000) if quiet_hours else 2**64
    report = summarise(read.matches, read.skipped, quiet_since) | {"quiet_hours": quiet_hours}
    if page is not None:  # first, so that `| head` cannot cut it off
        from eventgame.report.page import render

        write_page(page, render(report))
    if as_json:
        print_json(report)
        for skipped in read.skipped:
            warn(f"warning: skipped {skipped.log}: {skipped.code}: {skipped.message}")
    else:
        report_text.print_report(report)
    if read.skipped and not read.matches:
        raise Failure("No log could be read.", Exit.AT_FAULT)


def _files(paths: Sequence[Path]) -> list[Path]:
    """Each log once, however many times it is named."""
    found: dict[Path, Path] = {}
    for path in paths:
        try:
            for file in _logs_at(path):
                found.setdefault(file.resolve(), file)
        except OSError as error:
            raise Failure(f"{path}: {error.strerror}") from None
    return list(found.values())


def _logs_at(path: Path) -> Iterator[Path]:
    path.stat()
    if path.is_dir():
        files = [file for file in path.iterdir() if file.is_file()]
        logs = sorted(file for file in files if file.suffix == _SUFFIX)
        if files and not logs:
            warn(f"Note: only files named *{_SUFFIX} are read from {path}. Name any other save by itself.")
        yield from logs
    else:
        yield path


def _read_file(path: Path, read: _Matches) -> None:
    """A torn last record is no fault: it is what a log looks like while a server is writing to it."""
    try:
        with open_log(path) as reader:
            read.matches.append(follow(str(path), reader))
    except LogFault as fault:
        read.skipped.append(Skipped(str(path), fault.code.value, fault.message))
    except Failure as failure:
        if path.exists():  # or it was deleted since it was listed
            read.skipped.append(Skipped(str(path), "unreadable", failure.message.removeprefix(f"{path}: ")))


def _read_database(url: str, read: _Matches) -> None:
    # Imported here, because files need no trio.
    from eventgame.cli import logs, stores
    from eventgame.store import NotFound, Store

    async def follow_stored(store: Store, match_id: str) -> Follower:
        async for record in stores.read_records(store, match_id):
            if isinstance(record, Header):
                replay = Replay(record, catalog.load_rules)
                match = Follower(match_id, replay)
            else:
                match.see(replay.apply(record))
        match.close(replay)
        return match

    async def main() -> None:
        async with stores.open_store(url, read_only=True) as store:
            for match_id in await store.list():
                try:
                    read.matches.append(await follow_stored(store, match_id))
                except LogFault as fault:
                    read.skipped.append(Skipped(match_id, fault.code.value, fault.message))
                except NotFound:  # deleted since it was listed
                    continue

    logs.configure("warning", for_people=True)
    stores.run(main)
