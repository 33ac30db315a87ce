"""The part of a mode that asks the coach, and remembers what is on show."""

from typing import TYPE_CHECKING, NamedTuple

import solver
from minesweeper import FLAG, Cell, Faces, Position, name, plural
from sweeper.english import names
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import last_cell

if TYPE_CHECKING:
    from sweeper.coach.coach import Coach
    from sweeper.coach.steps import Explanation
    from sweeper.modes.showing import Showing


def coach_for(position: Position) -> "Coach":
    from sweeper.coach.coach import Coach  # Late, so that the first board comes sooner.

    return Coach(position)


class Pointer(NamedTuple):
    """The first stage of a hint: a cell that is marked, but not yet explained."""

    cell: Cell
    mined: bool
    mark: str
    proof: "Explanation | None" = None
    reason: str = ""  # if it needs no proof

    @property
    def numbers(self) -> tuple[Cell, ...]:
        """The numbers to look at."""
        return self.proof.numbers if self.proof else ()


class Tutor:
    def __init__(self, game: ClassicGame) -> None:
        self.game = game
        self.pointer: Pointer | None = None
        self.showing: Showing | None = None
        self.also_proved: dict[Cell, bool] = {}  # by the last hint, and not yet played
        self.latest_coach: Coach | None = None
        self.moves_at_latest = 0

    @property
    def coach(self) -> "Coach":
        """The coach for the position as it is now."""
        if self.latest_coach is None or self.moves_at_latest != len(self.game.moves):
            self.latest_coach = coach_for(self.game.position())
            self.moves_at_latest = len(self.game.moves)
        return self.latest_coach

    def is_played(self, cell: Cell, mined: bool) -> bool:
        return self.game.is_open(cell) or (
            mined and self.game.player_board[cell] == FLAG
        )

    def notice_move(self) -> None:
        """A hint that the player has overtaken goes away."""
        self.showing = None
        if self.pointer and self.is_played(self.pointer.cell, self.pointer.mined):
            self.pointer = None
        for cell, mined in list(self.also_proved.items()):
            if self.is_played(cell, mined):
                del self.also_proved[cell]

    def forget(self) -> None:
        self.pointer = None
        self.showing = None
        self.also_proved = {}

    # The first stage of a hint

    def point_out(self, logic: int) -> str:
        self.showing = None
        self.pointer = self.find_pointer(logic)
        if self.pointer is None:
            return self.coach.advice(logic)
        cell = self.pointer.cell
        mark = self.pointer.mark
        where = name(cell)
        if self.game.player_board[cell] == FLAG:
            where = f"look again at your flag on {where}"
        if cell in self.also_proved:
            how = "The last proof settled it too"
        elif self.pointer.reason:
            how = "Start there"
        elif mark == "?":
            how = "Counting works it out"
        else:
            how = "It takes more than counting"
        return f"Hint ({mark}): {where}. {how}. Ask again for more."

    def where_to_look(self) -> str:
        """For a screen reader, which cannot see the numbers that are lit."""
        if self.pointer is None or not self.pointer.numbers:
            return ""
        numbers = self.pointer.numbers
        return f"Look at {plural(len(numbers), 'number')}, at {names(numbers)}."

    def find_pointer(self, logic: int) -> Pointer | None:
        game = self.game
        if not game.setup.file and not any(map(game.is_open, game.player_board)):
            cell = game.marked_start or solver.first_move(game).cell
            return Pointer(cell, False, "?", reason="the first move is safe")
        wrong_flags = self.coach.flags.intersection(self.coach.analysis.safe)
        for cell, mined in sorted(self.also_proved.items()):
            if not mined and (cell in wrong_flags or not wrong_flags):
                return Pointer(cell, False, "?", reason="the last proof showed that")
        hint = self.coach.hint(logic, last_cell(game))
        if hint is None:
            return None
        return Pointer(hint.proof.cell, hint.proof.mined, hint.mark, hint.proof)

    # The second stage

    def follow(self, pointer: Pointer) -> tuple[str, Faces]:
        """Make the move, and put its proof on show. Returns what it did."""
        from sweeper.modes.showing import Showing

        proof = pointer.proof
        if (
            proof and proof.position != self.coach.position
        ):  # The player has moved since.
            proof = self.coach.why(pointer.cell)
        settled = dict(proof.settles) if proof else {**self.also_proved}
        before = dict(self.game.player_board)
        done = self.make_move(pointer, proof)
        board = self.game.player_board
        earlier = {cell: face for cell, face in before.items() if board[cell] != face}
        self.also_proved = settled
        self.pointer = None
        self.notice_move()
        if proof:
            self.showing = Showing(proof, earlier=earlier)
        return done, {cell: board[cell] for cell in earlier}

    def make_move(self, pointer: Pointer, proof: "Explanation | None") -> str:
        if pointer.mined:
            settles = proof.settles if proof else {pointer.cell: True}
            mines = [cell for cell, mined in settles.items() if mined]
            for cell in sorted(mines):
                solver.make_move(self.game, solver.Move("flag", cell, ""))
            return f"Flagged {names(mines)}."
        was_flagged = self.game.player_board[pointer.cell] == FLAG
        solver.make_move(self.game, solver.Move("reveal", pointer.cell, ""))
        if was_flagged:
            done = f"Took the wrong flag off {name(pointer.cell)} and opened it"
        else:
            done = f"Opened {name(pointer.cell)}"
        return f"{done}: {pointer.reason}." if pointer.reason else f"{done}."
