"""Writes a game so far as a `[[tests]]` entry.

A test is played with other secrets and with no cooldowns. So a code that holds a secret is written with its
placeholder, and a move that a cooldown held off is left out, as is a line that was not understood.
"""

import itertools
from collections.abc import Iterator, Sequence

import attrs

from eventgame.data.source import Malformed
from eventgame.data.vocabulary import BadData
from eventgame.story.dev.play import Play, has_failed
from eventgame.story.dev.toml_text import inline
from eventgame.story.file.reader import dump_story, load_story
from eventgame.story.narration.successes import StoryTurn
from eventgame.story.narration.turns import single_turns
from eventgame.story.parser.parse import parse
from eventgame.story.parser.settling import settle
from eventgame.story.prover.author_tests import failed_tests
from eventgame.story.rules.commands import Action, AskHint, Command, EnterCode, canonical
from eventgame.story.rules.decide import as_written, decide
from eventgame.story.rules.events import GuessCounted
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import PLAYER, State


@attrs.frozen
class Entry:
    toml: str
    trouble: str = ""  # why `check` would not pass it, if it would not


def write_entry(play: Play) -> Entry:
    """`play` must have been played under one edition."""
    story = play.story
    lines = ["[[tests]]", f"name = {inline(_name(story, play.state))}", "commands = ["]
    lines += [f"    {inline(command)}," for command in _commands(play)]
    lines += ["]", f"expect = {inline(' and '.join(_expected(story, play.state)))}", ""]
    toml = "\n".join(lines)
    return Entry(toml, _trouble(story, toml))


def _name(story: Story, state: State) -> str:
    name = f"reaches the ending {state.ending}" if state.ending in story.endings else f"gets as far as {state.room}"
    taken = {test.name for test in story.tests}
    names = itertools.chain([name], (f"{name} ({number})" for number in itertools.count(2)))
    return next(each for each in names if each not in taken)


def _commands(play: Play) -> Iterator[str]:
    story, recent = play.story, list[Command]()
    for move in play.moves:
        for turn in single_turns(story, move.turn):
            if not isinstance(turn.command, Action | AskHint):
                continue
            spellings = [canonical(turn.command), *([move.typed] if move.typed else [])]
            text = next((each for each in spellings if _does_the_same(story, turn, each, recent)), None)
            if text is None and turn.before.for_proof() == turn.after.for_proof():
                continue
            recent.append(turn.command)
            yield "! " * has_failed(turn) + _as_template(story, turn, text or spellings[0])


def _does_the_same(story: Story, turn: StoryTurn, text: str, recent: Sequence[Command]) -> bool:
    command = settle(story, turn.before, parse(story, turn.before, text, recent))
    return decide(story, turn.before, command) == tuple(each for each in turn.events if type(each) is not GuessCounted)


def _as_template(story: Story, turn: StoryTurn, text: str) -> str:
    if isinstance(turn.command, EnterCode) and (own := as_written(story, turn.before, turn.command)).tried.is_stand_in:
        return canonical(own)
    return text.replace("{", "{{").replace("}", "}}")


def _expected(story: Story, state: State) -> Iterator[str]:
    """The room, and what has changed since the start. Clocks are left out, as any further move would change them."""
    yield f"at({state.room})"
    for thing, place in zip(story.things.values(), state.places, strict=True):
        if place != thing.place:
            yield f"has({thing.id})" if place == PLAYER else f"inside({thing.id}, {place})"
        if (thing.id in state.opened) != thing.open:
            yield f"{'not ' * thing.open}open({thing.id})"
    for variable, value in zip(story.variables.values(), state.values, strict=True):
        if value != variable.start and not variable.clock:
            yield f"{'not ' * (not value)}{variable.id}" if isinstance(value, bool) else f"{variable.id} == {value}"


def _trouble(story: Story, toml: str) -> str:
    """Found by adding the entry to the story, and playing it as `check` would."""
    if story.format == 1:
        return "Only a story with format = 2 can have tests."
    try:
        pasted = load_story(dump_story(story) | {"text": f"{story.source.text}\n{toml}"})
    except (Malformed, BadData) as error:
        cause = error.problems[0].message if isinstance(error, Malformed) else error
        return f"The story would not be read with this entry: {cause}"
    failure = next(failed_tests(attrs.evolve(pasted, tests=pasted.tests[-1:])), None)
    return "" if failure is None else f"This test would fail, since check draws other secrets: {failure.message}"
