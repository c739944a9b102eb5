"""What a proof has to say, as data and as text."""

import attrs

from eventgame.data.vocabulary import Data
from eventgame.kind import Outcome
from eventgame.story.rules.commands import Action, EnterCode, canonical


@attrs.frozen
class Trace:
    actions: tuple[Action, ...] = ()
    carried_after: int | None = None  # how many of them are played under the old edition, if the trace begins there

    def then(self, action: Action) -> "Trace":
        return attrs.evolve(self, actions=(*self.actions, action))

    @property
    def commands(self) -> list[str]:
        return [canonical(action) for action in self.actions]


@attrs.frozen
class Finding:
    """A fault, or a warning."""

    kind: str
    subject: str | None
    file: str
    line: int
    message: str
    advice: str
    trace: Trace = Trace()
    waiver: str | None = None  # the author's reason for accepting it

    @property
    def name(self) -> str:
        return self.kind if self.subject is None else f"{self.kind} ({self.subject})"

    def data(self) -> Data:
        data = attrs.asdict(self, recurse=False) | {"trace": self.trace.commands}
        if self.waiver is None:
            del data["waiver"]
        if self.trace.carried_after is not None:
            data["carried_after"] = self.trace.carried_after
        return data

    def text(self, label: str = "") -> str:
        lines = [f"{self.file}:{self.line}: {label}{self.name}: {self.message}"]
        if self.waiver is not None:
            return f"{lines[0]}\n  Waived because: {self.waiver}"
        steps = [f"    > {command}" for command in self.trace.commands]
        if self.trace.carried_after is not None:
            steps.insert(self.trace.carried_after, "    (the save is carried to the new edition)")
            lines.append("  To see it, beginning under the old edition:")
        elif steps:
            lines.append("  To see it:")
        if any(isinstance(action, EnterCode) and action.tried.is_stand_in for action in self.trace.actions):
            steps.append("    (each match has its own code in place of the braces)")
        return "\n".join([*lines, *steps, f"  {self.advice}"])


@attrs.frozen
class Report:
    """A proof, as far as it has got."""

    states: int | None = None
    findings: tuple[Finding, ...] = ()
    waived: tuple[Finding, ...] = ()
    warnings: tuple[Finding, ...] = ()
    solution: Trace | None = None
    honest_solution: Trace | None = None  # it meets each code's clues first; none if no code has a clue to meet
    codes_known: int | None = None  # how many have no `clues`; none in format 1
    doing: str | None = "starting"  # none once every check is done
    stopped: str | None = None  # why it will get no further

    @property
    def verdict(self) -> Outcome:
        """A fault is a fault however much is left to search; only a whole search proves."""
        if self.findings:
            return Outcome.REFUTED
        return Outcome.PROVED if self.doing is None else Outcome.INCOMPLETE

    def data(self) -> Data:
        honest = self.honest_solution.commands if self.honest_solution else None
        return {
            "verdict": self.verdict.value,
            "states": self.states,
            "findings": [finding.data() for finding in self.findings],
            "warnings": [warning.data() for warning in self.warnings],
            "waived": [finding.data() for finding in self.waived],
            "solution": self.solution.commands if self.solution else None,
            "stopped": self.stopped,
        } | ({} if self.codes_known is None else {"codes_known": self.codes_known, "honest_solution": honest})

    def summary(self) -> str:
        counts = [(len(self.findings), "finding"), (len(self.warnings), "warning"), (len(self.waived), "waiver")]
        parts = [counted(number, noun) for number, noun in counts if number]
        if self.states is not None:
            parts.append(counted(self.states, "state"))
        if self.solution is not None and not self.findings:
            parts.append(f"won in {counted(len(self.solution.actions), 'command')}")
        if self.honest_solution is not None and not self.findings:
            parts.append(f"or in {len(self.honest_solution.actions):,} with every clue met")
        sentences = [", ".join(parts) + "."] if parts else []
        if self.verdict is Outcome.PROVED and self.codes_known is not None:
            how_many = counted(self.codes_known, "code") if self.codes_known else "no code"
            sentences.append(f"It took {how_many} for known{', for want of `clues`' * bool(self.codes_known)}.")
        if self.stopped is not None:
            more = "There may be more." if self.findings else "Nothing is proved."
            sentences.append(f"Stopped while {self.doing}: {self.stopped}. {more}")
        return f"{self.verdict.value}: {' '.join(sentences)}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
