"""The mystery as a kind of game. The generator, the themes and the counter are imported only when they are needed."""

import datetime
import hashlib
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePath
from typing import TYPE_CHECKING

import attrs

from eventgame.data.source import Source, suggest
from eventgame.data.vocabulary import Data
from eventgame.kind import About, BadOptions, Bundled, Context, Game, Outcome, Progress, Shown, Situation, Turn, Verdict
from eventgame.mystery import contest
from eventgame.mystery.case import casefile
from eventgame.mystery.case.model import Solution
from eventgame.mystery.generator.tiers import TIERS, tier_of_size
from eventgame.mystery.play import lesson, narration, parser, premises, rules, view
from eventgame.mystery.play.messages import COMMANDS, EVENTS, Apply, AskHint, Change, Command, Event, Redo, Undo
from eventgame.mystery.play.rules import Edition, State
from eventgame.mystery.play.undo import Edit
from eventgame.mystery.solver.deducer import deduce
from eventgame.mystery.themes import DEFAULT

if TYPE_CHECKING:
    from eventgame.mystery.themes.offered import OfferedThemes

_GENERATED = "mystery"
_OPTIONS = ("tier", "seed", "daily", "lesson", "theme")
# Enough to find some solution to a case that is played unchecked, without making `read` slow.
_READ_BUDGET_NODES = 2000


class MysteryGame(Game[Edition, State, Command, Event]):
    kind = "mystery"
    commands = COMMANDS
    events = EVENTS

    def __init__(self, setup: Data | None = None) -> None:
        self._setup = setup

    def bundled(self) -> Sequence[Bundled]:
        """With no setup this is asked only for the game's id, so it reads no theme."""
        return (self._themes().as_game(_GENERATED) if self._setup else Bundled(_GENERATED, "A Murder Mystery"),)

    def read_setup(self, flags: Mapping[str, Sequence[str | Source]]) -> Data:
        from eventgame.mystery.themes import offered

        return offered.read_setup(flags.get("theme", ()))

    def with_setup(self, setup: Data) -> "MysteryGame":
        return MysteryGame(setup)

    def _themes(self) -> "OfferedThemes":
        from eventgame.mystery.themes.offered import OfferedThemes

        return OfferedThemes(self._setup or self.read_setup({}))

    def read(self, source: Source) -> Edition:
        from eventgame.mystery.solver.counter import count

        case = casefile.read(source)
        solution = deduce(case).solution or next(iter(count(case, 1, _READ_BUDGET_NODES).solutions), None)
        name = re.sub(r"[^\w-]+", "-", PurePath(source.name).stem.lower()).strip("-")[:60] or "case"
        return Edition(f"{name}-case" if name == _GENERATED else name, case, solution)

    def generate(self, game: str, options: Data, seed: bytes, at: int) -> Edition:
        from eventgame.mystery.generator.generate import generate

        themes = self._themes()
        theme = themes.theme(themes.name_in(options))
        name = "" if theme.name == DEFAULT else theme.name
        if _wants_the_lesson(options):  # which has its own words, and passes the theme on to the next case
            case, solution = lesson.first_case()
            return Edition(_GENERATED, attrs.evolve(case, cover=theme.cover), solution, theme=name, is_lesson=True)
        tier, number = _tier_and_seed(options, seed, at)
        if shortage := theme.shortage(tier):
            raise BadOptions(shortage)
        return Edition(_GENERATED, *generate(tier, number, theme), theme=name)

    def edition_key(self, game: str, options: Data, at: int) -> str | None:
        theme = self._themes().name_in(options)
        if _wants_the_lesson(options):
            return f"{theme} lesson"
        return f"{theme} {_tier_and_seed(options, b'', at)}" if "seed" in options or options.get("daily") else None

    def about(self, edition: Edition) -> About:
        case = edition.case
        return About(edition.id, case.title, blurb=case.words.blurb, cover=case.cover.name if case.cover else "")

    def assets(self, edition: Edition) -> Mapping[str, bytes]:
        return edition.case.assets()

    saved_assets = assets

    def dump(self, edition: Edition) -> Data:
        case, solution = edition.case, edition.solution
        content: Data = {"id": edition.id, "case": casefile.tables(case), "suspects": list(case.people[:-1])}
        if solution is not None:
            content["squares"] = [case.board.grid.names[square] for square in solution.squares]
            content["liar"] = None if solution.liar is None else case.people[solution.liar]
        if edition.cooldown is not None:
            content["cooldown"] = list(edition.cooldown)
        if edition.theme:
            content["theme"] = edition.theme
        if edition.is_lesson:
            content["lesson"] = True
        return content

    def load(self, content: Data, rules_version: int) -> Edition:
        # People are numbered by their order, which a map need not keep on its way through a store.
        testimony = {suspect: content["case"]["testimony"][suspect] for suspect in content["suspects"]}
        case, solution = casefile.from_tables({**content["case"], "testimony": testimony}), None
        if "squares" in content:
            squares = tuple(case.board.grid.numbers[square] for square in content["squares"])
            solution = Solution(squares, None if content["liar"] is None else case.numbers[content["liar"]])
            if not case.solved_by(solution):
                raise ValueError("the saved solution does not solve the saved case")
        cooldown = (int(content["cooldown"][0]), int(content["cooldown"][1])) if "cooldown" in content else None
        theme, is_lesson = str(content.get("theme", "")), content.get("lesson") is True
        return Edition(content["id"], case, solution, cooldown, theme=theme, is_lesson=is_lesson)

    def vet(self, edition: Edition, state: State | None = None) -> Verdict:
        from eventgame.mystery.solver.gate import SUMMARIES, Finding, examine

        finding = examine(edition.case).finding
        outcomes = {Finding.FAIR: Outcome.PROVED, Finding.UNDECIDED: Outcome.INCOMPLETE}
        return Verdict(outcomes.get(finding, Outcome.REFUTED), SUMMARIES[finding])

    def start(self, edition: Edition, seed: bytes) -> State:
        return State()

    def parse(self, edition: Edition, state: State, player: int, text: str, recent: Sequence[Command]) -> Command:
        return parser.parse(edition.case, text)

    def settle(self, edition: Edition, state: State, context: Context, command: Command) -> Command:
        match command:
            case AskHint() if edition.solution is not None and not state.solved:
                return attrs.evolve(command, hint=premises.hint_to_give(edition.case, edition.solution, state))
            case AskHint():
                return attrs.evolve(command, hint=None)
            case Apply():
                return Apply(premises.moves_to_apply(edition.case, state))
            case Undo(own=True):
                return Undo(True, _change(edition, state.undo_lists.undos(state.marks), context.player))
            case Undo():
                return Undo()
            case Redo():
                return Redo(_change(edition, state.undo_lists.redos(state.marks), context.player))
        return command

    def decide(self, edition: Edition, state: State, context: Context, command: Command) -> tuple[Event, ...]:
        return rules.decide(edition, state, command, context.at)

    def evolve(self, edition: Edition, state: State, event: Event) -> State:
        return rules.evolve(edition, state, event)

    def remember(self, edition: Edition, turn: Turn[State, Command, Event]) -> State:
        """Note who made each change to the marks."""
        before, lists = turn.before.marks, turn.before.undo_lists
        if turn.player is None or turn.after.marks == before:
            return turn.after
        edit = Edit.between(turn.player, before, turn.after.marks)
        match turn.command:
            case Undo(own=True):
                lists = lists.after_undo(edit, before)
            case Undo():
                lists = lists.after_team_undo(edit)
            case Redo():
                lists = lists.after_redo(edit, before)
            case _:
                lists = lists.after_move(edit)
        return attrs.evolve(turn.after, undo_lists=lists)

    def finished(self, edition: Edition, state: State) -> bool:
        return state.solved

    def view(self, edition: Edition, state: State, viewer: int | None) -> Data:
        tier = tier_of_size(edition.case.board.size) if edition.id == _GENERATED else None
        theme = edition.theme or DEFAULT if edition.id == _GENERATED else None
        return {**view.view(edition, state), "tier": tier, "theme": theme}

    def show(self, edition: Edition, turn: Turn[State, Command, Event], viewer: int | None) -> Shown:
        return narration.show(edition, turn, viewer)

    def greet(self, edition: Edition, state: State, viewer: int | None, first: bool) -> str:
        return narration.greet(edition, state, first)

    def steps(self, edition: Edition) -> Mapping[str, str]:
        return contest.step_names(edition.case)

    def progress(self, edition: Edition, turn: Turn[State, Command, Event]) -> Progress:
        return contest.progress(edition, turn)

    def situation(self, edition: Edition, state: State) -> Situation[Command]:
        return contest.situation(edition, state)

    def with_cooldown(self, edition: Edition, after: int, seconds: int) -> Edition:
        """The waits begin before a team has accused all but one of the suspects, however few those are."""
        suspects = len(edition.case.people) - 1
        return attrs.evolve(edition, cooldown=(min(after, max(1, suspects - 2)), seconds))


