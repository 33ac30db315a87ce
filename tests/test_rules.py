"""The laws of the classic game."""

import random
from collections import Counter
from unittest.mock import patch

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from model import Clock, boards, open_cells, picture

import minesweeper
from minesweeper import ADVANCED, BEGINNER, EXPERT, INTERMEDIATE, Game, Level, State

seeds = st.integers(0, 10**9)
rules = st.sampled_from(["opening", "safe"])


@st.composite
def deals(draw):
    """A level and a cell on it."""
    width, height = draw(st.integers(1, 8)), draw(st.integers(1, 8))
    level = Level(width, height, draw(st.integers(0, width * height - 1)))
    return level, (draw(st.integers(0, height - 1)), draw(st.integers(0, width - 1)))


def test_the_presets():
    assert [Level(9, 9, 10), Level(16, 16, 40), Level(30, 16, 99)] == [
        BEGINNER,
        INTERMEDIATE,
        ADVANCED,
    ]
    assert EXPERT is ADVANCED


@given(deals(), seeds, rules)
def test_the_mine_total_holds_and_the_first_move_is_safe(deal, seed, first):
    level, start = deal
    game = Game(level, seed=seed, first=first)
    assert len(game.real_board) == level.mines
    game.reveal(start)
    assert len(game.real_board) == level.mines
    assert start not in game.real_board
    assert game.state in (State.PLAYING, State.WON)


@given(deals(), seeds, rules)
def test_the_first_move_shifts_just_the_mines_in_its_zone(deal, seed, first):
    level, start = deal
    game = Game(level, seed=seed, first=first)
    zone = {cell for cell in game.player_board if cell == start or model.touch(cell, start)}
    if first == "safe" or len(zone) + level.mines > level.width * level.height:
        zone = {start}
    before = game.real_board
    game.reveal(start)
    assert before - game.real_board == before & zone
    assert not game.real_board & zone


@given(deals(), seeds, st.data())
def test_marks_before_the_first_move_change_neither_deal_nor_clock(deal, seed, data):
    level, start = deal
    clock = Clock()
    plain, marked = Game(level, seed=seed), Game(level, seed=seed, clock=clock)
    for cell in data.draw(st.sets(st.sampled_from(list(plain.player_board)))) - {start}:
        marked.mark(cell)
    clock.now += 5
    assert (marked.state, marked.watch.read()) == (State.READY, 0)
    plain.reveal(start)
    marked.reveal(start)
    assert marked.real_board == plain.real_board


def test_a_seed_means_the_same_board_for_ever():
    dice = random.Random(7)
    draws = {(row, col): dice.random() for row in range(9) for col in range(9)}
    assert Game(BEGINNER, seed=7).real_board == set(sorted(draws, key=draws.get)[:10])


def test_games_without_a_seed_differ_and_leave_global_randomness_alone():
    state = random.getstate()
    assert Game(EXPERT).real_board != Game(EXPERT).real_board
    assert len({Game(BEGINNER).seed for _ in range(200)}) > 190
    assert random.getstate() == state


def test_every_allowed_layout_is_equally_likely():
    dealt = Counter()
    for seed in range(3000):
        game = Game(Level(5, 1, 2), seed=seed, first="safe")
        game.reveal((0, 2))
        dealt[game.real_board] += 1
    assert len(dealt) == 6
    assert all(420 < count < 580 for count in dealt.values())


@given(boards())
def test_every_number_equals_its_neighbouring_mines(board):
    game = Game.from_mines(*board)
    for cell in board.safe:
        game.reveal(cell)
    assert game.position() == (model.rows_of(board, board.safe, board.mines), len(board.mines))


@given(boards(), st.integers(1, 60), st.data())
def test_the_flood_opens_the_zero_region_and_its_rim_at_any_depth(board, depth, data):
    start = data.draw(st.sampled_from(board.safe))
    game = Game.from_mines(*board)
    with patch.object(minesweeper, "MAX_DEPTH", depth):
        game.reveal(start)
    position = game.position()
    assert open_cells(position.rows) == model.flooded(board, [start])
    if model.clue(start, board.mines) == 0:
        assert game.reveal(start) == {}
        assert game.position() == position


