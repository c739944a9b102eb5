"""Reads a thing's lock."""

import re
from collections.abc import Collection, Sequence
from decimal import Decimal
from fractions import Fraction

import attrs

from eventgame.data.source import Where
from eventgame.data.validator import quoted, type_name
from eventgame.story.file import keys
from eventgame.story.file.limits import MAX_CHOICES, MAX_COOLDOWN_SECONDS, MAX_COUNTDOWN_SECONDS, MAX_COUNTER
from eventgame.story.file.media import Gallery
from eventgame.story.file.scope import NEEDS_FORMAT_2, Mistake, Scope
from eventgame.story.file.syntax import parse_patterns
from eventgame.story.file.tables import StoryValidator, Table
from eventgame.story.file.templates import every_draw, parse_template, sample_draws, secrets_only
from eventgame.story.narration.words import direction_name
from eventgame.story.rules.codes import Code, sequence_form, stand_in
from eventgame.story.rules.conditions import ALWAYS
from eventgame.story.rules.locks import Choice, Clue, Cooldown, Lock, SecretCode, Sort, WrongTry
from eventgame.story.rules.patterns import ANY, Pattern
from eventgame.story.rules.secrets import Template
from eventgame.story.rules.state import UNDRAWN
from eventgame.story.rules.texts import Text

_CODE_SORTS = (Sort.CODE, Sort.NUMBER, Sort.SEQUENCE)
_KEYS_OF_SOME_SORTS: dict[str, Sequence[Sort]] = {
    **dict.fromkeys(("replies", "cooldown", "penalty", "clues"), _CODE_SORTS),
    **dict.fromkeys(("buttons", "dials", "any_order"), (Sort.SEQUENCE,)),
    "exact": (Sort.CODE,),
    "within": (Sort.NUMBER,),
}
_PLAIN_NUMBER = re.compile(r"[+-]?(?:[0-9]{1,50}(?:\.[0-9]{1,50})?|\.[0-9]{1,50})")


def read_lock(thing: str, table: Table, gallery: Gallery) -> Lock:
    """All but its clues, which may name other locks: see `read_clues`."""
    sort, wrong, when = _sort(table), table.text("wrong"), table.condition("when")
    if table.data.get("key") == thing:
        table.complain("key", "a thing cannot be its own key.")
    wrong_do = table.effects("wrong_do")
    lock = Lock(
        sort=sort,
        key=table.checked("key", table.validator.scope.slot) or None,
        codes=(),
        exact=table.get("exact", False) and sort is Sort.CODE,
        wrong=wrong,
        replies=(),
        when=when,
        otherwise=table.optional_text("otherwise"),
        do=table.effects("do"),
        say=table.text("say"),
        where=table.where,
        wrong_try=WrongTry(when, wrong_do, wrong, table.at("wrong_do")) if wrong_do else None,
        cooldown=_cooldown(table) if "cooldown" in table else None,
        penalty=table.number("penalty", 0, 0, MAX_COUNTDOWN_SECONDS),
        media=gallery.media(table),
        language=table.validator.scope.language,
    )
    if sort is Sort.CODE:
        lock = _with_codes(lock, table)
    elif sort is Sort.NUMBER:
        lock = _with_number(thing, lock, table)
    elif sort is Sort.SEQUENCE:
        lock = _with_sequence(lock, table, gallery)
    return attrs.evolve(lock, replies=_replies(thing, lock, table.table("replies")))


def _sort(table: Table) -> Sort:
    validator, given = table.validator, [sort for sort in Sort if sort in table]
    wanted = 'a "key" or a "code"' if validator.scope.format == 1 else 'a "key", a "code", a "number" or a "sequence"'
    if len(given) > 1:
        validator.complain(table.where, f'a lock has a "{given[0]}" or a "{given[1]}", not both.')
    elif not given:
        if not any(problem.message.endswith(NEEDS_FORMAT_2) for problem in validator.problems[-1:]):
            validator.complain(table.where, f"a lock needs {wanted}.")
    else:
        for key, sorts in _KEYS_OF_SOME_SORTS.items():
            if key in table and given[0] not in sorts:
                table.complain(key, f"this is for a lock with a {sorts[0]}, and this lock has a {given[0]}.")
    return given[-1] if given else Sort.KEY


def _cooldown(lock: Table) -> Cooldown:
    table = lock.validator.table(lock.at("cooldown"), lock.data["cooldown"], keys.COOLDOWN)
    return Cooldown(table.number("after", 1, 1, MAX_COUNTER), table.number("seconds", 1, 1, MAX_COOLDOWN_SECONDS))


