"""Prose that may depend on the state."""

from collections.abc import Iterable

import attrs

from eventgame.story.rules.conditions import Condition
from eventgame.story.rules.secrets import Placeholder, Template
from eventgame.story.rules.state import State


@attrs.frozen
class Text:
    """A plain string is one variant whose condition is ALWAYS."""

    variants: tuple[tuple[Condition, str], ...] = ()
    placeholders: tuple[Placeholder, ...] | None = None  # as in a `Template`
    separator: str | None = None  # with one, every variant that holds is shown, and not only the first

    def shown(self, state: State) -> str:
        if self.separator is not None:
            return self.filled(self.joined(text for when, text in self.variants if when.holds(state)), state)
        for when, text in self.variants:
            if when.holds(state):
                return self.filled(text, state)
        return ""

    def filled(self, words: str, state: State) -> str:
        return words if self.placeholders is None else Template(words, self.placeholders).shown(state)

    def joined(self, parts: Iterable[str]) -> str:
        """Parts that bring no white space of their own to a join get the separator there."""
        if self.separator != " ":
            return "\n".join(filter(None, parts))
        whole = ""
        for part in filter(None, parts):
            whole += part if whole[-1:].isspace() or part[0].isspace() else f" {part}"
        return whole.strip()


NO_TEXT = Text()


def no_reason(said: str, wrong: str) -> bool:
    """Whether a refusal tells a player no more than the lock's reply to a `wrong` answer would."""
    return said.strip() in ("", wrong.strip())
