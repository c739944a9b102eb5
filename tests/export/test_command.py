"""`eventgame export`: what it proves, what it writes, and where its runtime comes from."""

import gzip
import io
import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile

import pytest

from eventgame.export import runtime
from tests.export.support import CACHE, PEN_IS_FIXED, StaticHost, export, exported, need_runtime, small_story
from tests.net.web.driving import button, expect, transcript
from tests.processes import FIXTURES, ROOT, environment


@pytest.fixture(scope="module")
def archive():
    """The runtime, packed as npm and Pyodide's release pack it: in a folder."""
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w:gz", compresslevel=1) as packed:
        packed.add(need_runtime(), "package")
    return buffer.getvalue()


@pytest.fixture
def release(tmp_path, monkeypatch):
    """The file that stands for Pyodide's release, on a machine with no npm. It does not exist yet."""
    (folder := tmp_path / "release").mkdir()
    monkeypatch.setenv("PATH", str(folder))
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with StaticHost(folder) as host:
        monkeypatch.setattr(runtime, "RELEASE_URL", f"{host.address}/core.tar")
        yield folder / "core.tar"


def test_with_no_runtime_to_be_had_it_says_what_to_do_and_writes_nothing(tmp_path, release):
    result = export("mystery", "--out", tmp_path / "out", cache=tmp_path / "cache")
    assert result.exit_code == 2
    for words in ("npm: it is not installed", "release: File not found", "npm pack pyodide@", "with --runtime"):
        assert words in result.stderr
    assert [each.name for each in tmp_path.iterdir()] == ["release"]


def test_a_runtime_with_the_wrong_digest_is_refused_and_nothing_is_written(tmp_path):
    copy = shutil.copytree(need_runtime(), tmp_path / "copy")
    (copy / "pyodide.mjs").write_text("// another")
    result = export("mystery", "--out", tmp_path / "out.zip", "--runtime", copy)
    assert result.exit_code == 2
    assert "its pyodide.mjs has the wrong digest" in result.stderr
    assert "npm pack pyodide@" in result.stderr
    assert not (tmp_path / "out.zip").exists()


def test_a_runtime_is_fetched_once_and_again_if_its_cache_is_spoilt(tmp_path, release, archive):
    cache, said = tmp_path / "cache", []
    release.write_bytes(archive[:-2000])
    with pytest.raises(runtime.NoRuntime, match="not a whole tar archive"):
        runtime.fetch(cache, print)
    release.write_bytes(archive)
    files = runtime.fetch(cache, said.append)
    assert runtime.fetch(cache, said.append) == runtime.read(release) == files
    assert len(said) == 1
    (cache / "pyodide.mjs").write_text("")
    assert runtime.fetch(cache, said.append) == files
    assert len(said) == 2


def test_an_unfair_story_is_not_exported(tmp_path):
    result = export(FIXTURES / "upstairs-withdrawn.toml", "--out", tmp_path / "out")
    assert (result.exit_code, [*tmp_path.iterdir()]) == (1, [])
    assert "hidden-lock" in result.stderr


@pytest.mark.parametrize(
    ("new", "status", "cause"),
    [({"revision": 2, "template": PEN_IS_FIXED}, 1, "no_pen"), ({"revision": 1}, 2, "Raise it past 1")],
)
def test_a_revision_that_would_lose_saves_is_not_exported(tmp_path, new, status, cause):
    old = small_story(tmp_path / "old.toml", text='Bare.", image = "long-gone.svg')
    result = export(small_story(tmp_path / "new.toml", **new), "--from", old, "--out", tmp_path / "out")
    assert (result.exit_code, (tmp_path / "out").exists()) == (status, False)
    assert cause in result.stderr


