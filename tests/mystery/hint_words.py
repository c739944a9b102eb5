"""Reads a hint as a player does: from its English and the plan, with none of the code that wrote it."""

import re

SQUARE = r"r\d+c\d+"
STEPS = {"north": (-1, 0), "south": (1, 0), "east": (0, 1), "west": (0, -1)}


class Reader:
    """Reads against one view. `left` is what the marks left to each person when the hint was given."""

    def __init__(self, view):
        self.board, self.left = view["board"], {who: set(left) for who, left in view["marks"]["left"].items()}
        self.squares = {square["id"]: square for square in self.board["squares"]}
        self.open = self.having(lambda square: not square["blocked"])
        self.ids = {person["name"].lower(): person["id"] for person in view["people"]}
        self.name = "(?:" + "|".join(map(re.escape, sorted(self.ids, key=len, reverse=True))) + ")"
        self.names = rf"{self.name}(?:(?:, | and | or ){self.name})*"

    def having(self, test):
        return {name for name, square in self.squares.items() if test(square)}

    def people(self, text):
        return [self.ids[name] for name in re.findall(self.name, text)]

    def place(self, text):
        """The squares in a list such as "rows 1-3 and 5, the hall and r2c4". Every word must be understood."""
        found = set(re.findall(SQUARE, text))
        text = re.sub(SQUARE, "", text)
        lines = r"(row|column)s? ((?:\d+(?:-\d+)?(?:, | and | or )?)+)"
        for axis, numbers in re.findall(lines, text):
            for first, last in re.findall(r"(\d+)(?:-(\d+))?", numbers):
                wanted = range(int(first), int(last or first) + 1)
                found |= {name for name, square in self.squares.items() if square[axis] in wanted}
        text = re.sub(lines, "", text)
        for room in sorted(self.board["rooms"], key=lambda room: -len(room["name"])):
            text, times = re.subn(rf"\b{re.escape(room['name'].lower())}\b", "", text)
            found |= set(room["squares"] if times else ())
        assert set(re.findall(r"\w+", text)) <= {"and", "or", "also", "the"}, f"nobody could follow {text!r}"
        return found

    def sort(self, text):
        """The squares of which something such as "not beside a table" is true, by the glossary."""
        if text.startswith("not "):
            return set(self.squares) - self.sort(text[4:])
        size = self.board["size"]
        if text == "in a corner":
            return self.having(lambda s: {"north", "south"} & set(s["walls"]) and {"east", "west"} & set(s["walls"]))
        if found := re.fullmatch(r"against an? (?:(\w+) )?wall", text):
            return self.having(lambda square: found[1] in square["walls"] if found[1] else square["walls"])
        if found := re.fullmatch(r"in the (\w+)ern half", text):
            down, across = STEPS[found[1]]
            return self.having(lambda s: down * (2 * s["row"] - size - 1) + across * (2 * s["column"] - size - 1) > 0)
        if found := re.fullmatch(r"(on|beside) (?:an?|the|some) (.*)", text):
            (on,) = (set(thing["squares"]) for thing in self.board["objects"] if thing["name"].lower() == found[2])
            return on if found[1] == "on" else self.having(lambda square: self.neighbours(square) & on) - on
        return self.place(text.removeprefix("in "))

    def neighbours(self, square):
        ways = (step for side, step in STEPS.items() if side not in square["walls"])
        return {f"r{square['row'] + down}c{square['column'] + across}" for down, across in ways}

    def cross(self, name):
        square = self.squares[name]
        return self.having(lambda other: square["row"] == other["row"] or square["column"] == other["column"])

    def conclusions(self, hint):
        """What the last stage says: for each conclusion `(people, kept, lost, named)`, where `named` is its own words'.

        Whatever is supposed, in the lines that begin with a dash, concludes nothing.
        """
        text = " ".join(line for line in hint["text"].lower().split("\n") if not line.startswith("  -"))
        text = re.sub(r'"[^"]*"', "", text)
        if found := re.search(rf"({self.name}) has only ({SQUARE}) left, and takes its row and its column", text):
            return [(self.people(found[1]), {found[2]}, self.cross(found[2]) & self.open - {found[2]}, {found[2]})]
        if found := re.search(rf"({SQUARE}) is its only square left\. so the rest of (.*?) is empty", text):
            rest = self.place(found[2]) & self.open - {found[1]}
            return [([], {found[1]}, rest, rest)]
        if found := re.search(r"be in (.*?), (?:one in each, )?so nobody else is\.", text):
            return [self._reservation(text, self.place(found[1]) & self.open, has_owners=True)]
        if found := re.search(r"so nobody (else )?is (?:in|on) (.*?)\.", text):
            return [self._reservation(hint["text"].lower(), self.place(found[2]) & self.open, found[1])]
        if found := re.fullmatch(
            rf"({self.name}) was (?:not on|on none of the squares that you pencilled:) (.*)\.", text
        ):
            return [(self.people(found[1]), set(), self.place(found[2]), self.place(found[2]))]
        if found := re.fullmatch(rf"(?:nothing rules|({self.name}) was on) ({SQUARE})(?: out)?( for .*)?\.", text):
            return [(self.people(found[1] or found[3] or ""), {found[2]}, set(), {found[2]})]
        found = re.search(rf"\bso ({self.name} (?:is on|loses) .*)\.$", text)
        return [self._narrowing(clause) for clause in found[1].split("; ")] if found else []

    def _reservation(self, text, area, has_owners):
        forms = (
            rf"({self.names}) (?:must|can only) be (?:in|on)",
            rf"({self.name}) is in [^.;]*?(, and {self.names} (?:is|are) there too)?\.(?: with [^.]*\.)? so nobody",
            rf"({self.name})[^.]*?only one on",
        )
        found = next(filter(None, (re.search(form, text) for form in forms))) if has_owners else None
        owners = self.people(" ".join(filter(None, found.groups()))) if found else []
        kept = area & set().union(*(self.left[owner] for owner in owners))
        return owners, kept, area - kept, area

    def _narrowing(self, clause):
        name, verb, where = re.fullmatch(
            rf"({self.name}) (is on|loses every square that is|loses) (.*)", clause
        ).groups()
        had = self.left[self.ids[name]]
        if verb == "is on":
            return [self.ids[name]], self.place(where), had - self.place(where), self.place(where)
        lost = had & (self.place(where) if verb == "loses" else self.sort(where))
        return [self.ids[name]], had - lost, lost, lost

    def pointed_at(self, text):
        """The squares that a first stage tells the player to look at, or none if it names no squares."""
        text = text.lower()
        if found := re.fullmatch(r"look at the squares that are left to (.*)\.", text):
            return set().union(*(self.left[who] for who in self.people(found[1])))
        if found := re.fullmatch(rf"everybody is placed\. look at the room that ({self.name}) is in\.", text):
            (square,) = self.left[self.ids[found[1]]]
            return self.having(lambda other: other["room"] == self.squares[square]["room"]) & self.open
        if found := re.fullmatch(
            r"look at ((?:row|column).*)\.|think about whether .* can be in (.*), and with whom\.", text
        ):
            return self.place(found[1] or found[2]) & self.open
        if found := re.fullmatch(r'look at the fact ".*? (?:was|were) ((?:on|in) .*?)(?: was not \w+)?\."', text):
            return self.sort(found[1]) & self.open
        return set()

    def false_premises(self, hint, marks):
        """The things that a hint's words take as known, and that the marks do not show."""
        text = hint["text"].lower().split("suppose that")[0]
        left, doubted = {who: set(left) for who, left in marks["left"].items()}, marks["doubted"]
        reasons = re.split(r"\bso ", re.sub(r'"[^"]*"', "", text))[0]
        if "everybody is placed" in hint["stages"][0].lower() and len(marks["placed"]) < len(left):
            yield "everybody is placed"
        for name, role in re.findall(rf"({self.name}), (who is honest|the liar),", text):
            if (doubted != [self.ids[name]]) if role == "the liar" else (self.ids[name] in doubted):
                yield f"{name} is {role}"
        for name in re.findall(rf"({self.name}) is the accomplice", text):
            if doubted != [self.ids[name]]:
                yield f"{name} is the accomplice"
        claim = rf"({self.names}) (?:is on|is in|has only|must be in|can only be in) (.*?)"
        for names, where in re.findall(
            claim + r"(?:[.;]| left|, one in|, and (?:the only|[^.;]*? there too)|, $| and needs)", reasons
        ):
            allowed = set.intersection(*map(self.place, where.split(", in ")))
            if not all(left[who] and left[who] <= allowed for who in self.people(names)):
                yield f"{names} at {where}"
        if (found := re.search(r"somebody is in (.*?), and only one person", text)) and sum(
            bool(own & self.place(found[1])) for own in left.values()
        ) != 1:
            yield found[0]
        found = re.search(rf"somebody is in (.*?), and ({SQUARE}) is its only square left", text)
        if found and set().union(*left.values()) & self.place(found[1]) != {found[2]}:
            yield found[0]
