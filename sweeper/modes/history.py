"""The list of stored games: choose any to review, resume or try again."""

import time
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from minesweeper import InputError
from sweeper.modes.base import (
    ArgumentKind,
    Chooser,
    Command,
    Context,
    Request,
    learn_command,
    play_command,
)
from sweeper.modes.columns import in_columns
from sweeper.modes.replies import Reply
from sweeper.modes.scene import ListLine
from sweeper.rules.classic import ClassicGame
from sweeper.rules.figures import figures_of, speed_text
from sweeper.rules.moves import Action
from sweeper.store.history import Entry, could_set_record, newest_games
from sweeper.store.saved import Damaged, Restored, Saved
from sweeper.store.store import Store

PAGE = 15  # games
NO_GAMES = "No game has been stored yet."
WIDEST_LINE = 79  # characters that fit the usual terminal
# An older result lacks the 3BV solved. Only a small game is restored to count that.
MOST_CELLS_RESTORED = 1000


def create(request: Request, context: Context) -> "History":
    return History(context)


class Row(NamedTuple):
    """The texts in the columns of one game's line."""

    number: str
    when: str
    title: str
    outcome: str
    seconds: str
    assisted: str


def row_of(entry: Entry, store: Store) -> Row:
    """Return the texts that the list shows for one stored game."""
    return Row(
        str(entry.number),
        time.strftime("%Y-%m-%d %H:%M", time.localtime(entry.touched)),
        entry.title,
        outcome_text(entry, store),
        f"{entry.seconds:.2f} s",
        "assisted" if entry.assisted else "",
    )


def outcome_text(entry: Entry, store: Store) -> str:
    """Say how a game stands, with a win's speed or how much a loss had cleared."""
    if entry.state == "won" and entry.bbbv and entry.seconds:
        return f"won, {speed_text(entry.bbbv, entry.seconds)} 3BV/s"
    if entry.state == "lost" and entry.bbbv:
        solved = entry.solved or solved_in_old_game(entry, store)
        if solved is not None:
            return f"lost, {solved / entry.bbbv:.0%} done"
    return entry.state


def solved_in_old_game(entry: Entry, store: Store) -> int | None:
    """Count the 3BV that a game had solved at its first ending, if that is quick."""
    if entry.cells > MOST_CELLS_RESTORED:
        return None
    with suppress(Damaged):
        saved, game = store.game(entry.number)
        if any(move.action is Action.UNDO for move in saved.moves):
            game = saved.at_first_ending()
        if isinstance(game, ClassicGame):
            return figures_of(game).solved
    return None


def table(rows: list[Row]) -> list[str]:
    """Return a line for each game, without the time of day if lines are too long."""
    sides = "><<<><"  # The number and the seconds go to the right of their columns.
    lines = in_columns(rows, sides, gap=2)
    if any(len(line) > WIDEST_LINE for line in lines):
        shorter = [row._replace(when=row.when.split()[0]) for row in rows]
        return in_columns(shorter, sides, gap=1)
    return lines


class History(Chooser):
    """This mode lists the stored games, newest first."""

    title = "History"
    suggested = ("review", "resume", "again")

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.read_afresh()

    def cover(self, covered: bool) -> None:
        """The list is read afresh each time that it comes on show."""
        if not covered:
            self.read_afresh()

    def read_afresh(self) -> None:
        """Forget the list, and read the games as far as the selection again."""
        self.entries: list[Entry] = []
        self.rows: list[Row] = []
        self.known_lines: list[ListLine] = []
        self.move(0)

    def move(self, by: int) -> Reply:
        """Move the selection. Games are read from the store as it comes near them."""
        store = self.context.store
        # Within a page of the last game that has been read, read two pages ahead.
        if self.at + by + PAGE >= len(self.entries):
            self.entries = newest_games(store, self.at + by + 2 * PAGE)
            unread = self.entries[len(self.rows) :]
            self.rows += [row_of(entry, store) for entry in unread]
            self.known_lines = [
                ListLine(text, partial(self.open, row.number))
                for row, text in zip(self.rows, table(self.rows), strict=True)
            ]
        return super().move(by)

    def lines(self) -> list[ListLine]:
        return self.known_lines or [ListLine(NO_GAMES)]

    def commands(self) -> list[Command]:
        any_game = bool(self.entries)
        can_go_on = any_game and self.entries[self.at].can_go_on
        return [
            Command(
                "open",
                "review a game, or resume it",
                self.open,
                ArgumentKind.NAME,
                works=any_game,
            ),
            Command(
                "review",
                "review a game",
                self.review,
                ArgumentKind.NAME,
                warning=partial(self.warning, "A review"),
                works=any_game,
            ),
            Command(
                "resume",
                "go on with an unfinished game",
                self.resume,
                ArgumentKind.NAME,
                works=can_go_on,
            ),
            Command(
                "again",
                "try a game's board again",
                self.again,
                ArgumentKind.NAME,
                warning=partial(self.warning, "A second try"),
                works=any_game,
            ),
            Command("older", "older games", partial(self.move, PAGE)),
            Command("newer", "newer games", partial(self.move, -PAGE)),
            learn_command(),
            play_command(self.context),
        ]

    def number(self, typed: str) -> int:
        """Return the game number that was typed, or else that of the selected game."""
        if typed and not (typed.isascii() and typed.isdigit()):
            raise InputError("Type a game's number, such as review 12, or help.")
        if not typed and not self.entries:
            raise InputError(f"{NO_GAMES} Play one first.")
        return int(typed) if typed else self.entries[self.at].number

    def game(self, typed: str) -> Restored:
        """Restore the game whose number was typed, or else the selected game."""
        return self.context.store.game(self.number(typed))

    def warning(self, deed: str, typed: str = "") -> str:
        """Warn that `deed` will make a game assisted, if it could set a record."""
        number = self.number(typed)
        if not could_set_record(self.context.store, number):
            return ""
        return f"{deed} will make game {number} assisted, so it can set no record."

    def open(self, typed: str = "") -> Request:
        """Ask to review a game if it has ended, or else to resume it."""
        found = self.game(typed)
        has_ended = found.saved.over or found.saved.counted
        return Request("replay" if has_ended else "resume", restored=found)

    def review(self, typed: str = "") -> Request:
        return Request("replay", restored=self.game(typed))

    def resume(self, typed: str = "") -> Request:
        return Request("resume", restored=self.game(typed))

    def again(self, typed: str = "") -> Request:
        """Ask to play a stored game's board again from the start."""
        found = self.context.store.game(self.number(typed), self.from_the_start)
        return Request("resume", restored=found)

    def from_the_start(self, saved: Saved) -> Restored:
        """Return a second try at a stored game's board.

        A board that was dealt round its first move begins with that move again.
        """
        moves = []
        if saved.is_dealt_at_first_move:
            reveals = [move for move in saved.moves if move.action is Action.REVEAL]
            moves = [move._replace(seconds=0.0) for move in reveals[:1]]
        return saved.second_try(moves, self.context.piped)
