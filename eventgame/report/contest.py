"""The playtest report of a contest, which its console offers."""

from collections.abc import Mapping

from eventgame.formats.logfile import LogReader
from eventgame.report.match import follow
from eventgame.report.page import render
from eventgame.report.summary import QUIET_HOURS, summarise


def report_page(logs: Mapping[str, bytes], now: int) -> str:
    """`logs` are by the name of each team. Raises `LogFault`."""
    matches = [follow(team, LogReader.of(log)) for team, log in logs.items()]
    return render(summarise(matches, [], now - QUIET_HOURS * 3_600_000) | {"quiet_hours": QUIET_HOURS})
