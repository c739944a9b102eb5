"""Which verbs a page offers on a thing."""

from collections.abc import Mapping

import attrs

from eventgame.story.narration.scene import is_held, per_story, things_near
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.state import State


@attrs.frozen
class Verbs:
    """A story's own verbs, by how many things its rules give them."""

    alone: tuple[str, ...]
    on_one: tuple[str, ...]
    on_two: tuple[str, ...]
    ruled: frozenset[tuple[str, object]]  # (verb, thing) wherever an `on` rule acts on just that
    named_with: Mapping[str, tuple[Pattern, ...]]  # by thing: the patterns that name it

    def takes_nothing(self, verb: str) -> bool:
        return verb in self.alone and verb not in self.on_one and verb not in self.on_two


@per_story
def verbs_of(story: Story) -> Verbs:
    patterns = [pattern for rule in story.rules for pattern in rule.patterns]
    shapes = {(p.verb, (p.first is not None) + (p.second is not None)) for p in patterns}
    acting = [p for rule in story.rules if not rule.after and rule.refuse is None for p in rule.patterns]
    named_with: dict[str, tuple[Pattern, ...]] = dict.fromkeys(story.things, ())
    for pattern in dict.fromkeys(p for p in patterns if p.verb != "go"):
        for slot in (pattern.first, pattern.second):
            if isinstance(slot, str) and slot in named_with:
                named_with[slot] += (pattern,)
    return Verbs(
        alone=tuple(verb for verb in story.own_verbs if (verb, 0) in shapes),
        on_one=tuple(verb for verb in story.own_verbs if (verb, 1) in shapes),
        on_two=tuple(verb for verb in ("examine", "take", "open", *story.own_verbs) if (verb, 2) in shapes),
        ruled=frozenset((p.verb, p.first) for p in acting if p.second is None and p.first != ANY),
        named_with=named_with,
    )


def named_verbs(story: Story, thing: Thing) -> list[str]:
    """The story's own verbs that a rule names a thing with."""
    named = {pattern.verb for pattern in verbs_of(story).named_with[thing.id]}
    return [verb for verb in story.own_verbs if verb in named]


def _is_offered(story: Story, thing: Thing, verb: str) -> bool:
    return verb not in story.own_verbs or thing.verbs is None or verb in thing.verbs


def verbs_on(story: Story, state: State, thing: Thing) -> list[str]:
    """The verbs to offer on a thing alone."""
    verbs, is_open = verbs_of(story), thing.id in state.opened
    offered = ["examine"]
    if not is_held(state, thing) and (thing.portable or ("take", thing.id) in verbs.ruled):
        offered.append("take")
    if not is_open and (thing.openable or ("open", thing.id) in verbs.ruled):
        offered.append("open")
    if ("enter", thing.id) in verbs.ruled:
        offered.append("enter")
    if story.format == 1:
        # Every thing gets these alike: to offer "pull" on the candlestick alone would give the secret door away.
        return [*offered, "use", *verbs.on_one]
    if (is_open and thing.lock is None) or (("close", thing.id) in verbs.ruled and (is_open or not thing.openable)):
        offered.append("close")
    alone = {pattern.verb for pattern in verbs.named_with[thing.id] if pattern.second is None}
    if alone & {"use", ANY}:
        offered.append("use")
    own = alone if thing.verbs is None else thing.verbs
    return offered + [
        verb for verb in story.own_verbs if verb in own and (verb in verbs.on_one or verb not in verbs.on_two)
    ]


def pair_verbs_on(story: Story, state: State, thing: Thing) -> list[str]:
    """The verbs to offer with a thing as the first of two."""
    verbs = verbs_of(story)
    found = {p.verb for p in verbs.named_with[thing.id] if p.first == thing.id and p.second is not None}
    found = {verb for verb in found if _is_offered(story, thing, verb)} | set(thing.verbs or ())
    for other in things_near(story, state):
        if other.lock is not None and other.lock.key == thing.id:
            found.add("use")
        if thing.portable and other is not thing:  # as for "pour * on basin"
            for_any = (p.verb for p in verbs.named_with[other.id] if p.first == ANY and p.second == other.id)
            found.update(verb for verb in for_any if _is_offered(story, other, verb))
    return [
        verb for verb in ("use", *verbs.on_two) if verb in found or (verb == "use" and (thing.portable or ANY in found))
    ]
