"""Our game, broken in each of the ways that learners' games often are.

`MISTAKES`, at the end, gives each one the sentence that a report prints. A sentence
says what the game does, which is known, and not what its code is, which is not.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import permutations, product
from typing import NamedTuple

from minesweeper import Cell
from sweeper.verify.cases import FLAG, REVEAL, Case, Move, Shown
from sweeper.verify.reference import GameMaker, Reference
from sweeper.verify.rule_book import FLOOD_OPENS_FLAGS, House


class Endless(Exception):
    """The broken game would never finish this move."""


class OffTheBoard(Exception):
    """The broken game would crash, as it looks past the last row or column."""


def block(cell: Cell) -> list[Cell]:
    """The eight places round a cell, whether or not they are on the board."""
    row, col = cell
    places = product([row - 1, row, row + 1], [col - 1, col, col + 1])
    return [place for place in places if place != cell]


def share_a_side(one: Cell, other: Cell) -> bool:
    """Whether two neighbours touch at more than a corner."""
    row, col = one
    other_row, other_col = other
    return row == other_row or col == other_col


# ---- Clues ---------------------------------------------------------------------------


class ClueWraps(Reference):
    """A clue looks at row -1 and column -1, which in Python are the last."""

    def wrapped(self, cell: Cell) -> list[Cell]:
        """The cells that a list of lists gives for the places round this one."""
        places = [(r, c) for r, c in block(cell) if r < self.height and c < self.width]
        return [(row % self.height, col % self.width) for row, col in places]

    def clue(self, cell: Cell) -> int:
        return sum(1 for near in self.wrapped(cell) if near in self.mines)


class MineWraps(ClueWraps):
    """Each mine adds one to the cells round it, row -1 and column -1 included."""

    def clue(self, cell: Cell) -> int:
        return sum(self.wrapped(mine).count(cell) for mine in self.mines)


class EveryEdgeWraps(ClueWraps):
    """A clue looks round all four edges."""

    def wrapped(self, cell: Cell) -> list[Cell]:
        return [(row % self.height, col % self.width) for row, col in block(cell)]


class RowsRunOn(ClueWraps):
    """The board is one flat list, in which each row runs on into the next."""

    def wrapped(self, cell: Cell) -> list[Cell]:
        flat_indexes = [row * self.width + col for row, col in block(cell)]
        return [divmod(index, self.width) for index in flat_indexes]


class EdgeMinesMissed(Reference):
    """A test of the bounds is off by one, so the mines on some edges are not seen.

    A clue can then be 0 beside a mine. Games differ on what floods from there: the
    flood may have the same test of the bounds, and may refuse to open a mine.
    """

    def __init__(
        self,
        case: Case,
        house: House,
        edges: tuple[str, ...],
        flood_misses_edges: bool,
        flood_spares_mines: bool,
    ) -> None:
        super().__init__(case, house)
        self.edges = edges
        self.flood_misses_edges = flood_misses_edges
        self.flood_spares_mines = flood_spares_mines

    def takes_flood(self, cell: Cell) -> bool:
        if self.flood_misses_edges and self.is_left_out(cell):
            return False
        if self.flood_spares_mines and cell in self.mines:
            return False
        return super().takes_flood(cell)

    def is_left_out(self, cell: Cell) -> bool:
        """Whether a cell is on one of the edges."""
        row, col = cell
        is_on = {
            "first row": row == 0,
            "first column": col == 0,
            "last row": row == self.height - 1,
            "last column": col == self.width - 1,
        }
        return any(is_on[edge] for edge in self.edges)

    def clue(self, cell: Cell) -> int:
        mines = self.mines.intersection(self.neighbours[cell])
        return sum(1 for mine in mines if not self.is_left_out(mine))


class EdgeCluesMissed(EdgeMinesMissed):
    """Each mine adds one to the cells round it, but misses those on some edges."""

    def clue(self, cell: Cell) -> int:
        return 0 if self.is_left_out(cell) else Reference.clue(self, cell)


class ClueStopsAtOne(Reference):
    """A clue is set to 1 where it should have 1 added."""

    def clue(self, cell: Cell) -> int:
        return min(1, super().clue(cell))


class ClueMissesCorners(Reference):
    """A clue looks at four neighbours."""

    def clue(self, cell: Cell) -> int:
        mines = self.mines.intersection(self.neighbours[cell])
        return sum(1 for mine in mines if share_a_side(mine, cell))


class ClueOverwritesMine(Reference):
    """A mine that touches another has a clue written over it."""

    def is_mine(self, cell: Cell) -> bool:
        return cell in self.mines and self.clue(cell) == 0


class MineCountsUp(ClueOverwritesMine):
    """A mine is stored as -1, and each mine that touches it adds one to that."""

    def open(self, cell: Cell) -> None:
        super().open(cell)
        if cell in self.mines and not self.is_mine(cell):
            self.opened[cell] = str(self.clue(cell) - 1)


class MinesSwapped(Reference):
    """A mine is read as (col, row)."""

    def __init__(self, case: Case, house: House) -> None:
        swapped = frozenset((col, row) for row, col in case.mines)
        super().__init__(case._replace(mines=swapped), house)


class MinesSwappedInLists(MinesSwapped):
    """A mine is read as (col, row). If it is then off the board, the game crashes."""

    def make(self, move: Move) -> None:
        if not self.mines.issubset(self.neighbours):
            raise OffTheBoard
        super().make(move)


class MovesSwapped(Reference):
    """A move is read as (col, row)."""

    def make(self, move: Move) -> None:
        if (move.col, move.row) not in self.neighbours:
            raise OffTheBoard
        super().make(Move(move.action, move.col, move.row))


class MovesSwappedAndDropped(MovesSwapped):
    """A move is read as (col, row). If it is then off the board, it does nothing."""

    def make(self, move: Move) -> None:
        with suppress(OffTheBoard):
            super().make(move)


class PictureSwapped(Reference):
    """The columns are given as the rows."""

    def shown(self) -> Shown:
        rows, state = super().shown()
        columns = zip(*rows, strict=True)
        return Shown(tuple("".join(column) for column in columns), state)


# ---- The flood -----------------------------------------------------------------------


class FloodFromNumber(Reference):
    """A reveal opens the safe neighbours of its cell, whatever that cell's clue."""

    def also_opens(self, near: Cell) -> bool:
        """Whether this neighbour of the revealed cell is opened."""
        return near not in self.mines

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        if cell == self.moves[-1].cell and self.clue(cell) > 0:
            return filter(self.also_opens, self.neighbours[cell])
        return super().spreads_to(cell)


