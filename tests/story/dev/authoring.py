"""An author at a workbench, with no server and no browser."""

import itertools
import string

from eventgame.kind import Context
from eventgame.languages import bundled_file
from eventgame.story import prover
from eventgame.story.dev import files, panel
from eventgame.story.dev.workbench import Workbench
from tests.story.dev.process import edit

NEW_STORY = string.Template(bundled_file("en", "new_story.toml")).substitute(id="study", title="The study")
PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><path d="M0 0h400v300H0z" fill="teal"/></svg>'


def new_story(folder):
    """The story that `new` writes, with a picture of its first room."""
    (folder / "study.svg").write_text(PICTURE)
    path = folder / "study.toml"
    path.write_text(NEW_STORY.replace('name = "Study"\n', 'name = "Study"\nimage = "study.svg"\n'), encoding="utf-8")
    return path


class Author:
    def __init__(self, path):
        self.path, self.now = path, 10**12
        self.bench = Workbench(lambda: self.now)
        self.bench.take_reading(files.read(path))
        assert self.bench.problems == ()

    @property
    def state(self):
        return self.bench.play.state

    @property
    def remarks(self):
        return " ".join(self.bench.note.remarks)

    @property
    def labels(self):
        return [move.label for move in self.bench.play.moves]

    def type(self, *lines):
        """A line may also be a command, as a tap sends. `{pin}` is this match's."""
        play = self.bench.play
        for line in lines:
            self.now += 1000
            has_pin = isinstance(line, str) and "{pin}" in line
            command = line.replace("{pin}", play.state.secrets[0]) if has_pin else line
            self.bench.take_record(play.replay.play(Context(1, self.now), command))

    def save(self, *changes):
        """Each old passage is followed by what replaces it."""
        for old, new in itertools.islice(itertools.pairwise(changes), 0, None, 2):
            edit(self.path, old, new)
        self.bench.take_reading(files.read(self.path))
        assert self.bench.problems == ()

    def search(self):
        story = self.bench.edition.story
        self.bench.report = prover.prove(story)
        self.bench.take_walks(prover.milestones_and_walks(story, 60))

    def ask(self, **request):
        return panel.answer(self.bench, request)

    @property
    def shown(self):
        return panel.state(self.bench, None)