@given(boards(), st.data())
def test_a_game_is_won_exactly_when_all_safe_cells_are_open(board, data):
    game = Game.from_mines(*board)
    for cell in data.draw(st.permutations(board.safe)):
        game.reveal(cell)
        assert (game.state is State.WON) == (open_cells(game.position().rows) == set(board.safe))
    assert (game.state, game.mines_left) == (State.WON, 0)


@given(boards(), st.data())
def test_the_counter_is_mines_minus_flags(board, data):
    game = Game.from_mines(*board)
    marks = data.draw(st.lists(st.sampled_from(board.cells)))
    for cell in marks:
        game.mark(cell)
    assert game.mines_left == len(board.mines) - sum(n % 2 for n in Counter(marks).values())


def moves(cells):
    return st.lists(st.tuples(st.sampled_from(["reveal", "mark", "chord"]), st.sampled_from(cells)))


@given(deals(), seeds, st.data())
def test_the_real_board_never_changes_after_the_first_move(deal, seed, data):
    level, start = deal
    game = Game(level, seed=seed)
    game.reveal(start)
    dealt = game.real_board
    game.undo()
    for action, cell in data.draw(moves(list(game.player_board))):
        getattr(game, action)(cell)
        assert game.real_board == dealt


@given(boards(), st.data())
def test_undo_restores_each_earlier_board(board, data):
    game, earlier = Game.from_mines(*board, question_marks=True), []
    for action, cell in data.draw(moves(board.cells)):
        before = dict(game.player_board), game.mines_left
        if getattr(game, action)(cell):
            earlier.append(before)
    while earlier:
        assert game.undo()
        assert (game.player_board, game.mines_left) == earlier.pop()
        assert game.state is (State.PLAYING if game.start else State.READY)
    assert game.undo() == {}


class RandomPlay(RuleBasedStateMachine):
    """The game beside a model made of three sets and the mines that went off."""

    @initialize(board=boards(side=5, most_mines=5), question_marks=st.booleans())
    def deal(self, board, question_marks):
        self.board, self.question_marks = board, question_marks
        self.game = Game.from_mines(*board, question_marks=question_marks)
        self.opened = self.flags = self.doubts = self.gone_off = frozenset()
        self.past = []

    def cell(self, index):
        return self.board.cells[index % len(self.board.cells)]

    def won(self):
        return self.opened == set(self.board.safe) and not self.gone_off

    def remember(self):
        self.past.append((self.opened, self.flags, self.doubts, self.gone_off))

    def open(self, cells):
        cells = cells - self.flags - self.opened
        if cells and not self.won() and not self.gone_off:
            self.remember()
            self.gone_off = cells & self.board.mines
            blocked = self.flags | self.opened
            self.opened |= model.flooded(self.board, cells - self.board.mines, blocked)

    def chord_in_model(self, cell):
        around = {near for near in self.board.cells if model.touch(cell, near)}
        if cell in self.opened and len(around & self.flags) == len(around & self.board.mines):
            self.open(around)

    @rule(index=st.integers(0, 24))
    def reveal(self, index):
        self.game.reveal(cell := self.cell(index))
        self.chord_in_model(cell) if cell in self.opened else self.open({cell})

    @rule(index=st.integers(0, 24))
    def chord(self, index):
        self.game.chord(self.cell(index))
        self.chord_in_model(self.cell(index))

    @rule(index=st.integers(0, 24))
    def mark(self, index):
        self.game.mark(cell := self.cell(index))
        if cell in self.opened or self.won() or self.gone_off:
            return
        self.remember()
        if cell in self.doubts:
            self.doubts -= {cell}
        else:
            self.doubts |= {cell} if cell in self.flags and self.question_marks else set()
            self.flags ^= {cell}

    @rule()
    def undo(self):
        self.game.undo()
        if self.past:
            self.opened, self.flags, self.doubts, self.gone_off = self.past.pop()

    def face(self, cell):
        mined = cell in self.board.mines
        if cell in self.opened:
            return model.clue(cell, self.board.mines)
        if cell in self.flags or self.won():
            return "X" if self.gone_off and not mined else "F"
        if self.gone_off and mined:
            return "@" if cell in self.gone_off else "*"
        return "?" if cell in self.doubts else "."

    @invariant()
    def agree(self):
        assert self.game.player_board == {cell: self.face(cell) for cell in self.board.cells}
        assert (self.game.state is State.WON) == self.won()
        assert (self.game.state is State.LOST) == bool(self.gone_off)
        left = 0 if self.won() else len(self.board.mines) - len(self.flags)
        assert self.game.mines_left == left
        assert self.game.safe_left == len(self.board.safe) - len(self.opened)


