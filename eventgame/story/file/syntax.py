"""The commands inside a story file: patterns and promises."""

from collections.abc import Collection

from eventgame.data.validator import quoted
from eventgame.story.file.scope import ID, Mistake, Scope
from eventgame.story.file.templates import parse_template, sample_draws, secrets_only
from eventgame.story.rules.all_actions import entering
from eventgame.story.rules.answers import shaped_form
from eventgame.story.rules.codes import Code, fold_with_marks
from eventgame.story.rules.commands import (
    FREE_VERBS,
    Ask,
    AskHint,
    Command,
    Go,
    Inventory,
    Look,
    action_for,
    built_in_verbs,
)
from eventgame.story.rules.locks import Lock, Sort
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.state import UNDRAWN

# The parser turns these into built-ins, so a rule that named one would never be met.
BUILT_IN_SYNONYMS = {"read": "examine", "get": "take", "put": "use", "combine": "use", "unlock": "use"}

_FREE: dict[str, Command] = {"look": Look(), "inventory": Inventory(), "hint": AskHint()}


def parse_patterns(text: str, scope: Scope) -> list[Pattern]:
    """One pattern. If it gives a code to any thing, then also one for each lock that compares codes its own way."""
    pattern = _parse_pattern(text, scope)
    if not isinstance(pattern.first, Code) or scope.format == 1:
        return [pattern]
    template = parse_template(pattern.first.text, scope)
    if template.placeholders:
        raise Mistake("a pattern cannot hold a secret or a variable. Put the code in the lock, and match it with *.")
    code = template.shown(UNDRAWN)
    found = [Pattern("enter", scope.code(code), ANY)] if pattern.second == ANY else []
    for thing, lock in scope.locks.items():
        if pattern.second in (thing, ANY):
            _refuse_literal_code(thing, lock, "pattern")
            if pattern.second == thing or lock.sort in (Sort.NUMBER, Sort.SEQUENCE):
                found.append(Pattern("enter", scope.code_at(thing, lock, code), thing))
    return found or [Pattern("enter", scope.code(code), pattern.second)]


def _refuse_literal_code(thing: str, lock: Lock, what: str) -> None:
    if lock.secret_codes:
        raise Mistake(f'the code of "{thing}" differs from match to match, so a {what} cannot give it a fixed one.')


def _parse_pattern(text: str, scope: Scope) -> Pattern:
    def thing(word: str) -> str:
        if word != ANY:
            scope.slot(word)
        return word

    words = text.split()
    if words:
        _check_verb(words[0], scope)
    match words:
        case ["go", way]:
            if way != ANY:
                scope.known(way, "exit or compass direction", scope.directions)
            return Pattern("go", way)
        case ["*", way] if way in scope.directions and way not in scope.things:
            return Pattern("go", way)  # no other verb takes an exit
        case ["go", *_]:
            raise Mistake('"go" takes one exit, as in "go north" or "go *".')
        case ["enter", _, *_, "on", target]:
            code = text.strip().removeprefix("enter").rsplit(maxsplit=2)[0].strip()
            return Pattern("enter", ANY if code == ANY else scope.code(code), thing(target))
        case ["enter", code] if code != ANY and not ID.fullmatch(code):
            raise Mistake(f"say where the code goes, as in {quoted(f'enter {code} on thing')}.")
        case ["ask", _, "about", *_] if scope.format > 1:
            raise Mistake('only a bare "*" matches asking. Give the topic itself a "when" or a "do".')
        case [verb]:
            return Pattern(verb)
        case [verb, first]:
            return Pattern(verb, thing(first))
        case [verb, first, "on", second]:
            if first == second != ANY:
                raise Mistake("the two things of a command must differ.")
            return Pattern(verb, thing(first), thing(second))
    shapes = '"go EXIT", "VERB", "VERB thing", "VERB thing on thing" or "enter CODE on thing"'
    raise Mistake(f"{quoted(text)} is not a command. Write {shapes}, with ids.")


def _check_verb(verb: str, scope: Scope) -> None:
    if verb in FREE_VERBS:
        advice = ' For looking at a thing, write "examine".' if verb == "look" else ""
        raise Mistake(f'"{verb}" is free: it meets no rule.{advice}')
    if verb in scope.synonyms:
        built_in = f', or the built-in "{BUILT_IN_SYNONYMS[verb]}"' if verb in BUILT_IN_SYNONYMS else ""
        raise Mistake(f'{quoted(verb)} is a synonym in [verbs]. Write "{scope.synonyms[verb]}"{built_in}.')
    if verb in BUILT_IN_SYNONYMS and verb not in scope.declared_verbs:
        raise Mistake(f'"{verb}" is a synonym of the built-in "{BUILT_IN_SYNONYMS[verb]}". Write that instead.')
    if verb != ANY and not ID.fullmatch(verb):
        raise Mistake(f"{quoted(verb)} cannot be a verb: use a-z, 0-9 and _, starting with a letter.")


def parse_promise(text: str, scope: Scope, verbs: Collection[str]) -> Command:
    if text.strip() in _FREE:
        return _FREE[text.strip()]
    match text.split():
        case ["ask", thing, "about", topic] if scope.format > 1:
            if scope.known(thing, "thing", scope.things):
                scope.known(topic, f"topic of {thing} called", scope.topics[thing])
            return Ask(thing, topic)
    pattern = _parse_pattern(text, scope)
    if text.split()[0] == ANY or ANY in (pattern.first, pattern.second):
        raise Mistake('a promise is one exact command, with no "*".')
    scope.known(pattern.verb, "verb", built_in_verbs(scope.format), verbs)
    if isinstance(pattern.first, Code):
        thing = str(pattern.second)
        return entering(pattern.first if scope.format == 1 else _promised_code(thing, pattern.first.text, scope), thing)
    return Go(str(pattern.first)) if pattern.verb == "go" else action_for(pattern.verb, pattern.first, pattern.second)


def _promised_code(thing: str, text: str, scope: Scope) -> Code:
    """A code with a secret in it is the lock's own if it is right in every draw, however it is written."""
    template, lock = secrets_only(text, scope, "code"), scope.locks.get(thing)
    if not template.placeholders:
        if lock is not None:
            _refuse_literal_code(thing, lock, "promise")
        return scope.code_at(thing, lock, template.shown(UNDRAWN))
    for own in lock.secret_codes if lock else ():
        assert lock is not None
        draws = sample_draws([*template.secret_parts, *own.text.secret_parts], len(scope.secrets))
        tried = ((state, template.shown(state)) for state in draws)
        codes = ((state, Code(code, shaped_form(code, lock, state) or fold_with_marks(code))) for state, code in tried)
        if all(lock.as_written(code, state) == own.stand_in for state, code in codes):
            return own.stand_in
    return Code(text, f"{{not {text}}}")  # a stand-in that no lock has
