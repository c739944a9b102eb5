"""Every command that a story can be given, for whoever wants to try them all."""

import itertools
from collections.abc import Iterable, Iterator

from eventgame.story.rules.codes import Code
from eventgame.story.rules.commands import Action, EnterCode, Go, action_for
from eventgame.story.rules.model import ANY, Story, Thing


def every_action(story: Story, things: Iterable[str] | None = None) -> Iterator[Action]:
    """Every command that takes a turn, settled, over all things or only some. One wrong code stands for the rest."""
    names = list(story.things if things is None else things)
    yield from map(Go, story.directions)
    verbs = [verb for verb in story.rules_by_verb if verb != "go"]
    yield from map(action_for, verbs)
    for verb, name in itertools.product(verbs, names):
        yield action_for(verb, name)
    for name in names:
        for code in (*known_codes(story, story.things[name]), wrong_code(story)):
            yield EnterCode(name, code.text, code.folded)
    for verb in verbs:
        if verb != "enter":
            yield from (action_for(verb, first, second) for first, second in itertools.permutations(names, 2))


def known_codes(story: Story, thing: Thing) -> list[Code]:
    """The codes that mean something at a thing: its lock's, their decoys, and those that rules name."""
    codes = [*thing.lock.codes, *(decoy for decoy, _ in thing.lock.replies)] if thing.lock else []
    for rule in story.rules_by_verb["enter"]:
        codes += [p.first for p in rule.patterns if isinstance(p.first, Code) and p.second in (thing.id, ANY)]
    distinct: dict[str, Code] = {}
    for code in codes:
        distinct.setdefault(code.form(thing.exact), code)
    return list(distinct.values())


def wrong_code(story: Story) -> Code:
    """A code that the story does not mention."""
    taken = set(story.folded.values())
    text = next(text for text in map("{:04}".format, itertools.count()) if text not in taken)
    return Code(text, text)
