"""Findings, rooms and puzzles are reached by real commands, and the charts are laid out."""

import itertools

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from eventgame.story.dev.layout import lay_out
from tests.processes import ROOT
from tests.story.dev.authoring import Author, new_story

FAULTS = ROOT / "tests" / "story" / "prover" / "faults"
UPSTAIRS = ROOT / "eventgame" / "story" / "games" / "upstairs.toml"


@pytest.fixture
def author(tmp_path):
    return Author(new_story(tmp_path))


@pytest.mark.parametrize("name", ["item-left-behind", "lock-silent-condition", "hint-lost-on-leaving"])
def test_each_finding_is_played_up_to(name):
    author = Author(FAULTS / f"{name}.toml")
    author.search()
    findings = author.shown["proof"]["findings"]
    assert any(finding["trace"] for finding in findings)
    for index, finding in enumerate(findings):
        author.ask(type="finding", edition=1, index=index)
        assert (author.labels, author.remarks) == (finding["trace"], "")


def test_a_proof_is_dropped_with_its_edition(author):
    author.search()
    author.save("Shelves", "Books")
    assert (author.shown["proof"], author.shown["puzzles"]) == (None, None)
    author.search()
    author.ask(type="solution", edition=1)
    assert author.labels == []
    author.ask(type="solution", edition=2)
    assert author.state.ending == "escaped"


def test_every_step_and_room_of_upstairs_is_reached():
    author = Author(UPSTAIRS)
    author.search()
    for node in author.shown["puzzles"]["whole"]["nodes"]:
        author.ask(type="milestone", id=node["id"])
        assert node["id"] in author.shown["puzzles"]["passed"]
    for room in reversed(author.bench.play.story.rooms):
        author.ask(type="restart", new_secrets=False)
        author.ask(type="room", id=room)
        assert (author.shown["rooms"]["here"], author.remarks) == (room, "")


def test_a_walk_meets_the_clues_and_gives_this_matchs_code(author):
    author.search()
    author.ask(type="milestone", id="open desk")
    assert author.labels == ["light lamp", "examine lamp", f"enter {author.state.secrets[0]} on desk"]
    assert author.shown["puzzles"]["passed"] == ["lamp_lit", "clue (examine lamp when lamp_lit)", "open desk"]


def test_a_room_is_walked_to_from_here_if_exits_lead_there(author):
    author.save('when = "at(garden)"', 'when = "at(garden) and lamp_lit"')
    author.type("enter {pin} on desk", "take key", "use key on door")
    author.ask(type="room", id="garden")
    assert author.labels[2:] == ["use key on door", "go east"]


def test_a_jump_waits_for_the_search(author):
    author.ask(type="room", id="garden")
    assert (author.state.room, author.bench.note.text) == ("study", "Looking for a way to Garden…")
    author.search()
    assert author.state.room == "garden"


def test_a_move_calls_off_a_jump_that_was_waiting(author):
    author.ask(type="room", id="garden")
    author.type("light lamp")
    author.search()
    assert author.labels == ["light lamp"]


def test_a_room_that_nothing_leads_to_is_marked(author):
    author.save("[rooms.garden]", "[rooms.attic]\n[rooms.garden]")
    author.search()
    author.ask(type="room", id="attic")
    assert (author.shown["rooms"]["unreached"], author.labels) == (["attic"], [])
    assert "No commands lead to" in author.remarks


def test_a_room_behind_a_clue_that_nobody_can_meet_is_still_reached(author):
    author.save('{ on = "examine lamp", when = "lamp_lit" }', '"has(key)"')
    author.search()
    author.ask(type="room", id="garden")
    assert author.state.room == "garden"


def test_a_walk_keeps_ahead_of_a_clock(tmp_path):
    (path := tmp_path / "race.toml").write_text("""
        format = 2
        id = "race"
        title = "Race"
        start = "a"
        vars.air = { start = 5, max = 5, clock = true }
        rooms.a.exits = { down = "c", east = "b" }
        rooms.b.exits.east = "c"
        rooms.c.exits.east = "d"
        rooms.d = {}
        rules = [{ after = "go down", do = ["air -= 5"] }]
        endings = [{ id = "out", when = "at(d)", win = true }, { id = "drowned", when = "air == 0", win = false }]
    """)
    author = Author(path)
    author.search()
    author.ask(type="milestone", id="win (out)")
    assert author.state.ending == "out"


def test_the_map_joins_two_rooms_by_one_line(author):
    (edge,) = author.shown["rooms"]["edges"]
    assert (edge["label"]["text"], edge["conditions"]) == ("east / west", ["open(door)"])
    assert edge["forward"]
    assert edge["back"]


@pytest.mark.parametrize(
    "request_",
    [
        {},
        {"type": "go_back_to", "moves": 7},
        {"type": "finding", "edition": 1, "index": 99},
        {"type": "place", "where": ["things", "ghost"], "box": {"x": 1, "y": 1}},
        {"type": "place", "where": ["things", "lamp"], "box": {"x": "1", "y": 1}},
    ],
)
def test_a_request_that_makes_no_sense_changes_nothing(author, request_):
    author.search()
    before = author.shown
    assert author.ask(**request_) is None
    assert author.shown == before


@settings(max_examples=60)
@given(st.integers(0, 14), st.sets(st.tuples(st.integers(0, 13), st.integers(0, 13)), max_size=30))
def test_no_two_nodes_overlap_and_each_edge_runs_down_a_layer_at_a_time(nodes, pairs):
    edges = sorted({(min(pair), max(pair)) for pair in pairs if min(pair) < max(pair) < nodes})
    layout = lay_out(nodes, edges)
    assert len(layout.nodes) == nodes
    assert all(layer >= 0 for _, layer in layout.nodes)
    for (x, layer), (other_x, other_layer) in itertools.combinations(layout.nodes, 2):
        assert layer != other_layer or abs(x - other_x) >= 0.99
    for start, end in edges:
        layers = [layer for _, layer in (layout.nodes[start], *layout.bends[start, end], layout.nodes[end])]
        assert layers == list(range(layers[0], layers[-1] + 1))
