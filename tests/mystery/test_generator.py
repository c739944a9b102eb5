import functools
import hashlib
import statistics

import attrs
import pytest

from eventgame.mystery.case import casefile
from eventgame.mystery.case.claims import MASKS, RELATIONAL
from eventgame.mystery.generator import generate, stats
from eventgame.mystery.generator.drafting import Draft
from eventgame.mystery.generator.tiers import TIERS, caught_at_a_glance, has_true_pin, is_one_chain, needs_counting
from eventgame.mystery.solver.deducer import deduce
from eventgame.mystery.solver.gate import Disagreement, Finding, examine
from eventgame.mystery.solver.parts import ClauseCompiler
from tests.mystery import old_bugs
from tests.mystery.support import LODGE, Table, generated, read, stored
from tests.processes import eventgame

SEEDS = range(1, 7)


@functools.cache
def expert_figures():
    return stats.summarise("expert", [stats.sample("expert", seed) for seed in range(100, 116)])


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tier", TIERS)
def test_a_case_passes_the_gate_in_the_style_of_its_tier(tier, seed):
    edition = generated(tier, seed)
    case = read(casefile.write(edition.case))
    examination = examine(case)
    assert case == edition.case
    assert (examination.finding, examination.solution) == (Finding.FAIR, edition.solution)
    kinds = [claim.kind for sentence in case.testimony for claim in sentence]
    masks, relations = sum(kind in MASKS for kind in kinds), sum(kind in RELATIONAL for kind in kinds)
    shape = (case.board.size, case.accomplice, max(examination.reasoning.level, 2))
    assert shape == {"easy": (6, False, 2), "medium": (7, False, 3), "hard": (8, True, 5), "expert": (9, True, 5)}[tier]
    assert all(1 <= len(sentence) <= 2 for sentence in case.testimony)
    assert masks == len(kinds) if tier == "easy" else masks and relations
    assert casefile.tables(case)["format"] == 1 or tier in ("medium", "hard")
    if tier == "expert":
        assert masks == 1
        assert not any(claim.kind in MASKS for claim in case.testimony[edition.solution.liar])
        assert is_one_chain(case)
        unpinned = tuple(tuple(claim for claim in said if claim.kind not in MASKS) for said in case.testimony)
        reasoning = deduce(attrs.evolve(case, testimony=unpinned))
        assert (reasoning.solution, reasoning.contradiction) == (None, False)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("tier", TIERS)
def test_following_the_hints_solves_it(tier, seed):
    table = Table(generated(tier, seed))
    hints = table.follow_hints(("text", "command", "apply")[seed % 3])
    assert not {"wrong-mark", "told"} & {hint["technique"] for hint in hints}
    assert table.view["wrong_accusations"] == []
    assert table.marks["placed"] == table.view["ending"]["placement"]


def test_the_checks_on_style_can_fail():
    assert caught_at_a_glance(stored("half-true-3"), 4)  # 4 east of the doctor, and 1 west
    assert not caught_at_a_glance(stored("fair-1"), 7)
    assert is_one_chain(stored("fair-2"))
    assert not is_one_chain(generated("easy", 1).case)


@pytest.mark.parametrize("tier", ["medium", "hard"])
def test_a_third_of_cases_have_a_second_solution_without_their_counting_clues(tier):
    def needs_them(edition):
        tables = casefile.tables(edition.case) | {"board": [], "format": 2}
        tables["testimony"] = {
            who: [claim for claim in said if not claim.endswith(" others")] for who, said in tables["testimony"].items()
        }
        return examine(casefile.from_tables(tables)).finding is Finding.AMBIGUOUS

    assert sum(needs_them(generated(tier, seed)) for seed in SEEDS) >= len(SEEDS) / 3


def test_the_statistics_fail_when_counting_clues_are_lost(monkeypatch):
    healthy = stats.summarise("medium", [stats.sample("medium", seed) for seed in range(20)] * 3)
    assert healthy["failures"] == []
    assert healthy["needs_counting_share"] >= 1 / 3
    monkeypatch.setattr(Draft, "_trade_for_counts", lambda draft: None)
    *sorts, share = stats.summarise("medium", [stats.sample("medium", 1)] * 60)["failures"]
    assert [failure.split('"')[1] for failure in sorts] == ["with others", "on", "in", "empty rooms"]
    assert share == "0.0% of the cases need a counting clue, which is under a third"


def test_a_counting_clue_that_adds_nothing_is_not_needed():
    case = read(LODGE.replace("format = 1", 'format = 2\nboard = ["1 on chair"]'))
    assert not needs_counting(case, deduce(case).solution)


