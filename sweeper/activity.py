"""Something to play or to watch, whether typed or in full screen."""

import sys
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import minesweeper
from minesweeper import PAUSED, Cell, Command, Game, InputError, Layout
from sweeper import terminal, words
from sweeper.classic import ClassicGame, Setup
from sweeper.screen import Scene
from sweeper.store import Result, Saved, Store

if TYPE_CHECKING:
    from sweeper.ghost import GhostGame


class Activity(ABC):
    commands: dict[str, Command]
    paused = False
    ending = ""  # what there is to say once the game is over
    sighted = True  # False for a screen reader: sentences take the place of grids.
    focus: Cell | None = None  # a cell that the full screen should bring its cursor to

    def __init__(self, rows: list[tuple[str, str, Command]]) -> None:
        """Each row has a command's keys, its typed word, and its usage, help and action."""
        self.commands = {word: command for _, word, command in rows}
        self.keys = {key: word for keys, word, _ in rows for key in keys.split()}
        self.hurry: Callable[[], None] = lambda: None  # Draw now, ahead of slow work.

    @abstractmethod
    def scene(self) -> Scene: ...

    @abstractmethod
    def picture(self) -> str: ...

    def hold(self, paused: bool) -> None:
        self.paused = paused

    def tick(self) -> None:
        """Let time pass."""
        return

    def save(self) -> None:
        return

    def adopt(self, setup: Setup) -> None:
        """Take up a choice made in the menu."""
        return

    def question(self, word: str) -> str:
        """What to ask before this command, if a slip of the finger would cost something."""
        return ""

    def welcome(self) -> str:
        return "Type help for the commands."

    def converse(self, greeting: str) -> None:
        def suspend(*_: object) -> None:
            with self.held():
                terminal.stop()

        with terminal.handling("SIGTSTP", suspend):
            minesweeper.converse(self.commands, self.picture, greeting)

    @contextmanager
    def held(self) -> Iterator[None]:
        paused = self.paused
        self.hold(True)
        yield
        self.hold(paused)


class Sitting(Activity):
    """An activity in which a person plays, and each move is saved."""

    thing = "mine"
    game: "ClassicGame | GhostGame"
    store: Store | None
    saved: Saved

    @property
    @abstractmethod
    def boards(self) -> Game: ...

    @property
    @abstractmethod
    def in_progress(self) -> bool: ...

    @property
    def veiled(self) -> bool:
        return self.paused

    def curtain(self) -> str:
        """On a terminal, enough blank lines to push the board out of sight."""
        return " \n" * 60 + PAUSED if terminal.is_terminal(sys.stdout) else PAUSED

    def spoken_commands(self) -> list[tuple[str, str, Command]]:
        def spoken(usage: str, what: str, say: Callable[..., str]) -> tuple[str, str, Command]:
            def run(*cell: tuple[int, ...]) -> str:
                if self.veiled:
                    raise InputError(PAUSED)
                return say(self.boards, *cell, thing=self.thing)

            return "", usage.split()[0], Command(usage, what, run, redraws=False)

        return [
            spoken("look ROW COL", "hear a cell and its neighbours", words.look),
            spoken("row ROW", "hear a row", words.row_in_words),
            spoken("frontier", "hear the unfinished numbers", words.frontier),
        ]

    def welcome(self) -> str:
        level = self.boards.level
        counts = {"row": level.height, "column": level.width, self.thing: level.mines}
        size = ", ".join(words.count(number, noun) for noun, number in counts.items())
        return f"{size}. Type a row and a column, such as 1 2; f 1 2 flags; help tells more."

    def titled(self, title: str) -> str:
        return f"{title}, assisted" if self.store and self.saved.assisted else title

    def enrol(self, kind: str, setup: dict[str, object], assisted: bool) -> None:
        piped = not terminal.is_terminal(sys.stdin)
        self.saved = Saved(kind, setup, piped, assisted or piped)

    def take_up(self, saved: Saved) -> None:
        """Go on with a saved game, whose moves have been made again."""
        saved.assisted |= not terminal.is_terminal(sys.stdin)
        self.saved = saved
        self.hold(False)

    @abstractmethod
    def layouts(self) -> list[Layout]:
        """The mines of each board that has been dealt."""

    def save(self, result: Result | None = None) -> None:
        game, saved = self.game, self.saved
        saved.moves, saved.over, saved.seconds = game.moves, game.over, game.watch.read()
        saved.boards = self.layouts()
        if self.store and (saved.moves or saved.setup.get("file")):
            self.store.save(saved, result)

    def count(self, result: Result) -> bool:
        """Save the last move, with the result if this is the first ending. True for a record."""
        first = not self.saved.counted
        self.save(result if first else None)
        return bool(first and self.store and self.store.is_record(self.saved, result))

    def question(self, word: str) -> str:
        if word in ("new", "again") and self.in_progress:
            return "Leave this game unfinished? It stays saved."
        return ""


@contextmanager
def restoring() -> Iterator[None]:
    try:
        yield
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"The saved game is damaged ({error}). Start a new one.") from None
