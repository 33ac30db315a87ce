"""What every mode has in common. A mode is something to play or to watch."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from minesweeper import Cell, Faces, Layout
from sweeper.english import THE_SOLVER, YOU, Player
from sweeper.rules.setup import Setup
from sweeper.store.saved import Saved
from sweeper.store.settings import Settings
from sweeper.store.store import Store
from sweeper.view.scene import Listing, Scene
from sweeper.view.text import Text, button, joined

PAUSED = "Paused. Type pause, or make a move, to go on."


def do_nothing() -> None:
    """What a context does where nothing is drawn."""


@dataclass
class Context:
    """Where a mode is being played."""

    store: Store = field(default_factory=Store.keeping_nothing)
    spoken: bool = False  # For a screen reader: sentences take the place of grids.
    piped: bool = False  # The input is not a terminal.
    output_piped: bool = False
    full_screen: bool = False
    settings: Settings = field(default_factory=Settings)
    player: Player = YOU
    usual_setup: Callable[[], Setup] = Setup  # as the menu has it
    redraw_now: Callable[[], None] = field(default=do_nothing)  # ahead of slow work

    def for_solver(self) -> "Context":
        """For a game that the solver plays. A script still looks for "You win"."""
        player = YOU if self.output_piped else THE_SOLVER
        return replace(
            self,
            store=Store.keeping_nothing(),
            piped=True,
            player=player,
            redraw_now=do_nothing,
        )

    def with_offers(self, line: str, lesson: Text) -> Text:
        """A line of an ending, followed by the ways to its review and to a lesson."""
        if self.full_screen:
            return joined(" ", line, [button("v review", "v")], lesson)
        if self.player is not YOU or not self.store.path:
            return line
        review = "" if self.piped else "Type review to go over the game."
        return joined("\n", line, joined(" ", review, lesson))

    def way_back(self) -> str:
        """How to return to a game that has just been left unfinished."""
        if not self.store.is_saving:
            return ""
        how = "press m, then r" if self.full_screen else "type resume"
        return f"The last game is saved: {how}, to go back to it."


class Request(NamedTuple):
    """What the command line or the menu asks of a new mode."""

    setup: Setup = Setup()
    layout: Layout | None = None  # from a file
    start: Cell | None = None
    cheat: bool = False
    bots: list[str] | None = None  # as --bot and --strategy name them
    strategies: list[str] | None = None
    delay: float = 0.3
    saved: Saved | None = None  # the game to review
    number: int | None = None  # or its number
    date: str = ""  # of a daily puzzle, if not today's
    lesson: str = ""  # its name; with none, the list of lessons


class Outcome(Enum):
    DONE = auto()  # The reply's text is all that there is to say.
    MOVED = auto()  # A move was made, and the game goes on.
    IDLE = auto()  # A move did nothing, which the full screen passes over in silence.


class Step(NamedTuple):
    """One move of something that is watched in typed play."""

    text: str
    picture_first: bool = False  # even where nobody watches as it goes
    delay: float = 0.0  # seconds to leave someone who does


class Reply(NamedTuple):
    """What a command did."""

    text: Text = ""
    outcome: Outcome = Outcome.DONE
    changed: Faces | None = None  # by the move, if one was made
    next_mode: "Mode | None" = None  # to take the place of the one that replied
    steps: Iterator[Step] | None = None  # for typed play to tell, in their own time
    preface: str = ""  # for typed play to print above the board


class Takes(Enum):
    """What is typed after a command's word."""

    NOTHING = ""
    CELL = "ROW COL"
    ROW = "ROW"
    COLUMN = "COL"
    LEVEL = "[LEVEL]"  # It may be left out.
    NAME = "[NAME]"


def no_warning(*_: object) -> str:
    return ""


class Command(NamedTuple):
    """A row of a mode's table: the typed word, the keys and the help line."""

    word: str
    keys: tuple[str, ...]
    help: str
    run: Callable[..., Reply]  # It is given what the command takes.
    takes: Takes = Takes.NOTHING
    short: str | None = None  # another way to type the word, which the help shows
    label: str | None = None  # under the board, if not the word; "" leaves it out
    warning: Callable[..., str] = no_warning  # what it would cost, if anything
    redraws: bool = True  # in typed play
    keeps_proof: bool = False  # It does not take a proof off the screen.

    def answers_to(self, word: str) -> bool:
        return word in (self.word, self.short)

    @property
    def usage(self) -> str:
        word = self.word if self.short is None else self.short
        return f"{word} {self.takes.value}".strip()


def reveal_command(help: str, run: Callable[[Cell], Reply]) -> Command:
    """This and the next two are typed and pressed in one way, in every mode."""
    return Command(
        "reveal", ("enter", "d"), help, run, Takes.CELL, short="", label="open"
    )


def flag_command(help: str, run: Callable[[Cell], Reply]) -> Command:
    return Command("flag", ("space", "f"), help, run, Takes.CELL, short="f")


def chord_command(run: Callable[[Cell], Reply]) -> Command:
    return Command("chord", (), "chord a number", run, Takes.CELL, short="c")


class Mode(ABC):
    context: Context
    commands: list[Command]
    paused = False
    ending: Text = ""  # what there is to say once the game is over
    focus: Cell | None = None  # a cell that the full screen should bring its cursor to
    help_lines: tuple[str, ...] = ()  # the aim, and what the mouse does
    shortcuts: Mapping[str, Callable[[], Reply]] = {}  # keys for the lines of a list
    has_countdown = False  # It can end while nobody types.

    @abstractmethod
    def scene(self) -> Scene | Listing:
        """What the full screen shows."""

    @abstractmethod
    def picture(self) -> str:
        """What typed play shows."""

    def command(self, word: str) -> Command | None:
        for command in self.commands:
            if command.answers_to(word):
                return command
        return None

    def welcome(self) -> str:
        """What typed play says first."""
        return "Type help for the commands."

    def preface(self) -> str:
        """What typed play says above the first board."""
        return ""

    def narration(self) -> Iterator[Step] | None:
        """The steps that typed play tells without being asked, if it is to."""
        return None

    def describe_move(self, changed: Faces) -> str:
        """For a screen reader: what a move did, and how things stand."""
        return ""

    @property
    def board_hidden(self) -> bool:
        return False

    @property
    def in_progress(self) -> bool:
        """Whether leaving now would leave a game unfinished."""
        return False

    @property
    def saved_id(self) -> str:
        """Which stored game this is, if any."""
        return ""

    @property
    def last_cell(self) -> Cell:
        """Where the player is at work."""
        return (0, 0)

    @property
    def lesson_on_offer(self) -> str:
        """The lesson that the verdict on show has named, if any."""
        return ""

    def status(self) -> str:
        """The counters and the time, in words."""
        return ""

    def set_paused(self, paused: bool) -> None:
        self.paused = paused

    @contextmanager
    def while_paused(self) -> Iterator[None]:
        was_paused = self.paused
        self.set_paused(True)
        yield
        self.set_paused(was_paused)

    def dismiss(self) -> None:
        """The player has gone on, so a proof that is on show goes away."""
        return

    def tick(self) -> None:
        """Let time pass."""
        return

    def save(self) -> None:
        """Write what is new to the store."""
        return

    def leave(self) -> None:
        """The player goes on to another mode."""
        self.save()

    def parting_words(self) -> str:
        """What to leave on the terminal after the full screen."""
        return ""

    def adopt(self, setup: Setup) -> None:
        """Take up a choice made in the menu."""
        return
