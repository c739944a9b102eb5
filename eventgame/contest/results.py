"""A contest's results, from its teams' logs, and what the console and the projector are shown."""

import csv
import io
from collections.abc import Collection, Sequence

from eventgame.contest.rules import Contest
from eventgame.data.vocabulary import Data
from eventgame.reducer import Replay
from eventgame.text import one_line
from eventgame.timekeeping import Clock, Phase, Team, phase_of

_COLUMNS = ("rank", "team", "player", "outcome", "seconds", "steps", "of_steps", "hints", "wrong_codes")


def results(contest: Contest, replays: Sequence[Replay], at: int) -> Data:
    """Winners rank by their time, and the rest by their steps and then by who got there first."""

    def order(replay: Replay) -> tuple[float, ...]:
        _, team = _standing(replay)
        if team.outcome == "won":
            return 0, _milliseconds(replay, at), team.enrolled.team
        return 1, -len(team.steps), team.last_step_at, team.enrolled.team

    teams = [{"rank": rank, **_result(replay, at)} for rank, replay in enumerate(sorted(replays, key=order), 1)]
    is_over = contest.clock.is_out_at(at) and not any(team["outcome"] == "playing" for team in teams)
    return {"phase": (Phase.OVER if is_over else contest.clock.phase).value, "teams": teams}


def _standing(replay: Replay) -> tuple[Clock, Team]:
    assert replay.clock is not None
    assert replay.team is not None
    return replay.clock, replay.team


def _milliseconds(replay: Replay, at: int) -> int:
    clock, team = _standing(replay)
    overdue = 0 if team.outcome else max(0, -(clock.left_at(at) or 0))
    return max(0, clock.used_at(at) - overdue) + 1000 * team.hints * team.enrolled.hint_cost


def _result(replay: Replay, at: int) -> Data:
    (clock, team), rules = _standing(replay), replay.rules
    return {
        "team": team.name,
        "players": [player.name for player in replay.seated().values()],
        "outcome": team.outcome or ("out-of-time" if phase_of(clock, team, at) is Phase.OVER else "playing"),
        "seconds": round(_milliseconds(replay, at) / 1000, 1),
        "steps": len(team.steps),
        "of_steps": len(rules.game.steps(rules.edition)),
        "hints": team.hints + team.hosts_hints,
        "wrong_codes": team.wrong_guesses,
    }


def for_console(replay: Replay, here: Collection[int | None], at: int) -> Data:
    """What the host is shown of a team, beside its result."""
    (clock, team), rules = _standing(replay), replay.rules
    phase, left = phase_of(clock, team, at), clock.left_at(at)
    situation = rules.game.situation(rules.edition, replay.state)
    return {
        "number": team.enrolled.team,
        "phase": phase.value,
        "left_ms": None if left is None else max(0, left),
        "seats": [{"player": n, "name": player.name, "here": n in here} for n, player in replay.seated().items()],
        "place": situation.place,
        "stuck_ms": None if phase is Phase.OVER else max(0, clock.used_at(at) - team.last_step_at),
        "last_step": rules.game.steps(rules.edition).get(team.steps[-1]) if team.steps else None,
        "tried": [{"at": where, "guess": guess} for where, guess in reversed(team.latest_guesses)],
        "puzzles": [{"name": hint.puzzle, "next_hint": hint.text} for hint in situation.hints],
        "call": team.call,
    }


def as_csv(teams: Sequence[Data]) -> str:
    """One row for each player. It begins with a byte-order mark, by which a spreadsheet knows it for UTF-8."""
    file = io.StringIO()
    writer = csv.DictWriter(file, _COLUMNS, extrasaction="ignore")
    writer.writeheader()
    for team in teams:
        row = team | {"team": _cell(team["team"]), "seconds": round(team["seconds"])}
        writer.writerows(row | {"player": _cell(player)} for player in team["players"] or [""])
    return "\ufeff" + file.getvalue()


def _cell(text: str) -> str:
    """A spreadsheet would run "=1+1" as a formula, and turn "007" into 7, unless an apostrophe comes first."""
    text = one_line(text)
    return f"'{text}" if text and (text[0] in "=+-@.＝＋－＠" or text[0].isdigit()) else text
