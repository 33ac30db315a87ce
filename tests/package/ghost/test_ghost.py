import model
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from model import Clock, touch

from minesweeper import State
from sweeper.ghost import GhostGame

SIDES = (8, 12, 16)


LONE = [{(0, 0)}] * 3


class PlainGhosts:
    """The rules of GhostSweeper, worked out afresh from sets at every move."""

    def __init__(self, layouts):
        self.layouts, self.score, self.used, self.outcome = layouts, 0, 0, None
        self.enter(1)

    def enter(self, level):
        self.level, self.jokers, self.started = level, 2 * level, False
        self.board = model.Board(
            SIDES[level - 1], SIDES[level - 1], self.layouts[level - 1]
        )
        self.opened, self.shown, self.marked = set(), set(), set()

    def wait(self, seconds):
        if self.started and not self.outcome:
            self.used += seconds + 1e-6  # Reading the clock takes time too.
        self.outcome = self.outcome or (State.LOST if self.used >= 180 else None)

    def play(self, action, cell):
        area = (
            {c for c in self.board.cells if c == cell or touch(c, cell)}
            - self.opened
            - self.shown
        )
        if self.outcome or (action != "joker" and cell not in area):
            return
        if action == "mark":
            self.marked ^= {cell}
        elif action == "reveal" and cell in self.marked:
            return
        elif action == "joker" or (cell in self.board.mines and not self.started):
            if area and self.jokers:
                self.jokers -= 1
                self.uncover(area)
        elif cell in self.board.mines:
            self.outcome = State.LOST
        else:
            self.uncover({cell})

    def uncover(self, cells):
        ghosts, self.started = self.board.mines, True
        new = model.flooded(self.board, cells - ghosts, self.marked | self.opened)
        self.score += 10 * sum(model.clue(cell, ghosts) for cell in new)
        self.opened |= new
        self.shown |= cells & ghosts
        for ghost in [*ghosts] * len(ghosts):
            around = {cell for cell in self.board.cells if touch(cell, ghost)}
            trapped = (
                around - ghosts <= self.opened
                if around - ghosts
                else around & self.shown
            )
            if trapped and ghost not in self.shown:
                self.shown.add(ghost)
                self.score += 20
        if self.shown == ghosts:
            self.score += 250 * self.jokers
            if self.level < 3:
                self.enter(self.level + 1)
            else:
                self.score += 10 * int(180 - self.used)
                self.outcome = State.WON


near_the_corner = st.tuples(st.integers(0, 3), st.integers(0, 3))


steps = st.tuples(
    st.sampled_from(["reveal", "reveal safely", "reveal safely", "joker", "mark"]),
    st.tuples(st.integers(0, 4), st.integers(0, 4)),
    st.sampled_from([0, 0, 0.25, 1.5, 9, 40]),
)


@settings(max_examples=60)
@given(
    st.lists(
        st.frozensets(near_the_corner, min_size=1, max_size=9), min_size=3, max_size=3
    ),
    st.lists(steps, min_size=20, max_size=45),
)
def test_whole_games_score_as_the_plain_rules_do(layouts, moves):
    game, plain = (
        GhostGame(layouts=layouts, clock=(clock := Clock())),
        PlainGhosts(layouts),
    )
    for action, cell, seconds in moves:
        if action == "reveal safely":
            left = sorted(set(plain.board.safe) - plain.opened) or [cell]
            action, cell = "reveal", left[sum(cell) % len(left)]
        getattr(game, action)(cell)
        plain.play(action, cell)
        clock.now += seconds
        plain.wait(seconds)
        assert (game.score, game.level, game.jokers) == (
            plain.score,
            plain.level,
            plain.jokers,
        )
        assert game.ghosts_left == len(plain.board.mines - plain.shown)
        assert (game.state if game.over else None) == plain.outcome
        assert model.open_cells(game.position().rows) == plain.opened


def test_the_levels():
    game = GhostGame(seed=7)
    assert [boards.level.width for boards, _ in game.rounds] == [8, 12, 16]
    assert [len(boards.real_board) for boards, _ in game.rounds] == [10, 25, 60]
    assert (game.level, game.jokers, game.ghosts_left, game.state) == (
        1,
        2,
        10,
        State.READY,
    )
    assert GhostGame(seed=7).hiding == game.hiding != GhostGame(seed=8).hiding


def test_every_kind_of_points():
    game = GhostGame(layouts=LONE, clock=Clock())
    for _ in SIDES:
        game.reveal((5, 5))
    assert (game.state, game.score) == (State.WON, 3 * (30 + 20) + 12 * 250 + 180 * 10)


def test_a_ghost_among_ghosts_is_trapped_with_them():
    game = GhostGame(layouts=[{(0, 0), (0, 1), (1, 0), (1, 1)}, *LONE[1:]])
    game.reveal((7, 7))
    assert (game.level, game.rounds[0].points["ghosts"]) == (2, 80)


@pytest.mark.parametrize("layouts", [LONE[:2], [{(8, 0)}] * 3])
def test_bad_layouts_are_refused(layouts):
    with pytest.raises(ValueError, match=r"3 layouts|off the board"):
        GhostGame(layouts=layouts)
