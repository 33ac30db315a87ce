"""Which wall pattern is named for a proof, whichever way the wall lies."""

import pytest

from solver import Constraint
from sweeper.coach.walls import wall_pattern

WAYS = [
    lambda row, col: (row, col),
    lambda row, col: (9 - row, col),
    lambda row, col: (row, 9 - col),
    lambda row, col: (col, row),
    lambda row, col: (9 - col, 9 - row),
]


def along_a_wall(needs, turn):
    """Clues in row 0 from column 1 on. Each touches three cells of row 1."""
    return [
        Constraint(
            turn(0, at), frozenset(turn(1, at + n) for n in (-1, 0, 1)), int(need)
        )
        for at, need in enumerate(needs, 1)
    ]


@pytest.mark.parametrize("turn", WAYS)
@pytest.mark.parametrize(
    ("needs", "numbers", "name", "settled"),
    [
        ("121", [1, 2], "1-2-1", [0, 1, 2, 3, 4]),
        ("121", [3, 2], "1-2-1", [0, 1, 2, 3, 4]),
        ("1221", [4, 3], "1-2-2-1", [0, 1, 2, 3, 4, 5]),
        ("212", [1, 2], "2-1-2", [0, 1, 2, 3, 4]),
        ("232", [2], "2-3-2", [0, 1, 2, 3, 4]),
        ("2332", [3], "2-3-3-2", [0, 1, 2, 3, 4, 5]),
        ("123", [3], "1-2-3", [1]),
        ("1121", [3, 4], "1-2-1", [1, 2, 3, 4, 5]),
        ("1121", [2, 1], None, []),
        ("121", [2], None, []),
        ("121", [], None, []),
        ("122", [1, 2], None, []),
    ],
)
def test_a_pattern_is_named_for_the_cells_that_it_settles(
    turn, needs, numbers, name, settled
):
    constraints = along_a_wall(needs, turn)
    used = [turn(0, col) for col in numbers]
    found = {col: wall_pattern(turn(1, col), used, constraints) for col in range(-1, 8)}
    named = {col: pattern.name for col, pattern in found.items() if pattern}
    assert named == dict.fromkeys(settled, name)


def test_a_run_that_touches_a_cell_off_its_wall_is_no_pattern():
    *run, last = along_a_wall("121", WAYS[0])
    run.append(last._replace(cells=last.cells | {(0, 4)}))
    assert wall_pattern((1, 1), [(0, 1), (0, 2)], run) is None
