"""Finds kinds (entry points) and games (bundled, or files), and loads the editions that logs hold."""

import functools
import hashlib
import weakref
from collections import deque
from collections.abc import Mapping
from importlib import metadata
from pathlib import Path
from typing import Any

import attrs
import msgpack

from eventgame import presentation
from eventgame.contest import KIND as CONTEST
from eventgame.data.source import MAX_SOURCE_BYTES, Malformed, Source, suggest
from eventgame.data.vocabulary import Data
from eventgame.events import SavedEdition
from eventgame.formats.logfile import START_OF_A_LOG
from eventgame.kind import AnyGame, Bundled, Verdict
from eventgame.reducer import Fault, LogFault, Rules

_MAX_ASSET_BYTES = 16 * 1024 * 1024

# Thousands of matches of one edition share one copy of it.
_loaded: weakref.WeakValueDictionary[tuple[str, bytes], Rules] = weakref.WeakValueDictionary()
# Reading an edition costs more than replaying most matches, so the latest stay loaded when no match holds them.
_recent: deque[Rules] = deque(maxlen=256)


@attrs.frozen(eq=False)
class _Asset:
    content: bytes


# The pictures that loaded editions hold. Each stays in the first table while the second has an edition with it.
_assets: weakref.WeakValueDictionary[str, _Asset] = weakref.WeakValueDictionary()
_assets_held: weakref.WeakKeyDictionary[Rules, list[_Asset]] = weakref.WeakKeyDictionary()


class UnknownGame(Exception):
    """A name is neither a bundled game nor a file that can be read."""


@attrs.frozen
class Offer:
    """A game that can be started."""

    id: str
    title: str
    game: AnyGame
    rules: Rules | None = None  # none if an edition is generated for each match
    assets: Mapping[str, bytes] = attrs.Factory(dict)
    # As read from its file, so that what `vet` finds can name the file and the line.
    edition: Any = None
    # Of a generated game: what `Game.read_setup` gave, and what its entry in a list of games has beside its title.
    setup: Data = attrs.Factory(dict)
    listed: Data = attrs.Factory(dict)

    def listing(self) -> Data:
        """Its entry in a list of games."""
        about = self.listed if self.rules is None else attrs.asdict(self.game.about(self.rules.edition))
        more = {key: about[key] for key in ("author", "blurb", "cover", "choices") if about.get(key)}
        return {"id": self.id, "kind": self.game.kind, "title": self.title, **more}


@functools.cache
def _entry_points() -> dict[str, metadata.EntryPoint]:
    return {entry.name: entry for entry in metadata.entry_points(group="eventgame.kinds")}


# Built in, and like the others imported only when it is wanted. It is no game, so no list of kinds has it.
_CONTEST = metadata.EntryPoint(CONTEST, "eventgame.contest.rules:ContestGame", "")


@functools.cache
def find_kind(name: str) -> AnyGame:
    """Raises `KeyError` if no such kind is installed."""
    game: AnyGame = (_CONTEST if name == CONTEST else _entry_points()[name]).load()()
    return game


def _kind_names() -> list[str]:
    return sorted(_entry_points(), key=lambda name: (not presentation.of_kind(name).is_default, name))


def bundled_games() -> list[Offer]:
    return [_open_bundled(game, bundled) for game in map(find_kind, _kind_names()) for bundled in game.bundled()]


def open_game(name: str, *, with_assets: bool = True) -> Offer:
    """The bundled game of this name, or else the game in this file. Raises `UnknownGame` or `Malformed`.

    An earlier edition is often kept without its pictures, and a proof has no use for them: `with_assets` is false then.
    """
    known = []
    if _is_a_name(name):
        for game in map(find_kind, _kind_names()):
            for bundled in game.bundled():
                if bundled.id == name:
                    return _open_bundled(game, bundled)
                known.append(bundled.id)
    if known and not Path(name).exists():
        hint = f' Did you mean "{name}.toml"?' if Path(f"{name}.toml").exists() else suggest(name, known)
        raise UnknownGame(f'there is no game or file "{name}".{hint} The bundled games are: {", ".join(known)}.')
    source = read_source(Path(name))
    return _open_source(source if with_assets else attrs.evolve(source, beside=lambda file: b""))


