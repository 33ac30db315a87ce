"""The two stages of a hint, in a game that is being played."""

from typing import TYPE_CHECKING, NamedTuple

from minesweeper import FLAG, Cell, Faces
from sweeper.coach.marks import Mark, hinted, number, proved_marks, say
from sweeper.dealing import COUNTING
from sweeper.english import names
from sweeper.modes.replies import Hinted, Made, Offer, Reply, Slide
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import last_cell, with_faces

if TYPE_CHECKING:
    from sweeper.coach.coach import Coach
    from sweeper.coach.proofs import Proof

START_IS_SAFE = "The game keeps the first cell free of mines."


class Pointer(NamedTuple):
    """A pointer is a hint's first stage: a cell that is marked, but not explained."""

    cell: Cell
    how: str
    sign: str = "?"
    proof: "Proof | None" = None  # Only the first cell of a game has none.

    @property
    def mined(self) -> bool:
        return bool(self.proof and self.proof.mined)


def pointer_for(proof: "Proof") -> Pointer:
    """Return a pointer to a proof's cell, which says whether counting is enough."""
    if proof.idea == "counting":
        return Pointer(proof.cell, "Counting works it out.", "?", proof)
    return Pointer(proof.cell, "It takes more than counting.", "??", proof)


class Tutor:
    """A tutor gives one game's hints, and works them out afresh for each position."""

    def __init__(self, game: ClassicGame) -> None:
        self.game = game
        self.pointer: Pointer | None = None
        self.also_proved: dict[Cell, bool] = {}  # by the last hint, and not yet played
        self.latest_coach: Coach | None = None

    @property
    def coach(self) -> "Coach":
        """Return the coach for the position as it is now."""
        from sweeper.coach.coach import quick_coach  # Late, for a quicker start.

        if self.latest_coach is None:
            self.latest_coach = quick_coach(self.game.position())
        return self.latest_coach

    def marks(self) -> list[Mark]:
        """Return the marks of the present hint, and of cells proved but not played."""
        marks = list(proved_marks(self.also_proved))
        if pointer := self.pointer:
            numbers = pointer.proof.numbers if pointer.proof else []
            marks += [number(cell, self.game.player_board[cell]) for cell in numbers]
            marks.append(hinted(pointer.cell, pointer.sign))
        return marks

    def notice_move(self) -> None:
        """Bring the hints up to date after a move.

        A hint stays only if the new position would give one for the same cell.
        """
        self.latest_coach = None
        if self.pointer and self.is_played(self.pointer.cell, self.pointer.mined):
            self.pointer = None
        if self.pointer:
            self.pointer = self.pointer_to(self.pointer.cell)
        for cell, mined in list(self.also_proved.items()):
            if self.is_played(cell, mined):
                del self.also_proved[cell]

    def pointer_to(self, cell: Cell) -> Pointer | None:
        """Return the hint for a cell that is yet to be played, if it is certain now."""
        if self.game.over:
            return None
        if cell == self.safe_start():
            return Pointer(cell, "Start there.")
        proof = self.coach.why(cell)
        return pointer_for(proof) if proof else None

    def safe_start(self) -> Cell | None:
        """Return a cell that is sure to be safe while nothing is open, or else None.

        Nothing is open before the deal, and again if the first move is undone.
        """
        import solver  # Late, so that the board comes sooner.

        game = self.game
        if game.setup.file or any(map(game.is_open, game.player_board)):
            return None
        if game.dealt:
            return game.start
        return game.marked_start or solver.first_move(game).cell

    def is_played(self, cell: Cell, mined: bool) -> bool:
        """Say whether a cell has been opened or, if it is a mine, flagged."""
        is_flagged = self.game.player_board[cell] == FLAG
        return self.game.is_open(cell) or (mined and is_flagged)

    # The first stage

    def point_out(self, logic: int) -> Reply:
        """Give the first stage of a hint, or advice if no cell is found."""
        self.pointer = self.find_pointer(logic)
        if self.pointer is None:
            return self.advice(logic)
        cell, how, sign, proof = self.pointer
        is_flagged = self.game.player_board[cell] == FLAG
        numbers = proof.numbers if proof else []
        return [Hinted(hinted(cell, sign), numbers, how, is_flagged)]

    def find_pointer(self, logic: int) -> Pointer | None:
        """Choose the cell for a hint, preferring one that the last proof settled."""
        if start := self.safe_start():
            return self.pointer_to(start)
        wrong_flags = self.coach.flags.intersection(self.coach.analysis.safe)
        for cell, mined in sorted(self.also_proved.items()):
            # Only a safe cell will do and, if any flag is wrong, only one under it.
            is_next = not mined and (cell in wrong_flags or not wrong_flags)
            if is_next and (proof := self.coach.why(cell)):
                return Pointer(cell, "The last proof settled it too.", "?", proof)
        proof = self.coach.hint(logic, last_cell(self.game))
        return pointer_for(proof) if proof else None

    def advice(self, logic: int) -> Reply:
        """Advise the player when the algorithms that are on find no safe cell."""
        situation = "No cell can be proved safe."
        offers: Reply = [Offer("answer", "give up and see the mines")]
        if logic == COUNTING and self.coach.analysis.safe:
            situation = "Counting finds no safe cell, but brute force would."
            offers.insert(0, Offer("logic", "turn Algorithm 2 on"))
        return [Slide(say("{} {}", situation, self.coach.advice())), *offers]

    # The second stage

    def follow(self, pointer: Pointer) -> tuple[Reply, Faces]:
        """Make the hinted move, and return its proof and the faces that it changed."""
        from solver import Move, make_move  # Late, so that the board comes sooner.

        game = self.game
        proof = pointer.proof
        if not game.dealt:  # A deal can be refused or stopped, so it precedes any move.
            game.place_mines(game.deal(pointer.cell))
        before = with_faces(game, {})  # a copy, which the move will not change
        if proof:
            self.also_proved = self.also_proved | proof.settles
        cells = [pointer.cell]
        done = "Opened {}."
        if proof and proof.mined:
            mines = [cell for cell, mined in proof.settles.items() if mined]
            cells = [cell for cell in sorted(mines) if game.player_board[cell] != FLAG]
            done = "Flagged {}."
        elif game.player_board[pointer.cell] == FLAG:
            done = "Took the wrong flag off {} and opened it."
        action = "flag" if pointer.mined else "reveal"
        for cell in cells:
            make_move(game, Move(action, cell, reason=""))
        # These are the (cell, face) pairs that the board has now, and did not before.
        new_faces = game.player_board.items() - before.player_board.items()
        changed = dict(new_faces)

        reply: Reply = [Made(done.format(names(cells)), has_proof=bool(proof))]
        if proof:
            reply.append(Slide((), tuple(proof.frames()), before))
        else:
            reply.append(START_IS_SAFE)
        return reply, changed
