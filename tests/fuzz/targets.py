"""Each target takes any bytes, and raises only if the code under test is at fault."""

import contextlib
import functools
import io
import itertools

import msgpack

from eventgame.data.source import Malformed, Source
from eventgame.data.vocabulary import BadData
from eventgame.engine import catalog, messages
from eventgame.events import LOG_FORMAT, Header, Joined
from eventgame.formats import logfile, protocol
from eventgame.formats.protocol import Code, Decoder, Encoding, ProtocolError
from eventgame.kind import Context
from eventgame.mystery.case import casefile
from eventgame.mystery.case.claims import holds
from eventgame.mystery.case.grammar import BadClaim, Grammar
from eventgame.mystery.play.english import english
from eventgame.reducer import LogFault, Replay, Rules
from eventgame.runtime.limits import Limits
from eventgame.story.file import logic, syntax
from eventgame.story.file.scope import Mistake, Scope
from eventgame.story.rules import codes
from eventgame.story.rules.all_actions import every_action
from tests.processes import ROOT
from tests.story.walks import SHORTEST

_LIMITS = Limits()
SMALL_STORY = ROOT / "tests/fuzz/lift.toml"
SMALL_CASE = ROOT / "tests/fuzz/lodge.toml"


@functools.cache
def editions():
    """Two stories, then two cases."""
    made = catalog.generate("mystery", "mystery", {"tier": "hard", "seed": 1}, b"", 0)
    files = [catalog.open_game(str(name)).rules for name in (SMALL_STORY, "upstairs", SMALL_CASE)]
    return [*files, catalog.load_rules("mystery", made)]


def opening(rules):
    return [Header(LOG_FORMAT, 0, rules.game.kind, {}, b"seed", rules.saved), Joined(1, 0, 1, "Ann")]


def new_match(rules):
    header, joined = opening(rules)
    replay = Replay(header, catalog.load_rules)
    replay.apply(joined)
    return replay


def play(replay, command):
    """The way of a command through a server: decided, saved, read back, verified and shown."""
    record = replay.play(Context(1, replay.at + 1), command)
    saved = logfile.decode(logfile.encode(record, 0), record.seq)
    assert saved == record
    _show(replay, replay.apply(saved))
    return record


def _show(replay, verified):
    for viewer in (1, None):
        _send(messages.events(replay, verified, viewer, with_view=viewer == 1))


def _send(message):
    for encoding in Encoding:
        protocol.encode(message, encoding)


def values_in(data):
    """The msgpack values with which `data` begins."""
    values = []
    with contextlib.suppress(Exception):
        values.extend(msgpack.Unpacker(io.BytesIO(data), max_buffer_size=1 << 16))
    return values


def _lines(data):
    return [line[: _LIMITS.max_text_chars] for line in data.decode(errors="replace").split("\n")[:12]]


def frame(data):
    """However a stream is split, it gives the same requests and errors."""
    assert _requests(data, len(data) + 1) == _requests(data, 7)


def _requests(data, step):
    decoder, results = Decoder(Encoding.MSGPACK if data[:1] == b"\0" else Encoding.JSON, 1024, _LIMITS.max_depth), []
    for start in range(0, len(data), step):
        decoder.feed(data[start : start + step])
        while True:
            try:
                if (message := decoder.next_message()) is None:
                    break
                request = protocol.read_request(message)
                for field in ("command", "options", "text"):
                    protocol.check_recordable(getattr(request, field, None), _LIMITS.max_text_chars)
                results.append(request)
            except ProtocolError as error:
                _send(error.to_message())
                results.append(error.code)
                if error.code == Code.TOO_LARGE:
                    return results
    return results


def log(data):
    """A log verifies, and can then be shown, or it is a `LogFault`."""
    with contextlib.suppress(LogFault):
        reader = logfile.LogReader.of(data)
        replay = Replay(reader.header, catalog.load_rules)
        for record in reader:
            _show(replay, replay.apply(record))
        if replay.players:
            _send(messages.welcome(replay, "match", 1, first=False))


def records(data):
    """A log with its checksums made right. A number in place of the header stands for the opening of that edition."""
    values, frames = values_in(data), []
    if values and type(values[0]) is int:
        frames += _opening_frames(values.pop(0) % len(editions()))
    for value in values:
        with contextlib.suppress(ValueError):  # too deep to pack
            frames.append(logfile.frame_of(msgpack.packb(value), logfile.chain_of(frames[-1]) if frames else 0))
    log(b"".join(frames))


