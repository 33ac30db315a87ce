"""A proof in sentences that a beginner can check against the board.

There are five ways to tell a proof, and the simplest that fits is used. Each returns
"" if it does not fit, except the last, which always does.
"""

from minesweeper import FLAG, Position
from sweeper.coach.chains import by_chain, by_supposing
from sweeper.coach.pairs import by_pair
from sweeper.coach.phrases import Phrases, suppose_opposite
from sweeper.coach.proofs import Proof, Prover, cells_of
from sweeper.coach.walls import wall_note
from sweeper.english import sentences


def explain(proof: Proof, position: Position, prover: Prover) -> str:
    """Why the cell, which is called "it" or "this one", is as the proof says."""
    phrases = Phrases(proof, position)
    argument = (
        by_counting(proof, phrases)
        or by_chain(proof, phrases)
        or by_pair(proof, phrases)
        or by_supposing(proof, phrases)
        or by_trying(proof, phrases, prover)
    )
    return sentences(
        argument,
        flag_note(proof, position),
        wall_note(proof, phrases, prover.constraints),
    )


def by_counting(proof: Proof, phrases: Phrases) -> str:
    """One clue, or the counter, needs none of its cells or all of them."""
    if len(proof.parts) > 1:
        return ""
    part = proof.parts[0]
    if proof.mined:
        room = "this cell" if part.mines == 1 else f"{part.mines} cells"
        return f"{phrases.needs([part])}, and has only {room} left to choose from."
    if part is proof.counter:
        return "the mine counter shows that every mine has been found."
    title = phrases.title(part)
    shown = phrases.shown(part)
    if shown == 0:
        return f"{title} touches no mine at all."
    mines = "its mine" if shown == 1 else f"its {shown} mines"
    return f"{title} already has {mines} flagged, so its other cells are safe."


def by_trying(proof: Proof, phrases: Phrases, prover: Prover) -> str:
    """The last resort: say what the reader will find by trying."""
    titles = phrases.titles(proof.constraints)
    task = f"{suppose_opposite(proof)}, and try to give {titles} their mines."
    totals = prover.totals_if_wrong(proof)
    if not proof.counter or not totals:
        return f"{task} Whichever way you start, one ends with too many or too few."
    left = proof.counter.mines
    fewest = totals[0][0]
    most = totals[-1][-1]
    but = f"but the mine counter leaves {left}"
    if fewest > left:
        return f"{task} That takes at least {fewest}, {but}."
    if most < left:
        return f"{task} At most {most} fit on the board, {but}."
    return (
        f"{task} No way of doing it uses just the {left} that the mine counter leaves."
    )


def flag_note(proof: Proof, position: Position) -> str:
    """A warning, if the argument treats another flagged cell as unknown."""
    others = cells_of(proof.parts) - {proof.cell}
    if any(position.rows[row][col] == FLAG for row, col in others):
        return "(Flags that cannot be proved count as hidden cells.)"
    return ""
