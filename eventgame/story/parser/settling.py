"""Fills in the parts of a command that a later release might work out differently, before it is recorded."""

from eventgame.story.parser.topics import hint_topic
from eventgame.story.rules import answers
from eventgame.story.rules.commands import (
    MAX_IN_A_LINE,
    AskHint,
    Command,
    EnterCode,
    Examine,
    ExamineScenery,
    Go,
    Several,
    Single,
    TimeUp,
    Trouble,
    Unclear,
)
from eventgame.story.rules.decide import in_reach
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import State


def settle(story: Story, state: State, command: Command) -> Command:
    if isinstance(command, Several):
        commands = command.commands[:MAX_IN_A_LINE] or (Unclear(),)
        return Several(tuple(_settle_one(story, state, each) for each in commands), command.undone)
    return Unclear() if isinstance(command, TimeUp) else _settle_one(story, state, command)


def _settle_one(story: Story, state: State, command: Single) -> Single:
    if isinstance(command, Go) and command.room is not None:
        return Go(command.exit) if command.room == state.room else Unclear(Trouble.MOVED_ON, "go")
    if isinstance(command, EnterCode):
        return answers.settle(story, state, command.thing, command.code)
    if isinstance(command, Examine) and command.thing in story.rooms[state.room].scenery:
        return command if in_reach(story, state, command.thing) else ExamineScenery(command.thing)
    if isinstance(command, AskHint) and command.topic is not None:
        return AskHint(hint_topic(story, state, command.topic))
    return command
