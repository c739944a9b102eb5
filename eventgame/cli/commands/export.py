"""`eventgame export`: publish a game with no server."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import click
import platformdirs

from eventgame.cli.common import Exit, Failure, open_game, warn, wrap
from eventgame.cli.options import SetupFlags, set_up, setup_options
from eventgame.cli.proofs import vet_once
from eventgame.engine.catalog import Offer
from eventgame.export import runtime
from eventgame.export.destination import BadDestination, Destination, looks_like_an_export
from eventgame.export.engine_files import engine_files
from eventgame.export.site import Site, Stamp
from eventgame.kind import Game, Outcome, Verdict

_NOT_EXPORTED = {
    Outcome.REFUTED: ("is not fair, so nothing is written. Mend it, or", Exit.AT_FAULT),
    Outcome.INCOMPLETE: ("could not be proved in time, so nothing is written. You can", Exit.UNDECIDED),
}


@click.command("export")
@click.argument("game")
@click.option(
    "--out",
    required=True,
    type=click.Path(path_type=Path),
    metavar="DIR|FILE.zip|FILE.html",
    help="A folder for any web host, a zip for itch.io, or one file that opens anywhere.",
)
@click.option(
    "--from",
    "earlier",
    multiple=True,
    metavar="OLD",
    help="Also prove that every save of this earlier edition carries over. May be repeated.",
)
@click.option(
    "--runtime",
    "copy",
    type=click.Path(path_type=Path),
    envvar="EVENTGAME_RUNTIME",
    metavar="PATH",
    help=f"A folder or archive of Pyodide {runtime.VERSION}, so that it need not be fetched.",
)
@click.option("--unchecked", is_flag=True, help="Export without proving the game.")
@setup_options
def command(
    game: str, out: Path, earlier: tuple[str, ...], copy: Path | None, unchecked: bool, setup_flags: SetupFlags
) -> None:
    """Prove a game, and write it as web pages that need no server.

    GAME is a bundled game or a file. The rules run in the player's browser, and saves are kept there. Anyone who
    looks inside the files can read the answers.

    The exit status is 1 if the game is refuted, 3 if the proof ran out of time, and 2 for any other failure. Nothing
    is then written.
    """
    if unchecked and earlier:
        raise Failure("--from asks for a proof, and --unchecked for none. Give only one of them.")
    (offer,) = set_up([open_game(game)], setup_flags)
    editions = [_earlier_edition(name, offer) for name in earlier]
    cache = platformdirs.user_cache_path("eventgame", appauthor=False) / f"pyodide-{runtime.VERSION}"
    with _reporting_failures():
        destination = Destination(out)
        if not unchecked:
            _prove(offer, editions)
        files = runtime.fetch(cache, warn) if copy is None else runtime.read(copy)
        size = destination.write(Site(offer, engine_files(offer, files, cache / "compiled", warn)))
    _remark_on_saves(destination.earlier, offer, is_proved=bool(editions))
    click.echo(wrap(f"Wrote {out} ({size / 1e6:.1f} MB). {_next_step(destination)}"))
    click.echo(wrap("The game's answers are in it, and can be read by anyone who looks."))


@contextlib.contextmanager
def _reporting_failures() -> Iterator[None]:
    try:
        yield
    except (runtime.NoRuntime, BadDestination) as error:
        raise Failure(str(error)) from None
    except OSError as error:
        raise Failure(f"{error.filename}: {error.strerror}") from None


def _carries_saves(offer: Offer) -> bool:
    return type(offer.game).carry is not Game.carry


def _earlier_edition(name: str, new: Offer) -> Offer:
    if not _carries_saves(new):
        raise Failure(f'--from is not needed: a save of "{new.id}" always goes on with the game that it began with.')
    if looks_like_an_export(Path(name)):
        raise Failure(f"--from takes the .toml file that {name} was exported from, and not the export itself.")
    old = open_game(name, with_assets=False)
    if old.rules is None or new.rules is None or (old.game.kind, old.id) != (new.game.kind, new.id):
        raise Failure(f'{name} is not an earlier edition of "{new.id}". Saves carry over only between files of one id.')
    if new.rules.saved.revision <= old.rules.saved.revision:
        raise Failure(f"Saves carry over only to a higher revision. Raise it past {old.rules.saved.revision}.")
    return old


def _prove(offer: Offer, earlier: list[Offer]) -> None:
    for old in earlier:
        _require(offer.game.vet_revision(old.edition, offer.edition), offer)
    if offer.edition is not None and not earlier:
        _require(vet_once(offer), offer)


def _require(verdict: Verdict, offer: Offer) -> None:
    if verdict.outcome is not Outcome.PROVED:
        words, status = _NOT_EXPORTED[verdict.outcome]
        raise Failure(f'{verdict.why}\n\n"{offer.id}" {words} export it as it is with --unchecked.', status)


def _remark_on_saves(old: Stamp | None, offer: Offer, *, is_proved: bool) -> None:
    new = Stamp.of(offer)
    if old is None or (old.id, old.digest) == (new.id, new.digest):
        return
    if old.id != new.id:
        warn(f'Note: this replaces an export of "{old.id}". Saves go by the id, so "{new.id}" will not list its saves.')
    elif not _carries_saves(offer):
        warn("Note: saves keep the game as it was. Only new games have your changes.")
    elif new.revision <= old.revision:
        warn(f"Note: saves keep the game as it was, unless you raise its revision past {old.revision}.")
    elif not is_proved:
        warn(f"Note: saves of revision {old.revision} will be carried over. To prove that they can win, use --from.")


def _next_step(destination: Destination) -> str:
    if destination.is_one_file:
        return "Open it in a browser, or send it to anyone."
    if destination.is_zip:
        return "Upload it to itch.io as an HTML game."
    return "Put it on any web host. It does not open from a folder: for that, export to a name that ends in .html."
