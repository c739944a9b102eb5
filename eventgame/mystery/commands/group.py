"""`eventgame mystery`: generate, solve and measure cases."""

import contextlib
import functools
import multiprocessing
import os
import secrets
import shlex
import signal
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar

import click

from eventgame.cli import common
from eventgame.cli.common import Exit, Failure
from eventgame.cli.options import INTEGERS
from eventgame.cli.page_files import check_page_name, write_page
from eventgame.engine import catalog
from eventgame.mystery.case import casefile
from eventgame.mystery.case.model import Case
from eventgame.mystery.commands import reasoning, sheet, statistics
from eventgame.mystery.generator import generate as generator
from eventgame.mystery.generator import stats
from eventgame.mystery.generator.tiers import TIERS
from eventgame.mystery.solver.counter import DEFAULT_BUDGET_NODES
from eventgame.mystery.solver.gate import Disagreement, Finding, examine
from eventgame.mystery.themes import DEFAULT, bundled, starter
from eventgame.mystery.themes.model import Theme
from eventgame.text import count as counted
from eventgame.text import one_line

T = TypeVar("T")

_MAX_COUNT = 100_000
# Seconds of silence before progress is first shown, and between its lines where they cannot overwrite each other.
_PATIENCE, _LOGGED_EVERY = 1.0, 10.0

_COUNTS = click.IntRange(1, _MAX_COUNT)
_FILE = click.Path(dir_okay=False, path_type=Path)
_tier = click.option("--tier", type=click.Choice(list(TIERS)), default="easy", show_default=True)
_theme = click.option(
    "--theme",
    "choice",
    default=DEFAULT,
    show_default=True,
    metavar="NAME|FILE",
    help=f"The people, places and crime: {', '.join(bundled.NAMES)}, or a file of your own.",
)
_no_answers = click.option("--no-answers", is_flag=True, help="With --html, leave the answers out.")
_jobs = click.option("--jobs", type=click.IntRange(1, 256), metavar="N", help="Processes to use. [default: every core]")
_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


@click.group("mystery")
def command() -> None:
    """Generate, solve and measure deduction cases.

    To play one: eventgame play mystery --tier easy
    """


@command.command()
@_tier
@_theme
@click.option("--seed", type=INTEGERS, metavar="S", help="Which case. [default: one at random]")
@click.option("--count", type=_COUNTS, default=1, metavar="N", help="How many, with the seeds S, S+1, ...")
@click.option(
    "--out", type=click.Path(file_okay=False, path_type=Path), metavar="DIR", help="Write TIER-SEED.toml here."
)
@click.option("--html", type=_FILE, help="Write sheets to print: the cases, a blank page, and the answers.")
@_no_answers
@_jobs
def generate(
    tier: str,
    choice: str,
    seed: int | None,
    count: int,
    out: Path | None,
    html: Path | None,
    no_answers: bool,
    jobs: int | None,
) -> None:
    """Make cases that have one solution and need no guessing.

    One case, with no --out or --html, goes to stdout.
    """
    if count > 1 and not out and not html:
        raise Failure("More than one case needs somewhere to go: add --out DIR or --html FILE.")
    first = secrets.randbelow(10**9) if seed is None else seed
    _check_sheet(html, no_answers)
    theme = _theme_for(choice, tier)
    flags = f"--tier {tier}" + f" --theme {one_line(shlex.quote(choice))}" * (choice != DEFAULT)
    if out:
        try:
            out.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Failure(f"{out}: {error.strerror}") from None
    seeds, sheets = range(first, first + count), []
    with _each(functools.partial(generator.generate, tier, theme=theme), seeds, jobs) as made:
        for number, (case, solution) in zip(seeds, made, strict=True):
            text = f"# eventgame mystery generate {flags} --seed {number}\n{casefile.write(case)}"
            if out:
                _keep(out / f"{tier}-{number}.toml", text.encode())
            if html:
                sheets.append(sheet.Sheet(case, solution, f"{tier.capitalize()} case {number}"))
            elif not out:
                click.echo(text, nl=False)
    if out:
        common.warn(f"Wrote {counted(count, 'case')} to {out}")
    if html:
        write_page(html, sheet.page(sheets, with_answers=not no_answers))


