import re

from helpers import ROWS


def test_replay_points_out_each_slip(run, board_file):
    run("--board", board_file(*ROWS), typed="1 4\nf 3 2\nf 3 2\n4 4\n1 1\n")
    out = run("replay")[1]
    assert "Move 2 of 5: mark row 3, column 2. A missed certainty" in out
    assert re.findall(r"Move (.).* needless guess, (..)% risk", out) == [
        ("4", "25"),
        ("5", "50"),
    ]
    assert out.endswith("3 slips in all.\n")
