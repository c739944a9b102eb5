"""Turns a server's messages into text for the terminal. It knows no rule: it draws what it is sent."""

import sys
import time
from collections.abc import Iterator
from typing import Any

import click

from eventgame.cli.common import columns, has_colour, wrap
from eventgame.data.vocabulary import Data
from eventgame.formats.protocol import Code
from eventgame.languages import PAGES, Language
from eventgame.languages.sentences import Argument, say_in
from eventgame.presentation import Drawing, drawing_for
from eventgame.text import clean, minutes_and_seconds, one_line

# All that a team is sent of its game until the host starts it.
_BEFORE_A_CONTEST = {"ending": None}


class Screen:
    def __init__(self) -> None:
        self._colour = has_colour()
        self._live = sys.stdout.isatty()
        self._welcome: Data = {}
        self._view: Data = {}
        self._here: set[int] = set()
        self._watchers = 0
        self._players: list[Data] = []
        self._drawing = Drawing()
        self._is_disconnected = False
        self._cannot_save = False
        self._clock: Data = {}  # the match's `clock`, or the team's `contest`
        self._clock_told_at = 0.0

    @property
    def is_over(self) -> bool:
        return self._view.get("ending") is not None

    @property
    def has_countdown(self) -> bool:
        return self._clock.get("left_ms") is not None

    @property
    def can_pause(self) -> bool:
        return self.has_countdown and "team" not in self._clock

    def time_left(self) -> str:
        gone = (time.monotonic() - self._clock_told_at) * 1000 if self._clock["phase"] == "running" else 0
        return self.say("time-left", time=minutes_and_seconds(round(self._clock["left_ms"] - gone)))

    def is_a_game_word(self, word: str) -> bool:
        """Whether a word on its own means something in the game."""
        return not (self.is_over or self._is_waiting) and self._drawing.claims(self._view, word)

    def draw(self, message: Data) -> str:
        """What to print for a message, with a blank line after it; nothing for one that says nothing new."""
        clock = message if message.get("type") == "contest" else message.get("contest") or message.get("clock")
        if clock is not None:
            self._clock, self._clock_told_at = clock, time.monotonic()
        match message.get("type"):
            case "welcome":
                parts = self._draw_welcome(message)
            case "events":
                parts = self._draw_events(message)
            case "notice":
                parts = iter([self._style(wrap(self.say("notice", text=message["text"])), fg="yellow", bold=True)])
            case "presence":
                parts = self._draw_presence(message)
            case "error":
                parts = iter([self._style(wrap(str(message.get("message"))), fg="red")])
            case "disconnected":
                parts = self._draw_disconnected(message)
            case _:
                return ""
        return "".join(f"{part}\n\n" for part in parts if part)

    def say(self, message: str, /, **arguments: Argument) -> str:
        """One of the terminal's own sentences, in the language of the match."""
        files = ((PAGES, str(self._welcome["catalogue"])),) if "catalogue" in self._welcome else ()
        return say_in(Language(str(self._welcome.get("language", "en")), files), f"terminal-{message}", **arguments)

    def notice(self, text: str) -> str:
        return self._style(wrap(text), fg="yellow")

    def who(self) -> str:
        names = [each["name"] if each["here"] else self.say("player-away", name=each["name"]) for each in self._players]
        return self.say("who", players=names, watchers=self._watchers)

    def words(self, first: bool) -> list[str]:
        """What the player might want to type as the `first` word of a line, or as a later one."""
        return [] if self._is_waiting else [one_line(word) for word in self._drawing.completions(self._view, first)]

    @property
    def _is_waiting(self) -> bool:
        return self._view == _BEFORE_A_CONTEST

    def _draw_disconnected(self, message: Data) -> Iterator[str]:
        """A server that cannot save drops and welcomes its client again and again. That is said once."""
        self._is_disconnected = True
        if message.get("code") != Code.STORAGE:
            self._cannot_save = False
            yield self.notice(self.say("server-gone"))
        elif not self._cannot_save:
            self._cannot_save = True
            yield self.notice(self.say("cannot-save"))

    def _draw_welcome(self, welcome: Data) -> Iterator[str]:
        returning, self._welcome = self._is_disconnected, welcome
        self._is_disconnected = False
        self._drawing = drawing_for(str(welcome.get("kind")))
        self._note_presence(welcome)
        if returning:
            yield "" if self._cannot_save else self.notice(self.say("connected-again"))
        else:
            yield self._style(wrap(welcome.get("title", "")), bold=True, underline=True)
        yield self._board(welcome["view"], always=not returning)
        if not returning:
            yield self._narration(welcome.get("text", ""), welcome["view"])
        if self._clock.get("phase") == "waiting" and "team" in self._clock:
            yield self.notice(self.say("waiting", team=self._clock["team"]))
        elif self.has_countdown and not (returning or self.is_over):
            yield self.notice(self.time_left())
        if welcome.get("rewound"):
            yield self.notice(self.say("rewound"))
        if not returning and (len(self._players) > 1 or welcome["player"] is None):
            yield self.notice(self.who())

    def _draw_events(self, message: Data) -> Iterator[str]:
        self._cannot_save = False
        kinds = {event.get("type") for event in message["events"]}
        if "view" in message:  # first, because a board is tall enough to push the narration out of sight
            yield self._board(message["view"], always="looked" in kinds)
        if "player" not in message:
            yield self.notice(message["text"])
        elif "chat" in kinds:
            yield self._style(wrap(one_line(f"{message['name']}: {message['text']}")), fg="cyan")
        elif "name" in message:  # a watcher is told nothing of a line of chat
            heading = ""
            if message["player"] != self._welcome["player"]:
                tried = "".join(f" ({event['tried']})" for event in message["events"] if "tried" in event)
                did = one_line(f"{message['name']}: {message.get('action') or '...'}{tried}")
                heading = self._style(wrap(f"[{did}]"), fg="cyan") + "\n"
            yield (heading + self._narration(message["text"], message.get("view", self._view))).rstrip()
        self._here |= {event["player"] for event in message["events"] if event.get("type") == "player_joined"}

    def _draw_presence(self, presence: Data) -> Iterator[str]:
        were_here, watched = self._here, self._watchers
        self._note_presence(presence)
        for player in self._players:
            if player["here"] != (player["player"] in were_here):
                yield self.notice(self.say("player-back" if player["here"] else "player-left", name=player["name"]))
        if self._watchers != watched:
            yield self.notice(self.say("watchers", watchers=self._watchers))

    def _note_presence(self, presence: Data) -> None:
        self._players, self._watchers = presence.get("players", []), presence.get("watchers", 0)
        self._here = {player["player"] for player in self._players if player["here"]}

    def _narration(self, text: str, view: Data) -> str:
        heading = None if view == _BEFORE_A_CONTEST else clean(self._drawing.heading(view) or "") or None
        return "\n".join(self._style(line, bold=True) if line == heading else line for line in wrap(text).split("\n"))

    def _board(self, view: Data, *, always: bool) -> str:
        before, self._view = self._view, view
        always = always or before == _BEFORE_A_CONTEST
        worth_drawing = not self._is_waiting and (always or (view != before and (self._live or self.is_over)))
        return self._drawing.board(view, None if always else before, columns(), self._colour) if worth_drawing else ""

    def _style(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._colour and text else text
