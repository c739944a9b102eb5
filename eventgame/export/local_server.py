"""What stands in for the server in an exported game. It runs in the player's browser, with one player and no I/O.

The page's `link.js` passes each request on with the time. It stores the frames of the `Answer`, and only then shows the
messages. If another tab has stored those records first, the page drops this match and resumes it from the stored log.
"""

import base64
import contextlib
import json
import mimetypes
import secrets
import traceback
from collections.abc import Iterator

import attrs
import msgpack

from eventgame.data.vocabulary import Data
from eventgame.engine import catalog, messages, tokens
from eventgame.engine.catalog import Offer
from eventgame.engine.match import SEED_BYTES, AddPlayer, Carry, Chat, Match, Play, Prepared, Request, first_frame
from eventgame.engine.recorder import Recorder
from eventgame.events import SavedEdition
from eventgame.formats import logfile, protocol
from eventgame.formats.protocol import Code, Command, Encoding, Pause, ProtocolError, Resume, Start
from eventgame.kind import BadOptions
from eventgame.languages import ENGLISH
from eventgame.languages.sentences import say_in
from eventgame.reducer import LogFault
from eventgame.timekeeping import Phase

PLAYER = 1
# A server's own defaults.
_MAX_TEXT_CHARS = 500
_MAX_DEPTH = 16


@attrs.define
class Answer:
    """What the page is to do, in this order."""

    match: str = ""
    frames: list[bytes] = attrs.Factory(list)  # to store
    pictures: dict[str, str] = attrs.Factory(dict)  # to keep: by name, a data address for each that the export lacks
    messages: list[str] = attrs.Factory(list)  # to show, each as JSON
    due_at: int | None = None  # when to call `tick`

    def tell(self, message: Data) -> None:
        self.messages.append(json.dumps(message))


def pack_offer(offer: Offer) -> bytes:
    """All that a `LocalServer` needs to know of its game."""
    edition = None if offer.rules is None else attrs.asdict(offer.rules.saved, recurse=False)
    game = {"kind": offer.game.kind, "id": offer.id, "edition": edition, "setup": offer.setup}
    packed: bytes = msgpack.packb({**game, "assets": sorted(offer.assets)})
    return packed


