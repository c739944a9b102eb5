"""The line editor: history and completion. prompt_toolkit's own loop is asyncio's, so it is read from a thread."""

import contextlib
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document
from prompt_toolkit.patch_stdout import patch_stdout
from prompt_toolkit.shortcuts import CompleteStyle

# What may be typed, given whether it is to be the first word of the line.
Words = Callable[[bool], Sequence[str]]


class _Completer(Completer):
    def __init__(self, words: Words) -> None:
        self._words = words

    def get_completions(self, document: Document, complete_event: CompleteEvent) -> Iterable[Completion]:
        begun = document.get_word_before_cursor(WORD=True).lower()
        phrases = self._words(" " not in document.text_before_cursor.lstrip())
        # Any word of a name will do, as it does for the parser.
        for word in dict.fromkeys(word for phrase in phrases for word in phrase.split()):
            if word.startswith(begun):
                yield Completion(word, -len(begun))


class Prompt:
    def __init__(self, words: Words) -> None:
        self._session: PromptSession[str] = PromptSession(
            "> ", completer=_Completer(words), complete_while_typing=False, complete_style=CompleteStyle.READLINE_LIKE
        )
        self._idle = threading.Event()
        self._idle.set()

    def read(self) -> str | None:
        """The next line; none for Ctrl-D or Ctrl-C. Blocks."""
        self._idle.clear()
        try:
            return self._session.prompt(handle_sigint=False).strip()
        except (EOFError, KeyboardInterrupt):
            return None
        finally:
            self._idle.set()

    def close(self) -> None:
        """End a read that is still waiting, which would leave the terminal in raw mode."""
        app = self._session.app
        for _ in range(20):
            if loop := app.loop:
                with contextlib.suppress(RuntimeError):  # it has just ended by itself
                    loop.call_soon_threadsafe(lambda: app.is_done or app.exit(exception=EOFError))
            if self._idle.wait(0.05):
                return


@contextlib.contextmanager
def open_prompt(words: Words) -> Iterator[Callable[[], str | None]]:
    """While this is open, whatever is printed appears above the line being typed."""
    with patch_stdout(raw=True), contextlib.closing(Prompt(words)) as prompt:
        yield prompt.read
