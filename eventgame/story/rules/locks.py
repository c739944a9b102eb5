"""Locks, and what each takes for the right code.

A code of any sort is compared by its `folded` form, which was worked out when it was typed or read (`answers`). A code
that holds a secret has a stand-in, and `as_written` turns a match's own code into that. So the rest of the rules, and
the proof, meet one code where matches have thousands.
"""

import enum
from decimal import Decimal
from fractions import Fraction

import attrs

from eventgame.data.source import Where
from eventgame.languages import ENGLISH, Language
from eventgame.story.rules.codes import Code, number_form, sequence_form
from eventgame.story.rules.conditions import Condition
from eventgame.story.rules.effects import Effect
from eventgame.story.rules.media import NO_MEDIA, NO_PICTURE, Media, Picture, Sound
from eventgame.story.rules.patterns import Pattern
from eventgame.story.rules.secrets import Template
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import NO_TEXT, Text


class Sort(enum.StrEnum):
    KEY = "key"
    CODE = "code"
    NUMBER = "number"
    SEQUENCE = "sequence"


@attrs.frozen
class Choice:
    """A button, or one face of a dial."""

    id: str
    name: str
    picture: Picture = NO_PICTURE
    sound: Sound | None = None


@attrs.frozen
class SecretCode:
    stand_in: Code
    text: Template
    steps: tuple[Template, ...]  # folded. A lock that takes no sequence has one


@attrs.frozen
class Cooldown:
    after: int  # wrong codes
    seconds: int


@attrs.frozen
class Clue:
    """It is met when `when` holds or, if it has patterns, when one of them succeeds just after that."""

    when: Condition
    patterns: tuple[Pattern, ...]
    text: str
    where: Where


@attrs.frozen(eq=False)
class WrongTry:
    """What a wrong code or key does, at a lock with `wrong_do`."""

    when: Condition
    do: tuple[Effect, ...]
    say: Text
    where: Where
    media: Media = NO_MEDIA


@attrs.frozen(eq=False)
class Lock:
    sort: Sort
    key: str | None
    codes: tuple[Code, ...]
    exact: bool
    wrong: Text
    replies: tuple[tuple[Code, Text], ...]
    when: Condition
    otherwise: Text | None
    do: tuple[Effect, ...]
    say: Text
    where: Where
    secret_codes: tuple[SecretCode, ...] = ()  # their stand-ins are among `codes`
    within: Fraction = Fraction(0)
    buttons: tuple[Choice, ...] = ()
    dials: tuple[tuple[Choice, ...], ...] = ()
    steps: tuple[Template, ...] = ()  # of a sequence, as written
    any_order: bool = False
    wrong_try: WrongTry | None = None
    cooldown: Cooldown | None = None
    penalty: int = 0  # the seconds that a wrong code takes off a countdown
    clues: tuple[Clue, ...] = ()
    media: Media = NO_MEDIA
    language: Language = ENGLISH  # in which players write their answers

    @property
    def choices(self) -> tuple[Choice, ...]:
        return (*self.buttons, *(choice for dial in self.dials for choice in dial))

    @property
    def counts_guesses(self) -> bool:
        return self.wrong_try is not None or self.cooldown is not None

    def accepts(self, code: Code) -> bool:
        """Give a code that a player tried to `as_written` first."""
        return any(self._fits(right, code) for right in self.codes)

    def reply(self, code: Code) -> Text:
        """The decoy's own refusal, if the code is one."""
        return next((text for decoy, text in self.replies if self._is_same(decoy, code)), NO_TEXT)

    def is_decoy(self, code: Code) -> bool:
        return any(self._is_same(decoy, code) for decoy, _ in self.replies)

    def as_written(self, code: Code, state: State) -> Code:
        """The stand-in, for the code that this match drew. Any other code is returned as it is."""
        drawn = (each for each in self.secret_codes if state.secrets and self._fits(self._drawn(each, state), code))
        return next((each.stand_in for each in drawn), code)

    def drawn_codes(self, state: State) -> list[Code]:
        """The right codes of one match."""
        drawn = {each.stand_in: self._drawn(each, state) for each in self.secret_codes if state.secrets}
        return [drawn.get(code, code) for code in self.codes]

    def _drawn(self, code: SecretCode, state: State) -> Code:
        text, steps = code.text.shown(state), [step.shown(state) for step in code.steps]
        if self.sort is Sort.NUMBER:
            return Code(text, number_form(Decimal(text)))
        return Code(text, sequence_form(steps, self.any_order) if self.sort is Sort.SEQUENCE else steps[0])

    def _fits(self, right: Code, tried: Code) -> bool:
        if self.within and right.number is not None and tried.number is not None:
            return abs(right.number - tried.number) <= self.within
        return self._is_same(right, tried)

    def _is_same(self, own: Code, tried: Code) -> bool:
        return own.is_stand_in == tried.is_stand_in and own.form(self.exact) == tried.form(self.exact)
