"""The last stage: a file's `deal` is called many times, on small boards first."""

import math
from itertools import product
from typing import NamedTuple

from minesweeper import Cell, plural
from sweeper.verify.cases import Size, Trouble, TroubleKind
from sweeper.verify.python_file import Message, PythonFile

SIZES = [(2, 1), (3, 1), (1, 3), (2, 2), (4, 3), (3, 5), (9, 9), (30, 16)]
SMALL_BOARD = 16  # cells; such a board is also dealt with one or two mines, and full
LARGE_BOARD = 256  # Up to here, a failure is made smaller by asking for fewer mines.
CELLS_PER_MINE = 5  # Every board is dealt with a mine in one cell of five.
# Deals are made until each cell should have had this many mines. In a right deal, a
# cell then has none about once in 70,000 million times.
MINES_A_CELL = 25
TWO_ON_ONE_CELL = "Two mines can land on one cell, which leaves too few."


class Request(NamedTuple):
    """A request holds the arguments for a call of `deal`."""

    width: int
    height: int
    mine_count: int
    first: Cell

    @property
    def cells(self) -> set[Cell]:
        """Every cell of the board."""
        return set(product(range(self.height), range(self.width)))

    @property
    def seeds(self) -> range:
        """The seed of `random` for each of the deals that are made."""
        cells_besides_first = self.width * self.height - 1
        mines_in_all = MINES_A_CELL * cells_besides_first
        return range(math.ceil(mines_in_all / self.mine_count))


class BadDeal(NamedTuple):
    """A deal that breaks the rule."""

    request: Request
    seed: int
    mines: list[Cell]  # what it returned
    trouble: Trouble | None  # if it returned no cells
    problem: str  # what is wrong, as a sentence
    cause: str | None = None


def first_bad_deal(file: PythonFile, only_size: Size | None) -> BadDeal | None:
    """The smallest deal that breaks the rule, if there is one."""
    sizes = [only_size] if only_size else SIZES
    bad = check(file, requests_for(sizes, SMALL_BOARD))
    if bad and only_size:
        return check(file, requests_for(sizes, LARGE_BOARD)) or bad
    return bad


def requests_for(sizes: list[Size], few_mines_up_to: int) -> list[Request]:
    """What `deal` is asked for. Few mines need many deals, so only on small boards."""
    requests = []
    for width, height in sizes:
        area = width * height
        counts = {max(1, area // CELLS_PER_MINE)}
        if area <= few_mines_up_to:
            counts |= {1, min(2, area - 1)}
        if area <= SMALL_BOARD:
            counts.add(area - 1)
        top_left = (0, 0)
        middle_right = (height // 2, width - 1)
        for count in sorted(counts):
            for first in (top_left, middle_right):
                requests.append(Request(width, height, count, first))
    return requests


def check(file: PythonFile, requests: list[Request]) -> BadDeal | None:
    """The first bad deal for these requests."""
    calls = [
        {"function": "deal", "seed": seed, "arguments": request}
        for request in requests
        for seed in request.seeds
    ]
    largest_area = max(len(request.cells) for request in requests)
    replies, _ = file.call(calls, largest_area)
    one_mine_is_right = False
    for request in requests:
        count = len(request.seeds)
        if bad := bad_deal_among(replies[:count], request, one_mine_is_right):
            return bad
        del replies[:count]
        if request.mine_count == 1:
            one_mine_is_right = True
    return None


def bad_deal_among(
    replies: list[Message | Trouble], request: Request, one_mine_is_right: bool
) -> BadDeal | None:
    """Check each deal for one request, and that each allowed cell got a mine."""
    cells = request.cells
    never_mined = cells - {request.first}
    mines: list[Cell] = []
    for seed, reply in enumerate(replies):
        if isinstance(reply, dict) and "returned" in reply:
            error = "deal must return a set or a list of (row, col)."
            reply = Trouble(TroubleKind.WRONG_FORM, error, (reply["returned"],))
        if isinstance(reply, Trouble):
            return BadDeal(request, seed, [], reply, reply.error)
        mines = [(row, col) for row, col in reply["mines"]]
        if problem := problem_with(mines, request, cells):
            # A deal that is short for any other reason is short with one mine too.
            is_short = len(mines) < request.mine_count and one_mine_is_right
            repeats_a_cell = len(set(mines)) < len(mines)
            collides = repeats_a_cell or (is_short and varies(replies))
            cause = TWO_ON_ONE_CELL if collides else None
            return BadDeal(request, seed, mines, None, problem, cause)
        never_mined.difference_update(mines)
    if not never_mined:
        return None
    problem = f"In {len(replies)} deals, {min(never_mined)} never had a mine."
    if len(never_mined) > 1:
        problem += f" Nor did {plural(len(never_mined) - 1, 'other cell')}."
    last_seed = len(replies) - 1
    return BadDeal(request, last_seed, mines, None, problem)


def varies(replies: list[Message | Trouble]) -> bool:
    """Whether the number of mines differs from one deal to another."""
    deals = [reply for reply in replies if isinstance(reply, dict)]
    mine_counts = {len(deal.get("mines", [])) for deal in deals}
    return len(mine_counts) > 1


def problem_with(mines: list[Cell], request: Request, cells: set[Cell]) -> str:
    """What is wrong with one deal, as a sentence. It is empty if nothing is."""
    if off_the_board := set(mines) - cells:
        return f"It put a mine at {min(off_the_board)}, which is off the board."
    if request.first in mines:
        return f"It put a mine on the first cell, {request.first}."
    if len(set(mines)) != request.mine_count:
        mined = plural(len(set(mines)), "cell")
        return f"It put mines on {mined} instead of {request.mine_count}."
    if len(mines) != request.mine_count:
        return "It gave one cell twice."
    return ""
