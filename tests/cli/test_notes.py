"""What the commands say on stderr of slips that are no fault."""

import shutil

from tests.processes import FIXTURES, eventgame
from tests.story.playing import source

VAULT = """
things.{gem} = {{ in = "hall", portable = true }}
endings = [{{ id = "rich", when = "has({gem})", win = true }}]
rooms.hall.exits.{way} = "hall"
"""


def check(folder, new, old=None):
    for name, text in (("new.toml", new), ("old.toml", old or "")):
        (folder / name).write_text(source(text + "[rooms.yard]").text)
    result = eventgame("check", "new.toml", *(["--from", "old.toml"] if old else []), cwd=folder)
    assert result.returncode == 0, result
    return result.stderr


def test_check_names_an_id_that_saves_would_lose(tmp_path):
    old, new = VAULT.format(gem="diamond", way="up"), "revision = 2" + VAULT.format(gem="ruby", way="up")
    assert 'no longer has "diamond", so saves lose that' in check(tmp_path, new, old)
    assert check(tmp_path, new + 'renamed.diamond = "ruby"\n', old) == ""


def test_check_names_an_exit_that_is_cut_short(tmp_path):
    assert '"go north" does not take the exit "n"' in check(tmp_path, VAULT.format(gem="ruby", way="n"))
    assert check(tmp_path, VAULT.format(gem="ruby", way="in")) == ""


def test_report_says_which_files_of_a_folder_it_reads(tmp_path):
    shutil.copy(FIXTURES / "shortest-path.msgpack", tmp_path / "my.save")
    assert "only files named *.msgpack" in eventgame("report", tmp_path).stderr
