import difflib
import functools
import itertools

import pytest

from eventgame.kind import Context
from eventgame.reducer import Rules, step
from eventgame.story.rules.all_actions import every_action
from eventgame.story.rules.commands import EnterCode, Go, Take, Use, canonical
from eventgame.story.rules.decide import attempt, broken_invariants, hints_on_offer, reach
from eventgame.story.rules.events import Ended, LockOpened, Reason, Refused, Taken
from eventgame.story.rules.lowering import could_succeed
from tests.story.playing import GAME, HALF_FIXED, REVISION_3, UPSTAIRS, WITHDRAWN, Play, story
from tests.story.walks import BOX_TO_THE_END, OPEN_THE_BOX, SHORTEST, TO_THE_BOX, to_the_box

STORY = story(UPSTAIRS)
CLUES = list(itertools.product([False, True], repeat=2))


@functools.cache
def shortest_walks():
    """Every reachable state, with a shortest walk to it. Of what was seen, only the two clues count."""
    actions = [action for action in every_action(STORY) if could_succeed(STORY, action)]
    walks, queue = {STORY.start: ()}, [STORY.start]
    for state in queue:
        for action in actions:
            after = attempt(STORY, state, action).after
            after = after._replace(seen=after.seen & {"photograph", "calendar"})
            if after not in walks:
                walks[after] = (*walks[state], action)
                queue.append(after)
    return walks


def test_its_shape():
    assert (STORY.id, STORY.format, STORY.revision, len(STORY.rooms)) == ("upstairs", 2, 4, 5)
    assert [t.id for t in STORY.things.values() if t.portable] == ["torch", "key", "photograph", "fuse", "screwdriver"]
    assert all(thing.text.variants for thing in STORY.things.values())


def test_the_shortest_walk_wins_without_either_clue():
    game = Play(STORY, *SHORTEST)
    assert game.turn.events[-1] == Ended("upstairs", True)
    assert game.state.seen == set()
    assert min(len(walk) for state, walk in shortest_walks().items() if state.ending) == len(SHORTEST)


@pytest.mark.parametrize(("photograph", "calendar"), CLUES)
def test_the_box_opens_whatever_the_player_has_read(photograph, calendar):
    game = Play(STORY, *to_the_box(photograph, calendar))
    assert game.refusal("enter 1936 on box") is Reason.WRONG_CODE
    assert game.send("enter 1903 on box") == [LockOpened("box")]
    assert game.send("take fuse") == [Taken("fuse")]
    assert game.walk(*BOX_TO_THE_END[1:]).value("power") is True


@pytest.mark.parametrize(("photograph", "calendar"), CLUES)
@pytest.mark.parametrize(
    ("edition", "refusal"),
    [(WITHDRAWN, Refused(Reason.NOT_READY)), (HALF_FIXED, Refused(Reason.INVARIANT, "box_needs_the_clues"))],
)
def test_the_faulty_editions_part_from_it_at_the_box_and_their_saves_carry(edition, refusal, photograph, calendar):
    faulty, fixed = Play(edition), Play(STORY)
    for command in ("hint", *to_the_box(photograph, calendar), "hint", "enter 1936 on box"):
        assert faulty.send(command) == fixed.send(command)
    assert faulty.send(OPEN_THE_BOX) == [LockOpened("box") if photograph and calendar else refusal]

    fixed.state = GAME.carry(faulty.story, STORY, faulty.state)
    fixed.send(OPEN_THE_BOX)
    assert fixed.walk(*BOX_TO_THE_END).view["ending"]["win"]


@pytest.mark.parametrize(
    ("edition", "keys"),
    [(WITHDRAWN, ["revision", "lock.when", "box_needs_the_clues"]), (HALF_FIXED, ["revision", "box_needs_the_clues"])],
)
def test_the_faulty_editions_differ_from_revision_3_in_nothing_else(edition, keys):
    def lines(path):
        text = path.read_text(encoding="utf-8")
        return [line for line in text.splitlines() if not line.startswith(("#", "image =", "spot ="))]

    changed = [line for line in difflib.ndiff(lines(REVISION_3), lines(edition)) if line[0] in "+-"]
    assert [line.split()[1] for line in changed] == ["revision", *keys]


@pytest.mark.parametrize(
    "command", [Take("fuse"), EnterCode("box", "1903", "1903"), Use("fuse", "fuse_box"), Go("up"), Go("landing")]
)
def test_forged_moves_change_nothing(command):
    game = Play(STORY)
    game.refusal(command)
    game.refusal(canonical(command))


