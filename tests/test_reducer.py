import attrs
import pytest

from eventgame.engine import catalog
from eventgame.engine.recorder import Recorder
from eventgame.events import Carried
from eventgame.formats.logfile import LogReader
from eventgame.kind import Context
from eventgame.reducer import Fault, LogFault, Replay, step
from eventgame.story.rules.all_actions import every_action
from tests.harness import rules
from tests.story.walks import SHORTEST


def load(header, records):
    replay = Replay(header, catalog.load_rules)
    for record in records:
        replay.apply(record)
    return replay


def recorded(commands):
    recorder = Recorder(rules(), at=1000)
    for command in commands:
        recorder.send(command)
    return recorder


@pytest.mark.long
def test_every_command_at_every_state_of_upstairs_keeps_the_invariants_and_loads():
    upstairs = rules()
    story, actions = upstairs.edition, list(every_action(upstairs.edition))

    def key(state):  # no rule reads what has been seen, or the notebook
        return state._replace(seen=frozenset(), notebook=())

    start = upstairs.game.start(story, b"")
    walks, todo, wins = {key(start): ()}, [start], 0
    while todo:
        state = todo.pop()
        wins += upstairs.game.finished(story, state)
        recorder, moves = recorded(walks[key(state)]), []
        for action in actions:
            turn = step(upstairs, state, Context(1, 0), upstairs.game.settle(story, state, Context(1, 0), action))
            assert upstairs.game.broken_invariant(turn.events) is None
            if key(turn.after) == key(state):
                recorder.send(action)
            else:
                moves.append(action)
                if key(turn.after) not in walks:
                    walks[key(turn.after)] = (*walks[key(state)], action)
                    todo.append(turn.after)
        for played in (recorder, *(recorded((*walks[key(state)], move)) for move in moves)):
            reader = LogReader.of(played.log())
            assert load(reader.header, reader).state == played.replay.state
    assert len(walks) > 40
    assert wins == 2  # with the photograph and without


@pytest.mark.parametrize(
    ("change", "code", "cause"),
    [
        ({"seq": 9}, Fault.DAMAGED, "it is numbered 9"),
        ({"at": 999}, Fault.DAMAGED, "its time is before"),
        ({"player": 2}, Fault.DAMAGED, "player 2 has not joined"),
        ({"id": 1}, Fault.DAMAGED, "its id is 1, after 1"),
        ({"command": {"type": "go", "exit": 3}}, Fault.DAMAGED, "go.exit must be a string"),
        ({"command": {"type": "teleport"}}, Fault.UNSUPPORTED_VERSION, "needs a later release"),
        ({"events": ()}, Fault.DIVERGED, "the log holds nothing, but the rules give went"),
        ({"events": ({"type": "went", "room": "landing"},)}, Fault.DIVERGED, "went with other values"),
    ],
)
def test_a_record_that_does_not_follow_is_refused(change, code, cause):
    header, *records = recorded(SHORTEST[:2]).records
    with pytest.raises(LogFault, match=cause) as caught:
        load(header, [*records[:-1], attrs.evolve(records[-1], **change)])
    assert (caught.value.code, caught.value.seq) == (code, 3)


def test_typed_text_is_never_parsed_again():
    header, joined, played = recorded(["go west"]).records
    assert load(header, [joined, attrs.evolve(played, typed="go up")]).view(1)["room"]["id"] == "kitchen"


def test_a_finished_match_cannot_have_been_carried():
    header, *records = recorded(SHORTEST).records
    with pytest.raises(LogFault, match="it is finished"):
        load(header, [*records, Carried(len(records) + 1, 1000, header.edition)])


def test_a_log_of_a_missing_kind_or_of_later_rules_is_unsupported():
    header = recorded([]).records[0]
    for later in (
        attrs.evolve(header, kind="chess"),
        attrs.evolve(header, edition=attrs.evolve(header.edition, rules=2)),
    ):
        with pytest.raises(LogFault) as caught:
            load(later, [])
        assert caught.value.code == Fault.UNSUPPORTED_VERSION


def test_the_server_can_act_with_no_player():
    recorder = recorded([])
    recorder.send(rules().game.commands.load({"type": "go", "exit": "west"}), player=None)
    reader = LogReader.of(recorder.log())
    replay = load(reader.header, reader)
    assert (replay.view(None)["room"]["id"], replay.players[1].last_id) == ("kitchen", 0)


def test_matches_of_one_edition_share_its_text():
    log = recorded([]).log()
    one, other = (load(LogReader.of(log).header, []) for _ in range(2))
    assert one.header == LogReader.of(log).header
    assert one.header.edition is other.header.edition
