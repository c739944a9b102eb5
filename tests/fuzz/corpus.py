"""What each target starts from, and mutations that keep enough of an input's shape to get past its first parser."""

import contextlib
import json
import re
from collections.abc import Callable

import attrs
import msgpack

from eventgame.events import RECORDS, Carried
from eventgame.formats import logfile, protocol
from eventgame.formats.protocol import Encoding
from tests.fuzz import targets
from tests.fuzz.targets import SMALL_CASE, SMALL_STORY, editions, new_match, opening, play, values_in
from tests.processes import ROOT
from tests.story.walks import SHORTEST

_ODD_VALUES = (None, True, 0, -1, 2**63, 1.5, float("inf"), "", "\0", "é" * 600, b"x", [], [[]], {}, {"type": "look"})
_ODD_TOML = (
    *('""', '" "', '"\\u0000"', '"\\n"', '"player"', '"*"', '"ß²٣"', "[]", "[[]]", '[""]', "{}", "[{}]", "true"),
    *("0", "-1", "1.5", "nan", "inf", "99999999999999999999", "1979-05-27", "07:32:00"),
)
_ODD_WORDS = ("it", "all", "and", "not", "again", "(", ")", '"', ",", ".", "-", "9" * 30, "²", "٣", "İ", "\0", "\n", "")

_REQUESTS = (
    {"type": "start", "protocol": 1, "game": "mystery", "name": "Ann", "options": {"tier": "easy", "seed": 1}},
    {"type": "join", "protocol": 1, "invite": "0123.4567"},
    {"type": "resume", "protocol": 1, "token": "0123.4567", "after": 3},
    {"type": "command", "id": 1, "text": "look"},
    {"type": "command", "command": {"type": "cross", "squares": ["r1c1"]}},
    {"type": "ping"},
)
_LIFT = "x panel;open panel;take crank;turn crank;use crank on hatch;hint;enter 12 on keypad;again;wait;up;help;tkae it"
_PARLANCE = (
    "take torch and coat;put the key in the door;unlock door with key;take all;go to the kitchen;n;g;x it;1903;"
    "set dial to 19-03;look under bed;open;box;use key;listen;call edith;i;take key then go east;drop torch"
)
_LODGE = (
    "place colonel r1c1;pencil doctor r2c3 r1c4;cross row 2 except doctor;x kitchen;undo;erase c;hint;hint full;apply;"
    "honest curator;look doctor;rules;clear;doctor isn't in columns 1-2 or 4;a 3 4;accuse vera;accuse curator"
)
_CONDITIONS = (
    "not (has(crank) or at(car)) and open(panel);floor >= 2;mode != idle;inside(crank, panel) or seen(keypad);power;"
    "floor += 1;mode = rising;move crank to here;remove crank;close panel;go roof;use * on hatch;enter 12 on keypad"
)
_CLAIMS = (
    "in library;row 3;not column 2;half north;wall;wall east;corner;on chair;beside table;squares r1c2 r4c4;"
    "north of vera;3 east of doctor;with doctor;alone with vera;alone;not only on chair"
)


def _scripts():
    """What is typed in each of `editions`."""
    hints = ["hint full", "apply"] * 4
    return [_LIFT.split(";"), [*SHORTEST[:11]], _LODGE.split(";"), hints]


def _played(number):
    replay = new_match(editions()[number])
    return [play(replay, text) for text in _scripts()[number]]


def _packed(values):
    return b"".join(map(msgpack.packb, values))


def _logs():
    return [b"".join(logfile.encode_all(opening(editions()[n]) + _played(n)[:5])) for n in (0, 2)]


def _records():
    inputs = [_packed([n, *map(RECORDS.dump, _played(n)[:count])]) for n in range(4) for count in (2, 9)]
    inputs += [_packed(map(RECORDS.dump, opening(editions()[n]) + _played(n)[:2])) for n in (0, 2)]
    return [*inputs, _packed([0, RECORDS.dump(Carried(2, 0, editions()[0].saved))])]


