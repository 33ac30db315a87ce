"""What every lesson has in common: a small board, and the ways to leave it."""

from abc import abstractmethod
from functools import partial

import minesweeper
from minesweeper import Cell, Game
from sweeper.coach.lessons import Lesson
from sweeper.modes import table
from sweeper.modes.base import (
    Command,
    Context,
    Mode,
    Reply,
    Request,
    Takes,
    chord_command,
    flag_command,
    reveal_command,
)
from sweeper.modes.course import Course
from sweeper.modes.listening import Listener
from sweeper.rules.moves import Action
from sweeper.view import spoken
from sweeper.view.scene import Gauges, Scene
from sweeper.view.text import Span, Text

FOOTER_LINES = 9  # under a small board, for what the lesson says
TALLEST_SMALL = 6  # rows


class LessonMode(Mode):
    game: Game
    help_lines = ("Left click    open a cell",)

    def __init__(self, lesson: Lesson, course: Course, context: Context) -> None:
        self.lesson = lesson
        self.course = course
        self.context = context
        self.commands = self.command_table()

    @abstractmethod
    def answer(self, action: Action, cell: Cell) -> Reply:
        """The player has opened or flagged a cell."""

    def own_commands(self) -> list[Command]:
        return []

    def command_table(self) -> list[Command]:
        return [
            reveal_command("open a cell", partial(self.answer, Action.REVEAL)),
            flag_command("flag a mine", partial(self.answer, Action.MARK)),
            chord_command(partial(self.answer, Action.REVEAL)),
            *self.own_commands(),
            Command("next", ("n",), "go on to the next lesson", self.next, label=""),
            Command(
                word="learn",
                keys=("w", "escape"),
                label="lessons",
                help="the list of lessons, or one by its name",
                run=self.go_to,
                takes=Takes.NAME,
            ),
            table.play_command(self.context, keys=("g",)),
            *Listener(self, lambda: self.game, "mine").commands(),
        ]

    def go_to(self, name: str = "") -> Reply:
        return Reply(
            next_mode=table.create("learn", Request(lesson=name), self.context)
        )

    def next(self) -> Reply:
        following = self.course.next_lesson(after=self.lesson)
        return self.go_to(following.name if following else "")

    def ways_on(self) -> str:
        """What to offer once the lesson is passed."""
        following = self.course.next_lesson(after=self.lesson)
        what = f"the next lesson, {following.name}" if following else "the list"
        if self.context.full_screen:
            return f"Press n for {what}, or g to play a game."
        return f"Type next for {what}, or play for a game."

    def status(self) -> str:
        return f"{minesweeper.plural(self.game.mines_left, 'mine')} left to find."

    def board_in_words(self) -> str:
        rows = range(self.game.level.height)
        lines = [spoken.row(self.game, row, "mine") for row in rows]
        return "\n".join([spoken.size(self.game, "mine"), *lines, self.status()])

    def picture(self) -> str:
        lines = minesweeper.grid(self.game.player_board, self.game.level)
        return "\n".join([*lines, f"Mines left: {self.game.mines_left}"])

    def plain_scene(self, progress: str, message: Text) -> Scene:
        gauges = Gauges(
            left=Span(f" {self.game.mines_left:03} ", "gauge"),
            middle=Span(""),
            right=Span(f" {progress} ", "gauge"),
        )
        scene = Scene(self.game, f"Lesson: {self.lesson.name}", gauges, message)
        scene.footer_lines = (
            FOOTER_LINES if self.game.level.height <= TALLEST_SMALL else 5
        )
        return scene
