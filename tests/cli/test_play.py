import shlex
import shutil
import subprocess

import pytest

from tests.processes import EVENTGAME, FIXTURES, ROOT, environment, eventgame, replay_json
from tests.story.playing import source
from tests.story.walks import BOX_TO_THE_END, OPEN_THE_BOX, SHORTEST, TO_THE_BOX, to_the_box

UPSTAIRS = ROOT / "eventgame" / "story" / "games" / "upstairs.toml"


@pytest.fixture
def save(tmp_path):
    return tmp_path / "game.msgpack"


def play(save, *typed, game="upstairs"):
    return eventgame("play", game, "--save", save, typed=typed)


def ids(things):
    return {thing["id"] for thing in things}


@pytest.mark.parametrize("photograph", [False, True])
@pytest.mark.parametrize("calendar", [False, True])
def test_the_box_opens_whatever_the_player_has_read_and_the_save_loads(photograph, calendar, save):
    shown = play(save, *to_the_box(photograph, calendar), "enter 1936 on box", "take fuse").stdout
    assert "the year the house was built" in shown
    assert "fuse" not in ids(replay_json(save)["view"]["inventory"])
    play(save, OPEN_THE_BOX, "take fuse")
    assert "fuse" in ids(replay_json(save)["view"]["inventory"])
    assert "the house wakes" in play(save, *BOX_TO_THE_END[1:]).stdout
    assert replay_json(save)["view"]["ending"]["win"] is True


def test_a_player_is_told_that_moves_are_saved_only_if_they_are(save):
    assert "Every move is saved" in play(save, "save").stdout
    unsaved = eventgame("play", "upstairs", typed=["Save"]).stdout
    assert unsaved.endswith("> Save\nThis game is not saved; --save FILE would keep it.\n\n")


def test_piped_play_needs_no_save_and_has_no_colour(tmp_path):
    result = eventgame("play", "upstairs", typed=["\ufefflook\r", "", *SHORTEST, "quit", "look"], cwd=tmp_path)
    assert (result.returncode, result.stderr, list(tmp_path.iterdir())) == (0, "", [])
    assert result.stdout.count("> look\n") == 1
    assert "You have won" in result.stdout
    assert "\x1b" not in result.stdout


def test_an_empty_file_takes_a_new_save(save):
    save.touch()
    play(save, "go west")
    assert replay_json(save)["view"]["room"]["id"] == "kitchen"


def test_text_that_is_too_long_is_an_error_and_play_goes_on(save):
    assert "at most 500 characters" in play(save, "x" * 501, "go west").stdout
    assert replay_json(save)["commands"] == 1


def test_terminal_escapes_in_a_story_or_typed_text_stay_text(tmp_path, save):
    story = tmp_path / "story.toml"
    shutil.copytree(UPSTAIRS.with_suffix(""), tmp_path / "upstairs")
    story.write_text(UPSTAIRS.read_text().replace("Lightning", "\\u001b[2J\\u009b\\u202e"))
    shown = play(save, "\x1b]0;title\x07", game=story).stdout + eventgame("replay", save).stdout
    assert shown.count("\\x1b[2J\\x9b\\u202e") == shown.count("\\x1b]0;title\\x07") == 2
    assert not set(shown) & set("\x1b\x07\x9b\u202e")


def test_a_save_follows_its_file_whatever_the_revision(save):
    play(save, *TO_THE_BOX, OPEN_THE_BOX, game=FIXTURES / "upstairs-withdrawn.toml")
    assert "carried over" in play(save, OPEN_THE_BOX).stderr
    assert "fuse" in ids(replay_json(save)["view"]["things"])
    assert play(save, "look").stderr == ""
    assert "keeps its own edition" in play(save, "look", game=FIXTURES / "upstairs-half-fixed.toml").stderr
    assert replay_json(save)["revision"] == 4


def test_a_save_of_upstairs_in_format_1_goes_on_in_format_2(save):
    play(save, *TO_THE_BOX, "examine calendar", game=FIXTURES / "upstairs-3.toml")
    assert "carried over" in play(save, OPEN_THE_BOX, *BOX_TO_THE_END).stderr
    result = replay_json(save)
    assert (result["ok"], result["revision"], result["view"]["ending"]["win"]) == (True, 4, True)


def test_a_save_that_lost_something_to_a_changed_file_can_be_had_back(tmp_path, save):
    draft = tmp_path / "draft.toml"
    for gem in ("diamond", "ruby"):
        draft.write_text(source(f'things.{gem} = {{ in = "hall", portable = true }}').text)
        told = play(save, "take diamond", game=draft).stderr
    assert replay_json(save)["view"]["inventory"] == []
    eventgame(*shlex.split(told.partition("as it was: eventgame")[2]), cwd=tmp_path)
    assert ids(replay_json(tmp_path / "NEW")["view"]["inventory"]) == {"diamond"}


def test_exit_leaves_a_room_that_has_a_way_out_and_else_the_game(tmp_path, save):
    (draft := tmp_path / "draft.toml").write_text(source('[rooms.hall]\nexits.out = "yard"\n[rooms.yard]').text)
    play(save, "exit", "exit", "look", game=draft)
    result = replay_json(save)
    assert (result["commands"], result["view"]["room"]["id"]) == (1, "yard")