def _change(edition: Edition, offered: Iterable[tuple[int, Edit]], player: int | None) -> Change | None:
    grid = edition.case.board.grid
    for _, edit in offered:
        if edit.player == player:
            return Change(edit.added.beyond(edit.removed, grid), edit.removed.beyond(edit.added, grid))
    return None


def _wants_the_lesson(options: Data) -> bool:
    """The first case is always the same, so it takes no option that chooses among cases."""
    if type(wanted := options.get("lesson", False)) is not bool:
        raise BadOptions('"lesson" must be true or false.')
    if wanted and (other := next((name for name in ("tier", "seed", "daily") if name in options), None)):
        raise BadOptions(f'Give "lesson" or "{other}", not both: the first case is always the same.')
    if wanted:
        _tier_and_seed(options, b"", 0)  # which refuses an option that does not exist
    return wanted


def _tier_and_seed(options: Data, secret: bytes, at: int) -> tuple[str, int]:
    for name in options:
        if name not in _OPTIONS:
            advice = suggest(name, _OPTIONS) or ' It takes "theme", "tier", and "seed" or "daily"; or "lesson".'
            raise BadOptions(f"The mystery has no option {name[:40]!r}.{advice}")
    tier, daily = options.get("tier", "easy"), options.get("daily", False)
    if type(tier) is not str or tier not in TIERS:
        raise BadOptions(f"The tier must be one of {', '.join(TIERS)}.")
    if type(daily) is not bool:
        raise BadOptions('"daily" must be true or false.')
    if "seed" in options:
        if type(options["seed"]) is not int:
            raise BadOptions("The seed must be an integer.")
        if daily:
            raise BadOptions('Give "seed" or "daily", not both.')
        return tier, options["seed"]
    if daily:
        day = datetime.date(1970, 1, 1) + datetime.timedelta(milliseconds=at)
        secret = f"daily {day.isoformat()}".encode()
    return tier, int.from_bytes(hashlib.sha256(secret).digest())
