"""What has been released keeps working. Never change an expectation in this file."""

import doctest
import importlib

import pytest
from helpers import ROOT

from sweeper.ghost import GhostGame

PUBLIC = {
    "minesweeper": "ADVANCED BEGINNER EXPERT INTERMEDIATE Game Level Position State",
    "solver": "Contradiction Move TooHard autoplay mine_odds",
    "sweeper.bench": "Report bench",
    "sweeper.cli": "main",
    "sweeper.ghost": "GhostGame",
    "sweeper.guessing": "best",
}


@pytest.mark.parametrize("module", PUBLIC)
def test_the_public_names(module):
    imported = importlib.import_module(module)
    for name in PUBLIC[module].split():
        assert name in imported.__all__
        assert hasattr(imported, name)


@pytest.mark.parametrize("page", ["ghost", "solver", "tour"])
def test_the_examples_of_the_released_docs(page):
    path = ROOT / f"tests/fixtures/released-docs/{page}.txt"
    failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 5


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("", "...*..* ...**.. ....... *...*.."),
        ("--first safe", "...*..* ...**.. ....... *...*.."),
        ("--no-guess", "....*.. ....**. ...*..* ......*"),
        ("--no-guess --logic 1", "....*.. ....*.. ...**.* ......*"),
    ],
)
def test_a_seed_keeps_its_board(run, options, rows):
    size = ["--size", "7x4", "--mines", "6", "--seed", "7", "--start", "2,2"]
    out = run("generate", *size, *options.split(), "--format", "kata")[1]
    assert out.split() == rows.split()


def test_a_seed_keeps_its_ghosts():
    ghosts = [sorted(layout)[:3] for layout in GhostGame(seed=7).layouts()]
    assert ghosts == [
        [(0, 3), (0, 6), (1, 0)],
        [(0, 6), (1, 2), (1, 5)],
        [(0, 7), (0, 8), (0, 9)],
    ]