class ZerosFloodFromNumber(FloodFromNumber):
    """A reveal of a number also opens those of its neighbours that are zeros."""

    def also_opens(self, near: Cell) -> bool:
        return near not in self.mines and self.clue(near) == 0


class FloodPassesNumbers(Reference):
    """Only a mine stops the flood."""

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        return [near for near in self.neighbours[cell] if near not in self.mines]


class NoFlood(Reference):
    """A reveal opens one cell."""

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        return []


class FloodGoesFourWays(Reference):
    """The flood never goes diagonally."""

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        return [near for near in super().spreads_to(cell) if share_a_side(near, cell)]


class DiagonalsDoNotSpread(FloodGoesFourWays):
    """The flood spreads four ways, and then opens the corners of what it reached."""

    def flood(self, start: Cell) -> None:
        before = set(self.opened)
        super().flood(start)
        for cell in self.opened.keys() - before:
            for near in Reference.spreads_to(self, cell):
                self.open(near)


class DiagonalsBlock(Reference):
    """A recursive flood opens diagonal neighbours, which then can never spread."""

    def flood(self, start: Cell) -> None:
        self.open(start)
        for near in self.spreads_to(start):
            if not self.takes_flood(near):
                continue
            if share_a_side(near, start):
                self.flood(near)
            else:
                self.open(near)


class SidesBeforeDiagonals(DiagonalsBlock):
    """The flood visits the four sides in some order, then opens the diagonals."""

    def __init__(self, case: Case, house: House, steps: tuple[Cell, ...]) -> None:
        super().__init__(case, house)
        self.steps = steps

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        row, col = cell
        cells = list(super().spreads_to(cell))
        sides = [(row + down, col + right) for down, right in self.steps]
        return [near for near in sides if near in cells] + cells


