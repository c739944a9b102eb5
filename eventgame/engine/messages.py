"""What one viewer is told of a match. Everything about the game passes through its kind's `show` and `view`."""

from eventgame.data.vocabulary import Data
from eventgame.events import Joined, Played
from eventgame.formats.protocol import PROTOCOL
from eventgame.reducer import Replay, Verified


def welcome(replay: Replay, match_id: str, player: int | None, *, first: bool) -> Data:
    rules = replay.rules
    return {
        "type": "welcome",
        "protocol": PROTOCOL,
        "game": rules.saved.game,
        "kind": rules.game.kind,
        "title": rules.saved.title,
        "revision": rules.saved.revision,
        "match": match_id,
        "role": "watcher" if player is None else "player",
        "player": player,
        "seq": replay.seq,
        "last_id": 0 if player is None else replay.players[player].last_id,
        "text": rules.game.greet(rules.edition, replay.state, player, first),
        "view": replay.view(player),
    }


def bare_events(verified: Verified) -> Data:
    """The part of an `events` message that asks nothing of the kind."""
    record = verified.record
    message: Data = {"type": "events", "seq": record.seq, "at": record.at, "events": [], "text": ""}
    if isinstance(record, Played) and record.player is not None:
        message["player"], message["id"] = record.player, record.id
    return message


def events(replay: Replay, verified: Verified, viewer: int | None, *, with_view: bool) -> Data:
    record, game, edition = verified.record, verified.rules.game, verified.rules.edition
    message = bare_events(verified)
    if isinstance(record, Played):
        assert verified.turn is not None
        shown = game.show(edition, verified.turn, viewer)
        message["events"], message["text"], message["action"] = list(shown.events), shown.text, shown.action
        if record.player is not None:
            message["name"] = replay.players[record.player].name
            if record.player == viewer and record.typed is not None:
                message["typed"] = record.typed
    elif isinstance(record, Joined):
        message["events"] = [{"type": "player_joined", "player": record.player, "name": record.name}]
        message["text"] = f"{record.name} joins the game."
    else:
        revision = record.edition.revision
        message["events"] = [{"type": "edition_changed", "revision": revision}]
        message["text"] = f"The game has been updated to revision {revision}. Your progress is kept."
    if with_view:
        message["view"] = game.view(edition, verified.state, viewer)
    return message
