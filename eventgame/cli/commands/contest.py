"""`eventgame contest`: the host's console, as commands."""

import functools
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import attrs
import click

from eventgame.cli import stores
from eventgame.cli.common import Failure, print_json
from eventgame.cli.contests import MINUTES, contest_terms, links
from eventgame.cli.dialling import Remote
from eventgame.data.vocabulary import Data
from eventgame.formats.protocol import DEFAULT_PORT, ProtocolError
from eventgame.text import aligned, clean, count, minutes_and_seconds

# A mystery's case may have to be made first, or a thousand logs read.
_ANSWER_SECONDS = 120
_team_option = click.option("--team", metavar="NAME", help="For this team alone.")


@attrs.frozen
class _Console:
    remote: Remote
    as_json: bool

    def ask(self, question: Data) -> Data:
        try:
            with self.remote.explaining_faults():
                return stores.run(lambda: self.remote.ask(question, "console", _ANSWER_SECONDS))
        except ProtocolError as error:
            raise Failure(str(error)) from None

    def act(self, key: str, action: str, **more: Any) -> Data:
        """The console's whole link will do for its key."""
        return self.ask({"type": "host", "key": key.strip().rpartition("=")[2], "action": action, **more})

    def tell(self, result: Data, words: str) -> None:
        if self.as_json:
            print_json(result)
        else:
            click.echo(clean(words))


def _phase(answer: Data) -> Data:
    return {key: answer[key] for key in ("phase", "left_ms")}


def _on_a_server(command: Callable[..., None]) -> Callable[..., None]:
    @click.option("--server", default=f"127.0.0.1:{DEFAULT_PORT}", metavar="HOST:PORT", envvar="EVENTGAME_SERVER")
    @click.option("--tls", is_flag=True, help="Connect with TLS.")
    @click.option(
        "--tls-ca", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Trust this certificate."
    )
    @click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
    @functools.wraps(command)
    def gathered(server: str, tls: bool, tls_ca: Path | None, as_json: bool, **rest: Any) -> None:
        command(console=_Console(Remote.at(server, tls, tls_ca), as_json), **rest)

    return gathered


@click.group("contest")
def command() -> None:
    """Open and run contests on a server. KEY is the secret of one contest."""


@command.command("new")
@click.argument("game")
@click.option("--host-key", required=True, envvar="EVENTGAME_HOST_KEY", show_envvar=True, help="The server's own.")
@contest_terms
@_on_a_server
def new(console: _Console, game: str, host_key: str, terms: Data) -> None:
    """Open a contest of GAME, which the server must serve."""
    answer = console.ask({"type": "new_contest", "host_key": host_key, "game": game, **terms})
    secrets = {"code": answer["code"], "key": answer["key"]}
    lines = [f"{name + ':':11}{value}" for name, value in (secrets | links(answer)).items()]
    console.tell(secrets | {"links": links(answer)}, "\n".join(lines))


def _add_change_of_phase(action: str, purpose: str) -> None:
    @command.command(action, help=purpose)
    @click.argument("key")
    @_on_a_server
    def change(console: _Console, key: str) -> None:
        answer = console.act(key, action)
        has_time = answer["left_ms"] and answer["phase"] != "over"
        clock = f", with {minutes_and_seconds(answer['left_ms'])} left" if has_time else ""
        console.tell(_phase(answer), f"The contest is {answer['phase']}{clock}.")


_add_change_of_phase("start", "Start every team's game.")
_add_change_of_phase("pause", "Stop every team's clock, and its game.")
_add_change_of_phase("resume", "Go on after a pause.")
_add_change_of_phase("end", "End the contest for good. Its results are kept.")


@command.command("extend")
@click.argument("key")
@click.option("--minutes", "milliseconds", type=MINUTES, required=True)
@_team_option
@_on_a_server
def extend(console: _Console, key: str, milliseconds: int, team: str | None) -> None:
    """Give more time, even when it has run out."""
    answer = console.act(key, "extend", milliseconds=milliseconds, team=team)
    console.tell(_phase(answer), f"{team or 'Every team'} has {minutes_and_seconds(milliseconds)} more.")


@command.command("say")
@click.argument("key")
@click.argument("text")
@_team_option
@_on_a_server
def say(console: _Console, key: str, text: str, team: str | None) -> None:
    """Send a message."""
    console.tell(_phase(console.act(key, "say", text=text, team=team)), f"Sent to {team or 'every team'}.")


@command.command("results")
@click.argument("key")
@click.option("--csv", "as_csv", is_flag=True, help="Print a row for each player, for a spreadsheet.")
@_on_a_server
def results(console: _Console, key: str, as_csv: bool) -> None:
    """Show how the teams stand."""
    if as_csv and console.as_json:
        raise Failure("choose one of --csv and --json")
    answer = console.act(key, "results")
    if as_csv:
        sys.stdout.buffer.write(answer["csv"].encode())
        return
    table = [["rank", "team", "outcome", "time", "steps", "hints", "wrong codes", "players"]]
    for team in answer["teams"]:
        figures = [minutes_and_seconds(round(1000 * team["seconds"])), f"{team['steps']} of {team['of_steps']}"]
        figures += [str(team["hints"]), str(team["wrong_codes"])]
        table.append([str(team["rank"]), team["team"], team["outcome"], *figures, ", ".join(team["players"])])
    lines = [f"The contest is {answer['phase']}.", *(aligned(table) if answer["teams"] else ["No team has joined."])]
    console.tell({key: answer[key] for key in ("phase", "teams")}, "\n".join(lines))


@command.command("delete")
@click.argument("key")
@_on_a_server
def delete(console: _Console, key: str) -> None:
    """Delete the contest and every team's log, for good."""
    teams = console.act(key, "delete")["deleted"]
    console.tell({"deleted": teams}, f"Deleted the contest, and the logs of {count(teams, 'team')}.")
