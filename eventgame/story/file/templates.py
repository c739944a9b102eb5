"""Reads the placeholders in a string, and lists the draws that one has to be checked for."""

import itertools
import math
from collections.abc import Iterable, Mapping, Sequence

from eventgame.data.validator import quoted
from eventgame.story.file.limits import MAX_DRAWS
from eventgame.story.file.scope import ID, Mistake, Scope, whole_number
from eventgame.story.rules.secrets import BRACES, Placeholder, SecretPart, Template, VariablePart
from eventgame.story.rules.state import UNDRAWN, Draw, State

# Between them these tell any two digits of a secret apart, and any digit from a fixed one.
_SAMPLE_DIGITS = ("01234567890123456789", "99999999998888888888", "00000000001111111111", "31415926535897932384")


def parse_template(text: str, scope: Scope) -> Template:
    if scope.format == 1 or not (braces := [*BRACES.finditer(text)]):
        return Template(text)
    if lone := next((found[0] for found in braces if found[0] in ("{", "}")), None):
        raise Mistake(f'this "{lone}" has no partner. For a plain brace, write "{lone * 2}".')
    names = dict.fromkeys(found[1] for found in braces if found[1] is not None)
    return Template(text, tuple(filter(None, [_placeholder(name, scope) for name in names])))


def secrets_only(text: str, scope: Scope, what: str) -> Template:
    template = parse_template(text, scope)
    for each in template.placeholders or ():
        if isinstance(each, VariablePart):
            raise Mistake(f'a {what} may hold a secret, but not the variable "{each.name}".')
    return template


def _placeholder(name: str, scope: Scope) -> Placeholder | None:
    source, dot, part = name.partition(".")
    if not ID.fullmatch(source):
        raise Mistake(f'{quoted(f"{{{name}}}")} is not a placeholder. For plain braces, write "{{{{" and "}}}}".')
    if not scope.known(source, "secret, counter or switch", scope.secrets, scope.variables):
        return None
    if source in scope.variables:
        if (variable := scope.variables[source]) is not None and isinstance(variable.start, bool):
            raise Mistake(f'"{source}" is a flag, and cannot stand in a text. Give the text a "when" instead.')
        if dot:
            raise Mistake(f'"{source}" is a variable, and has no parts. Write "{{{source}}}".')
        return VariablePart(name, variable.slot) if variable else None
    if (secret := scope.secrets[source]) is None:
        return None
    if secret.digits:
        place = whole_number(part) or 0
        if dot and not 1 <= place <= secret.digits:
            raise Mistake(
                f'"{source}" has {secret.digits} digits, from "{{{source}.1}}" to "{{{source}.{secret.digits}}}".'
            )
        return SecretPart(name, secret, range(place - 1, place) if dot else range(secret.digits))
    if part not in secret.entries[0] or (dot and not part):
        written = ", ".join(f'"{{{source}{"." * bool(field)}{field}}}"' for field in secret.entries[0])
        raise Mistake(f"there is no {quoted(f'{{{name}}}')}. This secret has {written}.")
    return SecretPart(name, secret, words=tuple(entry[part] for entry in secret.entries))


def every_draw(parts: Sequence[SecretPart], slots: int) -> list[State]:
    """A state for each way that these parts can read. Raises `Mistake` if there are too many."""
    options = {}
    for secret in dict.fromkeys(part.secret for part in parts):
        shown = {place for part in parts if part.secret is secret for place in part.digits}
        digits = itertools.product(*("0123456789" if place in shown else "0" for place in range(secret.digits)))
        draws: Iterable[Draw] = map("".join, digits) if secret.digits else range(len(secret.entries))
        options[secret.slot] = [*itertools.islice(draws, MAX_DRAWS + 1)]
    if math.prod(map(len, options.values())) > MAX_DRAWS:
        raise Mistake(f"its secrets can be drawn in more than {MAX_DRAWS:,} ways, and each would have to fit.")
    return _states(options, slots)


def sample_draws(parts: Sequence[SecretPart], slots: int) -> list[State]:
    """States with every entry of each `one_of`, as far as the limit goes, and with a few draws of any digits."""
    options: dict[int, list[Draw]] = {}
    for secret in (part.secret for part in parts):
        samples: list[Draw] = [digits[: secret.digits] for digits in _SAMPLE_DIGITS]
        options[secret.slot] = samples if secret.digits else [*range(len(secret.entries))]
    return _states(options, slots)


def _states(options: Mapping[int, Sequence[Draw]], slots: int) -> list[State]:
    draws = itertools.product(*(options.get(slot, [0]) for slot in range(slots)))
    return [UNDRAWN._replace(secrets=each) for each in itertools.islice(draws, MAX_DRAWS)]
