"""Two players on one set of marks: each one's own undo and redo, and taking off exactly the marks that were meant."""

import attrs
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.kind import Context
from eventgame.mystery.play import messages as m
from eventgame.mystery.play.marks import Marks
from eventgame.mystery.play.undo import UndoLists
from tests.mystery.support import CASES, GAME, LODGE, Table

LIARS = Table((CASES / "fair-1.toml").read_text()).edition
MOVES = [
    form.format(who=who, where=where)
    for form in ("place {who} {where}", "pencil {who} {where}", "x {who} {where}", "x {where}", "erase {where}")
    for who in ("widow", "pilot")
    for where in ("r1c7", "r7c6")
] + ["liar widow", "liar pilot", "honest widow", "unsure widow", "erase widow", "x row 1 except pilot", "clear"]


def played(script):
    """Commands are parted by semicolons. Those of the second player begin with "2"."""
    table = Table(LODGE)
    for line in filter(None, script.split("; ")):
        table.send(line.removeprefix("2 "), 2 if line.startswith("2 ") else 1)
    return table


@pytest.mark.parametrize(
    ("script", "as_if"),
    [
        ("x r1c1; 2 x r1c2; undo", "x r1c2"),
        ("x r1c1; 2 x r1c2; undo; undo", "x r1c2"),
        ("x r1c1; 2 x r1c2; undo; 2 x r1c3; redo", "x r1c1 r1c2 r1c3"),
        ("x r1c1; undo; 2 redo", ""),
        ("x r1c1; undo; x r1c2; redo", "x r1c2"),
        ("x r1c1; 2 x r1c2; undo team", "x r1c1"),
        ("x r1c1; 2 x r1c2; undo team; undo", ""),
        ("x r1c1; undo team; redo", "x r1c1"),
        ("x r1c1; 2 x r1c2; undo; undo team", "x r1c1 r1c2"),
        # A mark that a teammate has made again is theirs.
        ("x r1c1 r1c2; 2 erase r1c1; 2 x r1c1; undo", "x r1c1"),
        # A move that a teammate has overridden is passed over, until they undo in turn.
        ("x r3c3; doctor r1c1; 2 doctor r1c2; undo", "doctor r1c2"),
        ("x r1c1; 2 clear; 2 undo; undo", ""),
        # Nothing comes back against a teammate's mark.
        ("doctor r1c1; vera r1c1; 2 doctor r2c2; undo", "doctor r2c2"),
        ("x r1c1 r1c2; clear; 2 doctor r1c1; undo", "doctor r1c1; x r1c2"),
        ("doctor r1c1; doctor r1c2; undo; 2 vera r1c2; redo", "doctor r1c1; vera r1c2"),
    ],
)
def test_undo_and_redo_leave_a_teammates_marks_alone(script, as_if):
    assert played(script).marks == played(as_if).marks


def test_the_view_says_who_can_undo_and_redo():
    view = played("x r1c1; 2 x r1c2; undo").view
    assert (view["undo_for"], view["redo_for"]) == ([2], [1])
    view = played("x r1c1; 2 x r1c2; undo; accuse curator").view
    assert (view["undo_for"], view["redo_for"]) == ([], [])


@pytest.mark.parametrize(
    ("script", "text"),
    [
        ("x r1c1; 2 x r1c2; undo", "Undone: took off the cross on r1c1."),
        ("c r1c1; c r1c2; undo", "Undone: took off the Colonel on r1c2, and put back the Colonel on r1c1."),
        ("x c hall; undo; redo", "Redone: put back the crosses for the Colonel on seven squares."),
        ("2 pencil c r1c1; undo team", "The team's last change is undone: took off the pencil mark for the Colonel on"),
        ("2 x r1c1; undo", "You have no change of your own to undo."),
    ],
)
def test_whoever_undoes_is_told_what_was_undone(script, text):
    assert played(script).shown(1).text.startswith(text)


def test_unmark_takes_off_only_what_it_names_however_often_it_is_sent():
    table = played("pencil doctor r1c1; pencil vera r1c1; x r1c1")
    for player in (1, 2):
        table.send({"type": "unmark", "marks": [{"sort": "cross", "squares": ["r1c1"]}]}, player)
    assert table.turn.events == (m.Refused(m.Reason.NO_CHANGE),)
    assert table.marks == played("pencil doctor r1c1; pencil vera r1c1").marks


def test_a_recorded_change_that_speaks_of_another_case_is_refused():
    table, foreign = Table(LODGE), m.Change(added=(m.Mark(m.Verb.CROSS, squares=("r9c9",)),))
    assert GAME.decide(table.edition, table.state, Context(1, 0), m.Redo(foreign)) == (
        m.Refused(m.Reason.NOTHING_TO_REDO),
    )


@settings(max_examples=60)
@given(st.lists(st.sampled_from(MOVES), max_size=10))
def test_a_lone_player_undoes_and_redoes_through_every_state(moves):
    table, states = Table(LIARS), [Marks()]
    for move in moves:
        table.send(move)
        states += [table.state.marks] * (table.state.marks != states[-1])
    for command, expected in (("undo", states[-2::-1] if states[1:] else []), ("redo", states[1:])):
        for marks in expected:
            table.send(command)
            assert table.state.marks == marks
        assert table.view[f"{command}_for"] == []


@settings(max_examples=60)
@given(
    st.lists(
        st.tuples(st.sampled_from(MOVES) | st.sampled_from(["undo", "redo", "undo team"]), st.integers(1, 2)),
        min_size=8,
        max_size=25,
    )
)
def test_a_team_never_makes_marks_that_contradict_and_a_replay_needs_no_notes(commands):
    table = Table(LIARS)
    for command, player in commands:
        offered = player in table.view.get(f"{command}_for", [player])
        table.send(command, player)
        turn, marks = table.turn, table.state.marks
        if command in ("undo", "redo"):
            assert (marks != turn.before.marks) == offered
        unnoted = attrs.evolve(turn.before, undo_lists=UndoLists())
        assert GAME.decide(table.edition, unnoted, Context(1, 0), turn.command) == turn.events
        for layer, squares in marks.layers.items():
            assert (marks - Marks({layer: squares})).joined_by(Marks({layer: squares})) == marks
            assert layer[0] is not m.Verb.PLACE or squares.bit_count() == 1
