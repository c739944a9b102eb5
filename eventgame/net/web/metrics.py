"""A server's counts, for Prometheus. No label holds anything that a client chose."""

from collections import defaultdict

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector, generate_latest

from eventgame.runtime.services import Meter
from eventgame.server import Server

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
# From a command on a fast disk to one that a player would complain of.
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10)
# Commands are counted in runs, so that the library looks up a label and takes its lock once for many.
_RUN_COMMANDS = 256


class Metrics(Meter):
    def __init__(self) -> None:
        # Not the library's global registry, so that one process can hold several servers.
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self._matches = Counter("eventgame_matches_started", "Matches started.", ["game"], registry=registry)
        self._commands = Counter("eventgame_commands", "Commands recorded.", ["game"], registry=registry)
        self._uncounted: defaultdict[str, list[float]] = defaultdict(list)  # the seconds of commands, by game
        self._seconds = Histogram(
            "eventgame_command_seconds", "Time until a command is durable.", buckets=_SECONDS, registry=registry
        )
        self._errors = Counter("eventgame_errors", "Errors sent to clients.", ["code"], registry=registry)
        self._replies = Counter("eventgame_http_responses", "HTTP responses.", ["status"], registry=registry)
        self._connections = Gauge("eventgame_connections", "Clients, on TCP and WebSocket.", registry=registry)
        self._in_memory = Gauge("eventgame_matches_in_memory", "Matches held in memory.", registry=registry)

    def watch(self, server: Server) -> None:
        self._connections.set_function(lambda: server.connections)
        self._in_memory.set_function(lambda: len(server.lobby.matches))
        for game in server.lobby.offers:  # a series that starts at 0 has a rate from its first increase
            self._matches.labels(game)
            self._commands.labels(game)

    def match_started(self, game: str) -> None:
        self._matches.labels(game).inc()

    def command_recorded(self, game: str, seconds: float) -> None:
        (run := self._uncounted[game]).append(seconds)
        if len(run) == _RUN_COMMANDS:
            self._count_commands()

    def _count_commands(self) -> None:
        for game, run in self._uncounted.items():
            self._commands.labels(game).inc(len(run))
            for seconds in run:
                self._seconds.observe(seconds)
        self._uncounted.clear()

    def error_sent(self, code: str) -> None:
        self._errors.labels(str(code)).inc()

    def response_sent(self, status: int) -> None:
        self._replies.labels(int(status)).inc()

    def exposition(self) -> bytes:
        self._count_commands()
        return generate_latest(self._registry)