class FloodGoesOneStep(Reference):
    """Only the revealed cell spreads."""

    def spreads_to(self, cell: Cell) -> Iterable[Cell]:
        return super().spreads_to(cell) if cell == self.moves[-1].cell else []


class FloodLeavesItsRim(Reference):
    """The flood opens only zeros."""

    def takes_flood(self, cell: Cell) -> bool:
        return self.clue(cell) == 0 and super().takes_flood(cell)


class FloodNeverEnds(Reference):
    """The flood goes back to open cells, so two zeros call each other for ever."""

    def takes_flood(self, cell: Cell) -> bool:
        if self.face(cell) == "0":
            raise Endless
        return super().takes_flood(cell)


# ---- The ending ----------------------------------------------------------------------


class NeverLost(Reference):
    """A mine opens, and the game goes on."""

    def is_lost(self) -> bool:
        return False

    def is_cleared(self) -> bool:
        open_safe_cells = self.opened.keys() - self.mines
        return len(open_safe_cells) == self.safe_count


class NeverWon(Reference):
    """A cleared board is not noticed."""

    def is_cleared(self) -> bool:
        return False


class FirstMoveCannotWin(Reference):
    """The win is looked for only from the second move."""

    def is_cleared(self) -> bool:
        return len(self.moves) > 1 and super().is_cleared()


class FloodCannotWin(Reference):
    """The win is looked for only after a reveal of a number."""

    def is_cleared(self) -> bool:
        return self.face(self.moves[-1].cell) != "0" and super().is_cleared()


class WinsOneEarly(Reference):
    """The game is won with a safe cell still hidden."""

    def is_cleared(self) -> bool:
        return len(self.opened) >= self.safe_count - 1


class FloodCountsOnce(Reference):
    """The count of open cells goes up by one for each reveal that opens any."""

    counted = 0

    def flood(self, start: Cell) -> None:
        self.counted += 1
        super().flood(start)

    def is_cleared(self) -> bool:
        return self.counted == self.safe_count


class RepeatCounts(Reference):
    """A reveal of an open cell adds to the count of open cells."""

    repeats = 0

    def reveal(self, cell: Cell) -> None:
        if cell in self.opened:
            self.repeats += 1
        super().reveal(cell)

    def is_cleared(self) -> bool:
        return len(self.opened) + self.repeats >= self.safe_count


class RepeatCountsExactly(RepeatCounts):
    """A repeated reveal is counted, and a count that passes its goal never wins."""

    def is_cleared(self) -> bool:
        return len(self.opened) + self.repeats == self.safe_count


# ---- Flags ---------------------------------------------------------------------------


class NoFlags(Reference):
    """A flag move is passed over."""

    def flag(self, cell: Cell) -> None:
        pass


class FlagStays(Reference):
    """A flag move can only put a flag on."""

    def flag(self, cell: Cell) -> None:
        if cell not in self.flags:
            super().flag(cell)


class FlagCoversOpenCell(Reference):
    """An open cell takes a flag, and shows its clue again when that comes off."""

    def flag(self, cell: Cell) -> None:
        if cell in self.opened and cell not in self.flags:
            if not self.is_out_of_flags():
                self.flags.add(cell)
        else:
            super().flag(cell)


class FlagClosesOpenCell(Reference):
    """An open cell takes a flag, and its clue is lost."""

    def flag(self, cell: Cell) -> None:
        if cell in self.opened and not self.is_out_of_flags():
            del self.opened[cell]
        super().flag(cell)


class FlagDigs(Reference):
    """With no flag left, a flag move falls through to a reveal."""

    def flag(self, cell: Cell) -> None:
        no_flag_is_left = len(self.flags) >= len(self.mines)
        if self.is_hidden(cell) and no_flag_is_left:
            self.reveal(cell)
        else:
            super().flag(cell)


class LastFlagSticks(Reference):
    """With no flag left, every flag move is refused."""

    def flag(self, cell: Cell) -> None:
        a_flag_is_left = len(self.flags) < len(self.mines)
        if a_flag_is_left:
            super().flag(cell)


