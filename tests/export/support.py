"""Exporting games, and a static host for them. For tests and benchmarks."""

import functools
import http.server
import threading

from click.testing import CliRunner

from eventgame.cli import main
from tests.processes import ROOT, need

RUNTIME = ROOT / ".venv" / "pyodide"
# What has been compiled is kept from run to run. Each file there is named by a digest of its source.
CACHE = ROOT / ".venv" / "cache"
SMALL_STORY = """
format = 1
id = "a"
title = "A"
revision = {revision}
start = "hall"
rooms.hall = {{ name = "Hall", text = "{text}" }}
things.pen = {{ name = "pen", in = "hall", portable = true }}
things.cup = {{ name = "cup", in = "hall", portable = true }}
endings = [{{ id = "won", when = "has(cup)", win = true, text = "Won." }}]
"""
# This edition is fair, but a save of the one before in which the pen has been taken cannot be carried to it.
PEN_IS_FIXED = SMALL_STORY.replace("portable = true", "portable = false", 1) + 'invariants.no_pen = "not has(pen)"'


def small_story(file, revision=1, text="Bare.", template=SMALL_STORY):
    file.write_text(template.format(revision=revision, text=text))
    return file


def need_runtime():
    return need("Pyodide, which `make runtime` fetches with npm,", RUNTIME.exists() and RUNTIME)


def export(*args, cache=CACHE, **env):
    """Run the command in this process."""
    env = {"XDG_CACHE_HOME": str(cache), "EVENTGAME_RUNTIME": None, **env}
    return CliRunner().invoke(main, ["export", *map(str, args)], env=env, catch_exceptions=False)


def exported(game, out, *args):
    result = export(game, "--out", out, "--runtime", need_runtime(), *args or ["--unchecked"])
    assert result.exit_code == 0, result.output
    return out


class _Handler(http.server.SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Cache-Control", "no-store")  # so that only the game's own copy can serve it offline
        super().end_headers()

    def log_message(self, *_):
        pass


class StaticHost(http.server.ThreadingHTTPServer):
    """Serves a folder on loopback, and knows nothing of games. A context manager."""

    def __init__(self, folder, port=0):
        super().__init__(("127.0.0.1", port), functools.partial(_Handler, directory=folder))
        self.folder, self.address = folder, f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def handle_error(self, *_):
        """A browser may hang up in the middle of a file."""

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()
