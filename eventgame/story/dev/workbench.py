"""All that the panel shows, and all that it can ask for, with no I/O. `server` brings it files, proofs and pages."""

import secrets
from collections.abc import Callable

import attrs

from eventgame.engine.match import SEED_BYTES
from eventgame.events import Played, Record
from eventgame.story.dev.charts import milestone_ids
from eventgame.story.dev.files import Edition, Problems, Reading
from eventgame.story.dev.play import Play
from eventgame.story.dev.recorded_test import Entry, write_entry
from eventgame.story.dev.resume import play_again, resume
from eventgame.story.prover import Report, Trace, Walks
from eventgame.story.rules.conditions import At
from eventgame.text import count


@attrs.frozen
class Note:
    """What has just happened, for the author."""

    text: str = ""
    remarks: tuple[str, ...] = ()  # what did not go as they might expect


class Workbench:
    """`play` is replaced by another object whenever the game goes anywhere but forward by a move of the page's."""

    def __init__(self, now: Callable[[], int]) -> None:
        self._now = now
        self.problems: Problems = ()
        self.edition: Edition | None = None  # the last good one
        self.edition_number = 0
        self.play: Play | None = None
        self.note = Note()
        self.before_jump: Play | None = None
        # These are of `edition`, or none while they are being worked out. A string says why there are no walks.
        self.report: Report | None = None
        self.walks: Walks | str | None = None
        self._waiting_jump: Callable[[], None] | None = None

    def take_reading(self, reading: Reading) -> None:
        had_problems, self.problems = bool(self.problems), reading.problems
        if (edition := reading.edition) is None:
            self.note = Note()
        elif self.edition is not None and edition.rules is self.edition.rules:
            self.note = Note("The file is as it was before.") if had_problems else self.note
        else:
            if self.play is None:
                self.play, self.note = Play.begin([edition.rules], secrets.token_bytes(SEED_BYTES), self._now()), Note()
            else:
                resumed = resume(self.play, edition.rules, self._now())
                self.play, self.note = resumed.play, Note("Your change is in play.", resumed.remarks)
            self.edition, self.edition_number = edition, self.edition_number + 1
            self.report = self.walks = self._waiting_jump = None

    def take_walks(self, walks: Walks | str) -> None:
        self.walks = walks
        if self._waiting_jump is not None:
            self._waiting_jump()

    def take_record(self, record: Record) -> None:
        """One that the server has added to the game's log. A move calls off any jump that was waiting."""
        self._playing().add(record)
        if isinstance(record, Played):
            self.note, self._waiting_jump = Note(), None

    def step_back(self) -> None:
        play = self._playing()
        if made := [index for index, move in enumerate(play.moves) if move not in play.left_out]:
            self._resume(play.first(made[-1]), f'Took back "{play.moves[made[-1]].label}".')

    def go_back_to(self, moves: int) -> None:
        play = self._playing()
        if 0 < moves <= len(play.moves):
            self._resume(play.first(moves), f'Went back to move {moves}, "{play.moves[moves - 1].label}".')
            self.before_jump = play

    def restart(self, *, new_secrets: bool) -> None:
        play = self._playing()
        if new_secrets:
            play = Play.begin([play.replay.rules], secrets.token_bytes(SEED_BYTES), self._now())
        self._jump(self._at_start(play), Note("Started again" + ", with new secrets" * new_secrets + "."))

    def undo_jump(self) -> None:
        if self.before_jump is not None:
            self._resume(self.before_jump, "You are back where you were.")
            self.before_jump = None

    def play_trace(self, trace: Trace, goal: str) -> None:
        """Play from the start. `goal` says where to."""
        play = self._at_start(self._playing())
        refused = play.walk(trace.actions)
        moves = count(len(play.moves), "move")
        note = Note(f"Played {moves} from the start, to {goal}." if play.moves else f"Went to the start, for {goal}.")
        if refused is not None and len(play.moves) < len(trace.actions):
            note = Note(f"Played {moves} from the start.", (f'The way to {goal} stops at "{refused.label}".',))
        if play.replay.at > self._now():  # it has waited out a cooldown
            play, _ = play_again(play, play.replay.rules, self._now())
        self._jump(play, note)

    def go_to_room(self, room: str) -> None:
        """By the exits from here if they lead there, or else from the start."""
        play = self._playing()
        if room not in play.story.rooms:
            self.note = Note(remarks=(f'There is no room "{room}" any more.',))
            return
        name = play.story.rooms[room].name
        if (exits := play.exits_to(room)) is not None:
            walked = play.copy()
            walked.walk(exits)
            if exits:
                self._jump(walked, Note(f"Walked to {name}, in {count(len(exits), 'move')}."))
            else:
                self.note, self._waiting_jump = Note(f"You are in {name}."), None
        elif walks := self._walks_for(name, lambda: self.go_to_room(room)):
            if (trace := walks.to.get(At(room))) is None:
                self.note = Note(remarks=(f"No commands lead to {name}.",))
            else:
                self.play_trace(trace, name)

    def go_to_milestone(self, name: str) -> None:
        if walks := self._walks_for(f'"{name}"', lambda: self.go_to_milestone(name)):
            milestone = dict(zip(milestone_ids(walks.milestones), walks.milestones, strict=True)).get(name)
            if milestone is None:
                self.note = Note(remarks=(f'The chart no longer has "{name}".',))
            else:
                self.play_trace(walks.to[milestone.test], f'"{name}"')

    def test_entry(self) -> Entry:
        play = self._playing()
        replayed, left_out = play_again(play, play.replay.rules, self._now())
        entry = write_entry(replayed)
        if lost := [move for move in left_out if move.changed_anything]:
            remark = f'This leaves out {count(len(lost), "move")} that the story now refuses, from "{lost[0].label}".'
            return attrs.evolve(entry, trouble=f"{remark} {entry.trouble}".strip())
        return entry

    def _playing(self) -> Play:
        assert self.play is not None, "there is no game until the story has been read"
        return self.play

    def _at_start(self, play: Play) -> Play:
        return Play.begin(play.editions, play.seed, self._now())

    def _walks_for(self, goal: str, jump: Callable[[], None]) -> Walks | None:
        """If they are still being searched for, `jump` is called once they are found."""
        self._waiting_jump = None
        if self.walks is None:
            self.note, self._waiting_jump = Note(f"Looking for a way to {goal}…"), jump
        elif isinstance(self.walks, str):
            self.note = Note(remarks=(f"No way to {goal} was found: {self.walks}.",))
        else:
            return self.walks
        return None

    def _resume(self, play: Play, text: str) -> None:
        resumed = resume(play, self._playing().replay.rules, self._now())
        self.play, self.note, self._waiting_jump = resumed.play, Note(text, resumed.remarks), None

    def _jump(self, play: Play, note: Note) -> None:
        left = self._playing()
        self.before_jump = left if left.moves else None
        self.play, self.note, self._waiting_jump = play, note, None
