"""Findings in words: where in the file, what the player meets, and what to change."""

from collections.abc import Callable, Sequence

import attrs

from eventgame.data.source import Where
from eventgame.kind import Stranded
from eventgame.story.prover.locks import Blocker, Probe
from eventgame.story.prover.reachability import Witness
from eventgame.story.prover.report import Finding, Trace
from eventgame.story.prover.space import Disagreement
from eventgame.story.prover.static_analysis import deadlines
from eventgame.story.rules.carry import carry, former_ids
from eventgame.story.rules.commands import Action, Command, EnterCode, Go, canonical, things_named
from eventgame.story.rules.decide import attempt, broken_invariants, hints_on_offer
from eventgame.story.rules.locks import Lock
from eventgame.story.rules.model import Hint, Rule, Story
from eventgame.story.rules.state import State

_NO_TRACE = Trace()


def finding(
    story: Story, kind: str, subject: str | None, where: Where, message: str, advice: str, trace: Trace = _NO_TRACE
) -> Finding:
    return Finding(kind, subject, story.source.name, story.source.line(where), message, advice, trace)


def unwinnable(story: Story, too_slow: bool, unmet: Sequence[str]) -> Finding:
    wins = [ending for ending in story.endings.values() if ending.win]
    if too_slow:
        where = deadlines(story)[0].when.where
        message = "time runs out on every way to win."
        advice = "Give the clock more turns, or shorten the way."
    elif wins:
        where = wins[0].when.where
        wanted = " or ".join(f'"{ending.id}" ({ending.when.text})' for ending in wins)
        message = f"no commands lead from the start to the ending {wanted}."
        advice = " ".join(["Look for the first step that cannot be taken.", *unmet])
    else:
        where, message = ("endings",), "the story has no winning ending."
        advice = "Add to [[endings]] one with win = true."
    return finding(story, "unwinnable", None, where, message, advice)


def softlock(
    story: Story, shown: Witness, winnable: int, missed: Action | None, can_win: Callable[[State], bool]
) -> Finding:
    """The first `winnable` of the witness's states could still be won."""
    if not winnable:
        message = "the game cannot be won from the start, with its clocks held still."
        advice = "Let the way to win be open without waiting for a clock."
        return finding(story, "softlock", None, ("start",), message, advice, shown.trace)
    fatal = shown.trace.actions[winnable - len(shown.states)]
    message = f'after "{canonical(fatal)}" the game can no longer be won'
    if story.doomed.holds(shown.state):
        message += ", and though `doomed` holds, no ending can be reached either."
        advice = "Give a doomed player a way to an ending."
    else:
        message += ", and the player is not told."
        advice = "Refuse that command until it is safe, or leave a way back. If it is meant, add an ending or `doomed`."
    if missed is not None:
        message += f' "{canonical(missed)}" was on the way to win, and can never succeed again.'
    where = _cause(story, shown.states[winnable - 1], fatal, can_win)
    return finding(story, "softlock", None, where, message, advice, shown.trace)


def _cause(story: Story, state: State, action: Action, is_well: Callable[[State], bool]) -> Where:
    """The part of the file whose effects did the harm: the first after which all is never well again."""
    trail = attempt(story, state, action, clocks=False).trail
    befores = [state, *(after for _, after in trail)]
    steps = [(part, before) for (part, after), before in zip(trail, befores, strict=False) if after != before]
    culprit = next((part for part, before in reversed(steps) if before == state or is_well(before)), None)
    if culprit is not None:
        return (*culprit.where, "do")
    if isinstance(action, Go) and action.exit in (exits := story.rooms[state.room].exits):
        return exits[action.exit].where
    return story.things[named[-1]].where if (named := things_named(action)) else ()


def hidden_lock(story: Story, probe: Probe, suspect: Blocker, said: str, shown: Witness) -> Finding:
    part, thing = suspect.part, probe.thing.id
    means = "code" if isinstance(probe.action, EnterCode) else "key"
    tried = f'"{canonical(probe.action)}" ' + (f"is the right {means}" if probe.fits else "is a code that a rule names")
    message = f"{tried}, but it " + ("is refused" if suspect.refused else f"leaves the {probe.thing.name} closed")
    owner = "lock" if isinstance(part, Lock) else "rule"
    if suspect.knowledge:
        message += f". The {owner}'s `when` rests on what the player knows: {suspect.knowledge}."
        advice = f"A lock checks the {means}; clues are no part of it. Take that out of `when`."
    else:
        message += f', in the very words for a wrong {means}: "{said}"' if said.strip() else ", and no reason is given."
        refusal = "refuse" if isinstance(part, Rule) and part.refuse else "otherwise"
        advice = f"Tell the player what is in the way, in the {owner}'s `{refusal if suspect.refused else 'say'}`."
    if isinstance(part, Rule) and part.refuse is not None and not probe.fits:
        advice = "If the code is a decoy, give it its answer in the lock's `replies`, not in a rule."
    advice += f' If it is meant, add "hidden-lock:{thing}" to [waive].'
    return finding(story, "hidden-lock", thing, (*part.where, "when"), message, advice, shown.trace.then(probe.action))


