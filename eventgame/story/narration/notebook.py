"""The notebook, which keeps the close-ups that a team has been shown."""

from eventgame.story.narration.close_ups import changed_close_up, close_up, noted_things
from eventgame.story.narration.successes import StoryTurn
from eventgame.story.narration.turns import single_turns
from eventgame.story.rules.events import Examined, Refused
from eventgame.story.rules.model import Story
from eventgame.story.rules.state import CloseUp, State

# Enough for a clue that looks different under each of a few lights. A page with a counter on it would have no end.
_PAGES_PER_THING = 6


def with_notes(story: Story, turn: StoryTurn) -> State:
    """The state after a turn, with the close-ups that it showed in the notebook."""
    if not turn.events or type(turn.events[0]) is Refused:
        return turn.after
    notebook, noted = turn.before.notebook, noted_things(story)
    for each in single_turns(story, turn) if noted else ():
        own_event = each.events[0]
        if type(own_event) is Examined:
            page = close_up(story, each.before, story.things[own_event.thing]) if own_event.thing in noted else None
        else:
            may_show = type(own_event) is not Refused and not noted.isdisjoint(each.after.seen)
            page = changed_close_up(story, each.command, each.after) if may_show else None
        if page is not None and page.thing in noted and page not in notebook:
            notebook = _with_page(notebook, page)
    return turn.after if notebook is turn.after.notebook else turn.after._replace(notebook=notebook)


def _with_page(notebook: tuple[CloseUp, ...], page: CloseUp) -> tuple[CloseUp, ...]:
    """A page replaces one to which it only adds layers, or else the oldest of a thing that has its fill."""
    own = [each for each in notebook if each.thing == page.thing]
    outdated = [
        each for each in own if each._replace(layers=page.layers) == page and set(each.layers) <= set(page.layers)
    ]
    outdated = outdated or own[: max(0, len(own) + 1 - _PAGES_PER_THING)]
    return (*(each for each in notebook if each not in outdated), page)
