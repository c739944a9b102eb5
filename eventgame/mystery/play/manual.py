"""What a player can ask to be told: the rules, the words of the testimony, and the commands."""

from eventgame.mystery.case.claims import ClaimType
from eventgame.mystery.case.model import Case
from eventgame.mystery.play.english import capital, english

_COMPASS = ("north, west", "Row 1 is the north side and column 1 the west. r3c4 is row 3, column 4.")
_TERMS = {
    ClaimType.HALF: (
        "northern half",
        "The half of the whole plan on that side. A middle row or column is in neither half.",
    ),
    ClaimType.WALL: (
        "against a wall",
        "An edge of the square is a wall, inner or outer. A north wall is on its north edge.",
    ),
    ClaimType.CORNER: ("in a corner", "The square has a wall to the north or south, and another to the east or west."),
    ClaimType.ON: ("on a chair", "On a square with a chair. Likewise for anything else that can be stood on."),
    ClaimType.BESIDE: (
        "beside a table",
        "A table is one step north, south, east or west, in the same room, and none is on the speaker's own square. "
        "Never diagonally, and never through a wall.",
    ),
    ClaimType.DIRECTION: ("further north than", "In any row to the north of the other's, and in any column."),
    ClaimType.OFFSET: ("exactly two rows north of", "In that row, and in any column. Likewise columns, in any row."),
    ClaimType.WITH: ("in the same room as", "Others may be there too."),
    ClaimType.ALONE: ("alone", "Nobody else is in the room. {Victim} counts as somebody."),
    ClaimType.ALONE_WITH: ("alone with", "Two things: they share a room, and it holds nobody else."),
    ClaimType.WITH_OTHERS: (
        "with exactly two others",
        "The room holds the speaker and two more, and no others. {Victim} counts as one.",
    ),
    ClaimType.ONLY_ON: ("the only one on", "Two things: the speaker is on one, and nobody else is on one anywhere."),
}
_NOT = (
    "not",
    'What follows is false as a whole. Somebody "not alone with" the Doctor may be with the Doctor and more.',
)
_LIE = (
    "a lie",
    "At least one part of the sentence is false. That does not make every part false, it does not say which, and "
    'it does not mean the opposite: if "exactly two rows north" is a lie, one row north is still possible.',
)

COMMANDS = (
    ("place {who} r3c4", 'put somebody on a square; "{who} r3c4" will do'),
    ("pencil {who} r3c4 r5c1", "note that they are on one of these squares"),
    ("cross r3c4", 'nobody is there; "x" will do, and so will "row 3" or a room'),
    ("cross {who} row 3", "that one person is not there"),
    ("cross row 3 except {who}", "nobody else is there"),
    ("honest {who}", 'note who tells the truth; also "liar" and "unsure"'),
    ("honest except {who}", "everybody else tells the truth; name as many as you like"),
    ("erase r3c4", 'take marks off a square; also "erase {who}"'),
    ("undo", 'take back your last change; "redo" makes it again'),
    ("undo team", "take back the last change, whoever made it"),
    ("clear", "remove every mark"),
    ("where {who}", "the squares that your marks leave to somebody"),
    ("hint", 'where to look; again for the technique, then the deduction ("hint full")'),
    ("apply", "make the marks that the hint ends in"),
    ("accuse {who}", "name {culprit}"),
    ("board, rules, glossary", "show them"),
)


def rules(case: Case, *, on_paper: bool = False) -> list[str]:
    victim, fill = english(case).person(case.people[case.victim]), case.words.fill
    honesty = [
        "One suspect is {culprit}'s accomplice, and lies: at least one part of their sentence is false, though "
        "the rest may be true. Everybody else tells the truth, {culprit} too.",
        "The accomplice is not {culprit}. To begin, look for two or three sentences that cannot all be true.",
    ]
    winning = "Accuse {culprit} to win, whatever you have marked. Wrong accusations are counted."
    return [
        f"Find where everybody was, {victim} included. Each row and each column holds exactly one person.",
        *filter(None, [counting(case)]),
        "Some furniture blocks its square. The rest can be stood on.",
        f"{capital(victim)} was in a room with exactly one suspect: {case.words.culprit}.",
        *map(fill, honesty if case.accomplice else ["Everybody tells the truth, {culprit} too."]),
        *(["The facts come from the narrator, and are always true."] if any(case.facts) or case.board_clues else []),
        *([] if on_paper else [fill(winning)]),
    ]


def counting(case: Case) -> str:
    """A sentence on whether the victim is counted among the people, if a player needs to be told. Otherwise ""."""
    return case.words.counting_rule or english(case).counting_note()


def glossary(case: Case) -> list[tuple[str, str]]:
    return _filled(case, [_COMPASS, *_TERMS.values(), _NOT, _LIE])


def _filled(case: Case, entries: list[tuple[str, str]]) -> list[tuple[str, str]]:
    return [(term, case.words.fill(meaning)) for term, meaning in entries]


def glossary_for(case: Case) -> list[tuple[str, str]]:
    """Only the entries that one case needs."""
    claims = [claim for sentence in (*case.testimony, *case.facts) for claim in sentence]
    used = [entry for kind, entry in _TERMS.items() if any(claim.kind is kind for claim in claims)]
    is_negated = any(claim.negated for claim in claims)
    return _filled(case, [_COMPASS, *used, *[_NOT] * is_negated, *[_LIE] * case.accomplice])


def commands(case: Case) -> list[tuple[str, str]]:
    wanted = (entry for entry in COMMANDS if case.accomplice or not entry[0].startswith("honest"))
    names = {"who": case.people[0], "culprit": case.words.culprit}
    return [(form.format_map(names), meaning.format_map(names)) for form, meaning in wanted]
