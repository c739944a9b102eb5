"""`eventgame replay`: verify a log, and show it as a transcript."""

import itertools
from collections.abc import Callable
from pathlib import Path

import attrs
import click

from eventgame import catalog, logfile
from eventgame.cli import transcript
from eventgame.cli.common import Exit, Failure, open_game, print_json, warn, write_file
from eventgame.cli.saves import open_log
from eventgame.events import Carried, Data, Header, Record
from eventgame.reducer import LogFault, Replay, Rules, Verified

_NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@attrs.define
class Reading:
    """How far a log verified."""

    header: Header | None = None
    replay: Replay | None = None
    torn: bool = False
    fault: LogFault | None = None


@click.command("replay")
@click.argument("log", type=click.Path(path_type=Path))
@click.option("--rules", "other", metavar="GAME", help="Run the log's commands under this edition instead.")
@click.option("--until", type=click.IntRange(min=0), metavar="N", help="Stop after record N.")
@click.option("--fork", type=_NEW_FILE, metavar="NEW", help="Write what was verified to a new log with no seats.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(log: Path, other: str | None, until: int | None, fork: Path | None, as_json: bool) -> None:
    """Verify LOG by playing its commands again, and show the game. Exits 1 if it does not verify."""
    if fork is not None and fork.exists():
        raise Failure(f"{fork} exists already, and was left as it is. Choose another name.")
    instead = None if other is None else _rules_of(other)
    records: list[Record] = []

    def each(replay: Replay, verified: Verified) -> None:
        if fork is not None:
            records.append(verified.record)
        if not as_json:
            transcript.print_record(replay, verified, skip_editions=instead is not None)

    begin = (lambda header, replay: None) if as_json else transcript.print_opening
    reading = read(log, instead, until, begin, each)
    if reading.torn:
        warn(f"warning: {log} ends in a torn record, which was never acknowledged and is left out.")
    if as_json:
        print_json(_as_json(reading))
    else:
        transcript.print_verdict(log, reading.replay, reading.fault)
    if fork is not None:
        _write_fork(fork, reading, records, instead)
    if reading.fault is not None:
        raise click.exceptions.Exit(Exit.AT_FAULT)


def read(
    log: Path,
    instead: Rules | None,
    until: int | None,
    begin: Callable[[Header, Replay], None],
    each: Callable[[Replay, Verified], None],
) -> Reading:
    reading = Reading()
    try:
        with open_log(log) as reader:
            header = reading.header = reader.header
            if instead is not None and instead.game.kind != header.kind:
                raise Failure(f"{log} is the save of a {header.kind}, and --rules names a {instead.game.kind}")
            replay = reading.replay = Replay(header, catalog.load_rules, instead)
            begin(header, replay)
            for record in itertools.islice(reader, until):
                each(replay, replay.apply(record))
            reading.torn = reader.torn
    except LogFault as fault:
        reading.fault = fault
    return reading


def _rules_of(game: str) -> Rules:
    if (rules := open_game(game).rules) is None:
        raise Failure(f'"{game}" is generated for each match. Give --rules a file.')
    return rules


def _as_json(reading: Reading) -> Data:
    replay, fault = reading.replay, reading.fault
    result: Data = {"ok": fault is None, "commands": 0, "torn": reading.torn, "view": None}
    if replay is not None:
        result |= {"commands": replay.commands, "view": replay.view(min(replay.players, default=None))}
        result |= {"seq": replay.seq, "game": replay.rules.saved.game, "revision": replay.rules.saved.revision}
    if fault is not None:
        result["error"] = {"code": fault.code.value, "seq": fault.seq, "message": fault.message}
    return result


def _write_fork(fork: Path, reading: Reading, records: list[Record], instead: Rules | None) -> None:
    if reading.header is None or reading.replay is None:
        warn(f"Nothing was verified, so {fork} was not written.")
        return
    header = reading.header
    if instead is not None:  # the fork is the game as it went under those rules
        header = attrs.evolve(header, edition=instead.saved)
        kept = (record for record in records if not isinstance(record, Carried))
        records = [attrs.evolve(record, seq=seq) for seq, record in enumerate(kept, 1)]
    write_file(fork, b"".join(logfile.encode_all([header, *map(logfile.without_seats, records)])), overwrite=False)
    warn(f"Wrote {fork}. To go on from there: eventgame play GAME --save {fork}")