def _commands():
    return [bytes([n]) + _packed(r.command for r in _played(n)[start:][:5]) for n in range(4) for start in (0, 5, 10)]


def _typed(firsts, script):
    lines = script.split(";")
    return [bytes([first]) + "\n".join(lines[n : n + 3]).encode() for first in firsts for n in range(0, len(lines), 3)]


def _files(small, pattern):
    return [path.read_bytes() for path in (small, *sorted(ROOT.glob(pattern))[::4])]


def mutate_values(data, other, dice):
    """Changes one part of a run of msgpack values, often to a part of another input."""
    values = values_in(data)
    if not (places := [*_places(values)]):
        return data
    holder, key = dice.choice(places)
    donors = [part[name] for part, name in _places(values_in(other))]
    alike = [donor for donor in donors if type(donor) is type(holder[key])]
    change = dice.randrange(6)
    if change == 0:
        del holder[key]
    elif change == 1 and isinstance(holder, list):
        holder.insert(key, dice.choice(alike or _ODD_VALUES))
    else:
        holder[key] = dice.choice((alike if change < 5 else donors) + [*_ODD_VALUES] * (change > 3) or _ODD_VALUES)
    with contextlib.suppress(ValueError):
        return _packed(values)
    return data


def _places(holder, depth=8):
    for key in holder if isinstance(holder, dict) else range(len(holder)):
        yield holder, key
        if depth and isinstance(holder[key], dict | list):
            yield from _places(holder[key], depth - 1)


def mutate_words(data, other, dice):
    parts = re.findall(r"\w+|\W", data.decode(errors="replace")) or [""]
    word = dice.choice(dice.choice((re.findall(r"\w+", other.decode(errors="replace")), ())) or _ODD_WORDS)
    place = dice.randrange(len(parts))
    parts[place] = dice.choice((word, word, f"{parts[place]} {word} ", parts[place] * dice.choice((2, 40))))
    return "".join(parts).encode()


def mutate_toml(data, other, dice):
    lines, donors = (text.decode(errors="replace").split("\n") for text in (data, other))
    place, donor = dice.randrange(len(lines)), dice.choice(donors)
    key, _, value = lines[place].partition(" = ")
    reworded = mutate_words(lines[place].encode(), data, dice).decode()
    choices = ["", f"{lines[place]}\n{donor}", reworded, reworded, reworded]
    if value:
        choices += [f"{key} = {new}" for new in (dice.choice(_ODD_TOML), donor.partition(" = ")[2] or json.dumps(key))]
    lines[place] = dice.choice(choices)
    return "\n".join(lines).encode()


def mutate_bytes(data, other, dice):
    start, size = dice.randrange(len(data) + 1), dice.choice((1, 4, 512))
    return data[:start] + dice.choice((b"", bytes(size), dice.randbytes(size), other[start:])) + data[start + size :]


@attrs.frozen
class Target:
    run: Callable
    seeds: Callable
    mutate: Callable


TARGETS = {
    "frame": Target(
        targets.frame, lambda: [protocol.encode(r, e) * 2 for r in _REQUESTS for e in Encoding], mutate_bytes
    ),
    "log": Target(targets.log, _logs, mutate_bytes),
    "records": Target(targets.records, _records, mutate_values),
    "story": Target(targets.story, lambda: _files(SMALL_STORY, "tests/story/prover/faults/*.toml"), mutate_toml),
    "condition": Target(targets.condition, lambda: _CONDITIONS.encode().split(b";"), mutate_words),
    "case": Target(targets.case, lambda: _files(SMALL_CASE, "tests/mystery/cases/*-1.toml"), mutate_toml),
    "claim": Target(targets.claim, lambda: _CLAIMS.encode().split(b";"), mutate_words),
    "story-text": Target(targets.story_text, lambda: _typed((0, 7, 10), _PARLANCE) + _typed([31], _LIFT), mutate_words),
    "mystery-text": Target(targets.mystery_text, lambda: _typed((0, 1), _LODGE), mutate_words),
    "command": Target(targets.command, _commands, mutate_values),
}
