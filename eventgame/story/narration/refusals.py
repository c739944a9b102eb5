"""A refusal as players are told of it: its event, and the story's words for it or else the catalogue's."""

from eventgame.data.vocabulary import Data
from eventgame.languages.sentences import Name
from eventgame.story.narration import prose
from eventgame.story.narration.offered_verbs import verbs_of
from eventgame.story.narration.scene import can_take, keypad, known_exits, things_near
from eventgame.story.narration.words import exit_name, say, the, verb_name
from eventgame.story.parser.language import grammar_of
from eventgame.story.parser.names import spellings
from eventgame.story.rules.commands import (
    ASK_ABOUT,
    AskHint,
    Command,
    EnterCode,
    Trouble,
    Unclear,
    Use,
    Which,
    things_named,
)
from eventgame.story.rules.decide import Outcome, hints_on_offer, in_reach, is_dark
from eventgame.story.rules.events import Reason, Refused
from eventgame.story.rules.locks import Lock
from eventgame.story.rules.model import Exit, Rule, Story
from eventgame.story.rules.state import State
from eventgame.story.rules.texts import NO_TEXT

# The others have a sentence of their own, called "unclear-" and their name.
_TROUBLES = {
    Trouble.NOT_HERE: "refused-not-here",
    **dict.fromkeys(
        (Trouble.NONSENSE, Trouble.MISSPELT, Trouble.NO_EXIT, Trouble.UNUSED_VERB), "refused-not-understood"
    ),
}


def refused_event(story: Story, state: State, command: Command, reason: Reason) -> Data:
    event: Data = {"type": "refused", "reason": reason.value}
    named = things_named(command)
    if named and all(in_reach(story, state, name) for name in named):
        event["thing"] = named[0]
        if len(named) > 1:
            event["on"] = named[1]
    if isinstance(command, Which) and command.verb != "go":
        event["choices"] = [thing.id for thing in things_near(story, state) if thing.id in command.choices]
    if isinstance(command, AskHint) and reason is not Reason.FINISHED and (topics := _hint_topics(story, state)):
        event["topics"] = [{"id": topic, "name": name} for topic, name in topics.items()]
    return event


def refusal(story: Story, state: State, command: Command, event: Refused, outcome: Outcome) -> tuple[Reason, str]:
    """The reason that players may know, and the words for it."""
    reason, text = event.reason, ""
    match outcome.stopped_by:
        case Rule() as rule:
            text = ((rule.refuse if rule.when.holds(state) else rule.otherwise) or NO_TEXT).shown(state)
        case Exit() as way:
            text = (way.otherwise or NO_TEXT).shown(state)
        case Lock() as lock if reason is not Reason.NOT_A_NUMBER:
            if not lock.when.holds(state) and (text := (lock.otherwise or NO_TEXT).shown(state)):
                return Reason.NOT_READY, text
            if isinstance(command, EnterCode):
                text = lock.reply(command.tried).shown(state)
            text = text or lock.wrong.shown(state)
    if reason is Reason.NOT_READY:
        reason = Reason.WRONG_CODE if isinstance(command, EnterCode) else Reason.WRONG_KEY
    elif reason is Reason.EXIT_SHUT and not text:
        reason = Reason.NO_EXIT
    return reason, text or stock_refusal(story, state, command, reason, event.invariant)


