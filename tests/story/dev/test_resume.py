"""The game goes on from where it stood, under each edition that is saved."""

import pytest

from eventgame.engine.match import Match
from eventgame.kind import Context
from eventgame.story.dev import files
from eventgame.story.rules.commands import Examine, Several, Take, TimeUp
from tests.story.dev.authoring import Author
from tests.story.dev.process import edit

HOUSE = """
format = 2
id = "house"
title = "House"
start = "hall"
secrets.pin = { digits = 6 }
secrets.pet = { one_of = ["rex", "tom", "pip"] }
vars.bolted = true

[rooms.hall]
exits.east = "kitchen"

[rooms.kitchen]
text = "Warm."
exits.west = "hall"
exits.down = "cellar"

[rooms.cellar]
exits.up = "kitchen"

[things.coin]
name = "penny"
in = "hall"
portable = true

[things.safe]
in = "kitchen"
lock.code = "{pin}"

[things.tin]
in = "kitchen"
lock.code = "1903"

[things.gem]
in = "safe"
portable = true

[[endings]]
id = "rich"
when = "has(gem) and at(hall)"
win = true
"""
BOLT = ('exits.east = "kitchen"', 'exits.east = { to = "kitchen", when = "not bolted" }')
NO_CELLAR = ('exits.down = "cellar"\n', "#down\n", '[rooms.cellar]\nexits.up = "kitchen"\n', "#cellar\n")


@pytest.fixture
def author(tmp_path):
    (tmp_path / "house.toml").write_text(HOUSE)
    author = Author(tmp_path / "house.toml")
    yield author
    header, *frames = author.bench.play.frames(())
    match = Match(header)
    for frame in frames:
        match.load(frame)
    assert match.replay.state == author.state, "the server would have another game than the panel"
    assert match.replay.rules is author.bench.edition.rules


def held(author):
    return [
        name
        for name, place in zip(author.bench.play.story.things, author.state.places, strict=True)
        if place == "player"
    ]


def test_the_moves_are_played_again_under_the_new_words(author):
    author.type("take penny", "east", "enter {pin} on safe")
    before = author.state
    author.save("Warm.", "Cold.")
    assert (author.state, author.remarks) == (before, "")
    assert author.bench.play.replay.view(1)["room"]["text"] == "Cold."
    assert {move.story for move in author.bench.play.logged} == {author.bench.play.story}


def test_the_last_good_edition_goes_on_while_the_file_has_errors(author):
    author.type("east")
    play = author.bench.play
    edit(author.path, 'in = "hall"', 'in = "hal"')
    author.bench.take_reading(files.read(author.path))
    (problem,) = author.shown["problems"]
    assert (problem["line"], problem["text"]) == (HOUSE.split("\n").index('in = "hall"') + 1, 'in = "hal"')
    author.save('"hal"', '"hall"')
    assert author.bench.play is play


@pytest.mark.parametrize(
    ("table", "remark"),
    [("", '"cellar" is gone, and you are in "vault" in its place'), ('renamed.cellar = "vault"\n', 'is now "vault"')],
)
def test_the_room_is_renamed(author, table, remark):
    author.type("take penny", "east", "down")
    author.save("cellar", "vault", "vars.bolted", f"{table}vars.bolted")
    assert (author.state.room, held(author)) == ("vault", ["coin"])
    assert remark in author.remarks


def test_a_room_that_is_cut_and_pasted_back_loses_nothing(author):
    author.type("take penny", "east", "down")
    author.save(*NO_CELLAR)
    assert (author.state.room, held(author)) == ("kitchen", ["coin"])
    assert 'The room "cellar" is gone, so you are now in "kitchen".' in author.remarks
    author.save(*reversed(NO_CELLAR))
    assert (author.state.room, author.remarks) == ("cellar", "")


def test_the_author_stays_beyond_a_door_that_is_bolted_behind_them(author):
    author.type("take penny", "east", "enter {pin} on safe", "down")
    before = author.state
    author.save(*BOLT)
    assert author.state == before
    assert 'Move 2, "east", no longer works, so the game was carried past it' in author.remarks

    author.save("cellar", "vault")
    assert author.state.room == "vault"
    assert author.bench.play.logged[-1].story is author.bench.play.story
    author.type("up")
    author.ask(type="step_back")
    assert author.state.room == "vault"
    author.save(*reversed(BOLT))
    assert (author.state.room, author.remarks) == ("vault", "")


def test_an_exit_that_now_leads_elsewhere_does_not_move_the_author(author):
    author.type("east")
    author.save('exits.east = "kitchen"', 'exits.east = "cellar"')
    assert author.state.room == "kitchen"
    assert "now ends in another room" in author.remarks


