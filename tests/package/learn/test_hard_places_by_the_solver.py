"""The positions that the quick game finds promising are so for the solver too."""

import random

from minesweeper import Level
from solver import Knowledge
from sweeper.learn import hard_places
from sweeper.learn.drills import with_flags

LEVEL = Level(7, 5, 9)
SEEDS = range(25)


def after_pairs(position):
    known = Knowledge(position)
    while moves := known.count() or known.compare():
        assert {move.action for move in moves} == {"flag"}
    return known


def stuck_in(seed):
    game = hard_places.QuickGame(LEVEL, random.Random(seed))
    return [game.position() for _ in game.stuck_positions()]


def found_by(places, seed):
    return [
        with_flags(each.position, ()) for each in places(LEVEL, random.Random(seed))
    ]


def has_a_short_chain(position):
    known = after_pairs(position)
    counts = [patterns.counts for patterns in known.sweep()]
    return len(known.around) <= 7 and any(0 in c.with_mine.values() for c in counts)


def test_a_chain_is_looked_for_beside_seven_numbers_at_most():
    firsts = []
    for seed in 11, 28, 43, 52:
        possible = list(filter(has_a_short_chain, stuck_in(seed)))
        found = found_by(hard_places.places_with_a_chain, seed)
        assert found[:1] == possible[:1]
        assert set(found) <= set(possible)
        firsts += [len(after_pairs(position).around) for position in found[:1]]
    assert firsts == [4, 7, 3]  # The first game has chains only beside 8 and 9.


def test_each_place_for_the_counter_has_a_safe_cell():
    found = [
        position
        for seed in SEEDS
        for position in found_by(hard_places.places_for_the_counter, seed)
    ]
    assert found
    for position in found:
        assert "reveal" in {
            move.action for move in after_pairs(position).use_mine_total()
        }


def test_a_toss_is_walled_in_and_has_at_least_three_other_cells():
    sizes = []
    for seed in range(150):
        for place in hard_places.places_with_a_toss(
            Level(6, 5, 7), random.Random(seed)
        ):
            known = after_pairs(place.position)
            left = known.around.get((0, 1)) == {(0, 0), (1, 0)}
            right = known.around.get((0, 4)) == {(0, 5), (1, 5)}
            assert left or right
            sizes.append(len(known.unknown))
    assert min(sizes) == 5
