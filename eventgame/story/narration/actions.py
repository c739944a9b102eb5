"""What a player did, in words that everyone in the match may read."""

from eventgame.languages.sentences import Name
from eventgame.story.narration.scene import known_exits, topics_on_offer
from eventgame.story.narration.words import exit_name, say, verb_name
from eventgame.story.rules.commands import (
    COMPASS,
    Ask,
    AskHint,
    Command,
    EnterCode,
    ExamineScenery,
    Go,
    Help,
    Inventory,
    Look,
    Several,
    TimeUp,
    Trouble,
    Unclear,
    Which,
    canonical,
    slots,
    things_named,
)
from eventgame.story.rules.decide import in_reach
from eventgame.story.rules.events import Event, HintGiven, LookedAt
from eventgame.story.rules.model import Exit, Story
from eventgame.story.rules.state import State


def action(story: Story, state: State, command: Command, own_event: Event | None) -> str:
    """The command, less any code, and less any word that its author had no way to know."""
    match command:
        case Unclear(Trouble.NOT_HERE | Trouble.NO_EXIT | Trouble.MOVED_ON, verb):
            return _vague(story, verb)
        case Unclear() | Which() | Several() | TimeUp():
            return say(story, "action-not-understood")
        case AskHint(topic) if topic and isinstance(own_event, HintGiven):
            return say(story, "action-hint-on", topic=topic)
        case AskHint():
            return verb_name(story, "hint")
        case Look() | Inventory() | Help():
            return verb_name(story, canonical(command))
        case ExamineScenery(noun) if isinstance(own_event, LookedAt):
            return say(story, "action-on-thing", verb=verb_name(story, "examine"), name=Name(noun))
        case ExamineScenery():
            return _vague(story, "examine")
        case Ask():
            return _asking(story, state, command)
        case Go(direction):
            way = next((way for way in known_exits(story, state) if way.id == direction), None)
            if way is None and direction not in COMPASS:
                return _vague(story, "go")
            return say(story, "action-go", exit=exit_name(story, way or Exit(direction, "")))
    verb, named = slots(command)[0], things_named(command)
    if verb not in story.rules_by_verb or not all(in_reach(story, state, name) for name in named):
        return _vague(story, verb)
    names = [Name(story.things[name].name) for name in named]
    if not names:
        return verb_name(story, verb)
    if isinstance(command, EnterCode):
        return say(story, "action-code", name=names[0])
    message = "action-on-thing" if len(names) == 1 else "action-on-two-things"
    return say(story, message, verb=verb_name(story, verb), name=names[0], other=names[-1])


def _asking(story: Story, state: State, command: Ask) -> str:
    if not in_reach(story, state, command.thing):
        return say(story, "action-ask-anybody")
    thing = story.things[command.thing]
    for topic in topics_on_offer(state, thing):
        if topic.id == command.topic:
            return say(story, "action-ask", name=Name(thing.name), topic=Name(topic.name))
    return say(story, "action-ask-anything", name=Name(thing.name))


def _vague(story: Story, verb: str | None) -> str:
    if verb is None or verb not in story.rules_by_verb:
        return say(story, "action-not-understood")
    message = {"go": "action-go-somewhere", "enter": "action-code-somewhere"}.get(verb, "action-on-something")
    return say(story, message, verb=verb_name(story, verb))
