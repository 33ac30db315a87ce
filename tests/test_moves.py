"""The laws of chords, marks, undo and the clock."""

import model
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule
from model import Clock, boards, deals, picture

import minesweeper
from minesweeper import Game, Level, State

seeds = st.integers(0, 10**9)


def moves(cells):
    return st.lists(
        st.tuples(st.sampled_from(["reveal", "mark", "chord"]), st.sampled_from(cells))
    )


@given(deals(), seeds, st.data())
def test_the_real_board_never_changes_after_the_first_move(deal, seed, data):
    size, start = deal
    level = Level(*size)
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
        if cell in self.opened and len(around & self.flags) == len(
            around & self.board.mines
        ):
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
            self.doubts |= (
                {cell} if cell in self.flags and self.question_marks else set()
            )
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
        assert self.game.player_board == {
            cell: self.face(cell) for cell in self.board.cells
        }
        assert (self.game.state is State.WON) == self.won()
        assert (self.game.state is State.LOST) == bool(self.gone_off)
        left = 0 if self.won() else len(self.board.mines) - len(self.flags)
        assert self.game.mines_left == left
        assert self.game.safe_left == len(self.board.safe) - len(self.opened)


TestRandomPlay = RandomPlay.TestCase


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (3, 0), (0, 4)])
def test_a_cell_off_the_board_is_refused(cell):
    game = Game(Level(4, 3, 1))
    for move in (
        game.reveal,
        game.mark,
        game.chord,
        lambda cell: Game.from_mines(4, 3, {cell}),
    ):
        with pytest.raises(ValueError, match="3 rows and 4 columns"):
            move(cell)
    assert game.state is State.READY


def test_a_click_on_a_flag_does_nothing():
    game = Game.from_mines(*picture("*.."))
    game.mark((0, 0))
    assert game.reveal((0, 0)) == {}
    assert game.state is State.READY


def test_a_losing_chord_shows_and_names_the_wrong_flag():
    game = Game.from_mines(*picture("*..", "...", "..*"), clock=Clock())
    game.reveal((0, 1))
    game.mark((1, 1))
    game.chord((0, 1))
    assert [game.player_board[cell] for cell in [(0, 0), (1, 1), (2, 2)]] == [
        "@",
        "X",
        "*",
    ]
    assert game.position().rows == ("*10", "1F1", "HH*")
    assert minesweeper.ending_text(game) == (
        "You lose after 0.00 s. Mine at row 1, column 1. Wrong flag at row 2, column 2."
    )


def test_the_clock_runs_from_the_first_reveal_to_the_end_and_undo_keeps_it():
    clock = Clock()
    game = Game.from_mines(*picture(".*.*."), clock=clock)
    times = []
    for step in (
        lambda: game.reveal((0, 0)),
        lambda: game.reveal((0, 1)),
        game.undo,
        game.undo,
    ):
        step()
        clock.now += 2
        times.append(game.watch.read())
    assert times == pytest.approx([2, 2, 4, 6])
