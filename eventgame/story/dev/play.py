"""The author's game so far: a match's log, and the moves that were made in it."""

import collections
from collections.abc import Iterable, Sequence

import attrs

from eventgame.engine.recorder import Recorder
from eventgame.events import Header, Joined, Key, Played, Record
from eventgame.formats import logfile
from eventgame.kind import Context
from eventgame.reducer import Replay, Rules
from eventgame.story.narration.successes import StoryTurn
from eventgame.story.narration.turns import single_turns
from eventgame.story.rules.commands import Action, Go, canonical
from eventgame.story.rules.decide import guarded
from eventgame.story.rules.events import Refused, WrongAnswer
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State
from eventgame.story.traces import next_move

AUTHOR = "Author"


@attrs.frozen(eq=False)
class Move:
    """A command as it was last played, with the match as it stood just after."""

    turn: StoryTurn
    typed: str | None
    elapsed_ms: int  # since the match began, or on its countdown if it has one
    replay: Replay
    records: tuple[Header | Record, ...]

    @property
    def story(self) -> Story:
        story: Story = self.replay.rules.edition
        return story

    @property
    def label(self) -> str:
        return self.typed or canonical(self.turn.command)

    @property
    def changed_anything(self) -> bool:
        return self.turn.before.for_proof() != self.turn.after.for_proof()


@attrs.define(eq=False)
class Play:
    """Its `moves` are what the author did, and `logged` what its log has. They differ if an edition refuses some."""

    editions: tuple[Rules, ...]  # that a match passes through before its first move, to have this one's secrets
    replay: Replay
    records: list[Header | Record]
    moves: list[Move] = attrs.Factory(list)
    logged: list[Move] = attrs.Factory(list)
    left_out: frozenset[Move] = frozenset()  # of the log

    @classmethod
    def begin(cls, editions: Sequence[Rules], seed: bytes, at: int) -> "Play":
        return cls.of(editions, start_recording(editions, seed, at))

    @classmethod
    def of(cls, editions: Sequence[Rules], recorder: Recorder) -> "Play":
        play = cls(tuple(editions), recorder.replay.restarted(), recorder.records[:1])
        for record in recorder.records[1:]:
            assert not isinstance(record, Header)
            play.add(record)
        return play

    @property
    def story(self) -> Story:
        story: Story = self.replay.rules.edition
        return story

    @property
    def state(self) -> State:
        state: State = self.replay.state
        return state

    @property
    def seed(self) -> bytes:
        return self.replay.header.seed

    def copy(self) -> "Play":
        return Play(self.editions, self.replay.copy(), [*self.records], [*self.moves], [*self.logged], self.left_out)

    def standing_for(self, moves: Iterable[Move], left_out: Iterable[Move]) -> "Play":
        return attrs.evolve(self, moves=[*moves], left_out=frozenset(left_out))

    def first(self, moves: int) -> "Play":
        """With only so many of its moves. Its log is as it was, so this is for `resume`."""
        return attrs.evolve(self, moves=self.moves[:moves])

    def add(self, record: Record) -> None:
        """Take in the log's next record. Raises `LogFault`."""
        clock = self.replay.clock
        turn = self.replay.apply(record).turn
        self.records.append(record)
        if turn is not None and isinstance(record, Played):
            elapsed = record.at - self.replay.header.at if clock is None else clock.spent_at(record.at)
            self.moves.append(Move(turn, record.typed, elapsed, self.replay.copy(), tuple(self.records)))
            self.logged.append(self.moves[-1])

    def walk(self, actions: Iterable[Action]) -> Move | None:
        """Play the commands, as far as the first that is refused. Returns that one, if there is one."""
        for action in actions:
            at, command = next_move(self.replay, action)
            self.add(self.replay.play(Context(1, at), command))
            if isinstance(self.moves[-1].turn.events[0], Refused):
                return self.moves[-1]
        return None

    def exits_to(self, room: str) -> list[Go] | None:
        """The fewest exits that lead to a room from here, if exits alone do."""
        ways = collections.deque([(self.state, list[Go]())])
        seen = {self.state.room}
        while ways:
            state, way = ways.popleft()
            if state.room == room:
                return way
            for step in map(Go, self.story.rooms[state.room].exits):
                if (after := guarded(self.story, state, step).after).room not in seen:
                    seen.add(after.room)
                    ways.append((after, [*way, step]))
        return None

    def frames(self, keys: tuple[Key, ...]) -> list[bytes]:
        """The log for a store, in which these keys open the author's seat."""
        records = [attrs.evolve(each, keys=keys) if isinstance(each, Joined) else each for each in self.records]
        return list(logfile.encode_all(records))


def start_recording(editions: Sequence[Rules], seed: bytes, at: int) -> Recorder:
    recorder = Recorder(editions[0], name=AUTHOR, at=at, seed=seed)
    for edition in editions[1:]:
        recorder.carry(edition)
    return recorder


def go_on_recording(move: Move) -> Recorder:
    """A recorder that stands just after a move."""
    first = move.replay.restarted()
    recorder = start_recording([first.rules], first.header.seed, first.at)
    known = len(recorder.records)
    for frame in list(logfile.encode_all(move.records))[known:]:
        recorder.records.append(recorder.match.load(frame).record)
    recorder.at = recorder.replay.at
    return recorder


def has_failed(turn: StoryTurn) -> bool:
    """For the turn of a single command: whether it was refused, or was a wrong code or key."""
    return not turn.events or isinstance(turn.events[0], Refused | WrongAnswer)


def successes(story: Story, turn: StoryTurn) -> int:
    """How many commands of a line worked."""
    return sum(not has_failed(each) for each in single_turns(story, turn))
