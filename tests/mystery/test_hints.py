"""Hints light what they say, and last only as long as the marks that they rest on."""

import random

import attrs
import pytest

from eventgame.engine import catalog
from eventgame.events import Played
from eventgame.formats.logfile import LogReader
from eventgame.kind import Context
from eventgame.mystery.case.board import bit_set
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.rules import Edition
from eventgame.mystery.solver import techniques
from eventgame.mystery.solver.knowledge import Knowledge
from eventgame.reducer import Replay
from eventgame.testing import check_log
from tests.mystery import plain
from tests.mystery.hint_words import Reader
from tests.mystery.support import GAME, LODGE, Table, generated
from tests.processes import FIXTURES

SEEDED = [(tier, seed) for tier in ("easy", "medium", "hard", "expert") for seed in (1, 2)]
# Random claims of every kind, for the techniques that generated cases seldom need.
PLANTED = [("planted", seed) for seed in range(12)] + [("counting", seed) for seed in range(12)]


def table_of(tier, seed):
    if tier in ("planted", "counting"):
        return Table(Edition("case", *plain.planted(seed, 4 + seed % 3, claims=4, counting=tier == "counting")[1:]))
    return Table(generated(tier, seed))


def any_move(chance, table):
    case = table.edition.case
    who, squares = chance.choice(case.people), chance.sample(case.board.grid.names, 3)
    true = case.board.grid.names[case.placement(table.edition.solution)[who]]
    marks = [f"place {who} {true}", f"place {who} {squares[0]}", f"pencil {who} {' '.join(squares)}", f"x {squares[0]}"]
    marks += [f"x {who} {' '.join(squares)}", f"erase {who}", f"erase {true}"]
    verdicts = [f"{verdict} {who}" for verdict in ("honest", "liar", "unsure")] * case.accomplice
    return chance.choice([*marks, *verdicts, *["undo team"] * 4, "undo", "redo", "clear"])


def check_lights(view):
    hint, reader = view["hint"], Reader(view)
    if hint["stage"] < 3 or hint["technique"] == "finish":
        assert (set(hint["squares"]), hint["conclusions"]) == (reader.pointed_at(hint["stages"][0]), []), hint
        return
    said = reader.conclusions(hint)
    assert set(hint["squares"]) == set().union(*(named for *_, named in said)), hint
    lit = [(each["people"], set(each["kept"]), set(each["lost"])) for each in hint["conclusions"]]
    assert lit == [conclusion[:3] for conclusion in said], hint


@pytest.mark.parametrize(("tier", "seed"), SEEDED + PLANTED)
def test_every_lit_square_agrees_with_the_words(tier, seed):
    table, chance = table_of(tier, seed), random.Random(seed)
    for _ in range(6 * (seed != 1)):  # for hints about wrong marks
        table.send(any_move(chance, table))
    while not table.state.solved:
        for command in ("hint", "hint full"):
            table.send(command)
            check_lights(table.view)
        table.send("apply")


def unfounded_losses(table):
    """The squares that a hint lights as lost, and that no single step of the deducer's takes from today's marks."""
    case, marks, hint = table.edition.case, table.state.marks, table.view["hint"]
    known = Knowledge(case)
    known.left, known.liars = marks.left(case), bit_set(marks.doubted(case))
    known.reread()
    if known.broken or hint["technique"] in ("wrong-mark", "told"):
        return
    after = known.left.copy()
    for step in (step for level in techniques.LEVELS for find in level for step in find(known)):
        for who, kept in step.cuts:
            after[who] &= kept
    for each in hint["conclusions"] if 0 not in after else ():
        losers = set(case.people) - set(each["people"]) if each["exclusive"] else each["people"]
        yield from (s for who in losers for s in case.board.grid.named(after[case.numbers[who]]) if s in each["lost"])


@pytest.mark.parametrize(("tier", "seed"), SEEDED[::2] + PLANTED[::2])
def test_no_hint_is_shown_or_applied_without_its_premises(tier, seed):
    table, chance, gone = table_of(tier, seed), random.Random(seed), 0
    while not table.state.solved:
        table.send("hint full")
        given, reader = table.state, Reader(table.view)
        assert not list(reader.false_premises(table.view["hint"], table.marks))
        for _ in range(5):
            table.send(any_move(chance, table), player=chance.choice([1, 2]))
            view, disturbed = table.view, table.state
            if view["hint"]:
                assert not list(reader.false_premises(view["hint"], view["marks"])), view["hint"]
                assert not list(unfounded_losses(table)), view["hint"]
            else:
                gone += 1
                assert table.send("apply").events[0]["type"] == "refused"
                table.state = disturbed
        table.state = given
        table.send("apply")
    assert gone


