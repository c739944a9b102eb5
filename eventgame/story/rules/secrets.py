"""Secrets, which are drawn for each match, and the placeholders that put them and variables into a text.

How a secret is drawn from a seed is part of the log format.
"""

import hashlib
import re
from collections.abc import Iterable, Mapping

import attrs

from eventgame.data.source import Where
from eventgame.story.rules.state import Draw, State

# A doubled brace, a placeholder, or a brace that is neither.
BRACES = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")


@attrs.frozen(eq=False)
class Secret:
    id: str
    slot: int
    digits: int  # 0 for a `one_of`
    entries: tuple[Mapping[str, str], ...]  # of a `one_of`. A plain string is an entry with the one field ""
    where: Where

    def draw(self, seed: bytes) -> Draw:
        number = int.from_bytes(hashlib.sha256(b"secret " + self.id.encode() + b" " + seed).digest())
        return f"{number % 10**self.digits:0{self.digits}}" if self.digits else number % len(self.entries)


def with_secrets(state: State, secrets: Iterable[Secret], seed: bytes) -> State:
    return state._replace(secrets=tuple(secret.draw(seed) for secret in secrets), seed=seed)


@attrs.frozen
class SecretPart:
    """`{pin}`, `{pin.1}` or `{pet.name}`."""

    name: str  # as it stands between the braces
    secret: Secret
    digits: range = range(0)  # the ones that it shows
    words: tuple[str, ...] = ()  # what it shows for each entry of a `one_of`

    def shown(self, state: State) -> str:
        if not state.secrets:  # a proof draws none
            return f"{{{self.name}}}"
        draw = state.secrets[self.secret.slot]
        return self.words[draw] if isinstance(draw, int) else draw[self.digits.start : self.digits.stop]


@attrs.frozen
class VariablePart:
    """`{fuel}`, for a counter or a switch."""

    name: str
    slot: int

    def shown(self, state: State) -> str:
        return str(state.values[self.slot]).replace("_", " ")


Placeholder = SecretPart | VariablePart


@attrs.frozen
class Template:
    text: str
    placeholders: tuple[Placeholder, ...] | None = None  # none where a brace is only a brace, as in format 1

    def shown(self, state: State) -> str:
        if self.placeholders is None or ("{" not in self.text and "}" not in self.text):
            return self.text
        words = {each.name: each.shown(state) for each in self.placeholders}
        return BRACES.sub(lambda found: words.get(found[1], found[0][0]), self.text)

    @property
    def secret_parts(self) -> list[SecretPart]:
        return [each for each in self.placeholders or () if isinstance(each, SecretPart)]