@functools.cache
def _opening_frames(number):
    return [*logfile.encode_all(opening(editions()[number]))]


def _read(kind, data):
    """A new match of the game in a file, or none if the file is malformed."""
    game = catalog.find_kind(kind)
    try:
        edition = game.read(Source.decode("game.toml", data))
    except Malformed as error:
        _send({"problem": str(error)})
        return None
    rules = Rules.of(game, edition)
    assert logfile.decode_header(logfile.encode(opening(rules)[0], 0)).edition == rules.saved
    replay = new_match(rules)
    _send(messages.welcome(replay, "match", 1, first=True))
    return replay


def story(data):
    """A story is malformed, or it can be saved, loaded and played."""
    if replay := _read("story", data):
        actions = [*every_action(replay.rules.edition)]
        for command in ("hint", "help", *actions[len(data) % 5 :: len(actions) // 20 + 1], "look"):
            play(replay, command)


def case(data):
    if replay := _read("mystery", data):
        edition = replay.rules.edition
        again = casefile.read(Source("again.toml", casefile.write(edition.case)))
        assert casefile.tables(again) == casefile.tables(edition.case)
        for text in ("hint", "hint", "hint", "apply", *(f"accuse {person}" for person in edition.case.people[:3])):
            play(replay, text)


def condition(data):
    """Conditions, and the effects, patterns and promises beside them."""
    text, edition = data.decode(errors="replace"), editions()[0].edition
    parsers = (logic.parse_condition, logic.parse_effect, syntax.parse_patterns, _parse_promise)
    for parse, version in itertools.product(parsers, (1, 2)):
        scope = _scope(edition, version)
        with contextlib.suppress(Mistake):
            parsed = parse(text, scope)
            if parse is logic.parse_condition and not scope.notes:
                assert parsed.holds(edition.start) in (True, False)


def _parse_promise(text, scope):
    return syntax.parse_promise(text, scope, scope.declared_verbs)


def _scope(edition, version):
    return Scope(
        codes.fold,
        format=version,
        topics=dict.fromkeys(edition.things, ()),
        rooms=edition.rooms,
        things={thing.id: thing.slot for thing in edition.things.values()},
        openable=[thing.id for thing in edition.things.values() if thing.openable],
        variables=edition.variables,
        directions=("up", "east", "west"),
        declared_verbs=edition.own_verbs,
    )


def claim(data):
    """A claim that is read can be put in words, and it or its opposite holds."""
    edition = editions()[2].edition
    board, people = edition.case.board, edition.case.people
    grammar = Grammar(board.size, [*board.room_squares], [*board.object_squares], people)
    with contextlib.suppress(BadClaim):
        read = grammar.claim(data.decode(errors="replace"), people[0])
        placement = edition.case.placement(edition.solution)
        assert holds(read, people[0], board, placement) != holds(read.opposite(), people[0], board, placement)
        assert english(edition.case).predicate(read)


@functools.cache
def _state_after(steps):
    replay = new_match(editions()[1])
    for text in SHORTEST[:steps]:
        play(replay, text)
    return replay.state


def story_text(data):
    """Whatever is typed is a command. The first byte chooses the story, and how far it has been played."""
    steps = int.from_bytes(data[:1]) % 32
    replay = new_match(editions()[steps <= len(SHORTEST)])
    if steps <= len(SHORTEST):
        replay.state = _state_after(steps)
    for line in _lines(data[1:]):
        play(replay, line)


def mystery_text(data):
    replay = new_match(editions()[2 + int.from_bytes(data[:1]) % 2])
    for line in _lines(data[1:]):
        play(replay, line)


def command(data):
    """A structured command is refused as such, or it is played. The first byte chooses the edition."""
    rules = editions()[int.from_bytes(data[:1]) % len(editions())]
    replay = new_match(rules)
    for value in values_in(data[1:])[:12]:
        try:
            protocol.check_recordable(value, _LIMITS.max_text_chars)
            loaded = rules.game.commands.load(value)
        except (BadData, ProtocolError, RecursionError) as error:  # a server limits nesting before this
            _send({"problem": str(error)})
        else:
            play(replay, loaded)
