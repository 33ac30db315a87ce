"""Reading the store. What is read is checked here, once, and can then be trusted."""

import json
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, TypeVar

from minesweeper import InputError
from sweeper.rules.moves import Action, TimedMove
from sweeper.store.database import Database
from sweeper.store.saved import Damaged, Restored, Saved, as_seconds, as_whole_number

MOST_TRIED = 200  # games in one search
HIGHEST_NUMBER = 2**63 - 1  # that SQLite can hold
# What code that trusts a stored row may raise, if the row is damaged.
MISREADINGS = (ArithmeticError, AttributeError, LookupError, TypeError, ValueError)

Sound = TypeVar("Sound")
Keys = list[str]  # the ids of some games
Restorer = Callable[[Saved], Restored]


class Store(Database):
    """The database, with ways to find and read its games and settings."""

    has_noted_damage = False

    @classmethod
    def keeping_nothing(cls) -> "Store":
        """A store for games that are only watched."""
        return cls(print, path="")

    def change(self, sql: str, *values: object) -> None:
        """Run a statement that writes. The file is made, if there is none."""
        self.run_change(lambda db: db.execute(sql, values).fetchall())

    def query(self, sql: str, *values: object) -> list[Any]:
        """The rows that a query finds. Asking does not make the file."""
        if not self.is_begun():
            return []
        return self.run(lambda db: db.execute(sql, values).fetchall()) or []

    def column(self, sql: str, *values: object) -> list[Any]:
        """The values that a query of one column finds."""
        return [value for (value,) in self.query(sql, *values)]

    def read(
        self, build: Callable[..., Sound], sql: str, *values: object
    ) -> list[Sound]:
        """Call `build` on each row of a query. A row that it fails on is left out."""
        found = []
        for row in self.query(sql, *values):
            try:
                found.append(build(*row))
            except MISREADINGS:
                self.note_damage()
        return found

    def note_damage(self) -> None:
        """Warn the player of damaged games, but only the first time."""
        if not self.has_noted_damage:
            self.warn("Some stored games are damaged, and are left out.")
        self.has_noted_damage = True

    def is_new(self) -> bool:
        """Whether nothing has been played or learnt yet."""
        sql = "SELECT 1 FROM games UNION ALL SELECT 1 FROM lessons LIMIT 1"
        return self.is_saving and not self.query(sql)

    # Settings

    def settings(self) -> dict[str, Any]:
        """The choices made in the menu."""
        settings = {}
        for name, value in self.query("SELECT name, value FROM settings"):
            with suppress(TypeError, ValueError):
                settings[name] = json.loads(value)
        return settings

    def remember(self, name: str, value: object) -> None:
        """Store a setting."""
        sql = "INSERT OR REPLACE INTO settings VALUES (?, ?)"
        self.change(sql, name, json.dumps(value))

    # Finding games

    def keys(self, clauses: str, *values: object) -> Keys:
        """The ids of the games that an SQL condition finds, up to `MOST_TRIED`."""
        sql = f"SELECT id FROM games WHERE {clauses} LIMIT {MOST_TRIED}"
        return self.column(sql, *values)

    def newest_first(self, kind: str) -> Keys:
        """The ids of the games of one kind, the last to be saved first."""
        return self.keys("kind = ? ORDER BY turn DESC", kind)

    def finished(self, kind: str = "%") -> Keys:
        """The games that have had an ending, even one that has been undone."""
        # The usual `kind`, "%", is the pattern that matches every kind.
        has_ended = "(over OR id IN (SELECT game FROM results))"
        return self.keys(f"{has_ended} AND kind LIKE ? ORDER BY turn DESC", kind)

    def unfinished(self, except_key: str = "") -> Keys:
        """The ids of unfinished games: those played at a terminal, then piped ones."""
        return self.keys("NOT over AND id != ? ORDER BY piped, turn DESC", except_key)

    def unfinished_daily(self, date: str, seed: int | None) -> Keys:
        """The tries at a daily puzzle that were left at a terminal."""
        clauses = "daily = ? AND instr(setup, ?) AND NOT over AND NOT piped"
        return self.keys(f"{clauses} ORDER BY number", date, f'"seed": {seed},')

    # Reading games

    def game(self, number: int, restore: Restorer = Saved.restored) -> Restored:
        """Game N of the history, or whatever other game `restore` makes of it."""
        keys = self.keys("number = ?", min(number, HIGHEST_NUMBER))
        found = self.first_sound(keys, restore)
        if not found:
            raise InputError(f"There is no game {number}. The history lists them.")
        return found

    def first_sound(
        self, keys: Iterable[str], restore: Restorer = Saved.restored
    ) -> Restored | None:
        """Restore the first of these games that is not damaged.

        If all are damaged, an error says why. With no games to try, this returns None.
        """
        damage = None
        for key in keys:
            try:
                found = restore(self.load(key))
            except MISREADINGS as error:
                damage = f"The saved game is damaged ({error})."
                continue
            if damage:
                self.note_damage()
            return found
        if damage:
            raise Damaged(f"{damage} Start a new one.")
        return None

    def load(self, key: str) -> Saved:
        """Read a game as it is stored. `first_sound` handles the errors of damage."""
        sql = """
            SELECT kind, setup, piped, assisted, over, seconds, number,
                EXISTS (SELECT 1 FROM results WHERE game = id)
            FROM games WHERE id = ?
        """
        [row] = self.query(sql, key)
        kind, setup, piped, assisted, over, seconds, number, counted = row
        game = Saved(
            kind,
            dict(json.loads(setup)),
            piped=bool(piped),
            assisted=bool(assisted),
            number=as_whole_number(number),
            over=bool(over),
            seconds=as_seconds(seconds),
            counted=bool(counted),
            id=key,
        )
        of_game = "WHERE game = ? ORDER BY number"
        for mines in self.column(f"SELECT mines FROM boards {of_game}", key):
            game.boards.append(frozenset((row, col) for row, col in json.loads(mines)))
        sql = f"SELECT action, row, col, seconds FROM moves {of_game}"
        for action, row, col, seconds in self.query(sql, key):
            cell = None if row is None else (as_whole_number(row), as_whole_number(col))
            game.moves.append(TimedMove(Action(action), cell, as_seconds(seconds)))
        return game
