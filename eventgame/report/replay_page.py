"""A match as one page that steps through it. The page holds what players were shown, as data, and knows no rule."""

import base64
import hashlib
import json
import string
from pathlib import Path
from typing import Any

from markupsafe import escape

from eventgame import presentation
from eventgame.data.vocabulary import Data
from eventgame.events import Carried, Joined, Played, Said
from eventgame.reducer import LogFault, Replay, Rules, Verified
from eventgame.report import records
from eventgame.report.match import Follower, command_words, fault_in, refusal_words
from eventgame.report.records import Divergence, timekeeping_words
from eventgame.report.tables import flat
from eventgame.text import count, when

_HERE = Path(__file__)


class ReplayPage:
    """Each distinct value is kept once and named by its number, so a long match costs a few dozen bytes a record."""

    def __init__(self, *, under_other_rules: bool) -> None:
        self._under_other_rules = under_other_rules
        self._values: dict[str, int] = {}  # by their JSON
        self._frames: list[list[int]] = []  # one for each record: seconds, who, typed, text, events, view
        self._refused: list[int] = []
        self._last_parts: dict[str, tuple[object, int]] = {}
        self._last_view: tuple[Rules | None, object, int | None, int] = (None, None, None, 0)
        self._viewer: int | None = None

    def begin(self, replay: Replay) -> None:
        rules = replay.rules
        self._follower = Follower("", replay)
        self._begun_at = replay.at
        greeting = rules.game.greet(rules.edition, replay.state, None, True)
        self._frames.append(self._frame(replay.at, "", "The beginning", greeting, [], rules, replay.state))

    def add(self, replay: Replay, verified: Verified) -> None:
        self._follower.see(verified)
        record, rules, state = verified.record, verified.rules, verified.state
        match record:
            case Joined(player=player, name=name):
                self._viewer = player
                frame = self._frame(record.at, "", f"{name} joins", "", [], rules, state)
            case Carried(edition=saved):
                passed = "" if saved == rules.saved else "It is passed over under these rules."
                frame = self._frame(record.at, "", f"Carried to revision {saved.revision}", passed, [], rules, state)
            case Said(player=player, text=text):
                frame = self._frame(record.at, replay.players[player].name, f"“{text}”", "", [], rules, state)
            case Played():
                frame = self._command(replay, record, verified)
                if any(event["type"] == "refused" for event in record.events):
                    self._refused.append(record.seq)
            case _:
                frame = self._frame(record.at, "", timekeeping_words(replay, record), "", [], rules, state)
        self._frames.append(frame)

    def render(self, replay: Replay, fault: LogFault | None, divergence: Divergence | None, *, torn: bool) -> str:
        own, used = replay.header.edition, replay.rules.saved
        alarms = {each["seq"]: refusal_words(each) for each in self._follower.right_codes_refused()}
        data: Data = {"refused": self._refused, "alarms": alarms, "divergence": None}
        if divergence is not None:
            self._frames.append(self._command(replay, divergence.record, divergence.now))
            recorded = self._command(replay, divergence.record, divergence.recorded)
            faults = [None if side is None else fault_in(side) for side in (divergence.recorded, divergence.now)]
            data["divergence"] = {"seq": divergence.record.seq, "recorded": recorded, "faults": faults}
        data["frames"] = self._frames
        # Nothing in a script element can end it without a "<".
        match = f'{{"values":[{",".join(self._values)}],{_json(data)[1:]}'.replace("<", "\\u003c")

        about = f"{own.game}, revision {own.revision}, begun {when(self._begun_at)}."
        if self._under_other_rules:
            about += f" Run under other rules: {used.game}, revision {used.revision}."
        script = _script_or_style(".js", replay.header.kind)
        return string.Template(_HERE.with_suffix(".html").read_text(encoding="utf-8")).substitute(
            title=escape(flat(own.title)),
            about=escape(flat(about)),
            verdict=escape(flat(_verdict(replay, fault, torn))),
            verdict_class="good" if fault is None else "bad",
            style=_script_or_style(".css", replay.header.kind),
            match=match,
            script=script,
            script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        )

    def _command(self, replay: Replay, record: Played, outcome: Verified | None) -> list[int]:
        """A command is seen as its own player saw it."""
        self._viewer = record.player or self._viewer
        who = records.actor(replay, record)
        if outcome is None:
            return self._frame(record.at, who, records.typed(record), "", list(record.events), None, None)
        text, events = records.narration(outcome), records.events_of(outcome)
        return self._frame(record.at, who, command_words(outcome), text, events, outcome.rules, outcome.state)

    def _frame(
        self, at: int, who: str, typed: str, text: str, events: list[Data], rules: Rules | None, state: Any
    ) -> list[int]:
        described = [records.describe(event) for event in events]
        view = self._number(None) if rules is None else self._view(rules, state)
        return [(at - self._begun_at) // 1000, *map(self._number, (who, typed, text, described)), view]

    def _view(self, rules: Rules, state: Any) -> int:
        """A view is kept as the numbers of its parts, since few of them change from one record to the next."""
        last_rules, last_state, last_viewer, number = self._last_view
        if not (rules is last_rules and state is last_state and self._viewer == last_viewer):
            view = rules.game.view(rules.edition, state, self._viewer)
            number = self._number({key: self._part(key, value) for key, value in view.items()})
            self._last_view = (rules, state, self._viewer, number)
        return number

    def _part(self, key: str, value: object) -> int:
        if key not in self._last_parts or self._last_parts[key][0] is not value:
            self._last_parts[key] = (value, self._number(value))
        return self._last_parts[key][1]

    def _number(self, value: object) -> int:
        return self._values.setdefault(_json(value), len(self._values))


_json = json.JSONEncoder(separators=(",", ":"), default=repr).encode


def _script_or_style(suffix: str, kind: str) -> str:
    """The page's own, with the kind's if it has one. The kind's script comes first, and its style last."""
    folder = presentation.of_kind(kind).pages
    files = [*(folder.glob(f"replay/scene{suffix}") if folder else ()), _HERE.with_suffix(suffix)]
    return "".join(file.read_text(encoding="utf-8") for file in (files if suffix == ".js" else reversed(files)))


def _verdict(replay: Replay, fault: LogFault | None, torn: bool) -> str:
    commands = count(replay.commands, "command")
    if fault is not None:
        return f"{fault.code.capitalize()}: {fault}. {commands} verified before it."
    return f"Verified, {commands}. {records.standing(replay).capitalize()}." + " A torn last record is left out." * torn