class FloodPassesUnderFlag(Reference):
    """The flood opens a flagged cell, and the flag is still drawn over it."""

    def __init__(self, case: Case, house: House) -> None:
        super().__init__(case, house | {FLOOD_OPENS_FLAGS: True})

    def open(self, cell: Cell) -> None:
        keeps_flag = cell in self.flags and self.moves[-1] != Move(REVEAL, *cell)
        super().open(cell)
        if keeps_flag:
            self.flags.add(cell)


class FlagHidesMine(Reference):
    """A flag is written over its mine, so that a clue does not count it."""

    def clue(self, cell: Cell) -> int:
        mines = self.mines.intersection(self.neighbours[cell])
        return len(mines - self.flags)


class EnoughFlagsWin(Reference):
    """The flags are counted, and not compared with the mines."""

    def is_won_by_flags(self) -> bool:
        return len(self.flags) == len(self.mines)


class ExtraFlagsWin(Reference):
    """Each mine must have a flag, but other cells may have them too."""

    def is_won_by_flags(self) -> bool:
        return self.moves[-1].action == FLAG and self.flags.issuperset(self.mines)


class NothingHiddenWins(Reference):
    """The game is won when each cell is open or flagged."""

    def is_cleared(self) -> bool:
        is_covered = len(self.opened) + len(self.flags) == len(self.neighbours)
        return is_covered or super().is_cleared()


class FlagCountsAsOpen(Reference):
    """Every cell that is not hidden counts towards the win."""

    def is_cleared(self) -> bool:
        return len(self.opened) + len(self.flags) >= self.safe_count


class WrongFlagCountsAsOpen(Reference):
    """The game is won when no safe cell is hidden, though some have flags."""

    def is_cleared(self) -> bool:
        wrong_flags = self.flags - self.mines
        return len(self.opened) + len(wrong_flags) == self.safe_count


# ---- The chord -----------------------------------------------------------------------


class NoChord(Reference):
    """A chord move is passed over."""

    def chord(self, cell: Cell) -> None:
        if self.moves[-1].action == REVEAL:
            super().chord(cell)


class ChordIgnoresFlags(Reference):
    """Any open cell can be chorded."""

    def can_chord(self, cell: Cell) -> bool:
        return cell in self.opened


class ChordTakesExtraFlags(Reference):
    """A chord needs at least as many flags as the clue."""

    def can_chord(self, cell: Cell) -> bool:
        flags = self.flags.intersection(self.neighbours[cell])
        return cell in self.opened and len(flags) >= self.clue(cell)


class ChordDoesNotFlood(Reference):
    """A chord opens single cells."""

    def chord(self, cell: Cell) -> None:
        for near in self.cells_to_chord(cell):
            self.open(near)


class ChordSparesMines(Reference):
    """A chord opens only the safe cells."""

    def cells_to_chord(self, cell: Cell) -> list[Cell]:
        cells = super().cells_to_chord(cell)
        return [near for near in cells if near not in self.mines]


# ---- What a report says of each ------------------------------------------------------


class Mistake(NamedTuple):
    """A cause, and the broken games that show it. One cause can have several."""

    cause: str
    variants: list[GameMaker]


def edge_mistakes(*edges: str) -> list[Mistake]:
    """The two ways in which a test of the bounds can leave out these edges."""
    where = " and the ".join(edges)
    advice = "Is a test of the edge off by one?"

    def variants(game: type[EdgeMinesMissed]) -> list[GameMaker]:
        return [
            partial(
                game, edges=edges, flood_misses_edges=misses, flood_spares_mines=spares
            )
            for misses, spares in product([False, True], repeat=2)
        ]

    return [
        Mistake(
            f"A clue misses the mines in the {where}. {advice}",
            variants(EdgeMinesMissed),
        ),
        Mistake(f"Every clue in the {where} is 0. {advice}", variants(EdgeCluesMissed)),
    ]


def sides_before_diagonals() -> list[GameMaker]:
    """Make a `SidesBeforeDiagonals` game for each order of the four sides."""
    orders = permutations([(-1, 0), (1, 0), (0, -1), (0, 1)])
    return [partial(SidesBeforeDiagonals, steps=steps) for steps in orders]


