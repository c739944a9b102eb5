"""`eventgame connect`: the terminal client."""

import contextlib
import time
from pathlib import Path
from urllib.parse import urlsplit

import attrs
import click
from click.core import ParameterSource

from eventgame.cli import remembered, stores
from eventgame.cli.common import Failure, program, warn
from eventgame.cli.dialling import Remote
from eventgame.cli.options import match_options
from eventgame.cli.remembered import Remembered
from eventgame.cli.terminal.loop import Terminal, is_interactive
from eventgame.cli.terminal.screen import Screen
from eventgame.client import Session
from eventgame.data.vocabulary import Data
from eventgame.formats.protocol import DEFAULT_PORT, Code, ProtocolError
from eventgame.text import clean, when

_MENU_SEATS = 5
_ANSWER_SECONDS = 10


@attrs.frozen
class _Choice:
    """What to do on the server. Exactly one is set."""

    game: str | None = None
    invite: str | None = None
    token: str | None = None
    team: tuple[str, str] | None = None  # a contest's code, and the team's name


@click.command("connect")
@click.argument("server", default=f"127.0.0.1:{DEFAULT_PORT}", metavar="[HOST:PORT]", envvar="EVENTGAME_SERVER")
@click.option("--start", "game", metavar="GAME", help="Start a new match.")
@click.option("--join", "--watch", "invite", metavar="INVITE", help="Play in or watch a match, as the invite allows.")
@click.option("--resume", metavar="MATCH|TOKEN", help="Go back to a match that is remembered here, or to a token's.")
@click.option("--code", help="Join the contest that has this code, in the --team.")
@click.option("--team", metavar="NAME", help="A team to join or make.")
@click.option("--name", help="Your name, as the others in the match see it.")
@click.option("--tls", is_flag=True, help="Connect with TLS.")
@click.option("--tls-ca", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Trust this certificate.")
@match_options
def command(
    server: str,
    game: str | None,
    invite: str | None,
    resume: str | None,
    code: str | None,
    team: str | None,
    name: str | None,
    tls: bool,
    tls_ca: Path | None,
    options: Data,
) -> None:
    """Play on a server. Remembers its matches, and reconnects by itself.

    With no choice made it offers a menu. With piped commands it goes on with the latest match, or starts the
    server's first game.
    """
    if sum(choice is not None for choice in (game, invite, resume, code)) > 1:
        raise Failure("choose one of --start, --join, --resume and --code")
    if (code is None) != (team is None):
        raise Failure("--code and --team go together")
    is_named = click.get_current_context().get_parameter_source("server") is not ParameterSource.DEFAULT
    if invite and "://" in invite and not is_named:
        server, tls = _server_of(invite), tls or invite.lower().startswith("https:")
    remote = Remote.at(server, tls, tls_ca)
    server = remote.address
    seats = remembered.recall(server)
    token = _remembered_token(resume, seats) or resume
    # A link from the browser carries its invite at the end.
    choice = _Choice(game, invite and invite.rpartition("#")[2].rpartition("=")[2], token)
    if code is not None and team is not None:
        choice = _Choice(team=(code, team))
    try:
        with remote.explaining_faults():
            if choice == _Choice():
                games = stores.run(lambda: remote.ask({"type": "games"}, "games", _ANSWER_SECONDS))["games"]
                choice = _choose(games, [] if options else seats)
            stores.run(lambda: _play(remote, choice, name, options))
    except ProtocolError as error:
        if error.code == Code.BAD_TOKEN:
            if resume and token == resume and "." not in resume:
                raise Failure(f'no match "{resume}" on {server} is remembered here. Resume with its token.') from None
            raise Failure(f"{server} has no such match: it was deleted, or is in another store. Try --start.") from None
        raise Failure(str(error)) from None


def _remembered_token(start: str | None, seats: list[Remembered]) -> str | None:
    """That of the latest seat in the match whose id begins so."""
    found = [seat for seat in seats if start and seat.match.startswith(start)]
    if len(matches := sorted({seat.match for seat in found})) > 1:
        raise Failure(f'{len(matches)} matches begin with "{start}": {", ".join(matches)}. Give more of the id.')
    return found[0].token if found else None


def _server_of(link: str) -> str:
    """The host in a browser's link. Its port is left out, since that is the web port."""
    with contextlib.suppress(ValueError):
        if host := urlsplit(link).hostname:
            return f"[{host}]" if ":" in host else host
    raise Failure("that link names no server")


def _choose(games: list[Data], seats: list[Remembered]) -> _Choice:
    menu = [
        (f"Go on with {seat.title}, as {seat.name} ({seat.match[:6]}, {when(seat.at)})", _Choice(token=seat.token))
        for seat in seats[:_MENU_SEATS]
    ]
    menu += [(f"Start {game['title']} ({game['id']})", _Choice(game=game["id"])) for game in games]
    if not menu:
        raise Failure("the server has no games")
    if len(menu) == 1 or not is_interactive():
        return menu[0][1]
    for number, (label, _) in enumerate(menu, 1):
        click.echo(clean(f"  {number}. {label}"))
    answers = {str(number): choice for number, (_, choice) in enumerate(menu, 1)}
    answers |= {game[key].lower(): _Choice(game=game["id"]) for game in games for key in ("title", "id")}
    while (answer := click.prompt("Which", default="1").strip().lower()) not in answers:
        click.echo(f"Type a number from 1 to {len(menu)}.")
    click.echo()
    return answers[answer]


async def _play(remote: Remote, choice: _Choice, name: str | None, options: Data) -> None:
    server, flags = remote.address, " --tls" * remote.has_tls
    async with contextlib.aclosing(Session(remote.dial)) as session:
        if choice.game is not None:
            welcome = await session.start(choice.game, name, options or None)
        elif choice.team is not None:
            welcome = await session.join_team(*choice.team, name)
        elif choice.invite is not None:
            welcome = await session.join(choice.invite, name)
        else:
            welcome = await session.resume(choice.token or "")
        names = {player["player"]: player["name"] for player in welcome["players"]}
        own_name, at = names.get(welcome["player"], "a watcher"), time.time_ns() // 1_000_000
        remembered.remember(Remembered(server, welcome["token"], welcome["match"], welcome["title"], own_name, at))
        screen = Screen()
        click.echo(screen.draw(welcome), nl=False)
        if is_interactive():
            click.echo(screen.notice(f"{screen.say('advice-connected')} {screen.say('advice-chat')}") + "\n")
        extras = {
            "who": screen.who,
            "invite": lambda: _invites(screen, welcome, f"{program()} connect {server}{flags}"),
        }
        await Terminal(session, screen, extras, session.chat, session.pause).run()
    if screen.is_over:
        remembered.forget(welcome["token"])
    if session.unanswered:
        warn(screen.say("unanswered"))


def _invites(screen: Screen, welcome: Data, connect: str) -> str:
    if (invites := welcome.get("invites")) is None:
        return screen.say("invite-refused")
    play, watch = f"  {connect} --join {invites['play']}", f"  {connect} --watch {invites['watch']}"
    return "\n".join([screen.say("invite-play"), play, screen.say("invite-watch"), watch])