def stock_refusal(story: Story, state: State, command: Command, reason: Reason, invariant: str | None = None) -> str:
    things = [story.things[name] for name in things_named(command) if in_reach(story, state, name)]
    names = [the(story, thing) for thing in things] or [Name(say(story, "name-unknown"))]
    text = say(story, f"refused-{_dashed(reason)}", thing=names[0], target=names[-1], invariant=invariant or "")
    match reason, command:
        case Reason.FINISHED, _:
            return text
        case Reason.NO_EXIT, _:
            return prose.sentences(text, prose.exits(story, state))
        case Reason.NOT_HERE, Unclear(Trouble.SCENERY) as unclear:
            return _unclear(story, state, unclear)
        case Reason.NOT_HERE, Unclear(verb=str(verb)) if verbs_of(story).takes_nothing(verb):
            return say(story, "advice-verb-alone", verb=verb_name(story, verb))
        case Reason.NOT_HERE, _:
            return say(story, "refused-in-the-dark") if is_dark(story, state) else text
        case _, Unclear() as unclear:
            return _unclear(story, state, unclear)
        case _, AskHint(topic) if topics := _hint_topics(story, state):
            numbered = (f"  {number}. {name}" for number, name in enumerate(topics.values(), 1))
            return "\n".join([say(story, "hint-which" if topic is None else "hint-not-on-that"), *numbered])
        case Reason.NO_TOPIC, _ if things:
            return prose.sentences(text, prose.topics(story, state, things[0]))
        case _, Which() as asked:
            return _question(story, state, asked)
        case Reason.NOTHING_HAPPENS | Reason.LOCKED, _ if advice := prose.code_advice(story, state, things[-1:]):
            return prose.sentences(text, advice)
        case Reason.NOTHING_HAPPENS, Use(on=None) if things and things[0].portable:
            return prose.sentences(text, say(story, "advice-use", thing=things[0]))
    return text


def _dashed(name: str) -> str:
    return name.replace("_", "-")


def _hint_topics(story: Story, state: State) -> dict[str, str]:
    """Those on offer, with their names."""
    return {hint.topic: hint.topic or say(story, "name-other-hints") for hint in hints_on_offer(story, state)}


def _unclear(story: Story, state: State, command: Unclear) -> str:
    """A client may have made the command up, so no word of it is repeated unless the player could know it anyway."""
    near, trouble = things_near(story, state), command.trouble
    text = say(story, _TROUBLES.get(trouble, f"unclear-{_dashed(trouble)}"))
    match command:
        case Unclear(Trouble.MISSPELT, _, str(thing)):
            meant = say(story, "advice-meant-thing", thing=story.things[thing]) if in_reach(story, state, thing) else ""
            return prose.sentences(say(story, "refused-not-here"), meant)
        case Unclear(Trouble.MISSPELT, str(word)) if word in spellings(story):
            return say(story, "unclear-misspelt", word=word)
        case Unclear(Trouble.UNUSED_VERB, "push") if any(keypad(story, state, thing) for thing in near):
            return say(story, "unused-push-at-keypad")
        case Unclear(Trouble.UNUSED_VERB, str(verb)) if verb in (*grammar_of(story.language).unused_verbs, "leave"):
            return say(story, f"unused-{verb}")
        case Unclear(Trouble.EXTRA_WORDS, "enter"):
            return say(story, "unclear-words-round-code")
        case Unclear(Trouble.EXTRA_WORDS, _, _, understood, words) if words:
            return say(
                story, "unclear-some-words" if understood else "unclear-all-words", understood=understood, words=words
            )
        case Unclear(Trouble.ONE_AT_A_TIME, "take") if loose := [the(story, t) for t in near if can_take(state, t)]:
            return prose.sentences(text, say(story, "advice-take", things=loose))
        case Unclear(Trouble.NONSENSE):  # where guesses are counted, a word on its own may not be taken for one
            counting = (thing for thing in near if thing.lock and thing.lock.counts_guesses)
            return prose.sentences(text, prose.code_advice(story, state, counting))
    return text


def _question(story: Story, state: State, asked: Which) -> str:
    if asked.verb == "go":
        ways = [exit_name(story, way) for way in known_exits(story, state) if way.id in asked.choices]
        return say(story, "which-way-of", exits=ways) if ways else say(story, "which-way")
    if asked.verb == ASK_ABOUT and asked.thing is not None and in_reach(story, state, asked.thing):
        return prose.sentences(say(story, "which-topic"), prose.topics(story, state, story.things[asked.thing]))
    if choices := [the(story, thing) for thing in things_near(story, state) if thing.id in asked.choices]:
        return say(story, "which-thing", things=choices)
    if asked.verb == "enter" and asked.on is not None:
        return say(story, "which-code")
    if asked.verb not in story.rules_by_verb:
        return say(story, "which-thing-for-no-verb")
    return say(story, "which-thing-for-verb", verb=verb_name(story, asked.verb))
