"""Turns a server's messages into text for the terminal. It knows no rule: it draws what it is sent."""

import sys
from collections.abc import Iterator
from typing import Any

import click

from eventgame.cli.common import clean, columns, has_colour, one_line, wrap
from eventgame.data.vocabulary import Data

_STORY_WORDS = ("look", "examine", "take", "open", "use", "enter", "go", "wait", "inventory", "hint", "again", "help")


class Screen:
    def __init__(self) -> None:
        self._colour = has_colour()
        self._live = sys.stdout.isatty()
        self._welcome: Data = {}
        self._view: Data = {}
        self._here: set[int] = set()
        self._watchers = 0
        self._players: list[Data] = []
        self._cut_off = False

    @property
    def is_over(self) -> bool:
        return self._view.get("ending") is not None

    def is_the_games(self, word: str) -> bool:
        """Whether a word on its own is one of a story's verbs or ways out."""
        if self._welcome.get("kind") != "story" or self.is_over:
            return False
        exits = [way["id"] for way in self._view["exits"]]
        return word in (*self._view["bare_verbs"], *exits) or (word == "exit" and "out" in exits)

    def draw(self, message: Data) -> str:
        """What to print for a message, with a blank line after it; nothing for one that says nothing new."""
        match message.get("type"):
            case "welcome":
                parts = self._draw_welcome(message)
            case "events":
                parts = self._draw_events(message)
            case "presence":
                parts = self._draw_presence(message)
            case "error":
                parts = iter([self._style(wrap(str(message.get("message"))), fg="red")])
            case "disconnected":
                self._cut_off = True
                parts = iter([self.notice("The server has gone. Waiting for it to come back; your game is saved.")])
            case _:
                return ""
        return "".join(f"{part}\n\n" for part in parts if part)

    def notice(self, text: str) -> str:
        return self._style(wrap(text), fg="yellow")

    def who(self) -> str:
        names = [player["name"] + ("" if player["here"] else " (away)") for player in self._players]
        return f"Playing: {', '.join(names)}. Watching: {self._watchers}."

    def words(self, first: bool) -> list[str]:
        """What the player might want to type as the `first` word of a line, or as a later one."""
        if self._welcome.get("kind") == "mystery":
            from eventgame.mystery import terminal

            return terminal.words(self._view)
        if self._welcome.get("kind") != "story":
            return []
        exits = [way["id"] for way in self._view["exits"]]
        things = [thing["name"] for thing in (*self._view["things"], *self._view["inventory"])]
        verbs = [*_STORY_WORDS, *self._view["verbs"]]
        return [one_line(word).lower() for word in (*(verbs if first else things), *exits)]

    def _draw_welcome(self, welcome: Data) -> Iterator[str]:
        returning, self._welcome = self._cut_off, welcome
        self._cut_off = False
        self._note_presence(welcome)
        if returning:
            yield self.notice("Connected again.")
        else:
            yield self._style(wrap(welcome.get("title", "")), bold=True, underline=True)
        yield self._board(welcome["view"], always=not returning)
        if not returning:
            yield self._narration(welcome.get("text", ""), welcome["view"])
        if welcome.get("rewound"):
            yield self.notice("The server's copy of this game is older than what you last saw.")
        if not returning and (len(self._players) > 1 or welcome["player"] is None):
            yield self.notice(self.who())

    def _draw_events(self, message: Data) -> Iterator[str]:
        kinds = {event.get("type") for event in message["events"]}
        if "view" in message:  # first, because a board is tall enough to push the narration out of sight
            yield self._board(message["view"], always="looked" in kinds)
        if "player" not in message:
            yield self.notice(message["text"])
        else:
            heading = ""
            if message["player"] != self._welcome["player"]:
                did = one_line(f"{message.get('name')}: {message.get('action') or '...'}")
                heading = self._style(wrap(f"[{did}]"), fg="cyan") + "\n"
            yield (heading + self._narration(message["text"], message.get("view", self._view))).rstrip()
        self._here |= {event["player"] for event in message["events"] if event.get("type") == "player_joined"}

    def _draw_presence(self, presence: Data) -> Iterator[str]:
        were_here, watched = self._here, self._watchers
        self._note_presence(presence)
        for player in self._players:
            if player["here"] != (player["player"] in were_here):
                yield self.notice(f"{player['name']} {'is back' if player['here'] else 'has left'}.")
        if self._watchers != watched:
            yield self.notice(f"Watching: {self._watchers}.")

    def _note_presence(self, presence: Data) -> None:
        self._players, self._watchers = presence.get("players", []), presence.get("watchers", 0)
        self._here = {player["player"] for player in self._players if player["here"]}

    def _narration(self, text: str, view: Data) -> str:
        room = view.get("room")
        heading = clean(room["name"]) if isinstance(room, dict) else None
        return "\n".join(self._style(line, bold=True) if line == heading else line for line in wrap(text).split("\n"))

    def _board(self, view: Data, *, always: bool) -> str:
        before, self._view = self._view, view
        worth_drawing = always or (view != before and (self._live or self.is_over))
        if self._welcome.get("kind") != "mystery" or not worth_drawing:
            return ""
        from eventgame.mystery import terminal

        has_new_marks = always or not set(terminal.legend(view)) <= set(terminal.legend(before))
        return terminal.draw(view, width=columns(), colour=self._colour, with_legend=has_new_marks)

    def _style(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self._colour and text else text
