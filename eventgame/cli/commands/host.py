"""`eventgame host`: a server on this machine's network, with a contest ready to be joined."""

import contextlib
import functools
import hashlib
import json
from collections.abc import Iterator
from pathlib import Path

import attrs
import click
import msgpack

from eventgame.cli.common import Failure, has_colour, warn
from eventgame.cli.contests import contest_terms, links
from eventgame.cli.options import SetupFlags, local_options
from eventgame.cli.serving import Settings, Started, serve, server_options
from eventgame.data.vocabulary import Data, Vocabulary
from eventgame.engine.catalog import Offer
from eventgame.formats.protocol import HostAction, NewContest, ProtocolError
from eventgame.net.qr_code import qr_rows
from eventgame.reducer import LogFault
from eventgame.system.compat import state_folder
from eventgame.text import clean, count

_QR_MARGIN = 2


@attrs.frozen
class _Opened:
    """A contest that this command opened. A store keeps only the digest of a key, so the key is remembered here."""

    key: str = attrs.field(repr=False)
    edition: str  # a digest
    terms: str  # as JSON


_FORMAT = Vocabulary({"contest": _Opened})


@click.command("host")
@click.argument("game")
@functools.partial(contest_terms, add_options=local_options)
@server_options(host="0.0.0.0", log_level="warning", hide_rare=True)
def command(game: str, terms: Data, settings: Settings) -> None:
    """Run GAME for a class: serve it on this machine's network, and open a contest.

    Run again, it comes back with the same contests. It takes every option of "serve" too.
    """
    if settings.no_web:
        raise Failure("a contest's console is a page, so --no-web cannot be given")
    serve([game], settings, functools.partial(_open_contest, terms))


async def _open_contest(terms: Data, started: Started) -> None:
    (offer,), hosting = started.server.lobby.offers.values(), started.server.lobby.hosting
    folder = state_folder() / "contests" / hashlib.sha256(started.saves.encode()).hexdigest()[:16]
    flags = started.settings.setup_flags
    asked = json.dumps(terms | ({"setup": flags} if flags else {}), sort_keys=True)
    wanted, known = _Opened("", _digest(offer, flags), asked), list[tuple[_Opened, Data]]()
    for opened in _recall(folder):
        key: str | None = opened.key
        with contextlib.suppress(ProtocolError, LogFault):  # it was deleted, or cannot be read
            while key is not None:  # each contest names the one that was run again from it
                known.append((opened, await hosting.act(HostAction(key, "view"))))
                key = known[-1][1]["next_key"]
    current = next((console for opened, console in reversed(known) if _fits(opened, console, wanted, offer)), None)
    is_new = current is None
    if current is None:
        try:
            key = await hosting.open(NewContest("", offer.id, **terms))
        except ProtocolError as error:
            raise Failure(str(error)) from None
        _remember(folder, attrs.evolve(wanted, key=key))
        current = await hosting.act(HostAction(key, "view"))
    others = {console["key"]: console for _, console in known if console["teams"] and console["key"] != current["key"]}
    click.echo("\n".join(_announcement(started, current, list(others.values()), is_new=is_new)))


def _fits(opened: _Opened, console: Data, wanted: _Opened, offer: Offer) -> bool:
    """Whether to go on with a contest. One that is being played is kept even if its story's file has changed."""
    if console["is_ended"] or console["next_key"] or console["game"] != offer.id:
        return False
    return wanted.terms in ("{}", opened.terms) and (opened.edition == wanted.edition or bool(console["teams"]))


def _digest(offer: Offer, flags: SetupFlags) -> str:
    content = offer.setup if flags else offer.rules and offer.rules.saved.content
    return hashlib.sha256(msgpack.packb(content)).hexdigest()


def _recall(folder: Path) -> Iterator[_Opened]:
    """The earliest first."""
    for path in sorted(folder.glob("*.json"), key=lambda path: path.stat().st_mtime_ns):
        try:
            yield _FORMAT.load(json.loads(path.read_bytes()))
        except (OSError, ValueError):
            warn(f"warning: {path} cannot be read, and was passed over.")


def _remember(folder: Path, opened: _Opened) -> None:
    path = folder / f"{opened.key.partition('.')[0]}.json"
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.touch(mode=0o600)
        path.write_text(json.dumps(_FORMAT.dump(opened)), encoding="utf-8")
    except OSError as error:
        warn(f"warning: {path}: {error.strerror}. Keep the console's link: it cannot be shown again.")


def _announcement(started: Started, console: Data, others: list[Data], *, is_new: bool) -> Iterator[str]:
    own, origins = links(console), started.origins
    is_local = origins[0].partition("//")[2].startswith(("127.", "[::1]", "localhost:"))
    reach = (
        "this machine only, so no phone can join" if is_local else "this machine's network, for anyone there to join"
    )
    yield clean(f"{console['title']} is served on {reach}. Ctrl-C stops it, and loses nothing.")
    if not is_new:
        yield f"The contest goes on as it was: {console['phase']}, with {count(len(console['teams']), 'team')}."
    yield from ("", *_qr_code(own["join"]), "")
    yield f"  Players go to:  {origins[0]}/"
    yield from (f"             or   {origin}/" for origin in origins[1:])
    yield f"  and type:       {console['code']}"
    yield ""
    yield f"  Your console (keep this link to yourself):\n    {own['console']}"
    yield f"  For the projector:\n    {own['projector']}"
    yield clean(f"  Saves go to {started.saves}. Commands reach the server at port {started.port}.")
    if others:
        yield "\nEarlier contests:"
    for other in others:
        yield clean(f"  {other['title']}, {other['code']}, {count(len(other['teams']), 'team')}, {other['phase']}")
        yield f"    {links(other)['console']}"
    yield ""


def _qr_code(text: str) -> Iterator[str]:
    """Two rows of squares to a line, in black on white whatever the terminal's own colours."""
    rows = ["0" * _QR_MARGIN + row + "0" * _QR_MARGIN for row in qr_rows(text)]
    blank = ["0" * len(rows[0])]
    rows = blank * _QR_MARGIN + rows + blank * (_QR_MARGIN + 1)
    for upper, lower in zip(rows[::2], rows[1::2], strict=True):
        line = "".join(" ▄▀█"[int(top + bottom, 2)] for top, bottom in zip(upper, lower, strict=True))
        yield "  " + (click.style(line, fg="black", bg="bright_white") if has_colour() else line)