def test_a_game_that_cannot_be_carried_keeps_the_moves_that_work(author):
    author.type("take penny", "east")
    author.save(*BOLT, "vars.bolted", 'invariants.shut_in = "at(hall)"\nvars.bolted')
    assert (author.state.room, held(author)) == ("hall", ["coin"])
    assert 'it would break the invariant "shut_in"' in author.remarks


def test_a_finished_game_follows_its_ending(author):
    author.type("east", "enter {pin} on safe", "take gem", "west")
    author.save("win = true", 'win = true\ntext = "Rich!"')
    assert author.bench.play.replay.view(1)["ending"]["text"] == "Rich!"
    author.save(*BOLT)
    assert author.state.ending == "rich"
    author.save("and at(hall)", "and at(cellar)")
    assert (author.state.room, author.state.ending) == ("hall", None)


@pytest.mark.parametrize("move", ["take penny", Take("coin"), Several((Examine("coin"), Take("coin")))])
@pytest.mark.parametrize(("old", "new"), [("penny", "farthing"), ("things.coin", "things.copper")])
def test_a_thing_stays_in_hand_under_a_new_name_or_id(author, move, old, new):
    author.type(move)
    author.save(old, new)
    assert (len(held(author)), author.remarks) == (1, "")


@pytest.mark.parametrize("line", ["enter {pin} on safe", "look, enter {pin} on safe"])
@pytest.mark.parametrize("added", ["", '[things.rug]\n[renamed]\nsafe = "vault"\ngem = "ruby"\n'])
def test_moves_follow_things_that_are_named_by_their_ids(author, line, added):
    author.type("east", line, "take gem")
    author.save("safe", "vault", "gem", "ruby", "[[endings]]", f"{added}[[endings]]")
    assert (author.state.opened, held(author), author.remarks) == ({"vault"}, ["ruby"], "")
    assert "enter {pin} on vault" in author.ask(type="test")["toml"]


def test_a_lock_stays_open_when_its_code_is_changed(author):
    author.type("east", "enter 1903 on tin")
    author.save("1903", "1066")
    assert (author.state.opened, author.remarks) == ({"tin"}, "")


def test_a_move_that_was_refused_does_not_take_effect_later(author):
    author.type("east", "take tin", "enter 1066 on tin")
    author.save('lock.code = "1903"', 'lock.code = "1066"\nportable = true')
    assert (held(author), author.state.opened) == ([], set())


def test_secrets_outlast_a_longer_list_and_a_new_name(author):
    before = author.shown["facts"]["secrets"]
    for more in range(8):  # by itself, the seed would draw another pet from one of these lists
        author.save('one_of = ["', f'one_of = ["pet{more}", "')
        assert (author.shown["facts"]["secrets"], author.remarks) == (before, "")
    author.save("secrets.pin", 'renamed.pin = "code"\nsecrets.code', "{pin}", "{code}")
    author.ask(type="restart", new_secrets=False)
    assert author.shown["facts"]["secrets"][0][:2] == ("code", before[0][1])


def test_a_secret_that_cannot_be_kept_is_remarked_on(author):
    author.type("east", "enter {pin} on safe")
    author.save("digits = 6", "digits = 5")
    assert (author.state.opened, author.remarks) == ({"safe"}, 'The secret "pin" has changed with the file.')


def test_a_countdown_goes_on_from_the_last_move(author):
    author.save('start = "hall"', 'start = "hall"\nminutes = 10')
    author.type("east", "west", "east")
    author.now += 3_600_000
    author.save("Warm.", "Cold.")
    replay = author.bench.play.replay
    assert replay.clock.left_at(replay.at) == 598_000


def test_a_game_that_ran_out_of_time_stays_so_until_it_is_given_more(author):
    author.save('start = "hall"', 'start = "hall"\nminutes = 1\nout_of_time = "Too late."')
    author.type("east")
    author.now += 60_000
    author.bench.play.add(author.bench.play.replay.play(Context(None, author.now), TimeUp()))
    author.save("Too late.", "Far too late.")
    assert author.bench.play.replay.view(1)["ending"]["text"] == "Far too late."
    author.save("minutes = 1", "minutes = 2")
    assert (author.state.room, author.state.ending) == ("kitchen", None)


def test_going_back_and_undoing_it(author):
    author.type("take penny", "east", "down")
    author.ask(type="step_back")
    assert (author.state.room, author.labels) == ("kitchen", ["take penny", "east"])
    author.ask(type="go_back_to", moves=1)
    assert author.state.room == "hall"
    author.ask(type="undo_jump")
    assert author.state.room == "kitchen"
    secrets = author.state.secrets
    author.ask(type="restart", new_secrets=False)
    assert (author.labels, author.state.secrets) == ([], secrets)
    seed = author.state.seed
    author.ask(type="restart", new_secrets=True)
    assert author.state.seed != seed
