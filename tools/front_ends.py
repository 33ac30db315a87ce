"""A player at each front end, by whom every_command.py gives its commands."""

import io
from abc import ABC, abstractmethod
from collections.abc import Callable

from minesweeper import Cell, InputError
from sweeper.modes.base import Answer, ArgumentKind, Chooser, Command, Request
from sweeper.modes.navigator import Navigator
from sweeper.modes.scene import Scene
from sweeper.screen.board_pane import BoardPane
from sweeper.screen.loop import FullScreen
from sweeper.terminal.terminal import Terminal
from sweeper.typed.loop import TypedPlay

SCREEN = (200, 56)  # 95 x 50 just fits.


class FrontEnd(ABC):
    """A player at the program, who waits until each answer is complete."""

    name: str

    def __init__(self, navigator: Navigator) -> None:
        self.navigator = navigator

    @abstractmethod
    def commands(self) -> list[Command]:
        """All that can be asked now."""

    @abstractmethod
    def give(self, command: Command, cell: Cell) -> None:
        """Give a command, with a yes to any question. It may need the cell."""

    @abstractmethod
    def follow(self, run: Callable[[], Answer]) -> None:
        """Do what no command does, and show the result."""

    def start(self, request: Request) -> None:
        """Go to a mode. The first is built before the front end takes over."""
        answer = request if self.navigator.trail else self.navigator.follow(request)
        self.follow(lambda: answer)


class Nowhere(Terminal):
    """A terminal that has no keyboard, and shows nobody what is written to it."""

    def size(self) -> tuple[int, int]:
        return SCREEN

    def set_modes(self) -> None:
        pass

    def restore_modes(self) -> None:
        pass

    def read(self, timeout: float | None) -> bytes:
        return b""


class AtTheScreen(FrontEnd):
    """A player at the full screen."""

    name = "full screen"

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.screen = FullScreen(navigator, Nowhere(), colours=256, warnings=[])

    def commands(self) -> list[Command]:
        mode = self.navigator.mode
        commands = [*mode.commands(), *self.screen.bound.values()]
        if isinstance(mode, Chooser):
            for line in mode.lines():
                if line.choose and not line.word:
                    commands.append(Command(line.text.split()[0], "", line.choose))
        return commands

    def give(self, command: Command, cell: Cell) -> None:
        if isinstance(self.screen.pane, BoardPane):
            self.screen.pane.view.cursor = cell
        self.screen.give(command)
        if self.screen.asked:
            self.screen.press("y")
        self.draw()

    def follow(self, run: Callable[[], Answer]) -> None:
        self.screen.carry_out(run)
        self.draw()

    def draw(self) -> None:
        """Do all that the loop does before it waits for the next key."""
        screen = self.screen
        while True:
            screen.compose()
            screen.terminal.show(screen.canvas.lines(), screen.canvas.size)
            if not screen.catch_up():
                return


class UnseenTerminal(io.StringIO):
    """Output that passes for a terminal's, so that typed play treats it as one."""

    def isatty(self) -> bool:
        return True


class StepByStep(TypedPlay):
    """Typed play in which a mode does not run on, so that each step can be timed."""

    def play_by_itself(self) -> None:
        pass


class AtThePrompt(FrontEnd):
    """A player who types."""

    name = "typed"
    is_spoken = False

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator)
        self.typed = StepByStep(navigator, self.is_spoken)

    def commands(self) -> list[Command]:
        mode = self.navigator.mode
        commands = mode.commands()
        if isinstance(scene := mode.scene(), Scene):
            commands.append(Command("board", "", self.typed.board))
            if self.is_spoken:
                commands += self.typed.listener.commands(scene)
        return commands

    def give(self, command: Command, cell: Cell) -> None:
        row, col = cell
        line = command.word
        if command.takes in (ArgumentKind.CELL, ArgumentKind.ROW):
            line += f" {row + 1}"
        if command.takes in (ArgumentKind.CELL, ArgumentKind.COLUMN):
            line += f" {col + 1}"
        self.typed.answer(line)
        if self.typed.asked:
            self.typed.answer("y")

    def follow(self, run: Callable[[], Answer]) -> None:
        try:
            self.typed.show(self.navigator.follow(run()))
        except InputError as error:
            print(error)


class Listening(AtThePrompt):
    """A player with a screen reader."""

    name = "screen reader"
    is_spoken = True


FRONT_ENDS: list[type[FrontEnd]] = [AtTheScreen, AtThePrompt, Listening]