def test_the_statistics_fail_when_the_only_claim_about_a_place_is_the_liars():
    edition = generated("expert", 1)
    (pinner,) = (who for who, said in enumerate(edition.case.testimony) if any(claim.kind in MASKS for claim in said))
    assert has_true_pin(edition.case, edition.solution)
    assert not has_true_pin(edition.case, attrs.evolve(edition.solution, liar=pinner))
    false = attrs.evolve(stats.sample("expert", 1), false_pin=True)
    assert stats.summarise("expert", [false])["failures"] == [
        "in 1 of the cases, the only claim about a place is the liar's"
    ]


def test_grades_rise_with_the_tier():
    grades = [statistics.mean(deduce(generated(tier, seed).case).grade for seed in SEEDS) for tier in TIERS]
    assert grades == sorted(set(grades))


def test_a_claim_that_no_step_uses_adds_nothing_to_the_grade():
    case, solution = attrs.astuple(generated("easy", 1), recurse=False)[1:3]
    tables = casefile.tables(case)
    for person, square in zip(case.people[:-1], solution.squares, strict=False):
        tables["testimony"][person].append(
            f"{'north' if square < solution.squares[-1] else 'south'} of {case.people[-1]}"
        )
    assert deduce(casefile.from_tables(tables)).grade == deduce(case).grade


def test_expert_cases_are_made_of_relations():
    figures = expert_figures()
    assert figures["relational_sentences"]["mean"] >= 7
    assert figures["offset_share"] <= 0.55
    assert figures["half_true_share"] >= 1 / 3
    assert figures["caught_at_a_glance"] == 0
    assert figures["failures"] == []


def test_every_draft_is_accounted_for():
    figures = expert_figures()
    assert sum(figures["rejections"].values()) + 16 == round(figures["attempts"]["mean"] * 16) > 16
    counts = [each for kinds in figures["acceptance"].values() for each in kinds.values()]
    assert sum(each["accepted"] for each in counts) == sum(figures["claims"].values())
    assert sum(each["offered"] for each in counts) > sum(each["accepted"] for each in counts)


def test_the_statistics_fail_below_seven_relational_sentences():
    thin = attrs.evolve(stats.sample("expert", 1), relational_sentences=6)
    assert stats.summarise("expert", [thin])["failures"] == ["a board has 6.0 relational sentences, which is below 7"]


@pytest.mark.parametrize("tier", TIERS)
def test_a_seed_gives_the_same_case_under_any_hash_seed(tier):
    for hash_seed in (0, 4242):
        run = eventgame("mystery", "generate", "--tier", tier, "--seed", 1, env={"PYTHONHASHSEED": hash_seed})
        assert run.stdout.endswith(casefile.write(generated(tier, 1).case))


def test_seeds_give_the_cases_that_they_always_have():
    """The same on every machine and Python. A deliberate change to the generator changes this digest."""
    text = "".join(casefile.write(generated(tier, seed).case) for tier in TIERS for seed in SEEDS)
    assert hashlib.sha256(text.encode()).hexdigest()[:16] == "44aa095762eb37d7"


@pytest.mark.long
def test_with_the_liars_relations_held_true_the_statistics_name_what_is_thrown_away(monkeypatch):
    monkeypatch.setattr(ClauseCompiler, "lie", old_bugs.relations_held_true)
    figures = stats.summarise("expert", [stats.sample("expert", seed) for seed in range(3)])
    assert figures["unique"] == figures["deducible"] == 3, "each case is still fair, which is what hides the bug"
    thrown_away = [failure.split('"')[1] for failure in figures["failures"] if failure.startswith("the liar's false")]
    assert {"offset", "direction"} <= set(thrown_away) <= RELATIONAL
    assert figures["acceptance"]["honest"]["offset"]["accepted"] > 0


def test_with_the_liars_relations_held_true_no_case_is_served_in_silence(monkeypatch):
    monkeypatch.setattr(ClauseCompiler, "lie", old_bugs.relations_held_true)
    with pytest.raises(Disagreement, match="ruled out the solution"):
        generate.generate("expert", 1)


@pytest.mark.parametrize("name", ["ambiguous-2", "ambiguous-4", *(f"half-true-{number}" for number in range(1, 5))])
def test_with_a_lie_negated_by_parts_the_gate_raises(monkeypatch, name):
    examine(stored(name))
    monkeypatch.setattr(ClauseCompiler, "lie", old_bugs.negated_by_parts)
    with pytest.raises(Disagreement):
        examine(stored(name))
