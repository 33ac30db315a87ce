"""The part of a mode that asks the coach, and remembers the hint that is on show."""

from typing import TYPE_CHECKING

import solver
from minesweeper import EXPLODED, FLAG, Cell, Position, name
from sweeper.english import sentences
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import last_cell

if TYPE_CHECKING:
    from sweeper.coach.coach import Coach, Hint, Verdict


def coach_for(position: Position) -> "Coach":
    from sweeper.coach.coach import Coach  # Late, so that the first board comes sooner.

    return Coach(position)


class Tutor:
    def __init__(self, game: ClassicGame) -> None:
        self.game = game
        self.hint: Hint | None = None  # marked, but not yet explained
        self.lit: tuple[Cell, ...] = ()  # the numbers that the last hint rested on
        self.latest_coach: Coach | None = None
        self.moves_at_latest = 0

    @property
    def coach(self) -> "Coach":
        """The coach for the position as it is now."""
        if self.latest_coach is None or self.moves_at_latest != len(self.game.moves):
            self.latest_coach = coach_for(self.game.position())
            self.moves_at_latest = len(self.game.moves)
        return self.latest_coach

    def notice_move(self) -> None:
        """A hint that the player has overtaken goes away."""
        self.lit = ()
        if self.hint is None:
            return
        flagged = self.game.player_board[self.hint.cell] == FLAG
        if self.game.is_open(self.hint.cell) or (self.hint.mined and flagged):
            self.hint = None

    # Hints

    def find_hint(self, logic: int, only: tuple[Cell, ...] = ()) -> "Hint | None":
        from sweeper.coach.coach import Hint

        game = self.game
        if not game.setup.file and not any(map(game.is_open, game.player_board)):
            cell = solver.first_move(game).cell
            return Hint(cell, False, "?", (), "the first move is safe.")
        return self.coach.hint(logic, last_cell(game), only)

    def point_out(self, logic: int) -> str:
        """The first stage: mark a cell that can be worked out."""
        self.hint = self.find_hint(logic)
        self.lit = ()
        if self.hint is None:
            return self.coach.advice(logic)
        where = name(self.hint.cell)
        if self.game.player_board[self.hint.cell] == FLAG:
            where = f"look again at your flag on {where}"
        if self.game.start is None and not self.game.setup.file:
            how = "Start there"
        elif self.hint.mark == "?":
            how = "Counting works it out"
        else:
            how = "It takes more than counting"
        return f"Hint ({self.hint.mark}): {where}. {how}. Ask again for more."

    def marked_hint(self, logic: int) -> "Hint | None":
        """The marked cell's hint, worked out afresh: the board may have changed."""
        if self.hint is None:
            return None
        return self.find_hint(logic, only=(self.hint.cell,))

    def follow(self, hint: "Hint") -> str:
        """The second stage: make the move, and say why."""
        cell = name(hint.cell)
        if self.game.player_board[hint.cell] == FLAG:
            done = f"Took the wrong flag off {cell} and opened it"
        elif hint.mined:
            done = f"Flagged {cell}, a mine"
        else:
            done = f"Opened {cell}, safe"
        action = "flag" if hint.mined else "reveal"
        solver.make_move(self.game, solver.Move(action, hint.cell, hint.why))
        self.hint = None
        self.lit = hint.numbers
        return f"{done}: {hint.why}"

    # Odds and verdicts

    def odds(self) -> dict[Cell, float]:
        return self.coach.analysis.odds

    def odds_caveat(self) -> str:
        if self.coach.analysis.exact:
            return ""
        return "These are estimates: too many patterns to count."

    def odds_notes(self) -> str:
        """What goes with the odds that are shown on the board."""
        loose = self.coach.analysis.loose
        if loose is None:
            return self.odds_caveat()
        elsewhere = f"Away from the numbers: {solver.percent(loose)}%."
        return sentences(elsewhere, self.odds_caveat())

    def verdict_on_loss(self) -> "Verdict | None":
        exploded = self.game.cells_showing(EXPLODED)
        if not exploded:
            return None
        return coach_for(self.game.before_last_move()).verdict(exploded)
