"""What makes a lock hidden: which commands to try at it, and what to blame when one does not open it."""

import itertools

import attrs

from eventgame.story.prover.static_analysis import KnowledgeDetector
from eventgame.story.rules.all_actions import entering, known_codes
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import EnterCode, Use
from eventgame.story.rules.conditions import ALWAYS, And, Constant, Not, Or, Test
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.effects import SetOpen
from eventgame.story.rules.events import Event, Reason, Refused, WrongAnswer
from eventgame.story.rules.model import Actor, Exit, Rule, Story, Thing
from eventgame.story.rules.patterns import ANY
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import NO_TEXT, Text, no_reason

# The command never got as far as the lock.
_UNFIT = (Reason.FINISHED, Reason.NOT_HERE, Reason.NOT_HELD)
# Each doubles what a text can say.
_MAX_PARTS = 8


@attrs.frozen
class Blocker:
    """What kept a lock shut. It is at fault if it rests on `knowledge`, or if its `text` gives no reason."""

    part: Actor
    text: Text
    knowledge: str | None
    refused: bool = True  # or else it acted, and left the thing closed


@attrs.frozen(eq=False)
class Probe:
    """A command that a player has every right to see work."""

    thing: Thing
    action: Use | EnterCode
    fits: bool  # it is the lock's own key or code
    named_by: tuple[Rule, ...]  # the `on` rules that name its code
    knowledge: KnowledgeDetector

    @property
    def wrong(self) -> Text:
        return self.thing.lock.wrong if self.thing.lock else NO_TEXT

    def closed_by(self, part: Actor) -> bool:
        return SetOpen(self.thing.id, False) in part.do

    def for_success(self, part: Actor) -> Blocker:
        return Blocker(part, part.say, self._knowledge(part), refused=False)

    def for_refusal(
        self, reason: Reason, stopped_by: Actor | Exit | None, passed_over: tuple[Rule, ...]
    ) -> Blocker | None:
        if reason in _UNFIT:
            return None
        lock = self.thing.lock
        # A rule that would have taken the command is the true cause, whatever spoke in its place.
        willing = [rule for rule in passed_over if self._would_accept(rule)]
        if isinstance(stopped_by, Rule):
            text = self._refusal(stopped_by)
            if willing and stopped_by.when.test == Constant(True) and stopped_by not in self.named_by:
                return Blocker(willing[0], NO_TEXT, self._knowledge(willing[0]))  # answered as any wrong code is
            suspect = Blocker(stopped_by, text, self._knowledge(stopped_by))
        elif lock is not None and reason is Reason.NOT_READY:
            suspect = Blocker(lock, lock.otherwise or NO_TEXT, self._knowledge(lock))
        elif reason is Reason.ALREADY_OPEN or not self.named_by:
            return None
        else:
            assert isinstance(self.action, EnterCode)
            reply = lock.reply(self.action.tried) if lock else NO_TEXT
            rule = (willing or self.named_by)[0]
            suspect = Blocker(rule, reply, self._knowledge(rule))
        if suspect.knowledge is None:
            for rule in willing:
                if knowledge := self._knowledge(rule):
                    return Blocker(rule, NO_TEXT, knowledge)
        return suspect

    def _would_accept(self, rule: Rule) -> bool:
        return rule.refuse is None and (rule in self.named_by or SetOpen(self.thing.id, True) in rule.do)

    def _knowledge(self, part: Actor) -> str | None:
        return self.knowledge.behind(part.when, for_code=isinstance(self.action, EnterCode))

    @staticmethod
    def _refusal(rule: Rule) -> Text:
        """As one text: `refuse` while the rule's `when` holds, and `otherwise` while it does not."""
        variants = [
            (attrs.evolve(rule.when, test=And((guard, test))), words)
            for guard, text in ((rule.when.test, rule.refuse), (Not(rule.when.test), rule.otherwise))
            for test, words in wordings(text or NO_TEXT)
        ]
        return Text(tuple(variants))


def wordings(text: Text) -> list[tuple[Test, str]]:
    """What a text can say, as variants of which the first that holds is shown.

    A text in parts gets one variant for each set of them, the fullest first.
    """
    if text.separator is None:
        return [(when.test, words) for when, words in text.variants]
    varying = [number for number, (when, _) in enumerate(text.variants) if when is not ALWAYS]
    if len(varying) > _MAX_PARTS:  # it is then taken to say all of them, wherever it says anything
        return [
            (
                Or(tuple(when.test for when, words in text.variants if words.strip())),
                text.joined(words for _, words in text.variants),
            )
        ]
    found: list[tuple[Test, str]] = []
    for held in itertools.product((True, False), repeat=len(varying)):
        left_out = {number for number, holds in zip(varying, held, strict=True) if not holds}
        parts = [part for number, part in enumerate(text.variants) if number not in left_out]
        found.append((And(tuple(when.test for when, _ in parts)), text.joined(words for _, words in parts)))
    return found


def probes(story: Story, thing: Thing, knowledge: KnowledgeDetector) -> list[Probe]:
    found = []
    if thing.lock is not None and thing.lock.key is not None:
        found.append(Probe(thing, Use(thing.lock.key, thing.id), True, (), knowledge))
    for code in known_codes(story, thing):
        fits = thing.lock is not None and thing.lock.accepts(code)
        named_by = tuple(rule for rule in story.rules_by_verb["enter"] if _names(rule, code, thing))
        if fits or named_by:
            found.append(Probe(thing, entering(code, thing.id), fits, named_by, knowledge))
    return found


def _names(rule: Rule, code: Code, thing: Thing) -> bool:
    return not rule.after and any(
        pattern.first not in (ANY, None) and pattern.matches("enter", code, thing.id, thing.exact)
        for pattern in rule.patterns
    )


def refusal_in(event: Event) -> Reason | None:
    """Why a command was turned away. A wrong answer that has a cost is turned away too."""
    return event.reason if isinstance(event, Refused) else Reason.WRONG_CODE if isinstance(event, WrongAnswer) else None


def blame(story: Story, state: State, probe: Probe) -> tuple[Blocker, str] | None:
    """By the real rules: what hides the lock in this state, if anything does, and what it says."""
    outcome = attempt(story, state, probe.action, clocks=False)
    should_open = probe.fits and probe.thing.id not in state.opened
    suspect: Blocker | None = None
    read_in = state
    if (reason := refusal_in(outcome.events[0])) is not None:
        if should_open or probe.named_by:
            suspect = probe.for_refusal(reason, outcome.stopped_by, outcome.passed_over)
    elif should_open and probe.thing.id not in outcome.after.opened:
        last = max((index for index, part in enumerate(outcome.fired) if probe.closed_by(part)), default=0)
        suspect, read_in = probe.for_success(outcome.fired[last]), outcome.said[last][1]
    if suspect is None:
        return None
    said = _wording(suspect.text, read_in)
    return (suspect, said) if suspect.knowledge or no_reason(said, _wording(probe.wrong, state)) else None


def _wording(text: Text, state: State) -> str:
    return next((words for test, words in wordings(text) if test.holds(state)), "")
