"""The messages between the panel and the workbench. They are no part of the protocol, and are free to change."""

import math

import attrs

from eventgame.data.vocabulary import Data
from eventgame.engine import messages
from eventgame.events import Carried, Joined
from eventgame.story.dev import charts, placing
from eventgame.story.dev.facts import facts
from eventgame.story.dev.play import AUTHOR, Play
from eventgame.story.dev.workbench import Workbench
from eventgame.story.narration.scene import per_story
from eventgame.story.prover import Finding, Report, Walks
from eventgame.story.rules.conditions import At
from eventgame.story.rules.model import Story

_KEPT_OF_A_WELCOME = ("match", "player", "last_id", "game", "title", "language", "labels")
_room_map = per_story(charts.room_map)


def seat_in(play: Play, match: str, token: str) -> Data:
    """What the game's page keeps of a seat: a welcome as it would have been before the first move."""
    opening = play.replay.restarted()
    for record in play.records[1:]:
        if not isinstance(record, Joined | Carried):
            break
        opening.apply(record)
    welcome = messages.welcome(opening, match, 1, first=True)
    latest = messages.welcome(play.replay, match, 1, first=False)
    kept = {name: latest[name] for name in _KEPT_OF_A_WELCOME if name in latest}
    told = {"since": opening.seq, "opening": welcome["text"], "openingView": welcome["view"]}
    return kept | told | {"token": token, "name": AUTHOR}


def follows(play: Play, match: str) -> Data:
    """For the seat that a save makes of this game: the page is to send again any move of its match after this one."""
    return {"follows": {"match": match, "last_id": play.replay.players[1].last_id}}


def state(bench: Workbench, seat: Data | None) -> Data:
    """Everything that the panel draws."""
    data: Data = {
        "type": "state",
        "problems": [attrs.asdict(problem) | {"text": text} for problem, text in bench.problems],
        "note": attrs.asdict(bench.note),
    }
    if bench.edition is None or (play := bench.play) is None:
        return data
    story, walks = bench.edition.story, bench.walks
    return data | {
        "seat": seat and seat | {"seq": play.replay.seq},
        "edition": bench.edition_number,
        "can_undo_jump": bench.before_jump is not None,
        "moves": [{"label": move.label, "is_left_out": move in play.left_out} for move in play.moves],
        "proof": bench.report and _proof(bench.report),
        "rooms": _rooms(story, play, walks),
        "puzzles": _puzzles(walks, play),
        "facts": facts(play.story, play.state),
        "pictures": placing.pictures(play.story, play.state),
    }


def answer(bench: Workbench, request: Data) -> Data | None:
    """Do as the panel asks. Returns the answer, if the request is a question. One that makes no sense is ignored."""
    if bench.edition is None:
        return None
    match request:
        case {"type": "step_back"}:
            bench.step_back()
        case {"type": "go_back_to", "moves": int(moves)}:
            bench.go_back_to(moves)
        case {"type": "restart", "new_secrets": bool(new_secrets)}:
            bench.restart(new_secrets=new_secrets)
        case {"type": "undo_jump"}:
            bench.undo_jump()
        case {"type": "room", "id": str(room)}:
            bench.go_to_room(room)
        case {"type": "milestone", "id": str(name)}:
            bench.go_to_milestone(name)
        case {"type": "finding", "edition": bench.edition_number, "index": int(index)} if bench.report:
            for _, finding in _findings(bench.report)[index:][:1]:
                bench.play_trace(finding.trace, f'"{finding.name}"')
        case {"type": "solution", "edition": bench.edition_number} if bench.report and bench.report.solution:
            bench.play_trace(bench.report.honest_solution or bench.report.solution, "the win")
        case {"type": "test"}:
            return {"type": "test", **attrs.asdict(bench.test_entry())}
        case {"type": "place", "where": list(where), "box": dict(box)} if _is_placing(bench, where, box):
            line = placing.line_for(bench.edition.story.source, tuple(where), box)
            return {"type": "place", "where": where, **attrs.asdict(line)}
    return None


def _is_placing(bench: Workbench, where: list[object], box: Data) -> bool:
    assert bench.play is not None
    items = [item for picture in placing.pictures(bench.play.story, bench.play.state) for item in picture["items"]]
    needed = [{"x", "y", "width"} if item["is_layer"] else {"x", "y"} for item in items if item["where"] == where]
    are_numbers = all(type(value) in (int, float) and math.isfinite(value) for value in box.values())
    return bool(needed) and needed[0] <= box.keys() and are_numbers


def _findings(report: Report) -> list[tuple[str, Finding]]:
    sorts = {"finding": report.findings, "warning": report.warnings, "waived": report.waived}
    return [(sort, finding) for sort, findings in sorts.items() for finding in findings]


def _proof(report: Report) -> Data:
    return {
        "verdict": report.verdict.value,
        "summary": report.summary(),
        "can_be_won": report.solution is not None,
        "findings": [finding.data() | {"sort": sort, "name": finding.name} for sort, finding in _findings(report)],
    }


def _rooms(story: Story, play: Play, walks: Walks | str | None) -> Data:
    unreached = [room for room in story.rooms if At(room) not in walks.to] if isinstance(walks, Walks) else []
    marks = {"here": play.state.room, "start": story.start_room, "unreached": unreached}
    return _room_map(story) | marks | {"jumps": charts.jumps_into(story)}


def _puzzles(walks: Walks | str | None, play: Play) -> Data | None:
    if not isinstance(walks, Walks):
        return None if walks is None else {"stopped": walks}
    return {
        "whole": charts.puzzle_chart(walks.milestones, with_optional=True),
        "needed": charts.puzzle_chart(walks.milestones, with_optional=False),
        "passed": charts.milestones_passed(walks.milestones, play),
    }
