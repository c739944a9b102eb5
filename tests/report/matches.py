"""Small stories, matches of them, and their report, with no file or process."""

from eventgame.data.source import Source
from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.events import Header
from eventgame.reducer import Replay, Rules
from eventgame.report.match import Follower
from eventgame.report.summary import summarise

HOUR = 3600 * 1000
NOW = 1000 * HOUR


def story(body, revision=1):
    """A story that starts in `hall`, and is won by opening `box` unless it has endings of its own."""
    top = f'format = 1\nid = "test"\ntitle = "Test"\nstart = "hall"\nrevision = {revision}\nrooms.hall.name = "Hall"\n'
    ending = "" if "endings" in body else '\n[[endings]]\nid = "out"\nwhen = "open(box)"\nwin = true\n'
    game = catalog.find_kind("story")
    return Rules.of(game, game.read(Source("test.toml", top + body + ending)))


def go_on(recorder, *commands):
    """Each command takes ten seconds. A number is a pause of that many more."""
    for command in commands:
        if isinstance(command, int):
            recorder.at += command * 1000
        else:
            recorder.at += 10_000
            recorder.send(command)
    return recorder


def played(rules, *commands, **more):
    return go_on(Recorder(rules, **more), *commands)


def report(*recorders):
    matches = []
    for number, recorder in enumerate(recorders):
        header, *records = recorder.records
        assert isinstance(header, Header)
        replay = Replay(header, catalog.load_rules)
        matches.append(Follower(f"log{number}", replay))
        for record in records:
            matches[-1].see(replay.apply(record))
        matches[-1].close(replay)
    return summarise(matches, [], NOW - 24 * HOUR)


def columns(rows, *keys):
    return [tuple(row[key] for key in keys) for row in rows]


MARKUP = "<img src=x onerror=alert(1)></script><!--$title"
ESCAPES = "\x1b[2J\x9b1m\x07\u202e"


def hostile_match():
    """Markup and terminal escapes wherever text can go, in a match that fills every part of a report."""
    text = MARKUP + ESCAPES.encode("unicode_escape").decode().replace("\\x", "\\u00")
    body = f"""
        rooms.hall.text = "{text}"
        things.note = {{ in = "hall", name = "note {text}", text = "1903 {text}" }}
        things.box = {{ in = "hall", name = "box {text}", lock = {{ code = "1903", exact = true, wrong = "{text}", when = "seen(note)" }} }}
    """  # noqa: E501
    source = story(body).edition.source.text.replace('"Test"', f'"{text}"').replace('"Hall"', f'"{text}"')
    game, typed = catalog.find_kind("story"), MARKUP + ESCAPES
    rules = Rules.of(game, game.read(Source("test.toml", source)))
    return played(rules, f"enter {typed} on box", "enter 1903 on box", typed, name=typed)
