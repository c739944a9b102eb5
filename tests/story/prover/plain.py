"""The definitions of docs/check.md as plainly as they can be written: every command, no clever sets, no shared code.

Both searches use the same checks and the same shortlist of commands. This is what those are held against.
"""

import collections
import contextlib
import re

from eventgame.kind import Stranded
from eventgame.story.rules import decide
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.carry import carry
from eventgame.story.rules.commands import Go
from eventgame.story.rules.lowering import could_succeed


class World:
    def __init__(self, story, watched, clocks=False):
        self.story, self.watched, self.clocks = story, watched, clocks
        self.actions = [action for action in every_action(story) if could_succeed(story, action)]
        self.edges = {}

    def key(self, state):
        return state._replace(seen=state.seen & self.watched)

    def play(self, state, action):
        outcome = decide.attempt(self.story, state, action, self.clocks)
        return None if outcome.refused else self.key(outcome.after)

    def successors(self, state):
        if state not in self.edges:
            self.edges[state] = {action: after for action in self.actions if (after := self.play(state, action))}
        return self.edges[state]

    def onward(self, states, only=object):
        found, waiting = set(states), list(states)
        while waiting:
            for action, after in self.successors(waiting.pop()).items():
                if isinstance(action, only) and after not in found:
                    found.add(after)
                    waiting.append(after)
        return found

    def able_to_reach(self, states, is_goal):
        sources = collections.defaultdict(set)
        for state in states:
            for after in self.successors(state).values():
                sources[after].add(state)
        found = new = set(filter(is_goal, states))
        while new := {source for state in new for source in sources[state]} - found:
            found = found | new
        return found

    def is_won(self, state):
        return state.ending is not None and self.story.endings[state.ending].win


def seen_in(story):
    return frozenset(re.findall(r"seen\((\w+)\)", story.source.text))


def judge(story, old=None):
    """The number of states, and every finding but `hidden-lock` as (kind, subject), waived or not."""
    world, found = World(story, seen_in(story)), set()
    seeds = {story.start}
    if old is not None:
        seeds |= carried_saves(world, old, found)
    states = world.onward(seeds)
    winnable = world.able_to_reach(states, world.is_won)
    can_end = world.able_to_reach(states, lambda state: state.ending)
    for state in states:
        found.update(("broken-invariant", name) for name in decide.broken_invariants(story, state))
        if state.ending is not None:
            continue
        if state not in winnable:
            if not (story.doomed.holds(state) and state in can_end):
                found.add(("softlock", None))
        else:
            offered = decide.hints_on_offer(story, state)
            found.update([("no-hint", None)] if story.hints and not offered else [])
            for hint in offered:
                if hint.promise and ("broken-hint", hint.id) not in found and not is_kept(world, winnable, state, hint):
                    found.add(("broken-hint", hint.id))

    running = World(story, world.watched, clocks=True) if story.clocks else world
    if not any(map(running.is_won, running.onward([story.start]))):
        found = found - {("softlock", None)} | {("unwinnable", None)}
    return len(states), found


def is_kept(world, winnable, state, hint):
    states = {state}
    for command in hint.promise:
        states = {world.play(each, command) for each in world.onward(states, only=Go)} - {None}
    return any(
        world.is_won(each) or (each in winnable and hint not in decide.hints_on_offer(world.story, each))
        for each in states
    )


def carried_saves(world, old, found):
    new = world.story
    before = World(
        old, seen_in(old) | world.watched | {was for was, now in new.renamed.items() if now in world.watched}
    )
    played = before.onward([old.start])
    landings = {}
    for save in played:
        with contextlib.suppress(Stranded):
            landings[save] = world.key(carry(old, new, save))
    winnable = world.able_to_reach(world.onward(landings.values()), world.is_won)
    good = {save for save, state in landings.items() if state in winnable and not decide.broken_invariants(new, state)}
    if any(save.ending is None and save not in good for save in before.able_to_reach(played, before.is_won)):
        found.add(("stranded-save", None))
    return {landings[save] for save in good}
