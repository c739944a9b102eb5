"""A report on a terminal."""

from collections.abc import Sequence

from eventgame.cli.common import wrap
from eventgame.cli.terminal.transcript import say
from eventgame.data.vocabulary import Data
from eventgame.report import words
from eventgame.report.tables import flat
from eventgame.text import aligned

_MAX_ROWS = 10
_BAR_COLUMNS = 16


def print_report(report: Data) -> None:
    if report["matches"]:
        _print_refusals(report)
    say(wrap(words.overview(report)))
    for skipped in report["skipped"]:
        say(wrap(flat(f"Skipped {skipped['log']}: {skipped['code']}: {skipped['message']}")), fg="yellow")
    for game in report["games"]:
        _print_game(game)


def _print_refusals(report: Data) -> None:
    say(words.refusals_heading(report), bold=True, fg="red" if report["right_codes_refused"] else "green")
    for group in words.refusals(report):
        say("\n" + wrap(f"{group.heading}. {group.verdict}", "  "), bold=True)
        say(wrap(f'Told: "{group.told}"\nCause: {group.cause}', "    "))
        for what, where in group.times:
            say(f"    {where}: {what}")
    say("")


def _print_game(game: Data) -> None:
    say("\n" + wrap(f"== {words.game_heading(game)} ({flat(game['game'])}) =="), bold=True)
    say(wrap(f"{words.game_summary(game)} {words.worst_step(game)}".strip()))
    if game["funnel"]:
        entered = game["started"] + game["carried_in"]
        headings = ("", "done", "gave up", "playing", "hinted", "median time", "step")
        _print_table("Funnel", headings, [_funnel_row(step, entered) for step in game["funnel"]])
    if stops := list(words.giving_up(game)):
        say("\nWhere players give up", bold=True)
        for heading, how in stops:
            say(wrap(heading, "  ") + "\n" + wrap(how, "    "))
    for table in words.tables(game):
        if not table.minor:
            _print_table(table.title, table.headings, table.rows[:_MAX_ROWS])
            if len(table.rows) > _MAX_ROWS:
                say(f"  and {len(table.rows) - _MAX_ROWS:,} more, which --json lists", dim=True)


def _funnel_row(step: Data, entered: int) -> Sequence[int | str]:
    bar = ("#" * round(_BAR_COLUMNS * step["reached"] / entered)).ljust(_BAR_COLUMNS, ".")
    numbers = [step[key] for key in ("reached", "gave_up", "playing", "hinted")]
    return bar, *numbers, words.duration(step["median_seconds"]), words.step_label(step)


def _print_table(title: str, headings: Sequence[str], rows: Sequence[Sequence[int | str]]) -> None:
    say(f"\n{title}", bold=True)
    lines = [headings, *([f"{cell:,}" if isinstance(cell, int) else cell for cell in row] for row in rows)]
    figures = [index for index, cell in enumerate(rows[0]) if isinstance(cell, int)]
    for number, line in enumerate(aligned(lines, figures)):
        say(f"  {line}", dim=number == 0)
