"""Every command that a story can be given, for whoever wants to try them all."""

import itertools
import math
from collections.abc import Iterable, Iterator
from decimal import Decimal

from eventgame.story.rules.codes import Code, number_form
from eventgame.story.rules.commands import Action, Ask, EnterCode, Go, action_for
from eventgame.story.rules.locks import Sort
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.patterns import ANY


def every_action(story: Story, things: Iterable[str] | None = None) -> Iterator[Action]:
    """Every command that takes a turn, settled, over all things or only some. A wrong code stands for the rest."""
    names = list(story.things if things is None else things)
    yield from map(Go, story.directions)
    verbs = [verb for verb in story.rules_by_verb if verb != "go"]
    yield from map(action_for, verbs)
    for verb, name in itertools.product(verbs, names):
        yield action_for(verb, name)
    for name in names:
        thing = story.things[name]
        yield from (entering(code, name) for code in (*known_codes(story, thing), wrong_code(story, thing)))
        yield from (Ask(name, topic) for topic in dict.fromkeys(topic.id for topic in thing.topics))
    for verb in verbs:
        if verb != "enter":
            yield from (action_for(verb, first, second) for first, second in itertools.permutations(names, 2))


def entering(code: Code, thing: str) -> EnterCode:
    return EnterCode(thing, code.text, code.folded)


def known_codes(story: Story, thing: Thing) -> list[Code]:
    """The codes that mean something at a thing: its lock's, their decoys, and those that rules name."""
    codes = [*thing.lock.codes, *(decoy for decoy, _ in thing.lock.replies)] if thing.lock else []
    for rule in story.rules_by_verb["enter"]:
        codes += [p.first for p in rule.patterns if isinstance(p.first, Code) and p.second in (thing.id, ANY)]
    if thing.lock is not None and thing.lock.sort in (Sort.NUMBER, Sort.SEQUENCE):
        # A pattern for any thing has a twin for this one, whose code is in this lock's own form.
        own = {code.text for code in codes if code.folded.startswith(("(", "["))}
        codes = [code for code in codes if code.text not in own or code.folded.startswith(("(", "["))]
    distinct: dict[str, Code] = {}
    for code in codes:
        distinct.setdefault(code.form(thing.exact), code)
    return list(distinct.values())


def wrong_code(story: Story, thing: Thing) -> Code:
    """A code that the story does not mention. At a lock that takes a number, it is a number."""
    taken = set(story.folded.values())
    text = next(text for text in map("{:04}".format, itertools.count()) if text not in taken)
    if thing.lock is None or thing.lock.sort is not Sort.NUMBER:
        return Code(text, text)
    highest = max((code.number or 0 for code in known_codes(story, thing)), default=0)
    number = math.floor(highest + thing.lock.within) + 1
    return Code(str(number), number_form(Decimal(number)))
