"""The playtest report of a contest, which its console offers."""

from collections.abc import Mapping

from eventgame.engine import catalog
from eventgame.formats.logfile import LogReader
from eventgame.reducer import Replay
from eventgame.report.match import Follower
from eventgame.report.page import render
from eventgame.report.summary import summarise

_QUIET_HOURS = 24


def report_page(logs: Mapping[str, bytes], now: int) -> str:
    """`logs` are by the name of each team. Raises `LogFault`."""
    matches = []
    for team, log in logs.items():
        reader = LogReader.of(log)
        replay = Replay(reader.header, catalog.load_rules)
        matches.append(Follower(team, replay))
        for record in reader:
            matches[-1].see(replay.apply(record))
        matches[-1].close(replay)
    return render(summarise(matches, [], now - _QUIET_HOURS * 3_600_000) | {"quiet_hours": _QUIET_HOURS})
