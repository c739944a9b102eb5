"""`eventgame map`: a story's rooms and puzzles, as a Mermaid flowchart."""

import re
from collections.abc import Iterator, Sequence

import click

from eventgame.cli.common import Exit, Failure
from eventgame.story import prover
from eventgame.story.commands.common import ProofProgress, budget_option, open_story
from eventgame.story.rules.conditions import ALWAYS, NEVER
from eventgame.story.rules.effects import GoTo
from eventgame.story.rules.model import Exit as Way
from eventgame.story.rules.model import Story
from eventgame.text import clean

# Whatever Mermaid, its Markdown or HTML might read as other than text. An underscore within a word is safe.
# Mermaid takes any line with "direction TB" in it for that statement, so the word's last letter is escaped too.
_MARKUP = re.compile(r"[^\w ,'/=()]|(?<![^\W_])_|_(?![^\W_])|(?<=directio)n(?= [A-Z]{2})")


@click.command("map")
@click.argument("story")
@click.option("--only", type=click.Choice(["rooms", "puzzles"]), help="Draw just one of the two charts.")
@budget_option
def command(story: str, only: str | None, budget: float) -> None:
    """Draw a story's rooms and puzzles as a Mermaid flowchart.

    Between rooms, a dotted arrow has a condition. Between puzzles, an arrow means that one must come before the other
    on every way through the game, and a dashed box is optional.
    """
    edition: Story = open_story(story, "map").edition
    charts = {} if only == "puzzles" else {"Rooms": list(_rooms(edition))}
    try:
        if only != "rooms":
            with ProofProgress(budget) as progress:
                found = prover.milestones(edition, budget, lambda: progress.show("charting the puzzles"))
            charts["Puzzles"] = list(_puzzles(found))
    except prover.Stopped as stop:
        raise Failure(f"The puzzles are not drawn: {stop}.", Exit.UNDECIDED) from None
    finally:
        if charts:
            click.echo("\n".join(_flowchart(charts)))


def _flowchart(charts: dict[str, list[str]]) -> Iterator[str]:
    # Charts that no arrow joins are laid out across the flow, so this puts them side by side.
    yield "flowchart TB"
    for title, lines in charts.items():
        yield f'  subgraph {title.lower()}["{title}"]'
        yield from (f"    {line}" for line in ("direction TB", *lines))
        yield "  end"
    yield "  classDef optional stroke-dasharray: 5 5"
    yield "  classDef goal stroke-width: 4px"


def _label(*lines: str) -> str:
    escaped = (_MARKUP.sub(lambda found: f"#{ord(found[0])};", clean(" ".join(line.split()))) for line in lines)
    return '"' + "<br>".join(escaped) + '"'


def _rooms(story: Story) -> Iterator[str]:
    for room in story.rooms.values():
        notes = ["(start)"] if room.id == story.start_room else []
        if room.dark is not NEVER:
            notes.append(f"dark if {room.dark.text}")
        yield f"room_{room.id}[{_label(room.name, *notes)}]"

    waiting = [(room.id, way) for room in story.rooms.values() for way in room.exits.values()]
    while waiting:
        room_id, way = waiting.pop(0)
        ways = [way]
        if back := next((pair for pair in waiting if _is_return(room_id, way, *pair)), None):
            waiting.remove(back)
            ways.append(back[1])
        names = " / ".join(each.id for each in ways)
        arrow, label = ("-->", _label(names)) if way.when is ALWAYS else ("-.->", _label(names, f"if {way.when.text}"))
        yield f"room_{room_id} {'<' if back else ''}{arrow}|{label}| room_{way.to}"

    for index, part in enumerate(story.actors):
        for room_id in dict.fromkeys(effect.room for effect in part.do if isinstance(effect, GoTo)):
            yield f"jump_{index}([{_label(f'by line {story.source.line(part.where)}')}]) ==> room_{room_id}"


def _is_return(room: str, way: Way, other_room: str, other: Way) -> bool:
    return (other_room, other.to, other.when.test) == (way.to, room, way.when.test)


def _puzzles(milestones: Sequence[prover.Milestone]) -> Iterator[str]:
    for index, milestone in enumerate(milestones):
        if milestone.optional:
            yield f"step_{index}[{_label(*milestone.labels, '(optional)')}]:::optional"
        else:
            yield f"step_{index}[{_label(*milestone.labels)}]" + (":::goal" if milestone.wins else "")
    for index, milestone in enumerate(milestones):
        yield from (f"step_{earlier} --> step_{index}" for earlier in milestone.needs)
    if not any(milestone.wins for milestone in milestones):
        yield f"unwinnable[{_label('no way to win')}]"
