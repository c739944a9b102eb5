"""A story played in memory, through the same calls and the same saved forms that a server uses."""

import textwrap
from pathlib import Path

from eventgame.data.source import Source
from eventgame.engine import catalog
from eventgame.kind import Context
from eventgame.reducer import RECENT_COMMANDS, Rules, step
from eventgame.story import StoryGame
from eventgame.story.file.scope import Scope
from eventgame.story.file.templates import parse_template
from eventgame.story.rules.events import Refused

GAME = StoryGame()
ROOT = Path(__file__).parents[2]
UPSTAIRS = GAME.bundled()[0].file
REVISION_3 = ROOT / "fixtures" / "upstairs-3.toml"  # the last in format 1
WITHDRAWN = ROOT / "fixtures" / "upstairs-withdrawn.toml"
HALF_FIXED = ROOT / "fixtures" / "upstairs-half-fixed.toml"
HEAD = 'format = 1\nid = "test"\ntitle = "Test"\nstart = "hall"\n'


def source(body, format=1):
    """Four lines of heading, then `body`. It gets a bare hall if it has none."""
    text = HEAD.replace("format = 1", f"format = {format}") + textwrap.dedent(body).lstrip("\n")
    return Source("test.toml", text if "[rooms" in text else text + "\n[rooms.hall]\n")


def story(body, format=1):
    return GAME.read(catalog.read_source(body) if isinstance(body, Path) else source(body, format))


class Play:
    def __init__(self, edition, *walk, seed=b""):
        self.story = story(edition) if isinstance(edition, str | Path) else edition
        self.rules = Rules.of(GAME, self.story)
        self.state = GAME.start(self.story, seed)
        self.at = 0  # in milliseconds
        self.recent = []
        self.walk(*walk)

    def parse(self, text):
        return GAME.parse(self.story, self.state, 1, text, self.recent[-RECENT_COMMANDS:])

    def send(self, given):
        """The events for typed text, a structured command, or a command."""
        if isinstance(given, str):
            given = self.parse(given)
        command = GAME.commands.load(given if isinstance(given, dict) else GAME.commands.dump(given))
        command = GAME.settle(self.story, self.state, Context(1, self.at), command)
        self.turn = step(self.rules, self.state, Context(1, self.at), command)
        assert [GAME.events.load(GAME.events.dump(event)) for event in self.turn.events] == list(self.turn.events)
        self.state = self.turn.after
        self.recent.append(command)
        return list(self.turn.events)

    def walk(self, *commands):
        for command in commands:
            assert not isinstance(self.send(command)[0], Refused), (command, self.turn.events)
        return self

    def refusal(self, given):
        """The recorded reason for a command that must be refused, and must change nothing."""
        before = self.state
        (event,) = self.send(given)
        assert isinstance(event, Refused)
        assert self.state == before
        return event.reason

    def shown(self, given, viewer=1):
        self.send(given)
        return GAME.show(self.story, self.turn, viewer)

    def says(self, given):
        return self.shown(given).text

    @property
    def view(self):
        return GAME.view(self.story, self.state, 1)

    def ids(self, key):
        return [entry["id"] for entry in self.view[key]]

    def value(self, variable):
        return self.state.values[self.story.variables[variable].slot]

    def secret(self, text):
        """A text such as "{pin.1}", as this match drew it."""
        scope = Scope(str, format=2, secrets=self.story.secrets)
        return parse_template(text, scope).shown(self.state)

    def place(self, thing):
        return self.state.places[self.story.things[thing].slot]
