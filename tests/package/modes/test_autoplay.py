import re

import pytest


@pytest.mark.parametrize(
    "argv", ["autoplay expert", "autoplay --strategy random", "ghost --autoplay"]
)
def test_autoplay_ends_once_repeats_itself_and_stores_nothing(run, home, argv):
    outs = [run(*argv.split(), "--seed", 4)[1] for _ in range(2)]
    assert outs[0] == outs[1]
    assert len(re.findall("You win|You lose", outs[0])) == 1
    assert not home.exists()


def test_ghost_autoplay_speaks_of_ghosts(run):
    out = "".join(run("ghost", "--autoplay", "--seed", seed)[1] for seed in range(4))
    assert "has all its ghosts" in out
    assert "mine" not in out