TestRandomPlay = RandomPlay.TestCase


@pytest.mark.parametrize("side", [200, 255])
def test_a_huge_flood_fits_the_default_stack(side):
    game = Game.from_mines(side, side, {(0, 0)})
    game.reveal((side - 1, side - 1))
    assert game.state is State.WON


def test_a_snaking_corridor_opens_to_its_end():
    walls = [(row, range(252) if row % 8 == 3 else range(3, 255)) for row in range(3, 255, 4)]
    game = Game.from_mines(255, 255, {(row, col) for row, cols in walls for col in cols})
    game.reveal((1, 1))
    assert game.state is State.WON


@pytest.mark.parametrize("mines", [20, 24])
def test_a_crowded_board_is_dealt(mines):
    game = Game(Level(5, 5, mines), seed=1)
    game.reveal((2, 2))
    assert len(game.real_board) == mines
    assert game.state is not State.LOST


@pytest.mark.parametrize(
    ("level", "cause"),
    [
        ((5, 5, 25), "0 to 24"),
        ((5, 5, -1), "-1 mines"),
        ((0, 5, 0), "0x5. Use sides from 1 to 255"),
        ((5, 0, 0), "5x0. Use sides"),
        ((256, 5, 1), "256x5"),
        ((5, 256, 1), "5x256"),
    ],
)
def test_an_impossible_level_is_refused(level, cause):
    with pytest.raises(ValueError, match=cause):
        Level(*level)


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 4)])
def test_a_cell_off_the_board_is_refused(cell):
    game = Game(Level(4, 3, 1))
    for move in game.reveal, game.mark, game.chord, lambda cell: Game.from_mines(4, 3, {cell}):
        with pytest.raises(ValueError, match="3 rows and 4 columns"):
            move(cell)
    assert game.state is State.READY


def test_an_unknown_first_move_rule_is_refused():
    with pytest.raises(ValueError, match="opening or safe"):
        Game(BEGINNER, first="lucky")


def test_a_click_on_a_flag_does_nothing():
    game = Game.from_mines(*picture("*.."))
    game.mark((0, 0))
    assert game.reveal((0, 0)) == {}
    assert game.state is State.READY


def test_the_flood_leaves_a_flag_and_the_win_waits_for_it():
    game = Game.from_mines(*picture("....*", ".....", "....."))
    game.mark((1, 1))
    game.reveal((2, 0))
    assert (game.position().rows[1], game.mines_left, game.state) == ("0F011", 0, State.PLAYING)
    game.mark((1, 1))
    game.reveal((1, 1))
    assert game.state is State.WON


def test_too_many_flags_make_the_counter_negative():
    game = Game(BEGINNER)
    for cell in list(game.player_board)[:12]:
        game.mark(cell)
    assert game.mines_left == -2


def test_a_losing_chord_shows_and_names_the_wrong_flag():
    game = Game.from_mines(*picture("*..", "...", "..*"), clock=Clock())
    game.reveal((0, 1))
    game.mark((1, 1))
    game.chord((0, 1))
    assert [game.player_board[cell] for cell in [(0, 0), (1, 1), (2, 2)]] == ["@", "X", "*"]
    assert game.position().rows == ("*10", "1F1", "HH*")
    assert minesweeper.ending(game) == (
        "You lose after 0.00 s. Mine at row 1, column 1. Wrong flag at row 2, column 2."
    )


def test_the_clock_runs_from_the_first_reveal_to_the_end_and_undo_keeps_it():
    clock = Clock()
    game = Game.from_mines(*picture(".*.*."), clock=clock)
    times = []
    for step in lambda: game.reveal((0, 0)), lambda: game.reveal((0, 1)), game.undo, game.undo:
        step()
        clock.now += 2
        times.append(game.watch.read())
    assert times == [2, 2, 4, 6]
