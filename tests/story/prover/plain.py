"""The definitions of docs/check.md as plainly as they can be written: every command, no clever sets, no shared code.

Both searches use the same checks and the same shortlist of commands. This is what those are held against.
"""

import collections
import contextlib
import re

from eventgame.kind import Stranded
from eventgame.story.rules import decide
from eventgame.story.rules.all_actions import entering, every_action
from eventgame.story.rules.carry import carry
from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import EnterCode, Go
from eventgame.story.rules.lowering import could_succeed, fits


class World:
    def __init__(self, story, watched, clocks=False):
        self.story, self.watched, self.clocks = story, watched, clocks
        patterns = [pattern for clue in clues_of(story) for pattern in clue.patterns]
        named = [entering(p.first, p.second) for p in patterns if isinstance(p.first, Code) and p.second != "*"]
        self.actions = [action for action in (*every_action(story), *named) if could_succeed(story, action)]
        self.edges = {}

    def key(self, state):
        return state.for_proof()._replace(seen=state.seen & self.watched)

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


class HonestWorld(World):
    """Each of its states is a state of `world` and the set of clues that have been met."""

    def __init__(self, world):
        self.world, self.story, self.clues, self.edges = world, world.story, clues_of(world.story), {}
        self.start = self.story.start, self.holding(self.story.start)
        self.shown_by = {a: [c for c in self.clues if fits(self.story, a, c.patterns)] for a in world.actions}

    def holding(self, state):
        return frozenset(clue.where for clue in self.clues if not clue.patterns and clue.when.holds(state))

    def may_give(self, action, met):
        lock = self.story.things[action.thing].lock if isinstance(action, EnterCode) else None
        return lock is None or not lock.accepts(action.tried) or all(clue.where in met for clue in lock.clues)

    def play(self, pair, action):
        state, met = pair
        if (after := self.world.successors(state).get(action)) is None or not self.may_give(action, met):
            return None
        shown = {clue.where for clue in self.shown_by[action] if clue.when.holds(state)}
        return after, met | shown | self.holding(after)

    def successors(self, pair):
        if pair not in self.edges:
            actions = self.world.successors(pair[0])
            self.edges[pair] = {action: after for action in actions if (after := self.play(pair, action))}
        return self.edges[pair]

    def is_won(self, pair):
        return self.world.is_won(pair[0])

    def can_win(self):
        return any(map(self.is_won, self.onward([self.start])))

    def dead_ends(self):
        """The unfinished states from which this player cannot win, but for those that `doomed` excuses."""
        pairs = self.onward([self.start])
        can_end = self.able_to_reach(pairs, lambda pair: pair[0].ending)
        excused = {pair for pair in can_end if self.story.doomed.holds(pair[0])}
        return {state for state, _ in pairs - self.able_to_reach(pairs, self.is_won) - excused if state.ending is None}


def clues_of(story):
    return [clue for thing in story.things.values() if thing.lock for clue in thing.lock.clues]


def seen_in(story):
    return frozenset(re.findall(r"seen\((\w+)\)", story.source.text))


def judge(story, old=None):
    """The number of states, and every finding but `hidden-lock` as (kind, subject), waived or not.

    The definitions do not say which lock a `missing-clue` is to name, so it has no subject here.
    """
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
    elif clues_of(story) and not HonestWorld(running).can_win():
        found.add(("missing-clue", None))
    if clues_of(story) and HonestWorld(world).dead_ends() & winnable:
        found.add(("missing-clue", None))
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
