"""docs/rules.md is true of minesweeper.py, and is what `verify` holds a program to."""

import re
from itertools import product

import pytest
from checking import InProcess
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from learner import HOUSE_RULES, source_with

from minesweeper import Game, Level
from sweeper.verify import games, rule_book
from sweeper.verify.cases import Case, Move
from sweeper.verify.reference import right_answer

BOOK = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
RULES = re.findall(r"\*\*(\d+)\.\*\* (.*?)\n\n```text\n(.*?)\n```", BOOK, re.DOTALL)
HOUSE_ROWS = [
    [part.strip(" `") for part in line.split("|")[1:-1]]
    for line in BOOK.splitlines()
    if line.endswith(("| yes |", "| no |"))
]
OURS = dict.fromkeys(HOUSE_RULES, False) | {"reveal_chords": True}


def by_our_game(case):
    game = Game.from_mines(case.width, case.height, case.mines)
    actions = {"reveal": game.reveal, "flag": game.mark, "chord": game.chord}
    for action, row, col in case.moves:
        actions[action]((row, col))
    return game.position().rows, game.state.value.replace("ready", "playing")


def read_example(text):
    """The case, the rows and the state of a pictured example."""
    first, *others = [re.split(" {2,}", line) for line in text.splitlines()]
    mines, moves, row, state = first
    picture = " ".join([mines, *(line[0] for line in others)])
    rows = (row, *(line[1] for line in others))
    return rule_book.example(picture, moves), rows, state


@pytest.mark.parametrize(("number", "text", "example"), RULES[:-1])
def test_each_example_is_what_our_game_does(number, text, example):
    case, rows, state = read_example(example)
    assert by_our_game(case) == (rows, state)
    assert rule_book.EXAMPLES[int(number)] == case


def test_an_example_is_read_as_it_is_pictured():
    case = rule_book.example(".*. *..", "flag 0 2, reveal 1 1")
    assert case == (3, 2, {(0, 1), (1, 0)}, (("flag", 0, 2), ("reveal", 1, 1)))


def test_the_pictured_deals_are_those_of_our_game():
    dealt = set()
    for seed in range(50):
        game = Game(Level(4, 1, 2), seed, first="safe")
        game.reveal((0, 0))
        dealt.add("".join(".*"[(0, col) in game.real_board] for col in range(4)))
    assert dealt == set(RULES[-1][2].split())


def test_a_report_quotes_each_rule_under_its_number_and_stage():
    assert [int(number) for number, _, _ in RULES] == list(rule_book.Rule)
    for number, text, _ in RULES:
        assert " ".join(text.split()).startswith(rule_book.RULE_TEXTS[int(number)])
    parts = re.findall(r"## Stage `(\w+)`(.*?)(?=## Stage|\Z)", BOOK, re.DOTALL)
    last_rules = [(name, int(re.findall(r"\*\*(\d+)", p)[-1])) for name, p in parts]
    assert last_rules == rule_book.STAGES


@pytest.mark.parametrize(
    ("name", "row"), list(zip(HOUSE_RULES, HOUSE_ROWS, strict=True))
)
def test_each_house_rule_is_as_its_row_says(name, row):
    text, mines, moves, if_yes, if_no, ours = row
    case = rule_book.example(mines, moves)
    assert rule_book.HOUSE_RULE_TEXTS[name] == text
    assert rule_book.HOUSE_EXAMPLES[name] == case
    for choice, pictured in (True, if_yes), (False, if_no):
        (shown,), state = InProcess(source_with(**{name: choice})).answer(case)
        assert pictured == (shown if state == "playing" else state)
    assert OURS[name] == (ours == "yes")
    assert by_our_game(case) == ((if_yes if ours == "yes" else if_no,), "playing")


def test_the_examples_are_the_first_cases_of_every_stage():
    examples = list(rule_book.EXAMPLES.values())
    for stage in rule_book.STAGES[:2]:
        assert games.cases_of(stage, {}, None)[: len(examples)] == examples
    for rule, case in rule_book.EXAMPLES.items():
        stage = next(stage for stage in rule_book.STAGES if stage.has(rule))
        assert right_answer(case, stage, {}), rule


@st.composite
def cases(draw):
    width, height = draw(st.integers(2, 5)), draw(st.integers(1, 4))
    cells = st.sampled_from(list(product(range(height), range(width))))
    mines = draw(st.frozensets(cells, min_size=1, max_size=min(4, width * height - 1)))
    actions = st.sampled_from(["reveal", "flag", "chord"])
    moves = draw(st.lists(st.tuples(actions, cells), min_size=1, max_size=6))
    return Case(width, height, mines, tuple(Move(a, *cell) for a, cell in moves))


@given(cases())
def test_with_our_house_rules_the_right_answer_is_that_of_our_game(case):
    for length in range(1, len(case.moves) + 1):
        start = case._replace(moves=case.moves[:length])
        if right := right_answer(start, rule_book.CHORDS, OURS):
            rows, state = by_our_game(start)
            assert right.state == state
            assert right.rows == rows or state != "playing"


@pytest.mark.parametrize(
    ("mines", "moves", "stage"),
    [
        (
            "*..",
            "reveal 0 2",
            rule_book.FLOOD,
        ),  # It wins, and the state is not checked.
        ("*....", "reveal 0 1, reveal 0 1", rule_book.FLOOD),
        (".*...", "reveal 0 4", rule_book.CLUES),
        ("*..", "reveal 0 0, reveal 0 1", rule_book.CHORDS),  # after the ending
        (".*.", "flag 0 1", rule_book.FLAGS),  # by a house rule that is not known
        ("...", "reveal 0 1", rule_book.FLAGS),
    ],
)
def test_a_case_that_its_stage_does_not_settle_is_not_used(mines, moves, stage):
    assert right_answer(rule_book.example(mines, moves), stage, {}) is None


def test_a_cell_that_was_flagged_during_a_flood_can_only_be_revealed_next():
    """Some right games would flood into it on a later click, and some would not."""
    moves = "flag 0 1, reveal 0 0, flag 0 1, reveal 0 "
    again, itself = (rule_book.example("...*.", moves + col) for col in "01")
    assert right_answer(again, rule_book.FLAGS, OURS) is None
    assert right_answer(itself, rule_book.FLAGS, OURS).rows == ("001HH",)