def _templates(table: Table, key: str, example: str) -> list[tuple[Where, Template]]:
    validator, value = table.validator, table.data[key]
    if not isinstance(value, str | list | dict):
        table.complain(key, f"must be a string, not {type_name(value)}. Quote it, as in {example}.")
        return []
    table.not_empty(key)
    read = [(at, validator.check(at, secrets_only, text, validator.scope, "code")) for at, text in table.strings(key)]
    return [(where, template) for where, template in read if template is not None]


def _folded(template: Template, scope: Scope) -> Template:
    """It gives the folded form of whatever the template gives, with no need to fold anything in play."""
    pieces = re.split(r"(\{[^{}]+\})", re.sub(r"\{\{|\}\}|(\{[^{}]+\})", lambda found: found[1] or "", template.text))
    text = "".join(piece if place % 2 else scope.code(piece).folded for place, piece in enumerate(pieces))
    parts = (attrs.evolve(p, words=tuple(scope.code(word).folded for word in p.words)) for p in template.secret_parts)
    return Template(text, tuple(parts))


def _with_codes(lock: Lock, table: Table) -> Lock:
    validator, scope = table.validator, table.validator.scope
    codes, secret_codes = [], []
    for where, template in _templates(table, "code", '"0451", so no zero is lost'):
        if not template.placeholders:
            codes.append(read_code(validator, where, template.shown(UNDRAWN), lock.exact))
            continue
        folded = _folded(template, scope)
        for state in sample_draws(template.secret_parts, len(scope.secrets)):
            if not (template if lock.exact else folded).shown(state).strip():
                read_code(validator, where, template.shown(state), lock.exact)
        secret_codes.append(SecretCode(stand_in(template.text), template, (folded,)))
        codes.append(secret_codes[-1].stand_in)
    return attrs.evolve(lock, codes=tuple(codes), secret_codes=tuple(secret_codes))


def _with_number(thing: str, lock: Lock, table: Table) -> Lock:
    scope = table.validator.scope
    if _PLAIN_NUMBER.fullmatch(within := table.get("within", "0").strip()) and not within.startswith("-"):
        lock = attrs.evolve(lock, within=Fraction(Decimal(within)))
    else:
        table.complain("within", f'must be a number that is not negative, such as "0.01", not {quoted(within)}.')
    if isinstance(table.data["number"], list):
        table.complain("number", 'must be one number. To take those near it too, add "within".')
        return lock
    for where, template in _templates(table, "number", '"2.5", so that it stays exact'):
        if not template.placeholders:
            if (code := scope.code_at(thing, lock, template.text)).number is not None:
                return attrs.evolve(lock, codes=(code,))
            table.validator.complain(where, f'{quoted(template.text)} is not a number. Write one such as "2.5".')
            continue
        drawn = map(template.shown, sample_draws(template.secret_parts, len(scope.secrets)))
        if (misfit := next((text for text in drawn if not _PLAIN_NUMBER.fullmatch(text)), None)) is None:
            secret = SecretCode(stand_in(template.text), template, ())
            return attrs.evolve(lock, codes=(secret.stand_in,), secret_codes=(secret,))
        table.validator.complain(where, f'this can be drawn as {quoted(misfit)}, which is no plain number like "2.5".')
    return lock


def _with_sequence(lock: Lock, table: Table, gallery: Gallery) -> Lock:
    validator, scope = table.validator, table.validator.scope
    if not isinstance(listed := table.data["sequence"], list) or len(listed) > MAX_CHOICES:
        table.complain("sequence", f'must be a list of up to {MAX_CHOICES} steps, as in ["up", "up", "left"].')
        return lock
    steps = _templates(table, "sequence", "")
    lock = attrs.evolve(
        lock,
        buttons=_choices(validator, table.at("buttons"), table.data["buttons"], gallery) if "buttons" in table else (),
        dials=tuple(_choices(validator, where, dial, gallery) for where, dial in table.entries("dials")),
        steps=tuple(step for _, step in steps),
        any_order=table.get("any_order", False),
    )
    if "dials" in table and "buttons" in table:
        table.complain("dials", 'a lock has "buttons" or "dials", not both.')
    elif "dials" in table and len(lock.dials) != len(listed):
        table.complain("dials", f"must have one wheel for each step: {len(listed)}, not {len(lock.dials)}.")
    elif len(steps) == len(listed):
        for place, (where, step) in enumerate(steps):
            validator.check(where, _check_step, step, lock.dials[place] if lock.dials else lock.buttons, scope)

    separator = ", " if any(" " in step.text for step in lock.steps) else " "
    parts = tuple(dict.fromkeys(part for step in lock.steps for part in step.secret_parts))
    text = Template(separator.join(step.text for step in lock.steps), parts)
    if not parts:
        form = sequence_form([scope.code(step.shown(UNDRAWN)).folded for step in lock.steps], lock.any_order)
        return attrs.evolve(lock, codes=(Code(text.shown(UNDRAWN), form),))
    secret = SecretCode(stand_in(text.text), text, tuple(_folded(step, scope) for step in lock.steps))
    return attrs.evolve(lock, codes=(secret.stand_in,), secret_codes=(secret,))


