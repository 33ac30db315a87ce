"""The classic game as it is kept: a setup, a deal, and a list of timed moves."""

import time
from collections.abc import Callable
from dataclasses import replace

from minesweeper import (
    FLAG,
    REVEALABLE,
    Cell,
    Faces,
    Game,
    InputError,
    Layout,
    State,
    TracedGame,
    name,
)
from sweeper.rules.daily import start_for
from sweeper.rules.moves import Action, TimedMove, with_faces
from sweeper.rules.setup import Setup


class ClassicGame(TracedGame):
    """A Game that notes its moves, and may be a logical puzzle or come from a file."""

    noun = "mine"
    is_tracing = False  # until the player asks for the trace

    def __init__(
        self,
        setup: Setup,
        layout: Layout | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        super().__init__(
            setup.level, setup.seed, setup.first, setup.question_marks, clock
        )
        self.seed_was_given = setup.seed is not None
        self.setup = replace(setup, seed=self.seed)
        self.moves: list[TimedMove] = []
        if layout is not None:
            self.place_mines(frozenset(layout))
        # Show a file's position, if any. `neighbours` has the cells row by row.
        for cell, letter in zip(self.neighbours, "".join(setup.rows), strict=False):
            if letter == FLAG:
                self.player_board[cell] = FLAG
            elif letter != "H":
                self.player_board[cell] = int(letter)
                self.safe_left -= 1

    @property
    def undecided(self) -> bool:
        """Whether this is a logical puzzle that has no mines until its first move."""
        return self.setup.no_guess and not self.dealt

    @property
    def boards(self) -> Game:
        """The real board and the player board, which this game holds itself."""
        return self

    def cells_at_risk(self, action: Action, cell: Cell | None) -> list[Cell]:
        """The cells that a move would open, where a mine would lose the game."""
        is_protected = self.start is None and not self.setup.file
        if cell is None or action is Action.MARK or self.over or is_protected:
            return []
        if action is Action.REVEAL and self.player_board[cell] in REVEALABLE:
            return [cell]
        return self.cells_to_chord(cell)

    def layouts(self) -> list[Layout]:
        """A list of the one board's mines, or an empty list before the deal."""
        return [self.real_board] if self.dealt else []

    def deal(self, start: Cell) -> Layout:
        """Choose the mines for a first move, as a logical puzzle if that is wanted."""
        if not self.setup.no_guess:
            return super().deal(start)
        if self.setup.grade:
            from sweeper.dealing import graded

            return graded.deal(self.level, start, self.setup.grade, self.seed)
        from sweeper.dealing import puzzles

        return puzzles.deal(self.level, start, self.setup.logic, self.seed)

    def apply(self, action: Action, cell: Cell | None = None) -> Faces:
        """Make a move, note it in `moves`, and return the faces that it changed."""
        self.calls.clear()
        match action:
            case Action.REVEAL if cell:
                return self.reveal(cell)
            case Action.CHORD if cell:
                return self.chord(cell)
            case Action.MARK if cell:
                return self.mark(cell)
            case Action.UNDO if not cell:
                return self.undo()
            case Action.ANSWER if not cell:
                return self.answer()
        raise ValueError(f"the classic game has no move {action.value} {cell}")

    @property
    def marked_start(self) -> Cell | None:
        """The cell where a daily puzzle must be started, until it has been."""
        if self.setup.daily and self.start is None:
            return start_for(self.level, self.setup.daily)
        return None

    def reveal(self, cell: Cell) -> Faces:
        """Open a cell and note the move. On a cell that cannot be opened, chord."""
        if self.marked_start and cell != self.marked_start:
            where = name(self.marked_start)
            raise InputError(f"Everyone starts the daily puzzle at {where}. Open that.")
        if self.player_board.get(cell) not in REVEALABLE:
            return self.chord(cell)
        changed = super().reveal(cell)
        self.note(Action.REVEAL, cell)
        return changed

    def chord(self, cell: Cell) -> Faces:
        changed = super().chord(cell)
        self.note(Action.CHORD, cell)
        return changed

    def mark(self, cell: Cell) -> Faces:
        changed = super().mark(cell)
        self.note(Action.MARK, cell)
        return changed

    def undo(self) -> Faces:
        if not self.history:
            return {}
        changed = super().undo()
        self.note(Action.UNDO)
        return changed

    def answer(self) -> Faces:
        """Give up: the game is lost, and the mines are shown."""
        self.set_state(State.LOST)
        self.note(Action.ANSWER)
        return self.show(self.faces_after_loss(exploded=()))

    def note(self, action: Action, cell: Cell | None = None) -> None:
        """Keep a move, even one that changed nothing: it still counts as a click."""
        self.moves.append(TimedMove(action, cell, self.watch.read()))

    @property
    def took_one_move(self) -> bool:
        """Whether just one move has set out to open anything."""
        openings = [move for move in self.moves if move.action is not Action.MARK]
        return len(openings) == 1

    def last_opened(self) -> list[Cell]:
        """The cells that the last move set out to open."""
        move = self.moves[-1]
        assert move.cell is not None
        if move.action is Action.REVEAL:
            return [move.cell]
        before_move = with_faces(self, self.history[-1])
        return before_move.cells_to_chord(move.cell)

    def forced_mines(self, cell: Cell) -> list[Cell]:
        """The unflagged cells round a number, if all its closed cells must be mines."""
        self.check_on_board(cell)
        closed = [near for near in self.neighbours[cell] if not self.is_open(near)]
        if self.over or len(closed) != self.player_board[cell]:
            return []
        return [near for near in closed if self.player_board[near] != FLAG]