class LocalServer:
    """It holds one match at a time: the one last resumed. Each `now` is in milliseconds since 1970."""

    def __init__(self, packed_offer: bytes, entropy: tokens.Entropy = secrets.token_bytes) -> None:
        offer = msgpack.unpackb(packed_offer)
        self._kind, self._game, self._setup = offer["kind"], offer["id"], offer["setup"]
        self._rules = offer["edition"] and catalog.load_rules(self._kind, SavedEdition(**offer["edition"]))
        self._language = self._rules.language if self._rules else ENGLISH
        self._exported_assets = offer["assets"]
        self._entropy = entropy
        self._match: Match | None = None
        self._match_id = ""

    def rehearse(self) -> None:
        """Play a move in a match that nobody sees. Much is loaded on first use, and the player is still reading."""
        if self._rules is not None:
            Recorder(self._rules).match.prepare(Play(PLAYER, "look"), 0, [PLAYER])

    def receive(self, now: int, text: str, log: bytes = b"") -> Answer:
        """Answer a message of the protocol. With a `resume`, whose token is a match's id, comes that match's log."""
        answer, command_id = self._new_answer(), None
        try:
            with self._reporting_faults():
                command_id = json.loads(text).get("id")
                message = protocol.decode(text.encode(), Encoding.JSON, _MAX_DEPTH)
                match protocol.read_request(message):
                    case Start() as start:
                        answer = self._start(start, now)
                    case Resume() as resume:
                        answer = Answer(resume.token)
                        self._resume(resume, log, now, answer)
                    case Command() as command:
                        self._play(command, now, answer)
                    case Pause(paused):
                        self._record_due(now, answer)
                        phases = (Phase.RUNNING, Phase.PAUSED) if paused else (Phase.PAUSED, Phase.RUNNING)
                        self._move_clock(*phases, now, answer)
                    case _:
                        raise ProtocolError(Code.BAD_MESSAGE, "An exported game has no server to ask.")
        except ProtocolError as error:
            answer.tell(error.to_message(command_id, self._language))
        return answer

    def tick(self, now: int) -> Answer:
        self._record_due(now, answer := self._new_answer())
        return answer

    def leave(self, now: int) -> Answer:
        """The player has left the match, so its countdown stops."""
        answer = self.tick(now)
        self._move_clock(Phase.RUNNING, Phase.AWAY, now, answer)
        self._match = None
        return answer

    def adopt(self, now: int, log: bytes) -> Answer:
        """Verify a log that the player has chosen, and make a new match of it."""
        answer = Answer(tokens.new_match_id(self._entropy))
        try:
            frames = _frames_of(log)
            answer.tell(_welcome(self._own_match(frames), answer.match, now, first=False))
            answer.frames = frames
        except LogFault as fault:
            answer.tell(self._refusal("saves-damaged", cause=str(fault)).to_message())
        except ProtocolError as error:
            answer.tell(error.to_message())
        return answer

    def _own_match(self, frames: list[bytes]) -> Match:
        """Raises `LogFault`, or `ProtocolError` for a sound log that cannot be played here."""
        header = logfile.decode_header(frames[0])
        if (header.kind, header.edition.game) != (self._kind, self._game):
            raise self._refusal("saves-other-game", title=header.edition.title)
        match = Match(frames[0])
        for frame in frames[1:]:
            match.load(frame)
        if match.replay.team is not None or PLAYER not in match.replay.players:
            raise self._refusal("saves-not-one-player")
        return match

    def _refusal(self, sentence: str, **values: str) -> ProtocolError:
        return ProtocolError(Code.UNLOADABLE, say_in(self._language, sentence, **values))

    def _start(self, request: Start, now: int) -> Answer:
        seed, options, rules = self._entropy(SEED_BYTES), {}, self._rules
        if rules is None:
            options = request.options or {}
            protocol.check_recordable(options, _MAX_TEXT_CHARS)
            try:
                saved = catalog.generate(self._kind, self._game, options, seed, now, self._setup)
            except BadOptions as error:
                raise ProtocolError(Code.BAD_OPTIONS, str(error)) from None
            rules = catalog.load_rules(self._kind, saved)
        header = first_frame(rules, options, seed, now)
        match = Match(header)
        match.commit(joined := match.prepare(AddPlayer(), now))
        answer = Answer(tokens.new_match_id(self._entropy), [header, joined.frame])
        answer.tell(_welcome(match, answer.match, now, first=True))
        return answer

    def _resume(self, request: Resume, log: bytes, now: int, answer: Answer) -> None:
        self._match = None
        header, *frames = _frames_of(log)
        match, missed = Match(header), []
        for frame in frames:
            is_missed = request.after is not None and match.replay.seq >= request.after
            before = match.replay.copy() if is_missed else None
            verified = match.load(frame)
            if before is not None:
                missed.append(messages.events(before, verified, PLAYER, with_view=False))
        self._match, self._match_id = match, request.token

        # If the page was closed in the middle of a countdown, the clock stopped at the last record.
        self._move_clock(Phase.RUNNING, Phase.AWAY, now, answer, as_at=match.replay.at)
        self._carry_to_this_edition(now, answer)
        self._move_clock(Phase.AWAY, Phase.RUNNING, now, answer)
        self._record_due(now, answer)

        welcome = _welcome(match, request.token, now, first=False)
        if (request.after or 0) > len(frames):
            welcome["rewound"] = True
        answer.messages[:0] = map(json.dumps, [welcome, *missed])
        rules = match.replay.rules
        saved = rules.game.saved_assets(rules.edition)
        answer.pictures = {name: _data_address(name, saved[name]) for name in saved.keys() - self._exported_assets}

    def _carry_to_this_edition(self, now: int, answer: Answer) -> None:
        """There is no prover here: `export --from` has proved the carrying. A stranded save keeps its own edition."""
        replay, new = self._seated().replay, self._rules
        if new is not None and new.saved.revision > replay.rules.saved.revision and not replay.finished:
            with contextlib.suppress(LogFault):
                self._record(Carry(new), now, answer)

    def _play(self, request: Command, now: int, answer: Answer) -> None:
        protocol.check_recordable(request.command or request.text or request.chat, _MAX_TEXT_CHARS)
        if request.chat is not None:
            self._record(Chat(PLAYER, request.chat, request.id), now, answer)
        else:
            command = request.text if request.command is None else request.command
            self._record(Play(PLAYER, command, request.id), now, answer)

    def _move_clock(self, before: Phase, after: Phase, now: int, answer: Answer, as_at: int | None = None) -> None:
        if (change := self._seated().clock_change(before, after, now, as_at)) is not None:
            self._record(change, now, answer)

    def _record(self, request: Request, now: int, answer: Answer) -> None:
        while True:
            self._commit(prepared := self._seated().prepare(request, now, [PLAYER]), answer)
            if not prepared.was_due:
                return

    def _record_due(self, now: int, answer: Answer) -> None:
        while (prepared := self._seated().prepare_due(now, [PLAYER])) is not None:
            self._commit(prepared, answer)
        answer.due_at = self._seated().due_at()

    def _commit(self, prepared: Prepared, answer: Answer) -> None:
        self._seated().commit(prepared)
        answer.frames.append(prepared.frame)
        answer.tell(prepared.messages[PLAYER])
        answer.due_at = self._seated().due_at()

    def _new_answer(self) -> Answer:
        if self._match is None:
            return Answer()
        return Answer(self._match_id, due_at=self._match.due_at())

    def _seated(self) -> Match:
        if self._match is None:
            raise ProtocolError(Code.NOT_SEATED, "Resume a match first.")
        return self._match

    @contextlib.contextmanager
    def _reporting_faults(self) -> Iterator[None]:
        """Turns whatever goes wrong into a `ProtocolError`. A kind's traceback goes to the browser's console."""
        try:
            yield
        except ProtocolError:
            raise
        except LogFault as fault:
            raise ProtocolError(Code.UNLOADABLE, f"This match's save does not load: {fault}") from None
        except Exception:
            traceback.print_exc()
            raise ProtocolError(Code.INTERNAL, "The game failed on that command. Nothing was recorded.") from None


def _frames_of(log: bytes) -> list[bytes]:
    """Raises `LogFault`."""
    frames: list[bytes] = []
    cursor = logfile.Cursor()
    while True:
        more, cursor = logfile.read_frames(lambda offset, size: log[offset : offset + size], cursor)
        if not more:
            return frames
        frames += more


def _data_address(name: str, content: bytes) -> str:
    return f"data:{mimetypes.guess_type(name, strict=False)[0]};base64,{base64.b64encode(content).decode()}"


def _welcome(match: Match, match_id: str, now: int, *, first: bool) -> Data:
    player = {"player": PLAYER, "name": match.replay.players[PLAYER].name, "here": True}
    welcome = messages.welcome(match.replay, match_id, PLAYER, first=first, now=now)
    return {**welcome, "token": match_id, "players": [player], "watchers": 0}
