"""`eventgame check`: prove a story fair."""

import re
import time
from pathlib import Path

import click

from eventgame.cli.common import Exit, Failure, has_colour, print_json, warn, wrap, write_file
from eventgame.engine.catalog import Offer
from eventgame.engine.recorder import Recorder
from eventgame.kind import Outcome
from eventgame.reducer import LogFault
from eventgame.story import prover
from eventgame.story.commands.common import ProofProgress, budget_option, open_story
from eventgame.story.parser.language import grammar_of
from eventgame.story.prover.static_analysis import ticking_counters
from eventgame.story.rules.carry import dropped_ids
from eventgame.story.rules.events import Refused
from eventgame.story.rules.model import Story
from eventgame.story.traces import next_move
from eventgame.text import clean

_STATUS = {Outcome.PROVED: Exit.FINE, Outcome.REFUTED: Exit.AT_FAULT, Outcome.INCOMPLETE: Exit.UNDECIDED}
_COLOUR = {Outcome.PROVED: "green", Outcome.REFUTED: "red", Outcome.INCOMPLETE: "yellow"}
# Of a finding's name, in the name of its log. An invariant can be called anything.
_MAX_NAME_CHARACTERS = 80


@click.command("check")
@click.argument("story")
@click.option("--from", "old", metavar="OLD", help="Also prove that every save of this earlier edition carries over.")
@budget_option
@click.option(
    "--save-traces",
    "folder",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each finding as a log, for replay and play.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(story: str, old: str | None, budget: float, folder: Path | None, as_json: bool) -> None:
    """Prove a story fair, over every state that a player can reach.

    It finds games that cannot be won, softlocks, locks that refuse the right answer, clues that cannot be reached,
    hints that mislead or run out, broken invariants, and tests of your own that fail.

    The exit status is 0 if the story is proved, 1 if it is refuted, 2 if it is malformed, and 3
    if the budget or the memory ran out first.
    """
    began = time.monotonic()
    offer = open_story(story, "check")
    before = None if old is None else open_story(old, "check", with_assets=False)
    with ProofProgress(budget) as progress:
        earlier = None if before is None else before.edition
        report = prover.prove(offer.edition, earlier, budget, lambda so_far: progress.show(so_far.doing), began)

    if as_json:
        print_json(report.data())
    else:
        _print(report, offer.edition)
    _remark_on_exits(offer.edition)
    if before is not None:
        _remark_on_editions(before, offer)
    if folder is not None:
        for finding in report.findings:
            warn(f"Wrote {_save(folder, finding, _record(finding.trace, offer, before))}")
    raise SystemExit(_STATUS[report.verdict])


def _print(report: prover.Report, story: Story) -> None:
    """Findings come last, where they are still on the screen."""
    sorts = (
        ("warning: ", "yellow", report.warnings),
        ("waived: ", "cyan", report.waived),
        ("", "red", report.findings),
    )
    for label, colour, findings in sorts:
        for finding in findings:
            click.echo(_paint(wrap(finding.text(label)), clean(label + finding.name), colour) + "\n")
    click.echo(_paint(wrap(report.summary()), report.verdict.value, _COLOUR[report.verdict]))
    if report.verdict is Outcome.INCOMPLETE:
        for name in ticking_counters(story):
            click.echo(wrap(f'The counter "{name}" moves every turn. If it is a deadline, give it clock = true.'))


def _paint(text: str, word: str, colour: str) -> str:
    return text.replace(f"{word}:", click.style(f"{word}:", fg=colour, bold=True), 1) if has_colour() else text


def _remark_on_exits(story: Story) -> None:
    named = {way for room in story.rooms.values() for way in room.exits}
    for way in sorted(named):
        if len(way) <= 2 and (full := grammar_of(story.language).directions.get(way, way)) not in named:
            warn(f'Note: "go {full}" does not take the exit "{way}". Call it "{full}", and players may type either.')


def _remark_on_editions(old: Offer, new: Offer) -> None:
    if old.id != new.id:
        warn(f'Note: the ids differ ("{old.id}" and "{new.id}"), so a server takes these for two games.')
    elif new.edition.revision <= old.edition.revision:
        warn(f"Note: a server carries saves only to a higher revision. Raise it past {old.edition.revision}.")
    if gone := ", ".join(f'"{name}"' for name in dropped_ids(old.edition, new.edition)):
        warn(f"Note: this edition no longer has {gone}, so saves lose that. If an id has changed, add it to [renamed].")


def _record(trace: prover.Trace, offer: Offer, before: Offer | None) -> bytes:
    """The trace in real play, as far as the first command that is refused: clocks run there, and invariants refuse."""
    first = offer if before is None or trace.carried_after is None else before
    assert first.rules is not None
    assert offer.rules is not None
    recorder = Recorder(first.rules, name="Prover", at=time.time_ns() // 1_000_000)
    for index, action in enumerate([*trace.actions, None]):
        if index == trace.carried_after:
            try:
                recorder.carry(offer.rules)
            except LogFault:  # a save that cannot be carried at all
                break
        if action is None:
            break
        recorder.at, command = next_move(recorder.replay, action)
        if isinstance(recorder.send(command).events[0], Refused):
            break
    return recorder.log()


def _save(folder: Path, finding: prover.Finding, log: bytes) -> Path:
    """Under a new name if need be: a trace from an earlier run may have been played on since."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"{folder}: {error.strerror}") from None
    name = re.sub("[^a-z0-9_]+", "-", finding.name.lower())[:_MAX_NAME_CHARACTERS].strip("-")
    path, copy = folder / f"{name}.msgpack", 1
    while path.exists():
        copy += 1
        path = folder / f"{name}.{copy}.msgpack"
    write_file(path, log)
    return path
