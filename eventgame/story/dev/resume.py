"""Goes on with a game under another edition, from where it stood.

The moves are played again from the start, so the transcript has the new words, and the state is one that a player
could reach. A move that worked must work again, and one that was refused must be refused again, or else it is left out.
If that does not bring the author back to where they stood, the game is carried over, as a save would be, from just
after the move that no longer works. The later moves are played again from there.

A move that is left out is remembered. So cutting a room, saving, and pasting it back loses nothing.
"""

import contextlib
import itertools
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import attrs

from eventgame.engine.recorder import Recorder
from eventgame.kind import Context, Stranded
from eventgame.reducer import Rules
from eventgame.story.dev.facts import drawn_fields
from eventgame.story.dev.play import Move, Play, go_on_recording, start_recording, successes
from eventgame.story.narration.turns import show
from eventgame.story.rules.all_actions import entering
from eventgame.story.rules.commands import Command, EnterCode, Look, Several
from eventgame.story.rules.decide import guesses_at
from eventgame.story.rules.events import LockOpened
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State
from eventgame.text import count


@attrs.frozen
class Resumed:
    play: Play
    remarks: tuple[str, ...] = ()  # what the author should know of how it went


def resume(play: Play, rules: Rules, now: int) -> Resumed:
    """The game after `play.moves`, under these rules. `play` is left as it is."""
    result, left_out = play_again(play, rules, now)
    remarks = []
    if lost := [move for move in left_out if move.changed_anything]:
        result = result.standing_for(play.moves, left_out)
        more = f", with {count(len(lost) - 1, 'other')}" if len(lost) > 1 else ""
        remarks = [f"{_named(play, lost[0])} no longer works, and is left out{more}."]
    if (obstacle := _obstacle(play.moves, result, left_out)) is not None:
        why = f"{_named(play, obstacle)} {'no longer works' if obstacle in left_out else 'now ends in another room'}"
        try:
            carried = _carry(play, obstacle, result, now)
        except Stranded as error:
            remarks = [f"{why}, and the game cannot be carried past it: {error}. The moves that work were played."]
        else:
            if carried.state.for_proof() != result.state.for_proof():
                result, remarks = carried, [f"{why}, so the game was carried past it, as a save would be."]
    return Resumed(result, (*_room_remarks(play, result), *remarks, *_secret_remarks(play, result)))


def play_again(play: Play, rules: Rules, now: int) -> tuple[Play, list[Move]]:
    """The moves from the start under these rules, and those that were left out."""
    editions = _keeping_secrets(play, rules)
    began = now - max((move.elapsed_ms for move in play.moves), default=0)
    recorder = start_recording(editions, play.seed, began)
    left_out = _play_all(recorder, play.moves, began, now)
    return Play.of(editions, recorder), left_out


def _play_all(recorder: Recorder, moves: Sequence[Move], began: int, now: int) -> list[Move]:
    """At the pace at which they were made, for the sake of countdowns and cooldowns. Returns those left out."""
    left_out = []
    for move in moves:
        recorder.at = max(recorder.at, min(began + move.elapsed_ms, now))
        due = recorder.give_due_commands()
        if not (due if move.turn.player is None else _play_again(recorder, move)):
            left_out.append(move)
    return left_out


def _obstacle(moves: Sequence[Move], played: Play, left_out: Sequence[Move]) -> Move | None:
    """The first move to blame, if playing these again has lost something or has ended in the wrong room."""
    story = played.story
    for move in left_out:
        # What was done in a room that has gone is no loss.
        if move.changed_anything and move.turn.player is not None and _room_after(move, story) is not None:
            return move
    return moves[-1] if moves and _room_after(moves[-1], story) not in (None, played.state.room) else None


def _play_again(recorder: Recorder, move: Move) -> bool:
    """Send the move in the first of its forms that fares as it did before. Returns whether one does."""
    replay, wanted = recorder.replay, successes(move.story, move.turn)
    if wanted and isinstance(move.turn.command, EnterCode):  # the lock's cooldown may have grown
        recorder.at = max(recorder.at, guesses_at(replay.state, move.turn.command.thing).until)
    for command in _forms(recorder, move, wanted):
        turn = replay.verify(replay.play(Context(1, recorder.at), command)).turn
        if turn is not None and successes(replay.rules.edition, turn) == wanted:
            recorder.send(command)
            return True
    return False


