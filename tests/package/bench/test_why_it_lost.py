"""A loss is put down to the easiest logic that had a better move."""

import json
import shlex

import model
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import BEGINNER, Position
from sweeper.bench import bench
from sweeper.bench.losses import judge_loss

RIGHT = (ROOT / "examples/counting_bot.py").read_text()


def settled_by(rows, with_pairs):
    """A model: each cell that counting, or pairs too, settles; True for a mine."""
    cells = {(r, c): face for r, row in enumerate(rows) for c, face in enumerate(row)}
    facts = {}
    for _ in cells:
        needs = [(set(), 0)]
        for (r, c), face in cells.items():
            block = [(y, x) for y in range(r - 1, r + 2) for x in range(c - 1, c + 2)]
            hidden = {cell for cell in block if cells.get(cell) == "H"}
            if face != "H":
                found = sum(facts.get(cell, 0) for cell in hidden)
                needs.append((hidden - facts.keys(), int(face) - found))
        for a, a_need in needs:
            for b, b_need in needs:
                if (with_pairs or not a or not b) and a_need - b_need == len(a - b):
                    facts |= dict.fromkeys(a - b, True) | dict.fromkeys(b - a, False)
    return facts


@given(model.positions(), st.data())
def test_the_kind_of_a_loss_is_that_of_the_model(drawn, data):
    board, rows = drawn
    rows = tuple(row.replace("F", "H") for row in rows)
    if not board.mines:
        return
    fatal = data.draw(st.sampled_from(sorted(board.mines)))
    odds = model.odds(rows, len(board.mines))
    facts = {
        "counting": settled_by(rows, with_pairs=False),
        "pairs": settled_by(rows, with_pairs=True),
        "odds": {
            cell: chance == 1 for cell, chance in odds.items() if chance in (0, 1)
        },
    }
    had_better = [
        kind for kind in facts if fatal in facts[kind] or False in facts[kind].values()
    ]
    loss = judge_loss(Position(rows, len(board.mines)), fatal)
    assert loss.kind == [*had_better, "forced"][0]
    if loss.missed:
        assert facts[loss.kind][loss.missed.cell] == (loss.missed.cell == fatal)


def test_the_position_that_was_given_is_judged_and_not_a_later_one():
    """After the first cell of its list, counting would have had a safe cell."""
    assert judge_loss(Position(("HHHH",), 1), (0, 3)).kind == "forced"
    report = bench(BEGINNER, 30, bot=lambda position: sorted(position.hidden))
    first_only = bench(BEGINNER, 30, bot=lambda position: min(position.hidden))
    assert report.results == first_only.results
    assert report.losses["counting"] < first_only.losses["counting"]


def test_a_bug_is_told_apart_and_the_loss_that_is_offered_shows_it(run, tmp_path):
    def lines_and_log(source):
        (tmp_path / "bot.py").write_text(source)
        lines = run("bench", "--games", 40, "--bot", tmp_path / "bot.py")[1]
        command = lines[lines.index("autoplay") :].replace("\\", "/")
        return lines, run(*shlex.split(command))[1]

    lines, log = lines_and_log(RIGHT)
    assert "Its counting missed nothing." in lines
    assert "counting had" not in lines
    assert "was safe by a pair." in log
    assert "last given, comparing two numbers shows that (" in log

    lines, log = lines_and_log(RIGHT.replace("min(hidden - mines)", "min(hidden)"))
    assert "it has a bug" in lines
    fatal = log.split("the bot returned ")[-1].split(".")[0]
    assert f"last given, counting shows that {fatal} is a mine." in log


def test_cleared_is_the_mean_share_of_the_safe_cells(run, tmp_path):
    board = {"width": 5, "height": 1, "first": [0, 0], "mines": [[0, 2]]}
    boards = [board, board | {"mines": [[0, 4]]}, board | {"mines": [[0, 0]]}]
    (tmp_path / "boards").write_text("\n".join(map(json.dumps, boards)))
    (tmp_path / "bot.py").write_text("def move(position): return 0, 2")
    options = ["--boards", tmp_path / "boards", "--bot", tmp_path / "bot.py"]
    data = json.loads(run("bench", *options, "--json")[1])
    assert (data["results"], data["cleared"]) == ("010", (0.5 + 1 + 0) / 3)
    assert data["losses"] == {
        "counting": 1,
        "pairs": 0,
        "odds": 0,
        "forced": 1,
        "fault": 0,
    }
