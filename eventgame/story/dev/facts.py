"""What the panel lists of a state: its variables, its secrets, the codes of its locks, and where its things are."""

from collections.abc import Mapping

from eventgame.data.vocabulary import Data
from eventgame.story.rules.model import Story, Thing
from eventgame.story.rules.secrets import Secret
from eventgame.story.rules.state import Place, State


def facts(story: Story, state: State) -> Data:
    """Rows of a name, a value, and whether that differs from the start."""
    variables = zip(story.variables.values(), state.values, strict=True)
    locks = {thing.id: thing.lock for thing in story.things.values() if thing.lock and thing.lock.codes}
    return {
        "secrets": [
            (f"{secret.id}.{field}".rstrip("."), value, False)
            for secret in story.secrets.values()
            for field, value in drawn_fields(secret, state).items()
        ],
        "variables": [(each.id, str(value).lower(), value != each.start) for each, value in variables],
        "codes": [
            (name, " or ".join(code.text for code in lock.drawn_codes(state)), False) for name, lock in locks.items()
        ],
        "things": [_thing(thing, state) for thing in story.things.values()],
    }


def drawn_fields(secret: Secret, state: State) -> Mapping[str, str]:
    """What a match drew, by field. Digits, or a plain string, are the one field ""."""
    draw = state.secrets[secret.slot]
    return secret.entries[draw] if isinstance(draw, int) else {"": draw}


def _thing(thing: Thing, state: State) -> tuple[str, str, bool]:
    place, is_open = state.places[thing.slot], thing.id in state.opened
    notes = [" and ".join(holders(place)), *["open"] * is_open, *["seen"] * (thing.id in state.seen)]
    return thing.id, ", ".join(notes), place != thing.place or is_open != thing.open


def holders(place: Place) -> tuple[str, ...]:
    return (place,) if isinstance(place, str) else place