@command.command()
@click.argument("file", metavar="CASE", type=click.Path(path_type=Path))
@_json
@click.option("--html", type=_FILE, help="If the case passes, write its sheet to print.")
@_no_answers
@click.option(
    "--budget",
    type=click.IntRange(1),
    default=DEFAULT_BUDGET_NODES,
    show_default=True,
    metavar="NODES",
    help="How far to search for solutions.",
)
def solve(file: Path, as_json: bool, html: Path | None, no_answers: bool, budget: int) -> None:
    """Solve a case file step by step, and count its solutions.

    Exits with 0 if the case has one solution and needs no guessing, 1 if not, 2 if the file is malformed, and 3 if
    the count ran out of budget.
    """
    _check_sheet(html, no_answers)
    with common.reading_games():
        source = common.read_source(file)
        if "start" in (tables := source.parse()) and tables.get("kind") != "mystery":
            raise Failure(f'{file} is a story, and "solve" is for cases. Try "eventgame check".')
        case = casefile.read(source)
    with _reporting_bugs():
        examination = examine(case, budget)
    if as_json:
        common.print_json(reasoning.as_data(case, examination))
    else:
        click.echo(common.wrap("\n".join(reasoning.in_words(case, examination))))
    if examination.finding is not Finding.FAIR:
        if html:
            common.warn(f"{html} was not written, since the case did not pass.")
        sys.exit(Exit.UNDECIDED if examination.finding is Finding.UNDECIDED else Exit.AT_FAULT)
    if html and examination.solution:
        write_page(html, sheet.page([sheet.Sheet(case, examination.solution)], with_answers=not no_answers))


@command.command("stats")
@_tier
@_theme
@click.option("--count", type=_COUNTS, default=100, show_default=True, metavar="N", help="How many cases to make.")
@click.option("--seed", type=INTEGERS, default=1, show_default=True, metavar="S", help="The first seed.")
@_json
@click.option("--html", type=_FILE, help="Write a page of plots.")
@_jobs
def measure(tier: str, choice: str, count: int, seed: int, as_json: bool, html: Path | None, jobs: int | None) -> None:
    """Measure what the generator makes, and what it throws away.

    Exits with 1 if the figures show a fault, such as a kind of claim that is offered but never accepted.
    """
    if html:
        check_page_name(html)
    sample = functools.partial(stats.sample, tier, theme=_theme_for(choice, tier))
    with _each(sample, range(seed, seed + count), jobs) as samples:
        figures = {"first_seed": seed} | stats.summarise(tier, list(samples))
    if as_json:
        common.print_json(figures)
    else:
        click.echo("\n".join(statistics.as_text(figures)))
    if html:
        write_page(html, statistics.page(figures))
    if figures["failures"]:
        sys.exit(Exit.AT_FAULT)


@command.command("theme")
@click.argument("name", type=click.Choice(bundled.NAMES, case_sensitive=False))
@click.option("--out", type=_FILE, help="Write it here, and not to stdout.")
def start_theme(name: str, out: Path | None) -> None:
    """Print a theme file to start from, for your own names and places.

    Edit it, and give it to --theme.
    """
    text = starter.write(bundled.theme(name))
    if out is None:
        click.echo(text.encode(), nl=False)  # as UTF-8, whatever the console's own encoding
    else:
        common.write_file(out, text.encode())
        common.warn(f"Wrote {out}. Edit it, and try: {common.program()} play mystery --theme {shlex.quote(str(out))}")


def _theme_for(choice: str, tier: str) -> Theme:
    try:
        with common.reading_games():
            theme = bundled.chosen(catalog.name_or_file(choice))
    except bundled.UnknownTheme as error:
        raise Failure(str(error)) from None
    if shortage := theme.shortage(tier):
        raise Failure(shortage)
    return theme


def _check_sheet(html: Path | None, no_answers: bool) -> None:
    if html:
        check_page_name(html)
    elif no_answers:
        raise Failure("--no-answers is for a sheet to print: add --html FILE.")


def _keep(path: Path, data: bytes) -> None:
    """A run may be repeated, but a case that has been edited since is never overwritten."""
    with contextlib.suppress(OSError):
        if path.read_bytes() == data:
            return
    common.write_file(path, data)


@contextlib.contextmanager
def _reporting_bugs() -> Iterator[None]:
    try:
        yield
    except Disagreement as bug:
        case: Case = bug.case
        message = f"This is a bug in eventgame: {bug}. Please report it with the case:\n\n{casefile.write(case)}"
        raise Failure(message, Exit.AT_FAULT) from None


@contextlib.contextmanager
def _each(work: Callable[[int], T], seeds: range, jobs: int | None) -> Iterator[Iterator[T]]:
    """The results for the seeds, in order, worked out on several cores."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    processes = min(jobs or cores, len(seeds))
    with _reporting_bugs():
        if processes == 1:
            yield _with_progress(map(work, seeds), len(seeds))
            return
        # Ctrl-C is for this process alone, which ends the others on its way out.
        with multiprocessing.Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            yield _with_progress(pool.imap(work, seeds), len(seeds))


def _with_progress(results: Iterator[T], total: int) -> Iterator[T]:
    started, live, shown = time.monotonic(), sys.stderr.isatty(), ""
    due = started + _PATIENCE
    for done, result in enumerate(results, 1):
        if (now := time.monotonic()) >= due and done < total:
            shown = f"{done} of {total} cases, about {(now - started) / done * (total - done):.0f} s to go"
            click.echo(f"\r{shown}  " if live else shown, err=True, nl=not live)
            due = now + (0.1 if live else _LOGGED_EVERY)
        yield result
    if live and shown:
        click.echo("\r" + " " * (len(shown) + 4) + "\r", err=True, nl=False)