def test_a_draft_that_cannot_be_won_yet_still_takes_its_save_along(tmp_path, save):
    draft = tmp_path / "draft.toml"
    for text in ("Bare.", "Furnished."):
        draft.write_text(f'format = 1\nid = "draft"\ntitle = "Draft"\nstart = "hall"\nrooms.hall.text = "{text}"\n')
        shown = play(save, "wait", game=draft).stdout
    assert "Furnished." in shown


def test_a_torn_save_goes_on_with_a_warning(save):
    play(save, "go west", "go east")
    save.write_bytes(save.read_bytes()[:-9])
    assert [replay_json(save)[key] for key in ("ok", "torn", "commands")] == [True, True, 1]
    assert "torn" in play(save, "wait").stderr
    assert [replay_json(save)[key] for key in ("ok", "torn", "commands")] == [True, False, 2]


def test_a_locked_save_can_be_replayed_but_not_played(save):
    play(save, "go west")
    before = save.read_bytes()
    command, pipe = [*EVENTGAME, "play", "upstairs", "--save", save], subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=environment()) as first:
        first.stdout.readline()
        result = play(save, "go east")
        assert replay_json(save)["ok"] is True
        first.communicate()
    assert (result.returncode, result.stderr) == (2, f"{save} is locked: another eventgame is using it\n")
    assert save.read_bytes() == before


@pytest.mark.parametrize(
    ("content", "game", "status", "cause"),
    [
        (UPSTAIRS, "upstairs", 2, "is a text file, not a save"),
        (FIXTURES / "shortest-path.msgpack", "mystery", 2, 'is a save of "upstairs", not of "mystery"'),
        (FIXTURES / "broken.msgpack", "upstairs", 1, "damaged: record 5 at byte"),
        (FIXTURES / "future-version.msgpack", "upstairs", 1, "unsupported-version"),
        (FIXTURES / "starts-upstairs.msgpack", "upstairs", 1, "diverged: record 2"),
    ],
)
def test_a_file_that_is_not_this_games_save_is_left_as_it_is(content, game, status, cause, save):
    save.write_bytes(content.read_bytes())
    result = play(save, "look", game=game)
    assert (result.returncode, cause in result.stderr) == (status, True)
    assert save.read_bytes() == content.read_bytes()


def test_a_fork_salvages_a_damaged_log_and_overwrites_nothing(save):
    assert eventgame("replay", FIXTURES / "broken.msgpack", "--fork", save).returncode == 1
    assert "You have won" in play(save, *SHORTEST[3:]).stdout
    before = save.read_bytes()
    assert eventgame("replay", FIXTURES / "shortest-path.msgpack", "--fork", save).returncode == 2
    assert save.read_bytes() == before


def test_a_fork_under_other_rules_goes_on_under_them(save):
    eventgame("replay", FIXTURES / "carried-across-the-fix.msgpack", "--rules", "upstairs", "--fork", save)
    assert play(save, OPEN_THE_BOX, *BOX_TO_THE_END).stderr == ""
    assert replay_json(save)["view"]["ending"]["win"] is True


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["play", "upstair"], 'Did you mean "upstairs"?'),
        (["play", "missing.toml"], "missing.toml: No such file or directory"),
        (["play", FIXTURES / "broken.msgpack"], "is a save, not a game"),
        (["play", "upstairs", "--save", "no/such/folder/s"], "No such file or directory"),
        (["play", "upstairs", "--tier", "easy"], "takes no options"),
        (["play", "mystery", "--tier", "tricky"], "easy"),
        (["replay", "missing.msgpack"], "missing.msgpack: No such file or directory"),
        (["replay", "."], "Is a directory"),
        (["replay", UPSTAIRS], "is a text file, not a save"),
        (["replay", FIXTURES / "broken.msgpack", "--rules", "mystery"], "Give --rules a file"),
        (["matches", "list"], "saves: No such file or directory"),
    ],
)
def test_a_slip_gets_one_clear_line(args, cause, tmp_path):
    result = eventgame(*args, cwd=tmp_path)
    [line] = result.stderr.splitlines()
    assert (result.returncode, result.stdout, list(tmp_path.iterdir())) == (2, "", [])
    assert cause in line


def test_a_case_that_does_not_name_its_kind_is_not_taken_for_a_story(tmp_path):
    (tmp_path / "case.toml").write_text('format = 1\nvictim = "vera"\n[testimony]\n')
    expected = 'case.toml:1: this looks like a mystery, so it needs kind = "mystery".\n'
    assert eventgame("play", "case.toml", cwd=tmp_path).stderr == expected


def test_a_storys_own_exit_is_not_taken_for_quitting(tmp_path):
    (story := tmp_path / "story.toml").write_text(
        'format = 1\nid = "s"\ntitle = "S"\nstart = "hall"\nrooms.hall.exits.exit = "yard"\nrooms.yard = {}\n'
        'vars.done = false\nrules = [{ on = "quit", when = "at(yard)", do = ["done = true"] }]\n'
        'endings = [{ id = "out", when = "done", win = true }]\n'
    )
    shown = eventgame("play", story, typed=["exit", "quit", "quit", "look"]).stdout
    assert ("You have won" in shown, "> look" in shown) == (True, False)
