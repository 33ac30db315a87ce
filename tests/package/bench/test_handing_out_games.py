"""Who gets which boards, and how results that come in any order are scored."""

from concurrent.futures import Future

import pytest
from hypothesis import given
from hypothesis import strategies as st

from minesweeper import BEGINNER
from sweeper.bench import boards, contest
from sweeper.bench.contest import Contest
from sweeper.bench.losses import Loss
from sweeper.bench.players import Player
from sweeper.bench.referee import Played
from sweeper.bots.faults import Fault, LoadFault, TimeoutFault
from sweeper.rules.setup import Setup

# A player's name says how each of its games goes.
GAMES = {
    "1": Played(None, 1, 0.5),
    "0": Played(Loss("forced"), 0.5, 0.5),
    "F": Played(Loss("fault"), 0.5, 0.5, Fault("F")),
    "T": Played(Loss("fault"), 0.5, 0.5, TimeoutFault("T")),
    "L": Played(Loss("fault"), 0, 0.5, LoadFault("L")),
}


def earned(games):
    """A model: the results of playing the games one after another."""
    for count in range(1, len(games)):
        so_far = games[:count]
        if so_far.endswith(("L", "TTT")) or so_far.count("T") == 10:
            return so_far + "F" * (len(games) - count)
    return games


def held(names, in_flight=1, largest=20, dice=None):
    """A finished contest, its batches, and the first faults that it told of."""
    batches = []
    waiting = []
    told = []

    def submit(player, batch):
        batches.append((player.name, [board.setup.seed for board in batch]))
        results = [GAMES[player.name[board.setup.seed]] for board in batch]
        waiting.append((Future(), results))
        return waiting[-1][0]

    def finish_one(futures, *_):
        if not waiting:
            return set(), set()
        future, results = waiting.pop(dice.randrange(len(waiting)) if dice else 0)
        future.set_result(results[: dice.randint(1, len(results))] if dice else results)
        return {future}, set()

    def tell(player, board, fault):
        told.append((player.name, board.setup.seed))

    made = Contest(
        list(map(Player, names)), boards.seeded(Setup(BEGINNER), len(names[0])), tell
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(contest, "wait", finish_one)
        made.play(submit, in_flight, largest)
    return made, batches, told


@given(
    st.lists(st.text("1110FTTL", min_size=25, max_size=25), min_size=1, max_size=3),
    st.integers(1, 5),
    st.integers(1, 8),
    st.randoms(use_true_random=False),
)
def test_each_gets_what_it_earns_however_the_batches_go(
    names, in_flight, largest, dice
):
    made, _, told = held(names, in_flight, largest, dice)
    first_faults = []
    for name, report in zip(names, made.reports, strict=True):
        games = earned(name)
        faults = [number for number, game in enumerate(games) if game in "FTL"]
        assert report.results == "".join(str(int(game == "1")) for game in games)
        assert report.faults == len(faults)
        assert sum(report.losses.values()) == report.games - report.wins
        first_faults += [(name, number) for number in faults[:1]]
    assert sorted(told) == sorted(first_faults)


@pytest.mark.parametrize(
    ("games", "results"),
    [("1TT1TT1", "1001001"), ("1TTT11", "100000"), ("T1" * 11, "01" * 9 + "0000")],
)
def test_a_bot_is_out_when_it_keeps_timing_out(games, results):
    made, _, _ = held([games])
    [report] = made.reports
    assert report.results == results
    assert report.forfeits == earned(games).count("F")
    assert ("kept timing out" in str(report)) == bool(report.forfeits)


def test_batches_are_shared_evenly_and_sized_by_each_players_pace():
    ones, zeros = "1" * 12, "0" * 12
    _, batches, _ = held([ones, zeros], in_flight=2)
    assert batches[:3] == [
        (ones, [0, 1, 2, 3, 4]),
        (zeros, [0, 1, 2, 3, 4]),
        (ones, [5, 6, 7, 8, 9]),
    ]


def test_a_player_who_is_out_loses_the_rest_at_once_and_in_no_time():
    made, batches, _ = held(["L" * 2000])
    assert (len(batches), made.reports[0].faults) == (1, 2000)
    assert (made.reports[0].cpu_seconds, made.reports[0].cleared) == (0.5, 0)


@pytest.mark.parametrize(("ahead", "may_go_on"), [(9999, True), (10_000, False)])
def test_nobody_gets_more_than_ten_thousand_boards_ahead(ahead, may_go_on):
    made = Contest([Player(), Player()], range(20_000), print)
    made.entrants[0].take(ahead)
    assert made.may_go_on(made.entrants[0]) == may_go_on
