"""Right games pass, and wrong ones get the right stage, rule and cause."""

from itertools import combinations, product

import checking
import pytest
from checking import InProcess, report_on
from learner import FAULTS, HOUSE_RULES, SEEN, source_with

from sweeper.verify import rule_book
from sweeper.verify.cases import Case
from sweeper.verify.stages import Check

STAGES = ["clues", "flood", "ending", "flags", "chord"]
OF_PLAY = [name for name in FAULTS if FAULTS[name].stage != "deal"]
HOUSES = [
    dict(zip(HOUSE_RULES, choices, strict=True))
    for choices in product([False, True], repeat=len(HOUSE_RULES))
]


@pytest.fixture(autouse=True)
def shared_cases(monkeypatch):
    checking.share_cases(monkeypatch)


def answer_to(failure, source):
    mines = {tuple(mine) for mine in failure["mines"]}
    case = Case(failure["width"], failure["height"], mines, failure["moves"])
    return InProcess(source).answer(case)


@pytest.mark.parametrize("house", HOUSES)
def test_a_right_game_passes_with_its_own_house_rules(house):
    check = Check(InProcess(source_with(**house)), only_size=None)
    assert check.play_stage(rule_book.FLAGS) is None
    assert check.house == house


@pytest.mark.parametrize("house", [HOUSES[0], HOUSES[13], HOUSES[-1]])
def test_a_right_game_passes_every_stage_of_play(house):
    report = report_on(source_with(**house))
    assert report["stages"] == [{"name": name, "passed": True} for name in STAGES]
    assert (report["passed"], report["failure"]) == (True, None)


@pytest.mark.parametrize("size", [(2, 1), (1, 3), (2, 2), (4, 4), (8, 5)])
def test_one_size_is_kept_to(size):
    only = (
        f"def play(width, height, mines, moves):\n    assert (width, height) == {size}"
    )
    source = source_with(**HOUSES[-1]).replace(only.splitlines()[0], only)
    report = report_on(source, size=size)
    assert report["passed"]
    assert all(report["house_rules"].values())
    assert len(report["house_rules"]) == 5 or size[0] * size[1] < 5


@pytest.mark.parametrize("name", OF_PLAY)
def test_a_fault_is_found_at_its_first_stage_and_shown_truly(name):
    fault = FAULTS[name]
    report = report_on(source_with(name))
    failure = report["failure"]
    ran = STAGES[: STAGES.index(fault.stage) + 1]
    assert report["stages"] == [{"name": s, "passed": s != fault.stage} for s in ran]
    assert failure["stage"] == fault.stage
    assert failure["rule"] in fault.rules
    if fault.cause:
        assert fault.cause in failure["cause"]
    else:
        assert failure["cause"] is None

    rows, state = answer_to(failure, source_with())
    assert failure["expected"]["state"] == state
    assert failure["expected"]["rows"] == list(rows) or state != "playing"
    assert state == "playing" or fault.stage not in ("clues", "flood")
    if "error" not in failure["got"]:
        rows, state = answer_to(failure, source_with(name))
        assert failure["got"] == {"rows": list(rows), "state": state}
    if name in SEEN:
        assert len(failure["mines"]) <= 3
        assert len(failure["moves"]) <= 3


@pytest.mark.parametrize("name", ["four ways", "repeat counts", "flags count as open"])
def test_at_one_size_a_fault_is_still_made_small(name):
    failure = report_on(source_with(name), size=(6, 5))["failure"]
    assert (failure["width"], failure["height"]) == (6, 5)
    assert len(failure["mines"]) <= 3
    assert len(failure["moves"]) <= 3
    assert FAULTS[name].cause in failure["cause"]


def pairs_of_faults(names):
    """The pairs that do not change the same line."""
    for pair in combinations(names, 2):
        first, second = (FAULTS[name] for name in pair)
        if source_with(pair[0]).count(second.old) == 1 and first.old != second.old:
            yield pair


EARLY = [name for name in OF_PLAY if FAULTS[name].stage in ("clues", "flood")]


@pytest.mark.parametrize("pair", list(pairs_of_faults(EARLY))[::9])
def test_with_two_faults_a_cause_is_one_of_them_or_is_not_named(pair):
    cause = report_on(source_with(*pair))["failure"]["cause"]
    causes = [FAULTS[name].cause for name in pair if FAULTS[name].cause]
    assert cause is None or any(words in cause for words in causes)


def test_a_cause_is_not_named_if_it_explains_only_the_case_that_is_shown():
    """A flood that misses one corner fails the same case as one that goes four ways."""
    four_ways = report_on(source_with("four ways"))["failure"]
    one_corner = report_on(source_with("flood misses one corner"))["failure"]
    assert answer_to(one_corner, source_with("four ways")).rows == tuple(
        one_corner["got"]["rows"]
    )
    assert four_ways["cause"]
    assert one_corner["cause"] is None


@pytest.mark.parametrize("state", ['"won"', '"lost"', '"?"'])
def test_the_first_two_stages_do_not_look_at_the_state(state):
    source = source_with().replace(
        "board.shown], board.state", f"board.shown], {state}"
    )
    assert report_on(source)["failure"]["stage"] == "ending"


@pytest.mark.parametrize(("cells", "passes"), [(256, True), (200, False)])
def test_the_recursion_limit_fails_a_game_only_up_to_16_by_16(cells, passes):
    limit = f"if self.opened == {cells}: raise RecursionError\n        self.opened += 1"
    report = report_on(
        source_with().replace("self.opened += 1", limit), rule_book.FLOOD
    )
    assert report["passed"] == passes
    assert ("recursion limit" in " ".join(report["notes"])) == passes


def test_a_flood_that_never_ends_is_not_excused_by_a_large_size():
    report = report_on(source_with("flood never ends"), rule_book.FLOOD, size=(17, 16))
    assert report["failure"]["stage"] == "flood"
    assert report["notes"] == []


def test_every_house_rule_is_found_on_a_board_whose_floods_are_too_deep():
    check = Check(InProcess(source_with(**HOUSES[-1])), only_size=(48, 48))
    assert check.probe_house_rules() is None
    assert check.house == HOUSES[-1]