def read_source(path: Path) -> Source:
    """Raises `UnknownGame` or `Malformed`."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise UnknownGame(f"{path}: {error.strerror}") from None
    if data.startswith(START_OF_A_LOG):
        raise UnknownGame(f'{path} is a save, not a game. Try "eventgame replay {path}".')
    return Source.decode(str(path), data, functools.partial(_read_beside, path.parent))


def _read_beside(folder: Path, name: str) -> bytes:
    if "\0" in name or not (path := (folder / name).resolve()).is_relative_to(folder.resolve()):
        raise OSError("it is outside the game's folder")
    if not path.is_file():
        raise OSError("there is no such file")
    if path.stat().st_size > _MAX_ASSET_BYTES:
        raise OSError(f"it is larger than {_MAX_ASSET_BYTES:,} bytes")
    return path.read_bytes()


def _open_bundled(game: AnyGame, bundled: Bundled) -> Offer:
    if bundled.file is None:
        return generated_offer(game, bundled.id, game.read_setup({}))
    return _offer(game, read_source(bundled.file))


def generated_offer(game: AnyGame, game_id: str, setup: Data) -> Offer:
    """A bundled game that has no file, under a setup from `Game.read_setup`. It opens no file."""
    (bundled,) = (each for each in game.with_setup(setup).bundled() if each.id == game_id)
    listed = {"blurb": bundled.blurb, "cover": bundled.cover, "choices": bundled.choices}
    return Offer(bundled.id, bundled.title, game, assets=bundled.assets, setup=setup, listed=listed)


def name_or_file(value: str) -> str | Source:
    """A bare word as it is, or else the text of the file. Raises `UnknownGame` or `Malformed`."""
    return value if _is_a_name(value) else read_source(Path(value))


def _is_a_name(value: str) -> bool:
    return Path(value).name == value and not Path(value).suffix


def _open_source(source: Source) -> Offer:
    tables = source.parse()
    for name, shown in presentation.installed().items():
        if "kind" not in tables and shown.typical_key in tables:
            raise Malformed([source.problem((), f'this looks like a {name}, so it needs kind = "{name}".')])
        for flag in shown.flags:
            if "kind" not in tables and tables.keys() & flag.typical_keys:
                advice = f"Name the game, and give this file to its flag: {name} --{flag.name} {source.name}"
                raise Malformed([source.problem((), f"this looks like a {flag.name}, not a game. {advice}")])
    kind = tables.get("kind", _kind_names()[0])
    if not isinstance(kind, str) or kind not in _entry_points():
        hint = suggest(str(kind), _entry_points()) or f" The kinds are: {', '.join(_kind_names())}."
        raise Malformed([source.problem(("kind",), f'there is no kind of game "{kind}".{hint}')])
    return _offer(find_kind(kind), source)


def _offer(game: AnyGame, source: Source) -> Offer:
    edition = game.read(source)
    saved = Rules.of(game, edition).saved
    # Play goes through the saved form, so that it cannot drift from replay.
    return Offer(saved.game, saved.title, game, load_rules(game.kind, saved), game.assets(edition), edition)


def load_rules(kind: str, saved: SavedEdition) -> Rules:
    """The rules of an edition in a log. Raises `LogFault`."""
    key = (kind, hashlib.sha256(msgpack.packb(attrs.astuple(saved, recurse=False))).digest())
    if (rules := _loaded.get(key)) is not None:
        return rules
    if kind not in _entry_points() and kind != CONTEST:
        raise LogFault(Fault.UNSUPPORTED_VERSION, 0, f'the kind of game "{kind}" is not installed')
    game = find_kind(kind)
    if saved.rules > game.rules_version:
        message = f"this log needs version {saved.rules} of the {kind} rules; this release has {game.rules_version}"
        raise LogFault(Fault.UNSUPPORTED_VERSION, 0, message)
    try:
        edition = game.load(saved.content, saved.rules)
    except Exception as error:
        cause = error.problems[0] if isinstance(error, Malformed) and error.problems else type(error).__name__
        raise LogFault(Fault.DAMAGED, 0, f"the edition in the log cannot be read: {cause}") from error
    rules = _loaded[key] = Rules(game, edition, saved)
    _recent.append(rules)
    if saved_assets := game.saved_assets(edition):
        _assets_held[rules] = [_assets.setdefault(name, _Asset(content)) for name, content in saved_assets.items()]
    return rules


def loaded_asset(name: str) -> bytes | None:
    """A picture that came in the save of an edition that is now in memory."""
    return None if (asset := _assets.get(name)) is None else asset.content


# The two slow jobs. Their arguments and results can be pickled, so a server gives them to another process.


def generate(kind: str, game_id: str, options: Data, seed: bytes, at: int, setup: Data | None = None) -> SavedEdition:
    game = find_kind(kind)
    maker = game if setup is None else game.with_setup(setup)
    return Rules.of(game, maker.generate(game_id, options, seed, at)).saved


def vet(kind: str, saved: SavedEdition, state: Any) -> Verdict:
    rules = load_rules(kind, saved)
    return rules.game.vet(rules.edition, state)
