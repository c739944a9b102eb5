"""All that programs may rely on, held against tests/public.txt. A line may be added there, but never changed."""

import importlib
import inspect
import re
import subprocess
import sys
from pathlib import Path

import attrs
import click

import eventgame
from eventgame import cli
from eventgame.engine import catalog, messages
from eventgame.engine.recorder import Recorder
from eventgame.events import RECORDS
from eventgame.formats import protocol
from eventgame.kind import Context
from eventgame.languages import GAME, PAGES, bundled_file
from eventgame.net.web.metrics import Metrics
from eventgame.reducer import Fault

PINNED = Path(__file__).with_name("public.txt")
MODULES = (
    "eventgame",
    *(f"eventgame.{name}" for name in ("client", "presentation", "report", "testing", "text", "story", "mystery")),
)
SEGMENT_HOOKS = ("__init__", "tables", "study", "sections", "reach", "take_hint")


def parameters(name, function):
    """One line each, so that a new optional parameter adds a line and changes none."""
    yield f"python {name}"
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name not in ("self", "cls"):
            where = "keyword" if each.kind is each.KEYWORD_ONLY else place
            yield f"python {name}({where}: {each.name}{'' if each.default is each.empty else '=...'})"


def python_names():
    for module in map(importlib.import_module, MODULES):
        for name in module.__all__:
            value, path = getattr(module, name), f"{module.__name__}.{name}"
            if inspect.isfunction(value):
                yield from parameters(path, value)
            elif (
                inspect.isclass(value) and module.__name__ in MODULES[:-2] and value.__module__.startswith("eventgame")
            ):
                yield f"python {path}"
                for member, held in vars(value).items():
                    if name == "Segment" and member not in SEGMENT_HOOKS:
                        continue
                    held = getattr(held, "__func__", held)
                    if inspect.isfunction(held) and (member == "__init__" or not member.startswith("_")):
                        yield from parameters(f"{path}.{member}", held)
                    elif not member.startswith("_"):
                        yield f"python {path}.{member}"
            else:
                yield f"python {path}"


def flags(command=cli.main, path="eventgame"):
    yield f"cli {path}"
    for parameter in command.params:
        names = [*parameter.opts, *([f"${parameter.envvar}"] if parameter.envvar else [])]
        yield from (f"cli {path} {name}" for name in names)
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            yield from flags(command.get_command(context, name), f"{path} {name}")


def fields(prefix, vocabulary):
    for tag, cls in vocabulary.classes.items():
        yield f"{prefix} {tag}"
        for field in attrs.fields(cls):
            yield f"{prefix} {tag}.{field.name}{'' if field.default is attrs.NOTHING else '?'}"


def public():
    yield from python_names()
    yield from flags()
    yield from fields("request", protocol.REQUESTS)
    yield from fields("record", RECORDS)
    for kind in map(catalog.find_kind, ("story", "mystery", "contest")):
        yield from fields(f"{kind.kind} command", kind.commands)
        yield from fields(f"{kind.kind} event", kind.events)
    yield from (f"error {code}" for code in protocol.Code)
    yield from (f"fault {code}" for code in Fault)
    metrics = Metrics().exposition().decode().splitlines()
    yield from (f"metric {line.split()[2]}" for line in metrics if line.startswith("# TYPE eventgame"))
    yield from messages_sent()
    for file in (GAME, PAGES):
        yield from (f"sentence {name}" for name in re.findall(r"^([\w-]+) *=", bundled_file("en", file), re.MULTILINE))
    helpers = (Path(eventgame.__file__).parent / "net/web/pages/dom.js").read_text()
    yield from (f"page dom.js {name}" for name in re.findall(r"export function (h|svg|button|fill)\(", helpers))


def messages_sent():
    """The keys of what a player is sent, down to those of the view."""
    case = catalog.load_rules("mystery", catalog.generate("mystery", "mystery", {"seed": 1}, b"", 0))
    for rules in (catalog.open_game("upstairs").rules, case):
        replay = Recorder(rules).replay
        verified = replay.verify(replay.play(Context(1, 0), "look"))
        for message in (
            messages.welcome(replay, "", 1, first=True),
            messages.events(replay, verified, 1, with_view=True),
        ):
            yield from (f"message {message['type']}.{key}" for key in message)
        yield from (f"{rules.game.kind} view.{key}" for key in replay.view(1))


def test_nothing_public_has_gone_or_changed():
    assert set(PINNED.read_text().splitlines()) - set(public()) == set()


def test_everything_public_is_pinned():
    assert set(public()) - set(PINNED.read_text().splitlines()) == set()


def test_the_engine_the_kinds_and_the_test_kit_play_with_no_library_for_io():
    script = """if True:
        import pkgutil, sys
        sys.modules.update(dict.fromkeys(["trio", "click", "structlog", "oxidd"]))  # so that importing one fails
        from eventgame import *
        from eventgame import engine, mystery, story, testing
        for module in pkgutil.walk_packages(engine.__path__, "eventgame.engine."):
            __import__(module.name)
        for game in (story.StoryGame(), mystery.MysteryGame()):
            scenario = testing.Scenario(game)
            assert [game.events.tag(event) for event in scenario.send("hint")] == ["hint_given"]
            scenario.check_replays()
    """
    subprocess.run([sys.executable, "-c", script], check=True)


def test_nothing_outside_a_kinds_folder_names_it():
    package = Path(eventgame.__file__).parent
    files = [file for file in package.rglob("*") if file.suffix in (".py", ".js", ".html", ".css")]
    for kind in ("story", "mystery"):
        name = re.compile(rf"""["'/.]{kind}["'/.:]""")
        outside = [file for file in files if package / kind not in file.parents]
        assert [file.name for file in outside if name.search(file.read_text(encoding="utf-8"))] == []
        assert name.search((package / kind / "game.py").read_text(encoding="utf-8"))