def after(*commands, case=LODGE):
    table = Table(case)
    for command in commands:
        table.send(command)
    return table


EVERYBODY_PLACED = ("colonel r1c1", "doctor r2c3", "curator r3c2", "vera r4c4")


@pytest.mark.parametrize("change", ["undo", "undo team", "clear", "erase doctor", "curator r3c3"])
def test_everybody_is_placed_only_while_they_are(change):
    table = after(*EVERYBODY_PLACED, "hint full", change)
    assert table.view["hint"] is None
    refusal = table.send("apply")
    assert refusal.events == [{"type": "refused", "reason": "nothing_to_apply"}]
    assert "no longer applies" in refusal.text


def test_a_hint_that_is_applied_after_the_case_is_solved_is_told_that_the_case_is_closed():
    refusal = after(*EVERYBODY_PLACED, "hint full", "apply").send("apply")
    assert (refusal.events, refusal.text) == ([{"type": "refused", "reason": "finished"}], "The case is closed.")


def test_a_hint_comes_back_with_its_premises():
    table = after(*EVERYBODY_PLACED, "hint full", "undo", "redo", "apply")
    assert table.state.solved


KITCHEN = LODGE.replace('["on chair"]', '["in library"]').replace('["not row 1"]', "[]")


def at_a_hint_to_pencil():
    case = Table(LODGE).edition
    table = Table(attrs.evolve(case, case=Table(KITCHEN).edition.case))
    table.send("hint full")
    assert table.view["hint"]["moves"][0]["text"] == "pencil doctor r1c3 r1c4 r2c3"
    return table


def test_a_hint_stays_as_it_is_while_it_is_followed_square_by_square():
    table = at_a_hint_to_pencil()
    hint = table.view["hint"]
    for square in ("r1c3", "r1c4"):
        table.send(f"pencil doctor {square}")
        assert table.view["hint"] == hint
    table.send("pencil doctor r2c3")
    assert table.view["hint"] is None


def test_a_teammates_cross_leaves_the_hint_and_is_not_undone_by_it():
    table = at_a_hint_to_pencil()
    table.send("x r1c4", player=2)
    assert table.view["hint"]["text"].endswith("So Doctor is on r1c3 or r2c3.")
    table.send("apply")
    assert (table.marks["crossed"], table.marks["pencilled"]) == (["r1c4"], {"doctor": ["r1c3", "r2c3"]})


def test_a_stray_pencil_mark_is_taken_off_by_the_hint():
    table = at_a_hint_to_pencil()
    table.send("pencil doctor r1c3 r1c4 r2c3 r4c4")
    table.send("apply")
    assert table.marks["left"]["doctor"] == ["r1c3", "r1c4", "r2c3"]


def test_a_teammates_move_between_stages_does_not_begin_another_hint():
    table = after("hint")
    table.send("x r4c1", player=2)
    table.send("hint")
    assert (table.view["hint"]["stage"], table.view["hints_taken"]) == (2, 1)


def test_a_clients_own_moves_are_overwritten():
    forged = {"type": "apply", "moves": [{"verb": "place", "person": "vera", "squares": ["r4c4"]}]}
    assert after("hint full", forged).state == after("hint full", "apply").state


def test_a_log_in_which_stale_hints_were_applied_replays_though_play_now_refuses_them():
    log = (FIXTURES / "mystery-stale-hint.msgpack").read_bytes()
    assert check_log(log).solved  # which compares every event with the log's
    reader = LogReader.of(log)
    replay, stale = Replay(reader.header, catalog.load_rules), []
    for record in reader:
        if isinstance(record, Played) and record.command == {"type": "apply"}:
            today = GAME.settle(replay.rules.edition, replay.state, Context(1, 0), m.Apply())
            stale += [record.events[0]["type"]] * (today == m.Apply(()))
        replay.apply(record)
    assert stale == ["marked", "accused"]
