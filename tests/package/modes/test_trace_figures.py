"""The film of a flood shows the depths and the waiting calls of a plain recursion."""

import random

import model
import pytest
from figures import drawing, random_board
from playing import Player, drawn

import minesweeper
from sweeper.coach.marks import text_of


def steps_of(board, path, opened):
    """The calls that have not returned, at each call and at each return to one."""
    cell = path[-1]
    opened.add(cell)
    yield path, set(opened)
    if model.clue(cell, board.mines) == 0:
        for near in board.cells:
            if model.touch(cell, near) and near not in opened:
                yield from steps_of(board, [*path, near], opened)
                yield path, set(opened)


def film_of(rows, start):
    """Each scene of the film of a first move."""
    player = Player(drawn(*rows))
    player.send("i", "y")
    player.click(start)
    scenes = []
    while not player.mode.has_ended:
        scenes.append(player.mode.scene())
        player.mode.step()
    return scenes


def cells_marked(scene, text):
    marks = scene.says[0].marks
    return {cell for mark in marks if mark.text == text for cell in mark.cells}


@pytest.mark.parametrize("seed", range(4))
def test_each_step_has_its_depth_its_waiting_calls_and_its_board(seed):
    board = random_board(random.Random(seed), 6, 4, 2)
    start = min(board.safe, key=lambda cell: model.clue(cell, board.mines))
    *scenes, last = film_of(drawing(board), start)
    steps = list(steps_of(board, [start], set()))
    called = set()
    for scene, (path, opened) in zip(scenes, steps, strict=True):
        assert scene.progress == f"depth {len(path) - 1}"
        assert scene.focus == path[-1]
        assert cells_marked(scene, "~") == set(path[:-1])
        assert cells_marked(scene, ">") == {path[-1]}
        assert scene.boards.position().rows == model.rows_of(board, opened)
        clue = model.clue(path[-1], board.mines)
        then = "it stops" if clue else "it calls its hidden neighbours"
        news = "goes on" if path[-1] in called else f"finds {clue}, so {then}"
        assert news in text_of(scene.says[0].words)
        called.add(path[-1])
    assert f"after {len(called)} calls" in text_of(last.says[0].words)
    assert (last.progress, last.focus) == ("depth 0", None)


def test_a_cell_is_marked_only_while_it_is_set_aside(monkeypatch):
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 2)
    scenes = film_of(["...."], (0, 0))
    assert text_of(scenes[2].says[0].words).startswith("Too deep")
    seen = [(s.boards.position().rows[0], cells_marked(s, "#")) for s in scenes]
    assert seen[:6] == [
        ("0HHH", set()),
        ("00HH", set()),
        ("00HH", {(0, 2)}),
        ("00HH", {(0, 2)}),
        ("00HH", {(0, 2)}),
        ("000H", set()),
    ]
