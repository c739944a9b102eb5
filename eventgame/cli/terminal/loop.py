"""The loop that `play` and `connect` share: read a line, send it, print what comes back."""

import contextlib
import sys
from collections.abc import Awaitable, Callable, Iterator, Mapping
from typing import Protocol

import click
import trio

from eventgame.cli.terminal.screen import Screen
from eventgame.data.vocabulary import Data
from eventgame.text import clean

_QUIT = ("quit", "q", "exit")
# With a server away, the prompt comes back after this long, and what is typed waits its turn.
_ANSWER_SECONDS = 2


class Seat(Protocol):
    """A seat at a game: `client.Session`, or one with no server."""

    @property
    def unanswered(self) -> int: ...

    async def send(self, command: str) -> None: ...

    async def receive(self) -> Data: ...


def is_interactive() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def read_line() -> str | None:
    """A line of piped input, whatever its bytes; none at its end."""
    line = sys.stdin.buffer.readline()
    return line.decode("utf-8-sig", errors="replace").strip() if line else None


class Terminal:
    """`extras` are words that the terminal answers itself, beside `quit` and a countdown's `time` and `pause`.

    `chat` takes a line that begins with "@ ".
    """

    def __init__(
        self,
        seat: Seat,
        screen: Screen,
        extras: Mapping[str, Callable[[], str]],
        chat: Callable[[str], Awaitable[None]] | None = None,
        pause: Callable[[], Awaitable[None]] | None = None,
    ) -> None:
        self._seat, self._screen, self._extras, self._chat = seat, screen, dict(extras), chat
        self._pause = pause if screen.can_pause else None
        if screen.has_countdown:
            self._extras["time"] = screen.time_left
        self._heard = trio.lowlevel.ParkingLot()

    async def run(self) -> None:
        with self._keyboard() as read:
            async with trio.open_nursery() as nursery:
                nursery.start_soon(self._listen)
                while (line := await trio.to_thread.run_sync(read, abandon_on_cancel=True)) is not None:
                    if self._own_word(line) in _QUIT:
                        break
                    if line:
                        await self._obey(line)
                await self._wait_for_answers()
                nursery.cancel_scope.cancel()

    @contextlib.contextmanager
    def _keyboard(self) -> Iterator[Callable[[], str | None]]:
        if not is_interactive():
            yield read_line
            return
        from eventgame.cli.terminal.prompt import open_prompt

        with open_prompt(self._words) as read:
            yield read

    def _words(self, first: bool) -> list[str]:
        return [*self._screen.words(first), *(self._translations() if first else [])]

    def _translations(self) -> dict[str, str]:
        """The terminal's own words in the language of the match, each with the English one."""
        words = [*self._extras, *(["pause"] if self._pause else []), "quit"]
        return {self._screen.say(f"word-{word}").lower(): word for word in words}

    def _own_word(self, line: str) -> str:
        """The line as a word for the terminal, unless the game has a use for it."""
        word = line.lower().rstrip(".")
        return "" if self._screen.is_a_game_word(word) else self._translations().get(word, word)

    async def _obey(self, line: str) -> None:
        if not is_interactive():
            click.echo(f"> {clean(line)}")
        if extra := self._extras.get(self._own_word(line)):
            print(clean(extra()) + "\n", flush=True)  # not folded, so that an invite can be copied
        elif self._pause and self._own_word(line) == "pause":
            await self._pause()
        else:
            text = line.encode(errors="replace").decode()
            await (self._chat(text[2:]) if self._chat and text.startswith("@ ") else self._seat.send(text))
            await self._wait_for_answers()

    async def _wait_for_answers(self) -> None:
        with trio.move_on_after(_ANSWER_SECONDS) if is_interactive() else trio.CancelScope():
            while self._seat.unanswered:
                await self._heard.park()

    async def _listen(self) -> None:
        while True:
            if text := self._screen.draw(await self._seat.receive()):
                # Not click.echo, which would go round the prompt's hold on stdout.
                print(text, end="", flush=True)
            self._heard.unpark_all()
