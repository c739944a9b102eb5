"""Warnings: what is likely a slip, but makes no game unfair."""

from collections.abc import Iterator, Sequence

from eventgame.data.source import Where
from eventgame.story.prover.explain import finding
from eventgame.story.prover.reachability import Atlas
from eventgame.story.prover.report import Finding
from eventgame.story.prover.space import S
from eventgame.story.prover.static_analysis import Knowledge, deadlines
from eventgame.story.prover.winning import ended
from eventgame.story.rules.codes import fold
from eventgame.story.rules.commands import EnterCode
from eventgame.story.rules.conditions import At
from eventgame.story.rules.model import Story


def cautions(atlas: Atlas[S], waived: Sequence[Finding]) -> list[Finding]:
    story = atlas.story
    found = [*_unreached(atlas), *_doomed(atlas), *_veiled_locks(story), *_coy_hints(story), *_idle(story, waived)]
    return sorted(found, key=lambda warning: warning.line)


def _unreached(atlas: Atlas[S]) -> Iterator[Finding]:
    space, story, reachable = atlas.space, atlas.story, atlas.reachable

    def never(sort: str, name: str, where: Where, message: str, advice: str) -> Finding:
        return finding(story, f"unreached-{sort}", name, where, message, advice)

    for room in story.rooms.values():
        if not space.where(reachable, At(room.id)):
            advice = "Look at the exits that lead to it."
            yield never("room", room.id, room.where, f'no player gets to "{room.id}".', advice)
    for thing in story.things.values():
        if not space.in_reach(reachable, thing.id):
            advice = "Look at its `in`, its `visible` and its room's `dark`."
            yield never("thing", thing.id, thing.where, f'"{thing.id}" is never in reach.', advice)
    used = space.rules_used(atlas.playing)
    for number, rule in enumerate(story.rules, 1):
        if rule not in used:
            advice = "Its things are out of reach, its `when` fails, or an earlier rule comes first."
            yield never("rule", f"rules[{number}]", rule.where, "this rule never acts.", advice)
    for hint, offered in atlas.offers:
        if not offered:
            advice = "Its `when` fails, or an earlier hint comes first."
            yield never("hint", hint.id, hint.where, f'"{hint.id}" is never on offer.', advice)
    timed = deadlines(story)  # of which a search with the clocks held still can say nothing
    for ending in story.endings.values():
        if ending not in timed and not space.where(atlas.finished, ended(story, [ending])):
            advice = "Its `when` fails, or an earlier ending comes first."
            yield never("ending", ending.id, ending.where, f'no game ends by "{ending.id}".', advice)


def _doomed(atlas: Atlas[S]) -> Iterator[Finding]:
    story = atlas.story
    if states := atlas.space.where(atlas.hopeful, story.doomed.test):
        message = "`doomed` holds where the game can still be won."
        advice = "Narrow it, or it may excuse a softlock that you did not intend."
        yield finding(
            story, "doomed-but-winnable", None, story.doomed.where, message, advice, atlas.witness(states).trace
        )


def _veiled_locks(story: Story) -> Iterator[Finding]:
    knowledge = Knowledge(story)
    for thing in story.things.values():
        if thing.lock and (known := knowledge.behind(thing.visible, for_code=bool(thing.lock.codes))):
            message = f"this lock is visible only by what the player knows: {known}."
            advice = "A player who has the answer some other way cannot try it. Be sure that is what you want."
            yield finding(story, "veiled-lock", thing.id, thing.visible.where, message, advice)


def _coy_hints(story: Story) -> Iterator[Finding]:
    for hint in story.hints.values():
        for command in hint.promise:
            if not isinstance(command, EnterCode):
                continue
            form = str if story.things[command.thing].exact else fold
            if not all(form(command.code) in form(words) for _, words in hint.stages[-1].variants):
                message = f'the last stage does not give the code "{command.code}", which the hint promises.'
                where = (*hint.where, "stages", len(hint.stages) - 1)
                yield finding(story, "hint-lacks-code", hint.id, where, message, "Spell the code out there.")
                break


def _idle(story: Story, waived: Sequence[Finding]) -> Iterator[Finding]:
    used = {(each.kind, each.subject) for each in waived}
    for waiver in story.waivers:
        if (waiver.kind, waiver.subject) not in used:
            name = f"{waiver.kind}:{waiver.subject}"
            yield finding(story, "unused-waiver", name, waiver.where, "this waives nothing.", "Take it out.")
