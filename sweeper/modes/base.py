"""What every mode has in common. A mode is something to play, watch or choose from.

A mode has a table of commands, and a scene. A command answers with a reply, or with a
request to go somewhere. Nothing here knows of keys, typed lines or the terminal.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable
from enum import Enum
from functools import partial
from typing import NamedTuple, Union

from minesweeper import Cell, Layout
from sweeper.modes.replies import Reply
from sweeper.modes.scene import Listing, ListLine, Scene
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.store.saved import Restored
from sweeper.store.settings import Settings
from sweeper.store.store import Store


class Context:
    """A context holds what lasts from one mode to the next, such as the store."""

    def __init__(self, store: Store | None = None, piped: bool = False) -> None:
        self.store = store or Store.keeping_nothing()
        self.piped = piped  # The moves come from a program, and so set no record.
        self.settings = Settings.from_stored(self.store.settings())
        self.usual_setup = Setup()  # as the menu has it
        self.hint_logic: int | None = None  # if the player has changed it


class Request(NamedTuple):
    """A request names a row of `commands.COMMANDS` to go to, and what it is given."""

    name: str
    setup: Setup = Setup()
    layout: Layout | None = None  # if the mines are not to be dealt
    start: Cell | None = None
    cheat: bool = False
    trace: bool = False
    restored: Restored | None = None  # the game to go on with, or to review
    number: int | None = None  # or its number
    except_key: str = ""  # the id of a game that is not to be resumed
    date: str = ""  # of a daily puzzle, if not today's
    lesson: str = ""  # its name; with none, the list of lessons
    bots: list[str] | None = None  # as --bot and --strategy name them
    strategies: list[str] | None = None
    hunts_ghosts: bool = False  # The game that is watched is GhostSweeper.
    delay: float | None = None  # seconds for every move that is watched
    as_log: bool = False  # Go through one game at once, a sentence a move.


class Back:
    """The request to return to the mode before this one."""


Answer = Union[Reply, Request, Back, "Mode"]


class ArgumentKind(Enum):
    """What is typed after a command's word."""

    NOTHING = ""
    CELL = "ROW COL"
    ROW = "ROW"
    COLUMN = "COL"
    LEVEL = "[LEVEL]"  # It may be left out.
    NAME = "[NAME]"


def no_warning(*_: object) -> str:
    """Return no warning, for a command that costs the player nothing."""
    return ""


class Command(NamedTuple):
    """A command is one thing that the player can ask of a mode."""

    word: str  # as it is typed
    help: str
    run: Callable[..., Answer]  # It is given what the command takes.
    takes: ArgumentKind = ArgumentKind.NOTHING
    label: str = ""  # its name in the table of keys, if that is not its word
    warning: Callable[..., str] = no_warning  # what it would cost, if anything
    works: bool = True  # If not, it can only say why, and so is not listed.


class Mode(ABC):
    """A mode is something to play, watch or choose from.

    It has a scene as soon as it is built.
    """

    is_game = False
    unfinished_game = ""  # its id in the store, while it is a game that has begun
    showing_odds = False
    has_ended = False  # It has played by itself, and has no more to show.

    def __init__(self, context: Context) -> None:
        self.context = context

    @abstractmethod
    def scene(self) -> Scene | Listing:
        """Return what is to be shown now, and change nothing."""

    @abstractmethod
    def commands(self) -> list[Command]:
        """Return the commands that the player can give to this mode."""

    @property
    def place(self) -> object:
        """Return what kind of mode this is. The navigator keeps one of each kind."""
        return type(self)

    def start(self) -> Reply:
        """Begin the mode once it has been opened, and return what it says first."""
        return []

    def toggle_odds(self) -> Reply:
        self.showing_odds = not self.showing_odds
        return []

    def tick(self) -> bool:
        """Catch up with the clock and slow work. Return True if the scene changed."""
        return False

    @property
    def delay(self) -> float | None:
        """Return the seconds until `advance` is due, or None if it is not."""
        return None

    def advance(self) -> Reply:
        """Take the next step of a mode that plays by itself."""
        return []

    def cover(self, covered: bool) -> None:
        """Note that something else is shown in place of this mode, or no longer is."""
        return

    def leave(self) -> None:
        """Clean up, because the player has left this mode for good."""
        return


class Chooser(Mode):
    """A chooser is a mode that shows a list, in which one line is selected."""

    title = ""
    note = ""  # under the list
    suggested: tuple[str, ...] = ()
    at = 0
    known_lines: list[ListLine]

    def lines(self) -> list[ListLine]:
        """Return the list's lines. A list that is made each time overrides this."""
        return self.known_lines

    def scene(self) -> Listing:
        says: Reply = [self.note] if self.note else []
        return Listing(self.title, self.lines(), self.at, says, self.suggested)

    def commands(self) -> list[Command]:
        return [
            Command(line.word, line.text, line.choose)
            for line in self.lines()
            if line.word and line.choose
        ]

    def move(self, by: int) -> Reply:
        """Move the selection by so many lines, and on to one that can be chosen.

        If there is no such line that far on, stop at the furthest that there is.
        """
        choices = [at for at, line in enumerate(self.lines()) if line.choose]
        if not choices:
            return []
        aim = self.at + by
        if by < 0:
            self.at = max((at for at in choices if at <= aim), default=choices[0])
        else:
            self.at = min((at for at in choices if at >= aim), default=choices[-1])
        return []

    def choose(self) -> Answer:
        """Do what the selected line offers, if anything."""
        line = self.lines()[self.at]
        return line.choose() if line.choose else []


def move_commands(move: Callable[[Action, Cell], Answer], works: bool) -> list[Command]:
    """Return the commands to open, flag and chord, which all boards share."""
    rows = [
        ("reveal", "open a cell", Action.REVEAL),
        ("flag", "flag a cell, or unflag it", Action.MARK),
        ("chord", "open all round a number that has its flags", Action.CHORD),
    ]
    return [
        Command(word, help, partial(move, action), ArgumentKind.CELL, works=works)
        for word, help, action in rows
    ]


def going_to(request: Request) -> Callable[[], Request]:
    """Return a function, for a command, that only answers with this request."""
    return lambda: request


def learn_command(lesson_on_offer: str = "") -> Command:
    """Return the command that opens the lessons, or else the lesson on offer."""

    def learn(name: str = "") -> Request:
        return Request("learn", lesson=name or lesson_on_offer)

    return Command("learn", "lessons and drills", learn, ArgumentKind.NAME)


def play_command(context: Context) -> Command:
    new_game = going_to(Request("play", context.usual_setup))
    return Command("play", "start a game", new_game)


HISTORY = Command("history", "choose a stored game", going_to(Request("history")))
