"""Whether a lock's right answer ever gets as far as the lock."""

import functools
import operator

from eventgame.story.prover.locks import Probe
from eventgame.story.prover.reachability import Reachability
from eventgame.story.prover.space import S
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.conditions import And, IsOpen, Not
from eventgame.story.rules.events import LockOpened, Reason, Refused
from eventgame.story.rules.lowering import Branch, lower, taken_when
from eventgame.story.rules.model import Rule


def tries(graph: Reachability[S], probe: Probe) -> list[tuple[Branch, S]]:
    """Each branch that a player can meet by trying this answer while the lock is shut, and the states in which."""
    space, program = graph.space, lower(graph.story, probe.action)
    near = functools.reduce(space.in_reach, program.needs, graph.playing)
    shut = Not(IsOpen(probe.thing.id))
    met = ((branch, space.where(near, And((shut, test)))) for branch, test in taken_when(program))
    return [(branch, states) for branch, states in met if states and branch.event != Refused(Reason.NOT_HELD)]


def swallowed(graph: Reachability[S], probe: Probe) -> S | None:
    """Return the states where a right answer can be tried, if it is swallowed in all of them, or else none.

    It is swallowed where an `on` rule that does not name it answers instead, and the lock stays shut.
    """
    branches = lower(graph.story, probe.action).branches
    if not (probe.fits and any(_is_unnamed_rule(branch, probe) for branch in branches)):
        return None
    met = tries(graph, probe)
    if not met or not all(_is_unnamed_rule(branch, probe) for branch, _ in met):
        return None
    tried = functools.reduce(operator.or_, (states for _, states in met))
    opened = graph.space.where(graph.reachable, IsOpen(probe.thing.id))
    return None if tried & graph.space.before(probe.action, opened) else tried


def opens(graph: Reachability[S], probe: Probe) -> bool:
    """Whether the lock takes this answer somewhere, if only to be shut again at once."""
    return any(isinstance(branch.event, LockOpened) for branch, _ in tries(graph, probe))


def _is_unnamed_rule(branch: Branch, probe: Probe) -> bool:
    if not isinstance(rule := branch.part, Rule):
        return False
    if isinstance(probe.action, EnterCode):
        return rule not in probe.named_by
    key, thing = probe.action.thing, probe.thing.id
    return not any(pattern.first == key and pattern.matches("use", key, thing, False) for pattern in rule.patterns)
