"""GhostSweeper's verdicts, against a list of the layouts that fit what was shown."""

import itertools
import json
import random
from unittest.mock import patch

import model
import pytest

from minesweeper import Level
from sweeper import ghost
from sweeper.coach.ghost import GhostCoach
from sweeper.coach.review import judge_moves
from sweeper.coach.verdicts import risk_of
from sweeper.rules.moves import Action

LEVEL = Level(4, 4, 4)
TILES = list(itertools.product(range(4), range(4)))
AROUND = {a: {b for b in TILES if model.touch(a, b)} for a in TILES}


def after(ghosts, shown, action, tile):
    """What is shown after a move, or None if it loses. The rules, said plainly."""
    if tile in ghosts and action is Action.REVEAL and shown:
        return None
    is_joker = action is Action.JOKER or tile in ghosts
    waiting = [tile, *AROUND[tile]] if is_joker else [tile]
    shown = dict(shown)
    for each in waiting:
        if each not in shown:
            shown[each] = "*" if each in ghosts else len(AROUND[each] & ghosts)
            waiting += AROUND[each] if shown[each] == 0 else []
    for _ in ghosts:
        for each in ghosts:
            safe = AROUND[each] - ghosts
            if safe <= shown.keys() if safe else AROUND[each] & shown.keys():
                shown[each] = "*"
    return shown


@pytest.mark.parametrize("seed", range(100, 170))  # 145 needs an area before a joker.
def test_risks_and_slips_are_those_of_the_layouts_that_fit(seed):
    dice = random.Random(seed)
    real = frozenset(dice.sample(TILES, LEVEL.mines))
    fitting = list(map(frozenset, itertools.combinations(TILES, LEVEL.mines)))
    with patch.object(ghost, "LEVELS", (LEVEL,) * 3):
        game, unplayed = [ghost.GhostGame(0, [real] * 3) for _ in range(2)]
    shown = {}
    expected = []
    while game.level == 1:
        covered = [tile for tile in TILES if tile not in shown]
        odds = {t: sum(t in each for each in fitting) / len(fitting) for t in covered}
        is_joker = game.jokers and dice.random() < 0.25
        action = Action.JOKER if is_joker else Action.REVEAL
        tile = dice.choice([t for t in covered if is_joker or t not in real])
        on_the_edge = [t for t in shown if AROUND[t] - shown.keys()]
        if is_joker and on_the_edge:  # It may show a ghost that was not trapped.
            tile = dice.choice(on_the_edge)
        if shown and not is_joker:
            expected.append((odds[tile], 0 in odds.values() and odds[tile] > 0))
            coach = GhostCoach(game, game.position())
            assert risk_of(coach, [tile]).slip == expected[-1][1]
        seen = after(real, shown, action, tile)
        fitting = [e for e in fitting if after(e, shown, action, tile) == seen]
        shown = seen
        game.apply(action, tile)
    judged = [each.risk for each in judge_moves(unplayed, game.moves)]
    assert [(risk.chance > 0, risk.slip) for risk in judged] == [
        (chance > 0, slip) for chance, slip in expected
    ]
    for risk, (chance, _) in zip(judged, expected, strict=True):
        assert not risk.exact or risk.chance == pytest.approx(chance)


def test_the_last_neighbour_of_an_untrapped_ghost_is_no_risk(run):
    run("ghost", "--seed", 2, typed="4 4\n5 1\n5 5\n4 5\n")
    risks = json.loads(run("replay", 1, "--json")[1])["risks"]
    assert 4 not in [risk["move"] for risk in risks]
    review = run("replay", 1)[1]
    assert "row 4, column 5. That was certainly safe." in review
    assert ("Ghosts left" in review, "Mines left" in review) == (True, False)
