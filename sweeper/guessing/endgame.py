"""Perfect play, where few layouts are left: search every way the game could go.

Revealing a cell loses in the layouts that have a mine there, and splits the others
into parts, by the number shown. The wins of a set of layouts are how many of them the
best play wins. One layout alone is one win, since all its mines are known.

A search is given a number of wins to beat. Once it is clear that it cannot, it stops
and returns a ceiling: a number no lower than the wins, and no higher than that to beat.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise

from minesweeper import Cell
from solver import Knowledge, TooHard
from sweeper.guessing.listing import list_layouts

MOST_CELLS = 200  # The search may recurse once for each.

Layouts = int  # a set of layouts, with a bit for each: & intersects, and | unites


@dataclass(slots=True)
class Option:
    """A cell that could be revealed, and what would come of it."""

    cell: Cell
    safe: Layouts  # those in which it has no mine
    parts: list[Layouts]  # the same, split by the number that it would show


# What a search found: the cell to reveal, if any stands out, and the wins or a ceiling.
Result = tuple[Cell | None, int]


class Endgame:
    """A search of every way to play on from one position.

    `layouts` is how many layouts fit the position.
    """

    def __init__(
        self,
        known: Knowledge,
        budget: int,
        free: Iterable[Cell] = (),
        breadth: int = MOST_CELLS,
    ) -> None:
        """List the layouts, and what each cell would show in them. Raises TooHard.

        `free` are cells that are settled as safe, but not yet open.

        With a small `breadth`, only so many cells are tried for each guess after the
        first. That is much quicker, and finds nearly all the wins.
        """
        if len(known.unknown) > MOST_CELLS:
            raise TooHard("There are too many cells to search.")
        listed = list_layouts(known)
        self.layouts = len(listed)
        # Bit i stands for listed[i], and here every one of those bits is set.
        self.all_layouts: Layouts = (1 << len(listed)) - 1
        self.budget = budget  # the steps that are left: one for each option looked at
        self.breadth = breadth
        self.exact_wins: dict[Layouts, int] = {}
        self.ceilings: dict[Layouts, int] = {}

        with_mine: dict[Cell, Layouts] = defaultdict(int)
        for index, mines in enumerate(listed):
            bit = 1 << index
            for cell in mines:
                with_mine[cell] |= bit

        self.options = []
        for cell in [*free, *sorted(known.unknown)]:
            safe = self.all_layouts & ~with_mine[cell]
            around = [with_mine[near] for near in known.neighbours[cell]]
            self.options.append(Option(cell, safe, split_by_number(safe, around)))

    def solve(self) -> tuple[Cell, int]:
        """The best cell to reveal, and the wins after it. Raises TooHard."""
        informative = [option for option in self.options if len(option.parts) > 1]
        cell, wins = self.search(self.all_layouts, informative, to_beat=0)
        safest = max(self.options, key=lambda option: option.safe.bit_count())
        return cell or safest.cell, wins

    def wins_from(self, cell: Cell) -> int:
        """The wins of the best play after revealing this cell. Raises TooHard."""
        (option,) = [option for option in self.options if option.cell == cell]
        others = [other for other in self.options if other is not option]
        return self.wins_after(option.parts, option.safe.bit_count(), others, to_beat=0)

    def search(self, layouts: Layouts, options: list[Option], to_beat: int) -> Result:
        """The best move for these layouts, and their wins or a ceiling on them."""
        self.budget -= len(options)
        if self.budget < 0:
            raise TooHard("There are too many ways to play on.")

        risky: list[Option] = []
        for index, option in enumerate(options):
            safe = option.safe & layouts
            if safe == layouts:
                parts = parts_within(layouts, option)
                if len(parts) > 1:
                    # To learn something at no risk does no harm, so try nothing else.
                    others = risky + options[index + 1 :]
                    wins = self.wins_after(parts, layouts.bit_count(), others, to_beat)
                    return option.cell, wins
            elif safe:
                risky.append(option)
        return self.best_guess(layouts, risky, to_beat)

    def best_guess(self, layouts: Layouts, risky: list[Option], to_beat: int) -> Result:
        """Go on with a search that must take a risk: try the safest cells first."""
        risky.sort(key=lambda option: (option.safe & layouts).bit_count(), reverse=True)
        best_cell = None
        most_wins = max(to_beat, 0)
        # Only the guesses after the first are limited by `breadth`.
        tries_left = MOST_CELLS if layouts == self.all_layouts else self.breadth
        for option in risky:
            ceiling = (option.safe & layouts).bit_count()
            if ceiling <= most_wins or tries_left == 0:
                break
            parts = parts_within(layouts, option)
            if len(parts) > 1:  # A cell that can show only one number may as well wait.
                tries_left -= 1
                wins = self.wins_after(parts, ceiling, risky, most_wins)
                if wins > most_wins:
                    best_cell = option.cell
                    most_wins = wins
        # Even if no cell can tell us anything, we can bet on one layout and win that.
        return best_cell, max(most_wins, 1)

    def wins_after(
        self, parts: list[Layouts], ceiling: int, options: list[Option], to_beat: int
    ) -> int:
        """The wins of a move that leaves one of these parts, or a ceiling on them.

        `ceiling` begins as the number of layouts in all the parts, as if each were won.
        It comes down as one part after another is searched.
        """
        for part in parts:
            if ceiling <= to_beat:
                break
            size = part.bit_count()
            if size > 1:  # One layout alone is a win, as `ceiling` has it already.
                # This part must win whatever the others, at their best, leave to beat.
                from_others = ceiling - size
                ceiling = from_others + self.wins(part, options, to_beat - from_others)
        return ceiling

    def wins(self, layouts: Layouts, options: list[Option], to_beat: int) -> int:
        """The wins of these layouts, or a ceiling on them. Answers are remembered."""
        if wins := self.exact_wins.get(layouts):
            return wins
        ceiling = self.ceilings.get(layouts)
        if ceiling and ceiling <= to_beat:
            return ceiling
        _, wins = self.search(layouts, options, to_beat)
        if wins > to_beat:
            self.exact_wins[layouts] = wins
        else:
            self.ceilings[layouts] = wins
        return wins


def split_by_number(safe: Layouts, around: list[Layouts]) -> list[Layouts]:
    """Split layouts by the number that a cell shows in them, the lowest first.

    `around` has, for each of its neighbours, the layouts with a mine there.
    """
    showing = [safe]  # showing[n] has n mines on the neighbours taken so far
    for with_mine in around:
        if with_mine:
            # A layout shows n if it had n - 1 and has this mine, or had n and has not.
            showing = [
                (one_fewer & with_mine) | (as_many & ~with_mine)
                for one_fewer, as_many in pairwise([0, *showing, 0])
            ]
    return [layouts for layouts in showing if layouts]


def parts_within(layouts: Layouts, option: Option) -> list[Layouts]:
    """The parts into which an option splits these layouts."""
    return [common for part in option.parts if (common := part & layouts)]
