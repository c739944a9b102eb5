"""A second reading of the rules, in rows and columns with no bit sets, and random small cases to compare it on."""

import itertools
import random

from eventgame.mystery.case import casefile
from eventgame.mystery.case.model import Solution

STEPS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}
FORMS = (
    "in {room}", "row {line}", "column {line}", "half {side}", "wall {side}", "wall", "corner", "on {thing}",
    "beside {thing}", "squares {squares}", "{side} of {other}", "{gap} {side} of {other}", "with {other}",
    "alone with {other}", "alone", "only on {thing}",
)  # fmt: skip
COMPANY = "with {others} others"
BOARD_FORMS = ("{people} on {thing}", "{people} in {room}", "{rooms} empty rooms")


def is_true(tables, text, speaker, at):
    size = len(tables["map"])
    row, column = own = at[speaker]

    def room(place):
        return tables["rooms"][tables["map"][place[0]][place[1]]] if all(0 <= n < size for n in place) else None

    def thing(place):
        return tables["objects"].get(tables["furniture"][place[0]][place[1]], {}).get("id")

    def wall(side):
        return room((row + STEPS[side][0], column + STEPS[side][1])) != room(own)

    def lead(side, place):
        return (row - place[0]) * STEPS[side][0] + (column - place[1]) * STEPS[side][1]

    company = [who for who in at if who != speaker and room(at[who]) == room(own)]
    match text.split():
        case ["not", *rest]:
            return not is_true(tables, " ".join(rest), speaker, at)
        case ["in", name]:
            return room(own) == name
        case ["row" | "column" as line, number]:
            return own[line == "column"] + 1 == int(number)
        case ["half", side]:
            return lead(side, ((size - 1) / 2, (size - 1) / 2)) > 0
        case ["wall", *sides]:
            return any(map(wall, sides or STEPS))
        case ["corner"]:
            return (wall("north") or wall("south")) and (wall("east") or wall("west"))
        case ["on", name]:
            return thing(own) == name
        case ["beside", name]:
            near = [(row + down, column + across) for side, (down, across) in STEPS.items() if not wall(side)]
            return thing(own) != name and name in map(thing, near)
        case ["squares", *names]:
            return f"r{row + 1}c{column + 1}" in names
        case ["with", other]:
            return other in company
        case ["with", number, "others"]:
            return len(company) == int(number)
        case ["alone", "with", other]:
            return company == [other]
        case ["alone"]:
            return not company
        case ["only", "on", name]:
            return [who for who in at if thing(at[who]) == name] == [speaker]
        case [side, "of", other]:
            return lead(side, at[other]) > 0
        case [gap, side, "of", other]:
            return lead(side, at[other]) == int(gap)


def is_true_of_the_board(tables, text, at):
    rooms = [tables["rooms"][tables["map"][row][column]] for row, column in at.values()]
    things = [tables["objects"].get(tables["furniture"][row][column], {}).get("id") for row, column in at.values()]
    match text.split():
        case ["not", *rest]:
            return not is_true_of_the_board(tables, " ".join(rest), at)
        case [number, "on", name]:
            return things.count(name) == int(number)
        case [number, "in", name]:
            return rooms.count(name) == int(number)
        case [number, "empty", "rooms"]:
            return len(set("".join(tables["map"]))) - len(set(rooms)) == int(number)


def placements(tables):
    """Every placement that the board allows, with its murderer."""
    size, people = len(tables["map"]), [*tables["testimony"], tables["victim"]]
    blocked = {letter for letter, thing in tables["objects"].items() if thing.get("blocks")}
    for columns in itertools.permutations(range(size)):
        places = list(enumerate(columns))
        if any(tables["furniture"][row][column] in blocked for row, column in places):
            continue
        for order in itertools.permutations(places):
            rooms = [tables["map"][row][column] for row, column in order]
            if rooms.count(rooms[-1]) == 2:
                yield dict(zip(people, order, strict=True)), people[rooms.index(rooms[-1])]


def solutions(tables):
    """Plain enumeration."""
    size, suspects, found = len(tables["map"]), list(tables["testimony"]), set()
    for at, murderer in placements(tables):
        false = (who for who, said in tables["testimony"].items() if not all(is_true(tables, c, who, at) for c in said))
        liars = list(itertools.islice(false, 2))
        if len(liars) != tables["accomplice"] or murderer in liars:
            continue
        if not all(is_true_of_the_board(tables, clue, at) for clue in tables.get("board", ())):
            continue
        if all(is_true(tables, claim, who, at) for who, facts in tables["facts"].items() for claim in facts):
            squares = tuple(row * size + column for row, column in at.values())
            found.add(Solution(squares, suspects.index(liars[0]) if liars else None))
    return found


