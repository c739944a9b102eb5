"""A change is noticed however an editor saves it."""

import pytest
import trio

from eventgame.story.dev import files
from tests.story.dev.authoring import PICTURE, new_story
from tests.story.dev.process import edit


async def by_rename(path, data):
    path.with_suffix(".tmp").write_bytes(data)
    path.with_suffix(".tmp").replace(path)


async def by_emptying_first(path, data):
    path.write_bytes(b"")
    await trio.sleep(0.2)
    path.write_bytes(data)


async def by_deleting_first(path, data):
    path.unlink()
    await trio.sleep(0.2)
    path.write_bytes(data)


async def next_reading(path, last, save, *args):
    async with trio.open_nursery() as nursery:
        nursery.start_soon(save, *args)
        with trio.fail_after(5):
            return await files.read_when_changed(path, last)


@pytest.mark.parametrize("save", [by_rename, by_emptying_first, by_deleting_first])
async def test_the_story_is_read_whole(tmp_path, autojump_clock, save):
    path = new_story(tmp_path)
    reading = await next_reading(
        path, files.read(path), save, path, path.read_bytes().replace(b"The study", b"The attic")
    )
    assert reading.edition.story.title == "The attic"


@pytest.mark.parametrize("save", [by_rename, by_deleting_first])
async def test_a_changed_picture_gets_a_new_name(tmp_path, autojump_clock, save):
    path = new_story(tmp_path)
    first = files.read(path)
    second = await next_reading(path, first, save, tmp_path / "study.svg", PICTURE.replace("teal", "gold").encode())
    assert first.edition.story.assets.keys().isdisjoint(second.edition.story.assets)
    assert b"gold" in b"".join(second.edition.story.assets.values())


async def test_a_sound_that_was_missing_is_waited_for(tmp_path, autojump_clock):
    path = new_story(tmp_path)
    edit(path, 'name = "Study"', 'name = "Study"\nambience = { file = "rain.wav", caption = "Rain." }')
    ((problem, line),) = (broken := files.read(path)).problems
    assert "rain.wav" in problem.message
    assert line.startswith("ambience")
    assert (await next_reading(path, broken, by_rename, tmp_path / "rain.wav", b"RIFF")).edition is not None


async def test_a_language_file_is_watched_and_its_errors_have_their_lines(tmp_path, autojump_clock):
    path = new_story(tmp_path)
    edit(path, "format = 2", 'format = 2\nlanguage = "en"')
    first = files.read(path)
    (folder := tmp_path / "languages" / "en").mkdir(parents=True)
    ((problem, line),) = (await next_reading(path, first, by_rename, folder / "words.toml", b"\nwrds = 1\n")).problems
    assert (problem.file, problem.line, line) == ("languages/en/words.toml", 2, "wrds = 1")


async def test_a_story_that_stays_deleted_is_an_error(tmp_path, autojump_clock):
    path = new_story(tmp_path)
    first = files.read(path)
    path.unlink()
    ((problem, _),) = (await files.read_when_changed(path, first)).problems
    assert "No such file" in problem.message


def test_a_picture_that_is_a_link_to_itself_is_an_error(tmp_path):
    path = new_story(tmp_path)
    (tmp_path / "study.svg").unlink()
    (tmp_path / "study.svg").symlink_to("study.svg")
    ((problem, _),) = files.read(path).problems
    assert "study.svg" in problem.message


async def test_other_files_are_not_watched(tmp_path, autojump_clock):
    path = new_story(tmp_path)
    with pytest.RaisesGroup(trio.TooSlowError):
        await next_reading(path, files.read(path), by_rename, tmp_path / "notes.txt", b"To do")