def test_every_command_at_every_reachable_state():
    rules, context = Rules.of(GAME, STORY), Context(1, 0)
    actions = functools.cache(lambda things: list(every_action(STORY, things)))
    for state in shortest_walks():
        near = tuple(thing.id for thing in reach(STORY, state))
        # One thing out of reach stands for the rest. Ids out of reach never get as far as a rule.
        far = next(thing for thing in STORY.things if thing not in near)
        for action in actions((*near, far)):
            outcome = attempt(STORY, state, action)
            if outcome.refused:
                assert outcome.after == state
            else:
                assert could_succeed(STORY, action)
                assert not broken_invariants(STORY, outcome.after)
                assert step(rules, state, context, action).after._replace(notebook=()) == outcome.after


def test_the_right_code_opens_the_closed_box_in_every_state():
    at_the_box = [state for state in shortest_walks() if state.room == "bedroom" and "box" not in state.opened]
    assert len(at_the_box) == 8
    for state in at_the_box:
        assert GAME.decide(STORY, state, Context(1, 0), EnterCode("box", "1903", "1903")) == (LockOpened("box"),)


def test_doing_as_the_last_stage_of_each_hint_says_wins_from_every_state():
    for state in shortest_walks():
        game = Play(STORY)
        game.state = state
        for _ in STORY.hints:
            if game.state.ending is None:
                follow(game, hints_on_offer(STORY, game.state)[0].stages[-1].shown(game.state))
        assert game.view["ending"]["win"]


def follow(game, advice):
    """Reads "In the kitchen, take the key." and "Go up from the corridor." as a player would."""
    room = next(room for room in STORY.rooms if f"the {room}" in advice)
    for step_to in ("corridor", room):
        if game.state.room != step_to:
            game.walk(f"go to {step_to}")
    game.walk(advice.split(", ")[-1].removeprefix("and ").split(" from ")[0])


def test_every_command_at_every_state_gives_the_events_of_revision_3():
    old, context = story(REVISION_3), Context(1, 0)
    actions = functools.cache(lambda things: list(every_action(old, things)))
    for state, walk in shortest_walks().items():
        then = Play(old, *walk).state
        near = tuple(thing.id for thing in reach(STORY, state))
        far = next(thing for thing in STORY.things if thing not in near)
        for action in (*actions((*near, far)), GAME.parse(old, then, 1, "hint", ())):
            assert GAME.decide(STORY, state, context, action) == GAME.decide(old, then, context, action), (walk, action)


def test_a_save_of_revision_3_is_carried_whole_from_every_state():
    old = story(REVISION_3)
    for state, walk in shortest_walks().items():
        if state.ending is None:
            carried = GAME.carry(old, STORY, Play(old, *walk, "hint").state)
            assert carried == Play(STORY, *walk, "hint").state._replace(notebook=())


def test_the_picture_changes_with_the_drawer_the_door_the_box_and_the_power():
    game, changed = Play(STORY), []
    for command in SHORTEST:
        before, after = game.view["room"], game.walk(command).view["room"]
        if before["id"] == after["id"] and any(before.get(key) != after.get(key) for key in ("image", "layers")):
            changed.append(command)
    assert changed == ["use screwdriver on drawer", "use key on door", OPEN_THE_BOX, "use fuse on fuse_box"]


def test_whatever_is_in_a_lit_room_can_be_tapped_and_what_can_be_taken_is_a_sprite():
    for state in shortest_walks():
        view = GAME.view(STORY, state, 1)
        if not view["room"]["dark"]:
            assert view["room"]["alt"]
            assert all("spot" in each for each in (*view["exits"], *view["things"]))
            assert all(("sprite" in thing) == ("take" in thing["verbs"]) for thing in view["things"])
        assert all("sprite" in thing and "spot" not in thing for thing in view["inventory"])


def test_the_notebook_keeps_the_clues_and_the_box():
    game = Play(STORY, "examine coat", *to_the_box(photograph=True, calendar=True), "examine bed", "examine box")
    assert [page["thing"] for page in game.view["notebook"] if page["picture"]] == ["photograph", "calendar", "box"]


def test_box_means_the_one_at_hand():
    game = Play(STORY, *TO_THE_BOX, "1903", "take the fuse")
    assert "SPARES" in game.says("examine box")
    game.walk("w", "d")
    assert game.parse("put fuse in box") == game.parse("put the fuse in the fuse box") == Use("fuse", "fuse_box")


def test_climbing_goes_up_where_stairs_go_both_ways():
    play = Play(UPSTAIRS, *SHORTEST[:-1])
    assert [canonical(play.parse(text)) for text in ("climb stairs", "climb", "climb down")] == [
        "go up",
        "go up",
        "go down",
    ]
