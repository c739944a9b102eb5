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
from eventgame.events import Carried, Header, Record, Timekeeping
from eventgame.formats import logfile
from eventgame.reducer import Diverged, LogFault, Replay, Rules, Verified, fold
from eventgame.report.records import Divergence, narration

_NEW_FILE = click.Path(dir_okay=False, path_type=Path)


@attrs.define
class Verification:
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
    stepper = None
    if page is not None:
        from eventgame.report.replay_page import ReplayPage

        check_page_name(page)
        stepper = ReplayPage(under_other_rules=other is not None)
    instead = None if other is None else _rules_of(other)
    printing = not as_json and stepper is None
    records: list[Record] = []

    def begin(header: Header, replay: Replay) -> None:
        if stepper is not None:
            stepper.begin(replay)
        if printing:
            transcript.print_opening(header, replay)

    def each(replay: Replay, verified: Verified) -> None:
        if fork is not None:
            records.append(verified.record)
        if stepper is not None:
            stepper.add(replay, verified)
        if printing:
            transcript.print_record(replay, verified, skip_editions=instead is not None)

    verification = read(log, instead, until, begin, each)
    replay, fault = verification.replay, verification.fault
    if verification.torn:
        warn(f"warning: {log} ends in a torn record, which was never acknowledged and is left out.")
    divergence = None
    if replay is not None and isinstance(fault, Diverged) and (stepper is not None or not as_json):
        divergence = _divergence(log, replay.rules, fault, instead is not None)
    if as_json:
        print_json(_as_json(verification))
    else:
        if replay is not None and divergence is not None:
            transcript.print_divergence(replay, divergence)
        if replay is not None and (printing or divergence):
            click.echo()
        transcript.print_verdict(log, replay, fault)
    if fork is not None:
        _write_fork(fork, verification, records, instead)
    if stepper is not None and page is not None:
        if replay is None:
            warn(f"Nothing was verified, so {page} was not written.")
        else:
            write_page(page, stepper.render(replay, fault, divergence, torn=verification.torn))
    if fault is not None:
        raise click.exceptions.Exit(Exit.AT_FAULT)


def read(
    log: Path,
    instead: Rules | None,
    until: int | None,
    begin: Callable[[Header, Replay], None],
    each: Callable[[Replay, Verified], None],
) -> Verification:
    verification = Verification()
    try:
        with open_log(log) as reader:
            header = verification.header = reader.header
            if instead is not None and instead.game.kind != header.kind:
                raise Failure(f"{log} is the save of a {header.kind}, and --rules names a {instead.game.kind}")
            replay = verification.replay = Replay(header, catalog.load_rules, instead)
            begin(header, replay)
            for record in itertools.islice(reader, until):
                each(replay, replay.apply(record))
            verification.torn = reader.torn
    except LogFault as fault:
        verification.fault = fault
    return verification


def _divergence(log: Path, rules: Rules, fault: Diverged, under_other_rules: bool) -> Divergence:
    now = Verified(fault.record, rules, fault.turn.after, fault.turn)
    recorded: list[Verified] = []

    def keep(_: Replay, verified: Verified) -> None:
        if verified.record.seq == fault.seq:
            recorded.append(verified)

    if under_other_rules:  # only the log's own edition has the words that the player read
        read(log, None, fault.seq, lambda header, replay: None, keep)
    return Divergence(fault.record, recorded[0] if recorded else _forced(rules, fault), now)


def _forced(rules: Rules, fault: Diverged) -> Verified | None:
    """The recorded events, applied by rules that disagree with them."""
    try:
        after = fold(rules, fault.turn.before, fault.recorded)
        forced = Verified(fault.record, rules, after, attrs.evolve(fault.turn, events=fault.recorded, after=after))
        narration(forced)
        rules.game.view(rules.edition, after, fault.turn.player)
    except Exception:  # forged events may name anything at all
        return None
    return forced


def _rules_of(game: str) -> Rules:
    if (rules := open_game(game).rules) is None:
        raise Failure(f'"{game}" is generated for each match. Give --rules a file.')
    return rules


def _as_json(verification: Verification) -> Data:
    replay, fault = verification.replay, verification.fault
    result: Data = {"ok": fault is None, "commands": 0, "torn": verification.torn, "view": None}
    if replay is not None:
        result |= {"commands": replay.commands, "view": replay.view(min(replay.players, default=None))}
        result |= {"seq": replay.seq, "game": replay.rules.saved.game, "revision": replay.rules.saved.revision}
    if fault is not None:
        result["error"] = {"code": fault.code.value, "seq": fault.seq, "message": fault.message}
    return result


def _write_fork(fork: Path, verification: Verification, records: list[Record], instead: Rules | None) -> None:
    if verification.header is None or verification.replay is None:
        warn(f"Nothing was verified, so {fork} was not written.")
        return
    header = verification.header
    if instead is not None:  # the fork is the game as it went under those rules
        header = attrs.evolve(header, edition=instead.saved)
        records = [record for record in records if not isinstance(record, Carried)]
    if verification.replay.team is not None:  # out of its contest, nobody could start a team's clock again
        records = [record for record in records if not isinstance(record, Timekeeping)]
    records = [attrs.evolve(record, seq=seq) for seq, record in enumerate(records, 1)]
    write_file(fork, b"".join(logfile.encode_all([header, *map(logfile.without_seats, records)])))
    warn(f"Wrote {fork}. To go on from there: eventgame play GAME --save {fork}")
