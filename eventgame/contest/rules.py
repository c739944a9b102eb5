"""A contest's log. It is kept as a match of a built-in kind, so every store, and several servers, can hold one.

Only the server gives its commands, and each is its own event. Their tags and fields are part of the log format.
"""

import unicodedata
from collections.abc import Sequence

import attrs

from eventgame.contest import KIND
from eventgame.data.vocabulary import Data, Vocabulary
from eventgame.events import SavedEdition
from eventgame.formats.protocol import Code, ProtocolError
from eventgame.kind import About, Context, Game, Shown, Turn
from eventgame.timekeeping import Clock, Phase

# Far more than a school has. Each is a match that the host's server keeps in memory.
MAX_TEAMS = 2_000


@attrs.frozen
class Settings:
    code: str
    kind: str
    edition: SavedEdition  # every team's
    options: Data
    milliseconds: int | None = None
    hints: int | None = None  # for each team
    hint_cost: int = 0  # in seconds
    team_size: int | None = None
    cooldown_after: int = 0  # already part of the edition, and kept for the next class
    cooldown_seconds: int = 0


@attrs.frozen
class AddTeam:
    name: str
    deal: int = 0  # which of the seeds that its number gives is its match's


@attrs.frozen
class Rename:
    team: int
    name: str


@attrs.frozen
class SetPhase:
    phase: Phase
    at: int = 0


@attrs.frozen
class Extend:
    milliseconds: int
    team: int | None = None
    at: int = 0


@attrs.frozen
class Say:
    text: str
    team: int | None = None


@attrs.frozen
class Follow:
    """Names the contest that was opened for the next class."""

    contest: str


Command = AddTeam | Rename | SetPhase | Extend | Say | Follow

_COMMANDS: Vocabulary[Command] = Vocabulary(
    {"add_team": AddTeam, "rename": Rename, "set_phase": SetPhase, "extend": Extend, "say": Say, "follow": Follow}
)
_SETTINGS = Vocabulary({"settings": Settings})
_PHASES_BEFORE = {
    Phase.RUNNING: (Phase.WAITING, Phase.PAUSED),
    Phase.PAUSED: (Phase.RUNNING,),
    Phase.OVER: (Phase.WAITING, Phase.RUNNING, Phase.PAUSED),
}


@attrs.frozen
class Entrant:
    name: str
    deal: int
    extra: int = 0  # milliseconds, for this team alone
    extended: tuple[int, int] = (0, 0)  # the clock's `since` and `spent` when it was last given some


@attrs.frozen
class Contest:
    clock: Clock
    teams: tuple[Entrant, ...] = ()  # team 1 comes first
    numbers: dict[str, int] = attrs.Factory(dict)  # by `name_key`
    notices: tuple[Say, ...] = ()
    following: str | None = None


def name_key(name: str) -> str:
    """Case and spaces in a team's name make no difference."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().split())


def refusal(contest: Contest, command: Command) -> str | None:
    """Why a command cannot be given now, in words for the host."""
    phase = contest.clock.phase
    match command:
        case AddTeam(name) | Rename(_, name) if not name_key(name):
            return "A team needs a name."
        case AddTeam(name) if name_key(name) in contest.numbers:
            return "There is a team of that name already."
        case Rename(team, name) if contest.numbers.get(name_key(name), team) != team:
            return "There is a team of that name already."
        case AddTeam() if len(contest.teams) >= MAX_TEAMS:
            return f"A contest may have at most {MAX_TEAMS:,} teams."
        case AddTeam() | SetPhase() | Extend() if phase is Phase.OVER:
            return "The contest has ended."
        case SetPhase(wanted) if phase not in _PHASES_BEFORE.get(wanted, ()):
            return "The contest has not started." if phase is Phase.WAITING else f"The contest is {phase} already."
        case Extend() if contest.clock.allowed is None:
            return "This contest has no time limit."
        case Follow() if contest.following is not None:
            return "The contest has been run again already."
    return None


def evolve(contest: Contest, event: Command) -> Contest:
    clock, teams = contest.clock, list(contest.teams)
    match event:
        case AddTeam(name, deal):
            numbers = contest.numbers | {name_key(name): len(teams) + 1}
            return attrs.evolve(contest, teams=(*teams, Entrant(name, deal)), numbers=numbers)
        case Rename(team, name):
            teams[team - 1] = attrs.evolve(teams[team - 1], name=name)
            numbers = {name_key(each.name): number for number, each in enumerate(teams, 1)}
            return attrs.evolve(contest, teams=tuple(teams), numbers=numbers)
        case SetPhase(phase, at):
            return attrs.evolve(contest, clock=clock.in_phase(phase, at))
        case Extend(milliseconds, None, at):
            allowed = (clock.allowed or 0) + milliseconds
            return attrs.evolve(contest, clock=clock.set(clock.phase, at, clock.spent_at(at), allowed))
        case Extend(milliseconds, int(team), at):
            extra = teams[team - 1].extra + milliseconds
            teams[team - 1] = attrs.evolve(teams[team - 1], extra=extra, extended=(at, clock.spent_at(at)))
            return attrs.evolve(contest, teams=tuple(teams))
        case Say():
            return attrs.evolve(contest, notices=(*contest.notices, event))
        case Follow(following):
            return attrs.evolve(contest, following=following)
    raise TypeError(f"not an event of a contest: {event!r}")


class ContestGame(Game[Settings, Contest, Command, Command]):
    kind = KIND
    commands = events = _COMMANDS

    def about(self, edition: Settings) -> About:
        return About(KIND, f"Contest: {edition.edition.title}")

    def dump(self, edition: Settings) -> Data:
        return _SETTINGS.dump(edition)

    def load(self, content: Data, rules_version: int) -> Settings:
        return _SETTINGS.load(content)

    def start(self, edition: Settings, seed: bytes) -> Contest:
        return Contest(Clock(allowed=edition.milliseconds))

    def parse(self, edition: Settings, state: Contest, player: int, text: str, recent: Sequence[Command]) -> Command:
        raise ProtocolError(Code.BAD_COMMAND, "A contest takes no typed commands.")

    def settle(self, edition: Settings, state: Contest, context: Context, command: Command) -> Command:
        return attrs.evolve(command, at=context.at) if isinstance(command, SetPhase | Extend) else command

    def decide(self, edition: Settings, state: Contest, context: Context, command: Command) -> tuple[Command, ...]:
        """A command that is refused is an error, so it is never recorded."""
        if (why := refusal(state, command)) is not None:
            raise ProtocolError(Code.BAD_COMMAND, why)
        return (command,)

    def evolve(self, edition: Settings, state: Contest, event: Command) -> Contest:
        return evolve(state, event)

    def finished(self, edition: Settings, state: Contest) -> bool:
        return state.clock.phase is Phase.OVER

    def view(self, edition: Settings, state: Contest, viewer: int | None) -> Data:
        ending = {"text": "The contest has ended."} if self.finished(edition, state) else None
        return {"phase": state.clock.phase.value, "teams": [team.name for team in state.teams], "ending": ending}

    def show(self, edition: Settings, turn: Turn[Contest, Command, Command], viewer: int | None) -> Shown:
        return Shown([_COMMANDS.dump(event) for event in turn.events], "")