MISTAKES = [
    Mistake(
        "A mine at one edge is counted by a clue at the opposite edge. "
        "In Python, index -1 is the last item.",
        [ClueWraps, MineWraps],
    ),
    Mistake("A clue wraps round every edge of the board.", [EveryEdgeWraps]),
    Mistake("A clue wraps from the end of one row to the next row.", [RowsRunOn]),
    *edge_mistakes("first row"),
    *edge_mistakes("first column"),
    *edge_mistakes("first row", "first column"),
    *edge_mistakes("last row"),
    *edge_mistakes("last column"),
    *edge_mistakes("last row", "last column"),
    Mistake("A clue never passes 1.", [ClueStopsAtOne]),
    Mistake("A clue does not count its diagonal neighbours.", [ClueMissesCorners]),
    Mistake(
        "A clue overwrites a mine that touches another mine.",
        [ClueOverwritesMine, MineCountsUp],
    ),
    Mistake(
        "The row and the column of each mine are swapped.",
        [MinesSwapped, MinesSwappedInLists],
    ),
    Mistake(
        "The row and the column of each move are swapped.",
        [MovesSwapped, MovesSwappedAndDropped],
    ),
    Mistake("Rows and columns are swapped in what is shown.", [PictureSwapped]),
    Mistake(
        "The flood starts from a number. Only a 0 should open its neighbours.",
        [FloodFromNumber, ZerosFloodFromNumber, FloodPassesNumbers],
    ),
    Mistake("There is no flood: a 0 opens none of its neighbours.", [NoFlood]),
    Mistake("The flood goes four ways, and never diagonally.", [FloodGoesFourWays]),
    Mistake(
        "The flood opens diagonal neighbours, but does not spread from them.",
        [DiagonalsDoNotSpread, DiagonalsBlock, *sides_before_diagonals()],
    ),
    Mistake(
        "The flood stops after one step. Each 0 that it opens must spread too.",
        [FloodGoesOneStep],
    ),
    Mistake("The flood opens the zeros, but no other clues.", [FloodLeavesItsRim]),
    Mistake(
        "The flood never ends where two zeros touch. "
        "It must pass over the cells that it has already opened.",
        [FloodNeverEnds],
    ),
    Mistake("Opening a mine does not lose.", [NeverLost]),
    Mistake("Opening the last safe cell does not win.", [NeverWon]),
    Mistake("A win by the first move is missed.", [FirstMoveCannotWin]),
    Mistake("A win by a flood is missed.", [FloodCannotWin]),
    Mistake("The game is won with one safe cell still hidden.", [WinsOneEarly]),
    Mistake("A whole flood counts as one cell towards the win.", [FloodCountsOnce]),
    Mistake(
        "A repeated reveal of a cell counts again towards the win.",
        [RepeatCounts, RepeatCountsExactly],
    ),
    Mistake("A flag move does nothing.", [NoFlags]),
    Mistake("A flag cannot be taken off.", [FlagStays]),
    Mistake("A flag can cover an open cell.", [FlagCoversOpenCell, FlagClosesOpenCell]),
    Mistake("Once the flags have run out, a flag move opens its cell.", [FlagDigs]),
    Mistake("Once the flags have run out, none can be taken off.", [LastFlagSticks]),
    Mistake(
        "The flood opens a flagged cell, but the flag is still shown on it.",
        [FloodPassesUnderFlag],
    ),
    Mistake("A clue does not count a mine that has a flag.", [FlagHidesMine]),
    Mistake(
        "Wrong flags count towards a win.",
        [
            EnoughFlagsWin,
            ExtraFlagsWin,
            NothingHiddenWins,
            FlagCountsAsOpen,
            WrongFlagCountsAsOpen,
        ],
    ),
    Mistake("A chord move does nothing.", [NoChord]),
    Mistake("A chord works with any number of flags.", [ChordIgnoresFlags]),
    Mistake("A chord works with more flags than the clue.", [ChordTakesExtraFlags]),
    Mistake("A 0 that a chord opens does not flood.", [ChordDoesNotFlood]),
    Mistake("A chord never opens a mine, even with a wrong flag.", [ChordSparesMines]),
]
