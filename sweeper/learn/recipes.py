"""What the lessons look for in a position. Each gives a drill, or None."""

from solver import loose_cells
from sweeper.coach.coach import Coach
from sweeper.coach.proofs import Proof
from sweeper.guessing.coin_tosses import tossed_cells
from sweeper.learn.drills import Drill, Place, columns_of, with_flags

WALLS_TAUGHT = ("1-2-1", "1-2-2-1", "2-1-2")
COMMON_WALL_KEPT = 0.3  # of the 1-2-1s, which would otherwise crowd the others out
MOST_NUMBERS = 4  # of a chain, or beside the counter
MOST_FRAMES = 3
SMALL_OPENING = 8  # cells
MOST_TO_GUESS_BY = 2  # unfinished numbers, so that the odds can be done in the head
CLEAR_LEAD = 0.08  # by which the best guess is safer than the next best


def first_of(proofs: list[Proof]) -> Drill | None:
    """Make a drill of the first of these proofs, if there is one."""
    return Drill(proofs[0].position, proofs[0]) if proofs else None


def a_safe_cell(place: Place) -> Drill | None:
    """Pick a position in which counting finds a safe cell."""
    return Drill(place.position, place.coach.hint()) if place.safe else None


def a_mine(place: Place) -> Drill | None:
    """Pick a position in which counting finds a mine, and leave that one unflagged."""
    if not place.safe or not place.mines:
        return None
    mine = min(place.mines)
    coach = Coach(with_flags(place.position, place.mines - {mine}))
    return Drill(coach.position, coach.why(mine))


def plain_pairs(place: Place, needs: list[int]) -> list[Proof]:
    """Return the proofs by two numbers that are `needs`, with no flag to subtract."""
    plain = [proof for proof in place.pairs if proof.idea != "reduction"]
    return [p for p in plain if [part.mines for part in p.last.parts] == needs]


def one_one(place: Place) -> Drill | None:
    """Pick a position that has a plain 1-1 pattern."""
    return first_of(plain_pairs(place, [1, 1]))


def one_two(place: Place) -> Drill | None:
    """Pick a position that has a plain 1-2 pattern, and no 1-1."""
    if any(proof.last.pattern == "1-1" for proof in place.pairs):
        return None
    return first_of(plain_pairs(place, [2, 1]))


def reduction(place: Place) -> Drill | None:
    """Pick a position in which every pair needs its flags to be subtracted first."""
    if any(proof.idea != "reduction" for proof in place.pairs):
        return None
    return first_of(place.pairs)


def wall(place: Place) -> Drill | None:
    """Pick a position with a wall pattern whose digits can be seen as they are."""
    rows = place.position.rows
    lines = " ".join([*rows, *columns_of(rows)])
    if not any(name.replace("-", "") in lines for name in WALLS_TAUGHT):
        return None  # To see that is much quicker than to find the pairs.
    for proof in plain_pairs(place, [2, 1]):
        if proof.wall and proof.wall.name in WALLS_TAUGHT:
            is_common = proof.wall.name == "1-2-1"
            is_skipped = is_common and place.luck > COMMON_WALL_KEPT
            return None if is_skipped else Drill(place.position, proof)
    return None


def has_a_chain(place: Place) -> bool:
    """Say whether the numbers settle some unknown cell, without the mine counter."""
    for patterns in place.coach.analysis.known.sweep():
        counts = patterns.counts
        # A cell is settled if it has a mine in none of the ways, or in all.
        if any(ways in (0, counts.total) for ways in counts.with_mine.values()):
            return True
    return False


def beyond_pairs(place: Place, idea: str) -> Drill | None:
    """Pick a position with a short proof by this idea, where no simpler one works."""
    # Counting and pairs must both be stuck, and yet some cell must be safe.
    if place.safe or place.known.compare() or not place.coach.analysis.safe:
        return None
    wants_a_chain = idea == "chains"
    if has_a_chain(place) != wants_a_chain:
        return None
    proof = place.coach.hint()
    if not proof or proof.idea != idea or not 0 < len(proof.numbers) <= MOST_NUMBERS:
        return None
    is_short = proof.is_a_sum and len(proof.frames()) <= MOST_FRAMES
    return Drill(place.position, proof) if is_short else None


def chain(place: Place) -> Drill | None:
    """Pick a position in which it takes a chain of numbers to find a safe cell."""
    # The smallest openings are few, and would come up again and again.
    open_cells = [letter for letter in "".join(place.position.rows) if letter.isdigit()]
    is_small = len(open_cells) < SMALL_OPENING
    return None if is_small else beyond_pairs(place, "chains")


def counter(place: Place) -> Drill | None:
    """Pick a position in which it takes the mine counter to find a safe cell."""
    return beyond_pairs(place, "counter")


def is_a_plain_guess(place: Place) -> bool:
    """Say whether nothing at all is certain, beyond the flags."""
    return not place.safe and place.coach.analysis.certain.keys() == place.mines


def coin_toss(place: Place) -> Drill | None:
    """Pick a position with one 50/50, where some other cell has less risk."""
    if not is_a_plain_guess(place):
        return None
    analysis = place.coach.analysis
    tossed = tossed_cells(analysis.known)
    others = [analysis.odds[cell] for cell in analysis.known.unknown - tossed]
    # Three or more other cells are needed: none at 50%, and at least one below.
    if len(tossed) != 2 or len(others) <= 2 or 0.5 in others or min(others) > 0.5:
        return None
    return Drill(place.position, None, frozenset(tossed), is_coin_toss=True)


def lowest_risk(place: Place, is_loose: bool) -> Drill | None:
    """Pick a position whose safest cells can be found by division in the head.

    `is_loose` is whether the safest cells are to be those that touch no number.
    """
    if not is_a_plain_guess(place):
        return None
    known = place.coach.analysis.known
    if not 0 < len(known.around) <= MOST_TO_GUESS_BY or tossed_cells(known):
        return None
    beside_numbers = [cell for cells in known.around.values() for cell in cells]
    if len(set(beside_numbers)) < len(beside_numbers):
        return None  # Where numbers share a cell, the odds take more than division.
    best = place.coach.safest
    others = [place.coach.analysis.odds[cell] for cell in known.unknown - best]
    is_clear = others and min(others) >= place.coach.least + CLEAR_LEAD
    if not is_clear or is_loose != (best == loose_cells(known)):
        return None
    return Drill(place.position, None, best)
