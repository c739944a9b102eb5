"""What one viewer is told of a match. Everything about the game passes through its kind's `show` and `view`."""

from eventgame.data.vocabulary import Data
from eventgame.events import Joined, Played, Said
from eventgame.formats.protocol import PROTOCOL
from eventgame.languages import PAGES, Language, own_texts
from eventgame.languages.sentences import say_in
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
        **_language(rules.language),
    }


def _language(language: Language) -> Data:
    """How a client is to speak. Most games change none of the pages' sentences, and then its code is enough."""
    if not own_texts(language, PAGES):
        return {"language": language.code}
    from eventgame.languages.labels import own_labels

    return {
        "language": language.code,
        "labels": own_labels(language),
        "catalogue": "\n".join(own_texts(language, PAGES)),
    }


def bare_events(verified: Verified) -> Data:
    """The part of an `events` message that asks nothing of the kind."""
    record = verified.record
    message: Data = {"type": "events", "seq": record.seq, "at": record.at, "events": [], "text": ""}
    if isinstance(record, Played | Said) and record.player is not None:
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
    elif isinstance(record, Said):
        if viewer is not None:  # a team may well speak of its codes, so a watcher gets an empty record
            message["name"] = replay.players[record.player].name
            message["events"], message["text"] = [{"type": "chat", "text": record.text}], f"“{record.text}”"
    elif isinstance(record, Joined):
        message["events"] = [{"type": "player_joined", "player": record.player, "name": record.name}]
        message["text"] = say_in(verified.rules.language, "player-joined", name=record.name)
    else:
        revision = record.edition.revision
        message["events"] = [{"type": "edition_changed", "revision": revision}]
        message["text"] = say_in(verified.rules.language, "edition-changed", revision=str(revision))
    if with_view:
        message["view"] = game.view(edition, verified.state, viewer)
    return message


def invitation(replay: Replay, *, to_play: bool) -> Data:
    """What the holder of an invite may know before taking it up."""
    rules = replay.rules
    cover = rules.game.about(rules.edition).cover
    return {
        "type": "invitation",
        "game": rules.saved.game,
        "kind": rules.game.kind,
        "title": rules.saved.title,
        "role": "player" if to_play else "watcher",
        "players": [player.name for player in replay.players.values()],
        "finished": replay.finished,
        **({"cover": cover} if cover else {}),
    }
