"""What one viewer is told of a match. Everything about the game passes through its kind's `show` and `view`."""

from collections.abc import Iterable

from eventgame.data.vocabulary import Data
from eventgame.events import ClockSet, Joined, Notice, Played, Rang, Record, Reseated, Said, Timekeeping
from eventgame.formats.protocol import PROTOCOL
from eventgame.kind import Shown
from eventgame.languages import PAGES, Language, own_texts
from eventgame.languages.sentences import say_in
from eventgame.reducer import Replay, Verified
from eventgame.timekeeping import Clock, Phase, Team, phase_of


def welcome(replay: Replay, match_id: str, player: int | None, *, first: bool, now: int = 0) -> Data:
    rules, is_waiting = replay.rules, _is_waiting(replay.clock, replay.team)
    cover = rules.game.about(rules.edition).cover if is_waiting else None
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
        "text": "" if is_waiting else rules.game.greet(rules.edition, replay.state, player, first),
        "view": {"ending": None} if is_waiting else replay.view(player),
        **({"cover": cover} if cover else {}),
        **_clock(replay.clock, replay.team, max(now, replay.at)),
        **language_fields(rules.language),
    }


def _is_waiting(clock: Clock | None, team: Team | None) -> bool:
    """Until its contest starts, a team is sent nothing of the game. A contest may also be ended unstarted."""
    return (
        team is not None
        and clock is not None
        and clock.phase in (Phase.WAITING, Phase.OVER)
        and not clock.spent
        and team.outcome is None
    )


def _clock(clock: Clock | None, team: Team | None, at: int) -> Data:
    """The field `contest` for a team, or `clock` for any other match that has a countdown."""
    if clock is None:
        return {}
    phase, left = phase_of(clock, team, at).value, clock.left_at(at)
    if team is None:
        return {"clock": {"phase": phase, "left_ms": left}}
    hints_left = None if team.enrolled.hints is None else team.enrolled.hints - team.hints
    terms = {"hints_left": hints_left, "hint_cost": team.enrolled.hint_cost, "calling": team.call is not None}
    return {"contest": {"team": team.name, "phase": phase, "left_ms": None if left is None else max(0, left), **terms}}


def announcements(replay: Replay, verified: Verified) -> list[Data]:
    """The messages that follow a record's own. `replay` stands before the record."""
    if verified.team is None:
        return []
    record, now = verified.record, _clock(verified.clock, verified.team, verified.record.at)["contest"]
    has_changed = replay.team is None or now != _clock(replay.clock, replay.team, record.at)["contest"]
    is_the_end = isinstance(record, Rang) and not record.left
    return [*notices([record]), *([{"type": "contest", **now}] if has_changed or is_the_end else [])]


def notices(records: Iterable[Record]) -> list[Data]:
    return [{"type": "notice", "seq": each.seq, "text": each.text} for each in records if isinstance(each, Notice)]


def language_fields(language: Language) -> Data:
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
    if isinstance(record, (Played, Said)) and record.player is not None:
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
        if replay.clock and verified.clock and (lost := verified.clock.penalties - replay.clock.penalties):
            message["text"] += "\n\n" + say_in(verified.rules.language, "time-penalty", seconds=lost // 1000)
    elif isinstance(record, Timekeeping):
        message["events"], message["text"] = _timekeeping(replay, verified, record, viewer)
    elif isinstance(record, Said):
        if viewer is not None:  # a team may well speak of its codes, so a watcher gets an empty record
            message["name"] = replay.players[record.player].name
            message["events"], message["text"] = [{"type": "chat", "text": record.text}], f"“{record.text}”"
            if record.to_host:
                message["events"][0]["to_host"] = True
                message["text"] = (
                    f"{say_in(verified.rules.language, 'host-called')} {message['text'] * bool(record.text)}".strip()
                )
    elif isinstance(record, Joined):
        message["events"] = [{"type": "player_joined", "player": record.player, "name": record.name}]
        message["text"] = say_in(verified.rules.language, "player-joined", name=record.name)
    else:
        revision = record.edition.revision
        message["events"] = [{"type": "edition_changed", "revision": revision}]
        message["text"] = say_in(verified.rules.language, "edition-changed", revision=str(revision))
    if with_view:
        is_waiting = verified.team is not None and _is_waiting(verified.clock, verified.team)
        message["view"] = {"ending": None} if is_waiting else game.view(edition, verified.state, viewer)
        if verified.clock is not None and verified.team is None:
            message |= _clock(verified.clock, None, record.at)
    return message


def _timekeeping(replay: Replay, verified: Verified, record: Timekeeping, viewer: int | None) -> tuple[list[Data], str]:
    """The events and the text for such a record."""
    rules, clock, before = verified.rules, verified.clock, replay.clock
    game, language = rules.game, rules.language
    match record:
        case Rang(left=left):
            shown = game.alarm(rules.edition, verified.state, left) if left or verified.team else Shown([], "")
            goes_on = verified.team is None and game.countdown(rules.edition).out_of_time is None
            stock = "" if left else say_in(language, "time-overtime" if goes_on else "time-up")
            return [{"type": "alarm", "left": left}, *shown.events], shown.text or stock
        case ClockSet() if clock is not None and before is not None:
            event = {"type": "clock", "phase": phase_of(clock, verified.team, record.at).value}
            if _is_waiting(before, replay.team) and not _is_waiting(clock, verified.team):
                return [event], game.greet(rules.edition, verified.state, viewer, True)
            news = {Phase.PAUSED: "time-paused", Phase.OVER: "contest-ended", Phase.RUNNING: "time-resumed"}
            if clock.phase is not before.phase and clock.phase in news and before.phase is not Phase.AWAY:
                return [event], say_in(language, news[clock.phase])
            has_more = replay.seq > 1 and (clock.allowed or 0) > (before.allowed or 0)
            return [event], say_in(language, "time-added") if has_more else ""
        case Notice():
            return [{"type": "notice"}], ""  # its own message follows
        case Reseated(player=player, keys=()) if player in replay.players:
            name = replay.players[player].name
            return [{"type": "player_left", "player": player}], say_in(language, "player-left", name=name)
    return [], ""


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