def swallowed_answer(story: Story, probe: Probe, shown: Witness) -> Finding:
    outcome, thing = attempt(story, shown.state, probe.action, clocks=False), probe.thing.id
    rule = outcome.stopped_by if outcome.refused else next(iter(outcome.fired), None)
    if not isinstance(rule, Rule) or thing in outcome.after.opened:
        raise Disagreement(f'no rule takes the right answer at "{thing}" at the end of its trace')
    means = "code" if isinstance(probe.action, EnterCode) else "key"
    message = (
        f'"{canonical(probe.action)}" is the right {means}, but this rule always takes the command first, '
        f"and the {probe.thing.name} stays shut."
    )
    for_wrong = "`wrong`" if story.format == 1 else "`wrong` and `wrong_do`"
    advice = (
        f"An `on` rule with * takes the right {means} too. Answer a wrong one in the lock's {for_wrong}, or put a rule "
        "that names the right one and opens the lock before this. "
        f'If it is meant, add "hidden-lock:{thing}" to [waive].'
    )
    return finding(story, "hidden-lock", thing, (*rule.where, "on"), message, advice, shown.trace.then(probe.action))


def no_hint(story: Story, shown: Witness) -> Finding:
    if hints_on_offer(story, shown.state):
        raise Disagreement("a hint is on offer at the end of a trace that should have none")
    earlier = [hint for state in shown.states for hint in hints_on_offer(story, state)]
    message = f'{_moment(shown)}, the game can be won but "hint" has nothing to offer.'
    if earlier:
        where, advice = (*earlier[-1].where, "when"), f'Widen the `when` of "{earlier[-1].id}", or add a hint.'
    else:
        where, advice = ("hints", 0), "Add a hint for the first step."
    advice += " A last hint with no `when` catches whatever is left."
    return finding(story, "no-hint", None, where, message, advice, shown.trace)


def refused_promise(story: Story, hint: Hint, command: Command, shown: Witness) -> Finding:
    fault = "that is" if len(hint.promise) == 1 else f'"{canonical(command)}" is'
    advice = "If a step must come first, add it to `promise` or give it an earlier hint. Or narrow this hint's `when`."
    return _broken_hint(story, hint, shown, f"{fault} refused wherever the player walks", advice)


def idle_promise(story: Story, hint: Hint, shown: Witness) -> Finding:
    advice = "Make its `when` false once the promise is kept, or promise the step that makes it so."
    return _broken_hint(story, hint, shown, "a player who does so is given the same hint again", advice)


def fatal_promise(story: Story, hint: Hint, shown: Witness) -> Finding:
    advice = "Hold this hint back until its step is safe, by its `when` or by an earlier hint."
    return _broken_hint(story, hint, shown, "a player who does so can no longer win", advice)


def _broken_hint(story: Story, hint: Hint, shown: Witness, fault: str, advice: str) -> Finding:
    if hint not in hints_on_offer(story, shown.state):
        raise Disagreement(f'the hint "{hint.id}" is not on offer at the end of its trace')
    promise = ", then ".join(f'"{canonical(command)}"' for command in hint.promise)
    message = f"{_moment(shown)}, this hint promises {promise}, but {fault}."
    return finding(story, "broken-hint", hint.id, (*hint.where, "promise"), message, advice, shown.trace)


def _moment(shown: Witness) -> str:
    if len(shown.states) > 1:
        return f'after "{canonical(shown.trace.actions[-1])}"'
    return "at the start" if shown.trace.carried_after is None else "in a save that has just been carried over"


def broken_invariant(story: Story, name: str, shown: Witness) -> Finding:
    invariant = story.invariants[name]
    if len(shown.states) == 1:
        message = f"`{invariant.text}` fails at the start."
        advice = "Change how the story starts, or the invariant."
    else:
        action = shown.trace.actions[-1]
        line = story.source.line(_cause(story, shown.states[-2], action, invariant.holds))
        message = f'"{canonical(action)}" makes `{invariant.text}` false, so a player would be refused it.'
        advice = f"Either the invariant asks too much, or line {line} allows too much. Mend the one that is wrong."
    return finding(story, "broken-invariant", name, invariant.where, message, advice, shown.trace)


def stranded_save(old: Story, new: Story, shown: Witness) -> Finding:
    where: Where = ("revision",)
    try:
        state = carry(old, new, shown.state)
    except Stranded as error:
        fate = f"it cannot be carried over: {error}"
    else:
        fate = "once carried over it cannot be won"
        if broken := broken_invariants(new, state):
            where, fate = new.invariants[broken[0]].where, f'once carried over it breaks the invariant "{broken[0]}"'
        elif state.ending is not None:
            where, fate = new.endings[state.ending].when.where, f'it is lost on arrival, by the ending "{state.ending}"'
    upgrade = "to [[upgrades]] a step that puts such a save right."
    advice = f"Add {upgrade}"
    if lost := _lost_progress(old, new, shown.state):
        advice = f'The new edition has no "{lost[0]}". If it has a new id, say so in [renamed]. Otherwise add {upgrade}'
    message = f"a save could be won under {old.source.name}, but {fate}."
    trace = attrs.evolve(shown.trace, carried_after=len(shown.trace.actions))
    return finding(new, "stranded-save", None, where, message, advice, trace)


def _lost_progress(old: Story, new: Story, state: State) -> list[str]:
    """The ids that hold some of a save's progress, and have no heir."""
    heirs = set(former_ids(old, new).values())
    changed = [
        *(t.id for t in old.things.values() if (state.places[t.slot], t.id in state.opened) != (t.place, t.open)),
        *(variable.id for variable in old.variables.values() if state.values[variable.slot] != variable.start),
    ]
    room = [] if new.renamed.get(state.room, state.room) in new.rooms else [state.room]
    return room + [name for name in changed if name not in heirs]