def _check_step(step: Template, choices: Sequence[Choice], scope: Scope) -> None:
    draws = (every_draw if choices else sample_draws)(step.secret_parts, len(scope.secrets))
    folded = _folded(step, scope) if step.placeholders else Template(scope.code(step.shown(UNDRAWN)).folded)
    ids = {scope.code(choice.id).folded for choice in choices}
    for state in draws:
        shown = quoted(step.shown(state))
        subject = f"this step can be drawn as {shown}, which" if step.placeholders else shown
        if not folded.shown(state):
            raise Mistake(f"{subject} would be empty, as spaces and punctuation do not count. Give it a name.")
        if choices and folded.shown(state) not in ids:
            advice = scope.nearest(step.shown(state), (choice.id for choice in choices))
            raise Mistake(f"{subject} is not one of the choices, so no player could give it.{advice}")


def _choices(validator: StoryValidator, where: Where, value: object, gallery: Gallery) -> tuple[Choice, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= MAX_CHOICES:
        validator.complain(where, f'must be a list of 1 to {MAX_CHOICES} choices, as in ["red", "green"].')
        return ()
    choices: dict[str, Choice] = {}
    for place, entry in enumerate(value):
        if isinstance(entry, dict):
            table = validator.table((*where, place), entry, keys.CHOICE)
            name = table.words("id", "")
        else:
            table, name = Table(validator, where, {}), (validator.typed((*where, place), entry, str) or "").strip()
        if not (folded := validator.scope.code(name).folded):
            if name or isinstance(entry, str):
                advice = f'Write {{ id = "...", name = {quoted(name)} }}, with a letter or digit in the id.'
                validator.complain(
                    (*where, place), f"{quoted(name)} would be empty, as punctuation does not count. {advice}"
                )
        elif folded in choices:
            validator.complain((*where, place), f"{quoted(name)} is the same choice as {quoted(choices[folded].id)}.")
        else:
            shown = table.words("name", direction_name(validator.scope.language, name))
            choices[folded] = Choice(name, shown, gallery.picture(table, "image"), gallery.sound(table, "sound"))
    return tuple(choices.values())


def _replies(thing: str, lock: Lock, replies: Table) -> tuple[tuple[Code, Text], ...]:
    validator, found = replies.validator, []
    for text in replies.data:
        if (template := validator.check(replies.at(text), parse_template, text, validator.scope)) is None:
            continue
        if template.placeholders:
            replies.complain(text, "a decoy cannot hold a secret or a variable.")
            continue
        read_code(validator, replies.at(text), template.shown(UNDRAWN), lock.exact)
        decoy = validator.scope.code_at(thing, lock, template.shown(UNDRAWN))
        if lock.accepts(decoy):
            replies.complain(text, f"the decoy {quoted(text)} is equal to the lock's own code.")
        found.append((decoy, replies.text(text)))
    return tuple(found)


def read_code(validator: StoryValidator, where: Where, text: str, exact: bool) -> Code:
    code = validator.scope.code(text)
    if not text.strip():
        validator.complain(where, "a code must not be empty.")
    elif not code.form(exact):
        advice = "Give it a letter or digit, or set exact = true on the lock."
        validator.complain(where, f"{quoted(text)} would be empty, as spaces and punctuation do not count. {advice}")
    return code


def read_clues(lock: Table, verbs: Collection[str]) -> tuple[Clue, ...]:
    """`verbs` are all that the story has."""
    validator, clues = lock.validator, []
    if lock.data.get("clues") == []:
        lock.complain("clues", 'must not be an empty list. For a riddle that needs nothing, write "true".')
    for where, entry in lock.entries("clues"):
        if isinstance(entry, str) and re.fullmatch(r"\w+( \w+)+", entry) and entry.split()[0] in verbs:
            validator.complain(where, f"this is a command, not a condition. Write {{ on = {quoted(entry)} }}.")
            continue
        if not isinstance(entry, dict):
            when = validator.condition(where, entry)
            clues.append(Clue(when, (), when.text, where))
            continue
        table = validator.table(where, entry, keys.CLUE)
        table.not_empty("on")
        patterns: list[Pattern] = []
        for at, text in table.strings("on"):
            for pattern in validator.check(at, parse_patterns, text, validator.scope) or ():
                validator.check(at, validator.scope.known, pattern.verb, "verb", verbs, [ANY])
                patterns.append(pattern)
        when, commands = table.condition("when"), " or ".join(text for _, text in table.strings("on"))
        clues.append(Clue(when, tuple(patterns), commands if when is ALWAYS else f"{commands} when {when.text}", where))
    return tuple(clues)
