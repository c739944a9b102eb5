"""The room map and the puzzle chart, laid out for the panel to draw."""

import functools
from collections.abc import Iterable, Sequence

from eventgame.data.vocabulary import Data
from eventgame.story.dev.layout import lay_out
from eventgame.story.dev.play import Play
from eventgame.story.narration.turns import single_turns
from eventgame.story.prover import Milestone
from eventgame.story.prover.honest import with_memory
from eventgame.story.rules.commands import Action
from eventgame.story.rules.conditions import ALWAYS
from eventgame.story.rules.decide import attempt
from eventgame.story.rules.effects import GoTo
from eventgame.story.rules.model import Story


def room_map(story: Story) -> Data:
    """One line joins two rooms, however many ways lead between them. It has a node of its own, for its label."""
    rooms = _nearest_first(story)
    rank = {room: number for number, room in enumerate(rooms)}
    ways: dict[tuple[int, int], list[Data]] = {}
    for start, end, name, condition in _ways(story):
        if start != end:
            first, second = sorted((rank[start], rank[end]))
            way = {"name": name, "when": condition, "is_back": rooms[first] == end}
            ways.setdefault((first, second), []).append(way)

    # A label is numbered just before the later of its rooms.
    order = sorted([*((n, n) for n in range(len(rooms))), *ways], key=lambda pair: pair[::-1])
    number = {pair: index for index, pair in enumerate(order)}
    halves = {(a, b): [(number[a, a], number[a, b]), (number[a, b], number[b, b])] for a, b in ways}
    layout = lay_out(len(order), [half for pair in halves.values() for half in pair])
    nodes = [
        {"id": room, "lines": [story.rooms[room].name], "at": layout.nodes[number[n, n]]}
        for n, room in enumerate(rooms)
    ]
    edges = []
    for pair, (into, out) in halves.items():
        label, both = layout.nodes[number[pair]], sorted(ways[pair], key=lambda way: way["is_back"])
        edges.append(
            {
                "points": [layout.nodes[into[0]], *layout.bends[into], label, *layout.bends[out], layout.nodes[out[1]]],
                "label": {"text": " / ".join(dict.fromkeys(way["name"] for way in both)), "at": label},
                "conditions": [*dict.fromkeys(way["when"] for way in both if way["when"])],
                "forward": not both[0]["is_back"],
                "back": both[-1]["is_back"],
            }
        )
    return {"nodes": nodes, "edges": edges}


def _ways(story: Story) -> Iterable[tuple[str, str, str, str]]:
    """Each exit: from where, to where, its name, and its condition if it has one."""
    for room in story.rooms.values():
        for way in room.exits.values():
            yield room.id, way.to, way.id, "" if way.when is ALWAYS else way.when.text


def _nearest_first(story: Story) -> list[str]:
    rooms: dict[str, None] = {}
    for first in (story.start_room, *story.rooms):
        waiting = [first]
        for room in waiting:
            if room not in rooms:
                rooms[room] = None
                waiting += [way.to for way in story.rooms[room].exits.values()]
    return [*rooms]


def jumps_into(story: Story) -> dict[str, list[int]]:
    """By room: the lines of the rules, locks and topics that move the player there."""
    lines: dict[str, list[int]] = {}
    for part in story.actors:
        for room in dict.fromkeys(effect.room for effect in part.do if isinstance(effect, GoTo)):
            lines.setdefault(room, []).append(story.source.line(part.where))
    return lines


@functools.lru_cache(maxsize=2)
def puzzle_chart(milestones: tuple[Milestone, ...], *, with_optional: bool) -> Data:
    ids = milestone_ids(milestones)
    shown = [index for index, milestone in enumerate(milestones) if with_optional or not milestone.optional]
    number = {index: place for place, index in enumerate(shown)}
    needs = [(number[a], number[b]) for b in shown for a in milestones[b].needs if a in number]
    layout = lay_out(len(shown), needs)
    nodes = [(ids[index], milestones[index], at) for index, at in zip(shown, layout.nodes, strict=True)]
    return {
        "nodes": [
            {"id": name, "lines": each.labels, "at": at, "optional": each.optional, "wins": each.wins}
            for name, each, at in nodes
        ],
        "edges": [
            {"points": [layout.nodes[a], *layout.bends[a, b], layout.nodes[b]], "forward": True} for a, b in needs
        ],
    }


def milestone_ids(milestones: Sequence[Milestone]) -> list[str]:
    """Each one's first label, which means the same in the next edition. Two things may share a name."""
    labels = [milestone.labels[0] for milestone in milestones]
    return [f"{label} ({n + 1})" if (n := labels[:at].count(label)) else label for at, label in enumerate(labels)]


def milestones_passed(milestones: Sequence[Milestone], play: Play) -> list[str]:
    """The ids of those that have come about in this game. A clue counts only if it was met under this edition."""
    story = play.story
    honest = with_memory(story)
    own = len(story.variables)
    # The flags for clues are kept up by playing each move again, as a player who has been told the codes.
    flags = (honest.memory.tell.apply(honest.start) if honest.memory else honest.start).values[own:]
    states = []
    for move in play.logged:
        if move.story is story:
            for turn in single_turns(story, move.turn):
                if isinstance(turn.command, Action):
                    before = turn.before._replace(values=turn.before.values + flags)
                    states.append(attempt(honest, before, turn.command).after)
                    flags = states[-1].values[own:]
    states.append(play.state._replace(values=play.state.values + flags))
    named = zip(milestone_ids(milestones), milestones, strict=True)
    return [name for name, milestone in named if any(map(milestone.test.holds, states))]