def _forms(recorder: Recorder, move: Move, worked: int) -> Iterator[Command | str]:
    """The move as it was typed, as the command that it made, in other words, and with its lock's new code."""
    replay = recorder.replay
    story: Story = replay.rules.edition
    command = _with_ids(move.turn.command, _new_ids(move.story, story))
    if move.typed is not None:
        meant = replay.play(Context(1, recorder.at), move.typed).command
        if not worked or meant == replay.rules.game.commands.dump(command):
            yield move.typed
    if worked or move.typed is None:
        yield command
    if worked:
        yield move.typed or show(move.story, move.turn, 1).action
        if isinstance(command, Several):
            yield Several(command.commands[:worked])
    if isinstance(command, EnterCode) and any(isinstance(event, LockOpened) for event in move.turn.events):
        lock = story.things[command.thing].lock if command.thing in story.things else None
        yield from (entering(code, command.thing) for code in (lock.drawn_codes(replay.state) if lock else ()))


def _new_ids(old: Story, new: Story) -> dict[str, str]:
    """For things, by their old ids. Where `[renamed]` is silent, those that came are taken for as many that went."""
    listed = {thing: new.renamed[thing] for thing in old.things if thing in new.renamed}
    went = [thing for thing in old.things if thing not in new.things and thing not in listed]
    came = [thing for thing in new.things if thing not in old.things and thing not in listed.values()]
    return listed | (dict(zip(went, came, strict=True)) if len(went) == len(came) else {})


def _with_ids(command: Any, ids: Mapping[str, str]) -> Any:
    if isinstance(command, Several):
        return attrs.evolve(command, commands=tuple(_with_ids(each, ids) for each in command.commands))
    things = {slot: getattr(command, slot, "") for slot in ("thing", "on")}
    return attrs.evolve(command, **{slot: ids[thing] for slot, thing in things.items() if thing in ids})


def _keeping_secrets(play: Play, rules: Rules) -> tuple[Rules, ...]:
    """The fewest editions to begin through, for the secrets to be those of `play`.

    The same seed draws the same secrets, until one is renamed or its list is changed. Carrying keeps those too.
    """
    whole = (*play.editions, rules)
    if (wanted := _start_through(whole, play.seed)) is not None:
        for editions in ((rules,), (whole[0], rules), whole):
            start = _start_through(editions, play.seed)
            if start is not None and start.secrets == wanted.secrets and start.for_proof() == rules.edition.start:
                return editions
    return (rules,)


def _start_through(editions: tuple[Rules, ...], seed: bytes) -> State | None:
    game = editions[0].game
    state: State = game.start(editions[0].edition, seed)
    try:
        for old, new in itertools.pairwise(editions):
            state = game.carry(old.edition, new.edition, state)
    except Stranded:
        return None
    return state


def _carry(play: Play, obstacle: Move, replayed: Play, now: int) -> Play:
    """The game carried to the rules of `replayed`, past an obstacle and any later ones. Raises `Stranded`."""
    rules = replayed.replay.rules
    if obstacle.turn.after.ending is not None:
        raise Stranded("that move ended it")
    recorder, later = go_on_recording(obstacle), play.moves[play.moves.index(obstacle) + 1 :]
    if recorder.replay.rules is not rules:
        rules.game.carry(obstacle.story, rules.edition, recorder.replay.state)  # for its reason, if it cannot be done
        recorder.carry(rules)
        recorder.send(Look())  # the transcript so far is in the old edition's words
    left_out = _play_all(recorder, later, recorder.at - obstacle.elapsed_ms, now)
    carried = Play.of(replayed.editions, recorder).standing_for(play.moves, left_out)
    if (further := _obstacle(later, carried, left_out)) is not None:
        with contextlib.suppress(Stranded):
            return _carry(play, further, replayed, now)
    return carried


def _room_after(move: Move, story: Story) -> str | None:
    """What the room in which a move ended is now called, or none if it has gone."""
    room = story.renamed.get(move.turn.after.room, move.turn.after.room)
    return room if room in story.rooms else None


def _named(play: Play, move: Move) -> str:
    return f'Move {play.moves.index(move) + 1}, "{move.label}",'


def _room_remarks(before: Play, after: Play) -> Iterator[str]:
    was, now = before.state.room, after.state.room
    if was in after.story.rooms:
        return
    if after.story.renamed.get(was) == now:
        yield f'The room "{was}" is now "{now}".'
    elif now not in before.story.rooms:
        yield f'The room "{was}" is gone, and you are in "{now}" in its place. For saves, add it to [renamed].'
    else:
        yield f'The room "{was}" is gone, so you are now in "{now}".'


def _secret_remarks(before: Play, after: Play) -> Iterator[str]:
    for name, secret in after.story.secrets.items():
        if (was := before.story.secrets.get(name)) is not None:
            old, new = drawn_fields(was, before.state), drawn_fields(secret, after.state)
            if any(old[field] != new[field] for field in old.keys() & new.keys()):
                yield f'The secret "{name}" has changed with the file.'
