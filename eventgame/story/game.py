"""The story kind, as the rest of eventgame sees it."""

import importlib
from collections.abc import Hashable, Mapping, Sequence
from pathlib import Path

from eventgame.data.source import Source
from eventgame.data.vocabulary import Data
from eventgame.kind import About, Bundled, Context, Countdown, Game, Progress, Shown, Situation, Stranded, Turn, Verdict
from eventgame.languages import Language
from eventgame.story import contest
from eventgame.story.file.reader import dump_story, load_story, read_story
from eventgame.story.narration import turns
from eventgame.story.narration.notebook import with_notes
from eventgame.story.narration.view import view
from eventgame.story.parser.parse import parse
from eventgame.story.parser.settling import settle
from eventgame.story.rules import decide
from eventgame.story.rules.carry import carry
from eventgame.story.rules.commands import COMMANDS, Command, TimeUp
from eventgame.story.rules.events import EVENTS, Event, Refused
from eventgame.story.rules.evolve import evolve
from eventgame.story.rules.locks import Cooldown
from eventgame.story.rules.model import Story, parts_of
from eventgame.story.rules.secrets import SecretPart, with_secrets
from eventgame.story.rules.state import State

_GAMES = Path(__file__).parent / "games"


class StoryGame(Game[Story, State, Command, Event]):
    kind = "story"
    commands = COMMANDS
    events = EVENTS

    def bundled(self) -> Sequence[Bundled]:
        return (
            Bundled("upstairs", "Upstairs", _GAMES / "upstairs.toml"),
            Bundled("puffin_post", "Puffin Post", _GAMES / "puffin_post.toml"),
        )

    def read(self, source: Source) -> Story:
        return read_story(source)

    def about(self, edition: Story) -> About:
        cover = edition.cover.shown(edition.start)
        intro = "" if any(parts_of(edition.intro, SecretPart)) else edition.intro.shown(edition.start)
        image = cover.image if cover else ""
        return About(edition.id, edition.title, edition.revision, edition.author, edition.blurb, image, intro=intro)

    def language(self, edition: Story) -> Language:
        return edition.language

    def dump(self, edition: Story) -> Data:
        return dump_story(edition)

    def load(self, content: Data, rules_version: int) -> Story:
        return load_story(content)

    def assets(self, edition: Story) -> Mapping[str, bytes]:
        return edition.assets

    def vet(self, edition: Story, state: State | None = None) -> Verdict:
        # Imported here, so that playing and replaying never wait for the prover to load.
        verdict: Verdict = importlib.import_module("eventgame.story.prover").vet(edition, state)
        return verdict

    def vet_revision(self, old: Story, new: Story) -> Verdict:
        verdict: Verdict = importlib.import_module("eventgame.story.prover").vet_edition(new, old)
        return verdict

    def carry(self, old: Story, new: Story, state: State) -> State:
        state = carry(old, new, state)
        if broken := decide.broken_invariants(new, state):
            raise Stranded(f'it would break the invariant "{broken[0]}"')
        return state

    def start(self, edition: Story, seed: bytes) -> State:
        return with_secrets(edition.start, edition.secrets.values(), seed)

    def parse(self, edition: Story, state: State, player: int, text: str, recent: Sequence[Command]) -> Command:
        return parse(edition, state, text, recent)

    def settle(self, edition: Story, state: State, context: Context, command: Command) -> Command:
        is_time_up = isinstance(command, TimeUp) and context.player is None
        return command if is_time_up else settle(edition, state, command)

    def decide(self, edition: Story, state: State, context: Context, command: Command) -> tuple[Event, ...]:
        return decide.decide(edition, state, command, context.at)

    def evolve(self, edition: Story, state: State, event: Event) -> State:
        return evolve(edition, state, event)

    def remember(self, edition: Story, turn: Turn[State, Command, Event]) -> State:
        return with_notes(edition, turn) if edition.format > 1 else turn.after

    def broken_invariant(self, events: Sequence[Event]) -> str | None:
        return events[-1].invariant if events and isinstance(events[-1], Refused) else None

    def finished(self, edition: Story, state: State) -> bool:
        return state.ending is not None

    def view(self, edition: Story, state: State, viewer: int | None) -> Data:
        return view(edition, state)

    def show(self, edition: Story, turn: Turn[State, Command, Event], viewer: int | None) -> Shown:
        return turns.show(edition, turn, viewer)

    def greet(self, edition: Story, state: State, viewer: int | None, first: bool) -> str:
        return turns.greet(edition, state, first)

    def countdown(self, edition: Story) -> Countdown[Command]:
        return contest.countdown(edition)

    def alarm(self, edition: Story, state: State, seconds_left: int) -> Shown:
        return contest.alarm(edition, state, seconds_left)

    def steps(self, edition: Story) -> Mapping[str, str]:
        return contest.steps(edition)

    def progress(self, edition: Story, turn: Turn[State, Command, Event]) -> Progress:
        return contest.progress(edition, turn)

    def situation(self, edition: Story, state: State) -> Situation[Command]:
        return contest.situation(edition, state)

    def with_cooldown(self, edition: Story, after: int, seconds: int) -> Story:
        return edition.with_cooldown(Cooldown(after, seconds))

    def draws(self, edition: Story, seed: bytes) -> Sequence[tuple[Hashable, int]]:
        return [(secret.draw(seed), len(secret.entries) or 10**secret.digits) for secret in edition.secrets.values()]
