"""The first lesson: the rules, learnt by winning one tiny game."""

from typing import NamedTuple

from minesweeper import FLAG, Cell, Game, State, name
from sweeper.coach.lessons import RULES
from sweeper.modes.base import Context, Reply
from sweeper.modes.course import Course
from sweeper.modes.lesson import LessonMode
from sweeper.rules.moves import Action
from sweeper.view import spoken
from sweeper.view.scene import Scene
from sweeper.view.text import joined
from sweeper.view.theme import Look

#   * . . . .
#   . * . . .
#   . . . . .
#   . . . . .
WIDTH = 5
HEIGHT = 4
MINES = ((0, 0), (1, 1))


class Task(NamedTuple):
    text: str  # {number} stands for the number that it speaks of
    action: Action
    cell: Cell | None  # None leaves the player to choose
    number: Cell | None = None


TASKS = [
    Task(
        "Two mines are hidden on this board. You win by opening every cell that has "
        "no mine, and you lose if you open one that has.",
        Action.REVEAL,
        (2, 2),
    ),
    Task(
        "A number counts the mines in the eight cells round it, diagonals too. So "
        "{number} has just one mine among those eight. "
        "The next cell is further off, and has been picked as a safe one.",
        Action.REVEAL,
        (1, 4),
        number=(2, 2),
    ),
    Task(
        "A blank cell has no mine round it, so its neighbours opened by themselves. "
        "Now {number} touches only one hidden cell, on a diagonal. That must be its "
        "mine. A flag is your note of that, and takes one off the mine counter.",
        Action.MARK,
        (1, 1),
        number=(2, 2),
    ),
    Task(
        "That mine touches {number} too. A 1 has only one mine, so its other hidden "
        "cell is safe.",
        Action.REVEAL,
        (0, 1),
        number=(1, 2),
    ),
    Task(
        "One safe cell is left. Look at {number}: it has its mine already.",
        Action.REVEAL,
        None,
        number=(2, 0),
    ),
]
LOST = "That was a mine, which would end a real game. Try again."
WON = "You win! Every safe cell is open. Those are all the rules."


class RulesLesson(LessonMode):
    def __init__(self, course: Course, context: Context) -> None:
        super().__init__(RULES, course, context)
        self.game = Game.from_mines(WIDTH, HEIGHT, MINES)
        self.done = 0  # tasks

    def answer(self, action: Action, cell: Cell) -> Reply:
        self.game.check_on_board(cell)
        if self.game.over:
            return self.next()
        task = TASKS[self.done]
        if task.cell not in (None, cell):
            return self.reply("Not quite: that is another cell.")
        if action is not task.action:
            wanted = "flagged" if task.action is Action.MARK else "opened"
            return self.reply(f"Not quite: the cell is to be {wanted}.")
        if self.game.is_open(cell) or self.game.player_board[cell] == FLAG:
            return self.reply("Choose a hidden cell with no flag.")
        changed = (
            self.game.mark(cell) if action is Action.MARK else self.game.reveal(cell)
        )
        if self.game.state is State.LOST:
            self.game.undo()
            return self.reply(LOST)
        self.done += 1
        if self.game.over:
            self.course.note(RULES, streak=self.done, passed=True)
        told = spoken.changes(changed, "mine") if self.context.spoken else ""
        return self.reply(told)

    def reply(self, first: str) -> Reply:
        return Reply(joined("\n", first, self.welcome()))

    def welcome(self) -> str:
        if self.game.over:
            return f"{WON}\n{self.ways_on()}"
        task = TASKS[self.done]
        number = "the purple [1]" if self.context.full_screen else ""
        if task.number and not self.context.full_screen:
            number = f"the 1 at {name(task.number)}"
        return f"{task.text.format(number=number)}\n{self.instruction(task)}"

    def instruction(self, task: Task) -> str:
        if task.cell is None:
            return "Open the safe cell."
        flagging = task.action is Action.MARK
        if self.context.full_screen and flagging:
            return "Flag the > cell: right-click it, or move to it and press Space."
        if self.context.full_screen:
            return "Open the > cell: click it, or use the arrows and then Enter."
        row, col = task.cell
        if flagging:
            return f"Flag {name(task.cell)}: type f {row + 1} {col + 1}"
        return f"Open {name(task.cell)}: type {row + 1} {col + 1}"

    def scene(self) -> Scene:
        scene = self.plain_scene(f"{self.done}/{len(TASKS)}", self.welcome())
        if self.game.over:
            return scene
        task = TASKS[self.done]
        if task.number:
            scene.looks[task.number] = Look("1", "number0", "[1]")
            for near in self.game.neighbours[task.number]:
                if not self.game.is_open(near) and self.game.player_board[near] != FLAG:
                    scene.looks[near] = Look(".", "group1")
        if task.cell:
            scene.looks[task.cell] = Look(
                ">", "safe group" if task.action is Action.REVEAL else "mine group"
            )
        return scene