def test_it_says_when_an_export_is_given_as_the_old_edition_or_another_game_is_replaced(tmp_path):
    out = exported(small_story(tmp_path / "a.toml"), tmp_path / "a.html")
    result = export(small_story(tmp_path / "a.toml", revision=2), "--from", out, "--out", out)
    assert (result.exit_code, "--from takes the .toml file" in result.stderr) == (2, True)
    result = export("mystery", "--out", out, "--runtime", need_runtime())
    assert (result.exit_code, "this replaces an export of" in result.stderr) == (0, True)


@pytest.mark.parametrize("name", ["notes.html", "notes.zip", "notes.toml", "."])
def test_it_writes_over_nothing_but_an_export(tmp_path, name):
    (file := tmp_path / ("index.html" if name == "." else name)).write_text("mine")
    result = export("mystery", "--out", tmp_path / name)
    assert (result.exit_code, file.read_text(), [*tmp_path.iterdir()]) == (2, "mine", [file])
    assert "holds something other than an export" in result.stderr


def test_a_folder_that_looks_empty_is_free_and_keeps_its_hidden_files(tmp_path):
    (out := tmp_path / "out").mkdir()
    hidden = [out / name for name in (".DS_Store", "Thumbs.db", "desktop.ini")]
    for file in hidden:
        file.write_text("the system's")
    exported(small_story(tmp_path / "a.toml"), out)
    assert (out / "index.html").is_file()
    assert [file.read_text() for file in hidden] == ["the system's"] * 3


def test_a_new_export_takes_away_only_the_old_ones_files_and_warns_of_an_unraised_revision(tmp_path):
    out = exported(small_story(tmp_path / "a.toml"), tmp_path / "out")
    (out / "CNAME").write_text("mine")
    (old,) = out.glob("engine/site-packages*")
    result = export(
        small_story(tmp_path / "a.toml", text="Changed."), "--out", out, EVENTGAME_RUNTIME=str(need_runtime())
    )
    assert "unless you raise its revision past 1" in result.stderr
    assert "read by anyone who looks" in result.stdout
    (new,) = out.glob("engine/site-packages*")
    assert (new != old, (out / "CNAME").read_text()) == (True, "mine")
    assert b"Mozilla Public License" in (out / "index.html").read_bytes()


@pytest.mark.long
def test_with_no_node_the_game_is_left_as_source_and_still_plays(tmp_path, visitor):
    flags = ["--out", tmp_path / "a.html", "--runtime", need_runtime(), "--unchecked"]
    result = export(small_story(tmp_path / "a.toml"), *flags, cache=tmp_path / "cache", PATH=str(tmp_path))
    assert "Node.js is not installed. The game will work" in result.stderr
    page = visitor().new_page()
    page.goto((tmp_path / "a.html").as_uri())
    button(page, "Play A").click()
    expect(transcript(page)).to_contain_text("Bare.")


def test_an_installed_wheel_exports_what_the_checkout_does(tmp_path):
    offline = ["--no-index", "--no-build-isolation", "--no-deps", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([sys.executable, "-m", "pip", "install", "-q", *offline, "--target", tmp_path, ROOT], check=True)
    # With -S the libraries are found, but not the checkout, which is on the path only by a .pth file beside them.
    path = os.pathsep.join([str(tmp_path), sysconfig.get_path("purelib")])
    command = [sys.executable, "-S", "-m", "eventgame", "export", "upstairs", "--out", "a.zip", "--unchecked"]
    env = environment({"PYTHONPATH": path, "XDG_CACHE_HOME": CACHE, "EVENTGAME_RUNTIME": need_runtime()})
    subprocess.run(command, cwd=tmp_path, env=env, check=True, capture_output=True)
    assert (tmp_path / "a.zip").read_bytes() == exported("upstairs", tmp_path / "b.zip").read_bytes()
    with zipfile.ZipFile(tmp_path / "a.zip") as packed:
        assert "index.html" in packed.namelist()
        (python,) = [name for name in packed.namelist() if "site-packages" in name]
        names = zipfile.ZipFile(io.BytesIO(gzip.decompress(packed.read(python)))).namelist()
    assert "eventgame/story/game.pyc" in names
