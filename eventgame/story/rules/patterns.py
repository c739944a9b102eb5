"""The patterns by which rules and clues pick out commands."""

import attrs

from eventgame.story.rules.codes import Code

ANY = "*"


@attrs.frozen
class Pattern:
    """The slots of a command, any of which may be ANY. ANY as the verb, with no other slot, is every command."""

    verb: str
    first: str | Code | None = None  # a thing; an exit after `go`; a code in `enter CODE on thing`
    second: str | None = None

    def matches(self, verb: str, first: str | Code | None, second: str | None, exact: bool) -> bool:
        if self.verb == ANY:
            if self.first is None:
                return True
            if verb == "go" and self.first != ANY:  # `* door` names a thing, even if an exit shares its id
                return False
        elif self.verb != verb:
            return False
        if self.second != second and (self.second != ANY or second is None):
            return False
        if isinstance(self.first, Code):
            return isinstance(first, Code) and self.first.form(exact) == first.form(exact)
        return self.first == first or (self.first == ANY and first is not None)
