"""The rule book as a program: the right answer to a case, under any house rules.

This does not use `minesweeper.Game`. The tour has its readers rewrite that, and
`verify` must be able to check it like any other game. A test holds the two together.
"""

from collections.abc import Callable, Iterable

from minesweeper import Cell, neighbours
from sweeper.verify import rule_book as book
from sweeper.verify.cases import (
    CHORD,
    FLAG,
    FLAG_FACE,
    HIDDEN_FACE,
    LOST,
    MINE_FACE,
    PLAYING,
    REVEAL,
    WON,
    Case,
    Move,
    Shown,
)
from sweeper.verify.rule_book import House, Rule, Stage


class Unfair(Exception):
    """Two right programs could answer this case differently, so it is not used."""


class Reference:
    """One game. Each step is a method, so that a mistake can replace just one."""

    def __init__(self, case: Case, house: House) -> None:
        """Set up the case's board. Its moves are not made yet."""
        self.width = case.width
        self.height = case.height
        self.mines = case.mines
        self.safe_count = case.area - len(case.mines)
        self.house = house
        # The keys of this are all the cells of the board, row by row.
        self.neighbours = neighbours(case.width, case.height)
        self.opened: dict[Cell, str] = {}  # each open cell, with its face
        self.flags: set[Cell] = set()
        self.moves: list[Move] = []
        self.state = PLAYING

    def allows(self, house_rule: str) -> bool:
        """Whether a house rule holds. Raises Unfair if that is not yet known."""
        if house_rule not in self.house:
            raise Unfair
        return self.house[house_rule]

    def make(self, move: Move) -> None:
        """Make one move, and see whether it ends the game."""
        if self.state != PLAYING or self.leaves_a_gap(move):
            raise Unfair
        self.moves.append(move)
        if move.action == REVEAL:
            self.reveal(move.cell)
        elif move.action == FLAG:
            self.flag(move.cell)
        else:
            self.chord(move.cell)
        if self.is_lost():
            self.state = LOST
        elif self.is_cleared() or self.is_won_by_flags():
            self.state = WON

    def leaves_a_gap(self, move: Move) -> bool:
        """Whether a flag has just come off beside an open 0, and its cell stays hidden.

        Right programs differ on which later moves flood into such a cell.
        """
        if not self.moves or self.moves[-1].action != FLAG:
            return False
        cell = self.moves[-1].cell
        faces = [self.face(near) for near in self.neighbours[cell]]
        is_gap = self.is_hidden(cell) and "0" in faces
        return is_gap and move != Move(REVEAL, *cell)

    # The moves

    def reveal(self, cell: Cell) -> None:
        """Make a reveal move, on a cell of any kind."""
        if cell in self.opened:
            if self.cells_to_chord(cell) and self.allows(book.REVEAL_CHORDS):
                self.chord(cell)
        elif cell not in self.flags or self.allows(book.REVEAL_OPENS_FLAGS):
            self.flood(cell)

    def flag(self, cell: Cell) -> None:
        """Make a flag move, on a cell of any kind."""
        if cell in self.flags:
            self.flags.remove(cell)
        elif cell not in self.opened and not self.is_out_of_flags():
            self.flags.add(cell)

    def chord(self, cell: Cell) -> None:
        """Make a chord move, on a cell of any kind."""
        for near in self.cells_to_chord(cell):
            self.flood(near)
        if self.is_lost():
            open_or_mined = self.mines.union(self.opened)
            if open_or_mined.issuperset(self.neighbours):
                raise Unfair  # It has opened both a mine and the last safe cell.

    # What the moves are made of

    def flood(self, start: Cell) -> None:
        """Open a cell, and all that it spreads to."""
        waiting = [start]
        self.open(start)
        while waiting:
            for near in self.spreads_to(waiting.pop()):
                if self.takes_flood(near):
                    self.open(near)
                    waiting.append(near)

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        """The cells that the flood goes on to, from one that it has just opened."""
        return self.neighbours[cell] if self.opened[cell] == "0" else ()

    def takes_flood(self, cell: Cell) -> bool:
        """Whether the flood opens a cell that it has come to."""
        if cell in self.opened:
            return False
        return cell not in self.flags or self.allows(book.FLOOD_OPENS_FLAGS)

    def open(self, cell: Cell) -> None:
        """Open one cell, and no other."""
        self.flags.discard(cell)
        self.opened[cell] = MINE_FACE if self.is_mine(cell) else str(self.clue(cell))

    def is_mine(self, cell: Cell) -> bool:
        """Whether opening this cell loses."""
        return cell in self.mines

    def clue(self, cell: Cell) -> int:
        """How many of a cell's neighbours are mines."""
        return len(self.mines.intersection(self.neighbours[cell]))

    def is_out_of_flags(self) -> bool:
        """Whether a new flag is refused."""
        all_used = len(self.flags) >= len(self.mines)
        return all_used and self.allows(book.FLAGS_ARE_LIMITED)

    def can_chord(self, cell: Cell) -> bool:
        """Whether a cell is open, with as many flags round it as its clue."""
        flags = self.flags.intersection(self.neighbours[cell])
        return self.face(cell) == str(len(flags))

    def cells_to_chord(self, cell: Cell) -> list[Cell]:
        """The cells that a chord here would open."""
        if not self.can_chord(cell):
            return []
        return [near for near in self.neighbours[cell] if self.is_hidden(near)]

    # The ending

    def is_lost(self) -> bool:
        """Whether a mine is open."""
        return MINE_FACE in self.opened.values()

    def is_cleared(self) -> bool:
        """Whether every safe cell is open."""
        return len(self.opened) == self.safe_count

    def is_won_by_flags(self) -> bool:
        """Whether the flags are on just the mines, in a house where that wins."""
        if self.flags != self.mines or not self.allows(book.FLAGS_CAN_WIN):
            return False
        if self.moves[-1].action != FLAG:
            raise Unfair  # A wrong flag was opened. Many programs do not look then.
        return True

    # What is shown

    def face(self, cell: Cell) -> str:
        """The character that a cell shows."""
        return FLAG_FACE if cell in self.flags else self.opened.get(cell, HIDDEN_FACE)

    def is_hidden(self, cell: Cell) -> bool:
        """Whether a cell is neither open nor flagged."""
        return self.face(cell) == HIDDEN_FACE

    def shown(self) -> Shown:
        """The rows and the state, as a program should give them."""
        faces = "".join(map(self.face, self.neighbours))
        starts = range(0, len(faces), self.width)
        rows = tuple(faces[start : start + self.width] for start in starts)
        return Shown(rows, self.state)

    def rule_for(self, move: Move) -> Rule:
        """The rule that says what this move would do."""
        cell = move.cell
        if move.action == CHORD:
            return Rule.CHORD if self.can_chord(cell) else Rule.NO_CHORD
        if move.action == FLAG:
            return Rule.FLAG_ON_OPEN if cell in self.opened else Rule.FLAG
        if cell in self.flags or self.cells_to_chord(cell):
            return Rule.FLAGS_ELSEWHERE
        if cell in self.opened:
            return Rule.REPEAT
        if cell in self.mines:
            return Rule.LOSS
        return Rule.FLOOD if self.clue(cell) == 0 else Rule.CLUE


GameMaker = Callable[[Case, House], Reference]


def played(case: Case, house: House, new_game: GameMaker = Reference) -> Reference:
    """The game after the case's moves. Raises Unfair."""
    game = new_game(case, house)
    for move in case.moves:
        game.make(move)
    return game


def right_answer(case: Case, stage: Stage, house: House) -> Shown | None:
    """What a right program shows. None if the case is unfair, or is past the stage."""
    if not case.is_playable():
        return None
    game = Reference(case, house)
    try:
        for move in case.moves:
            if not stage.has(game.rule_for(move)):
                return None
            game.make(move)
    except Unfair:
        return None
    if game.state != PLAYING and not stage.checks_state:
        return None
    return game.shown()