def random_claim(chance, tables, speaker, form=None):
    size = len(tables["map"])
    counts = {}
    if tables["format"] == 2:
        form = form or ("not " * (chance.random() < 0.25) + COMPANY if chance.random() < 0.3 else None)
        counts = {
            "others": chance.randrange(size),
            "people": chance.randint(0, size),
            "rooms": chance.randint(0, len(tables["rooms"])),
        }
    return (form or "not " * (chance.random() < 0.25) + chance.choice(FORMS)).format(
        **counts,
        room=chance.choice(list(tables["rooms"].values())),
        line=chance.randint(1, size),
        gap=chance.randint(1, size - 1),
        side=chance.choice(list(STEPS)),
        thing=chance.choice(["chair", "chair", "rug", "table"]),
        squares=" ".join(f"r{chance.randint(1, size)}c{chance.randint(1, size)}" for _ in range(size)),
        other=chance.choice([who for who in (*tables["testimony"], "v") if who != speaker]),
    )


def random_board_clue(chance, tables):
    return random_claim(chance, tables, None, "not " * (chance.random() < 0.2) + chance.choice(BOARD_FORMS))


def bare_tables(chance, size, counting=False):
    """A silent case whose rooms gather around a few squares."""
    rooms = chance.randint(3, size) if counting else max(3, size // 2)
    centres = {letter: (chance.random() * size, chance.random() * size) for letter in "ABCDEFGHIJKL"[:rooms]}

    def nearest(row, column):
        return min(centres, key=lambda letter: abs(centres[letter][0] - row) + abs(centres[letter][1] - column))

    return {
        "format": 2 if counting else 1,
        "kind": "mystery",
        "title": "A test",
        "victim": "v",
        "accomplice": False,
        "map": ["".join(nearest(row, column) for column in range(size)) for row in range(size)],
        "furniture": ["".join(chance.choices(".crt", (6, 2, 1, 1), k=size)) for _ in range(size)],
        "rooms": {letter: f"room{letter.lower()}" for letter in centres},
        "objects": {"c": {"id": "chair"}, "r": {"id": "rug"}, "t": {"id": "table", "blocks": True}},
        "testimony": {f"p{number}": [] for number in range(size - 1)},
        "facts": {},
    }


def planted(seed, size, *, form=None, lying=None, claims=2, counting=False):
    """A random case with a solution built in. The first suspect says `form`: falsely if `lying`, or else truly.

    With `counting`, it has up to three clues about the board, and anybody may count their company.
    """
    chance = random.Random(f"{seed} {form} {lying}")
    while True:
        tables = bare_tables(chance, size, counting)
        places = list(zip(chance.sample(range(size), size), chance.sample(range(size), size), strict=True))
        rooms = [tables["map"][row][column] for row, column in places]
        if rooms.count(rooms[-1]) != 2 or any(tables["furniture"][row][column] == "t" for row, column in places):
            continue
        at = dict(zip([*tables["testimony"], "v"], places, strict=True))
        innocent = [who for who, room in zip(at, rooms, strict=True) if room != rooms[-1]]
        liar = "p0" if lying else chance.choice([*(who for who in innocent if lying is None or who != "p0"), None])
        first = random_claim(chance, tables, "p0", form)
        if liar in (*innocent, None) and is_true(tables, first, "p0", at) == (liar != "p0"):
            break

    def some(who, truth):
        while is_true(tables, claim := random_claim(chance, tables, who), who, at) != truth:
            pass
        return claim

    for who, said in tables["testimony"].items():
        said.append(first if who == "p0" else some(who, who != liar))
        said += [some(who, who != liar or chance.random() < 0.6) for _ in range(chance.randrange(claims))]
        chance.shuffle(said)
    tables["accomplice"] = liar is not None
    tables["facts"] = {who: [some(who, True)] for who in at if chance.random() < 0.3}
    if counting:
        clues = (random_board_clue(chance, tables) for _ in itertools.count())
        true = (clue for clue in clues if is_true_of_the_board(tables, clue, at))
        tables["board"] = list(itertools.islice(true, chance.randint(0, 3)))
    case = casefile.from_tables(tables)
    return tables, case, Solution(tuple(row * size + column for row, column in places), case.numbers.get(liar))


def perturbed(seed, size):
    """The tables of a random case with counting clues. Some get one that is drawn blind, and may have no solution."""
    chance, tables = random.Random(seed), planted(seed, size, claims=2 + seed % 3, counting=True)[0]
    if chance.random() < 0.3:
        tables["board"].append(random_board_clue(chance, tables))
    if chance.random() < 0.2:
        tables["testimony"]["p1"] = [random_claim(chance, tables, "p1", COMPANY)]
    return tables
