"""Exports that are made on an awkward machine, and saves that meet something unexpected."""

import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.export import compiling, runtime
from eventgame.export.destination import BadDestination, Destination
from eventgame.testing import check_log
from tests.export.support import export, exported, need_runtime
from tests.export.test_browser import download, visit
from tests.mystery.support import LODGE
from tests.net.web.driving import answered, expect

pytestmark = pytest.mark.long

CLEAR_THE_STORAGE = """() => new Promise((resolve) => {
    indexedDB.open("eventgame").onsuccess = ({ target }) => {
        const transaction = target.result.transaction("frames", "readwrite");
        transaction.objectStore("frames").clear();
        transaction.oncomplete = resolve;
    };
})"""


@pytest.fixture
def file(tmp_path):
    """An empty file, under which no folder can be made."""
    (path := tmp_path / "empty.html").touch()
    return path


def test_a_file_cannot_be_written_below_a_file(file):
    with pytest.raises(BadDestination, match="is a file and not a folder"):
        Destination(file / "deep" / "game.zip")


def test_a_cache_that_cannot_be_written_costs_only_time(file, monkeypatch):
    files, said = runtime.read(need_runtime()), []
    monkeypatch.setattr(runtime, "_from_npm", lambda: b"")
    monkeypatch.setattr(runtime, "_in_archive", lambda data: files)
    assert runtime.fetch(file / "cache", said.append) == files
    assert "fetched again next time" in said[-1]
    monkeypatch.setattr(compiling.shutil, "which", lambda name: name)
    with pytest.raises(compiling.NotCompiled, match="cannot be written"):
        compiling.compiled({"a.py": b""}, files, file / "cache", said.append)


def test_the_author_of_a_case_is_not_told_to_raise_a_revision(tmp_path):
    (case := tmp_path / "lodge.toml").write_text(LODGE)
    result = export(case, "--from", case, "--out", tmp_path / "out")
    assert (result.exit_code, "--from is not needed" in result.stderr) == (2, True)


def test_a_save_of_another_theme_has_its_pictures_and_outlasts_the_clearing_of_the_storage(visitor, file, tmp_path):
    edition = catalog.generate("mystery", "mystery", {"theme": "farm", "seed": 1}, b"", 0)
    (save := tmp_path / "save.msgpack").write_bytes(Recorder(catalog.load_rules("mystery", edition)).log())
    page = visit(visitor(), exported("mystery", file, "--theme", "manor").as_uri())
    page.locator("input[type=file]").set_input_files(save)
    expect(page.locator(".mystery img").first).not_to_have_js_property("naturalWidth", 0)

    page.evaluate(CLEAR_THE_STORAGE)
    with answered(page):
        page.get_by_role("button", name="Hint", exact=True).click()
    assert check_log(download(page, save).read_bytes()).hints_taken == 1
