"""`eventgame replay`: verify a log, and show it as a transcript."""

import itertools
from collections.abc import Callable
from pathlib import Path

import attrs
import click

from eventgame.cli.common import Exit, Failure, open_game, print_json, warn, write_file
from eventgame.cli.page_files import check_page_name, write_page
from eventgame.cli.saves import open_log
from eventgame.cli.terminal import transcript
from eventgame.data.vocabulary import Data
from eventgame.engine import catalog
from eventgame.events import Carried, Header, Record
from eventgame.formats import logfile
from eventgame.reducer import Diverged, LogFault, Replay, Rules, Verified, fold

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
@click.option("--html", "page", type=_NEW_FILE, help="Write a page that steps through the match.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    log: Path, other: str | None, until: int | None, fork: Path | None, page: Path | None, as_json: bool
) -> None:
    """Verify LOG by playing its commands again, and show the game. Exits 1 if it does not verify."""
    if fork is not None and fork.exists():
        raise Failure(f"{fork} exists already, and was left as it is. Choose another name.")
    film = None
    if page is not None:
        from eventgame.cli.replay_page import Film

        check_page_name(page)
        film = Film(under_other_rules=other is not None)
    instead = None if other is None else _rules_of(other)
    printing = not as_json and film is None
    records: list[Record] = []

    def begin(header: Header, replay: Replay) -> None:
        if film is not None:
            film.begin(replay)
        if printing:
            transcript.print_opening(header, replay)

    def each(replay: Replay, verified: Verified) -> None:
        if fork is not None:
            records.append(verified.record)
        if film is not None:
            film.add(replay, verified)
        if printing:
            transcript.print_record(replay, verified, skip_editions=instead is not None)

    reading = read(log, instead, until, begin, each)
    replay, fault = reading.replay, reading.fault
    if reading.torn:
        warn(f"warning: {log} ends in a torn record, which was never acknowledged and is left out.")
    parting = None
    if replay is not None and isinstance(fault, Diverged) and (film is not None or not as_json):
        parting = _parting(log, replay.rules, fault, instead is not None)
    if as_json:
        print_json(_as_json(reading))
    else:
        if replay is not None and parting is not None:
            transcript.print_parting(replay, parting)
        if replay is not None and (printing or parting):
            click.echo()
        transcript.print_verdict(log, replay, fault)
    if fork is not None:
        _write_fork(fork, reading, records, instead)
    if film is not None and page is not None:
        if replay is None:
            warn(f"Nothing was verified, so {page} was not written.")
        else:
            write_page(page, film.render(replay, fault, parting, torn=reading.torn))
    if fault is not None:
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


def _parting(log: Path, rules: Rules, fault: Diverged, under_other_rules: bool) -> transcript.Parting:
    now = Verified(fault.record, rules, fault.turn.after, fault.turn)
    recorded: list[Verified] = []

    def keep(_: Replay, verified: Verified) -> None:
        if verified.record.seq == fault.seq:
            recorded.append(verified)

    if under_other_rules:  # only the log's own edition has the words that the player read
        read(log, None, fault.seq, lambda header, replay: None, keep)
    return transcript.Parting(fault.record, recorded[0] if recorded else _forced(rules, fault), now)


def _forced(rules: Rules, fault: Diverged) -> Verified | None:
    """The recorded events, applied by rules that disagree with them."""
    try:
        after = fold(rules, fault.turn.before, fault.recorded)
        forced = Verified(fault.record, rules, after, attrs.evolve(fault.turn, events=fault.recorded, after=after))
        transcript.narration(forced)
        rules.game.view(rules.edition, after, fault.turn.player)
    except Exception:  # forged events may name anything at all
        return None
    return forced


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
    write_file(fork, b"".join(logfile.encode_all([header, *map(logfile.without_seats, records)])))
    warn(f"Wrote {fork}. To go on from there: eventgame play GAME --save {fork}")
