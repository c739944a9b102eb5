"""Plays the prover's commands in a real match, where secrets are drawn and locks have cooldowns."""

from eventgame.kind import Context
from eventgame.reducer import Replay
from eventgame.story.rules.all_actions import entering
from eventgame.story.rules.commands import Action, EnterCode, canonical


def next_move(replay: Replay, action: Action) -> tuple[int, str | Action]:
    """When the first player is to give a command of a trace, and what they are to send.

    The proof ignores cooldowns, so each is waited out. Text reads better in a transcript, but the parser takes
    "open door" for "use key on door" where it can, so text is sent only if it does the same.
    """
    at = max([replay.at, *(guesses.until for guesses in replay.state.guesses)])
    if isinstance(action, EnterCode) and (lock := replay.rules.edition.things[action.thing].lock) is not None:
        drawn = dict(zip(lock.codes, lock.drawn_codes(replay.state), strict=True))
        action = entering(drawn.get(action.tried, action.tried), action.thing)
    context, text = Context(1, at), canonical(action)
    return at, text if replay.play(context, text).events == replay.play(context, action).events else action
