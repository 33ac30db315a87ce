"""A lesson: examples in which the player makes every move, and then drills."""

import itertools
import time
from collections.abc import Iterator

from minesweeper import FLAG, Cell, InputError, random_seed
from sweeper.coach.marks import say
from sweeper.learn.course import Course
from sweeper.learn.drills import ON_ITS_SIDE, Drill, drill, proved_by, turned
from sweeper.learn.examples import VERBS, Task
from sweeper.learn.judge import Judge
from sweeper.learn.lessons import MISTAKES, POINTS_TO_PASS, RULES, Lesson
from sweeper.modes.base import (
    Answer,
    Command,
    Context,
    Mode,
    Request,
    learn_command,
    move_commands,
    play_command,
)
from sweeper.modes.replies import (
    Instruction,
    Moved,
    NewBoard,
    Offer,
    Reply,
    Slide,
    Wait,
)
from sweeper.modes.scene import Scene
from sweeper.rules.moves import Action

GROWTH = 2  # columns that the drills gain, one for every two points
SCORING = (
    f"Well done. {POINTS_TO_PASS} points pass the lesson. A drill earns one if your "
    "first answer is right, and costs one if it is wrong."
)
FROM_A_GAME = "This is from one of your games, turned, where you took a needless risk."
NEW_QUESTION = "Take care: this drill asks a different question from the last."


class Drilling(Mode):
    """This mode plays one lesson: its examples, then drills until it is passed."""

    def __init__(self, lesson: Lesson, context: Context, seed: int | None) -> None:
        super().__init__(context)
        self.lesson = lesson
        self.course = Course(context.store)
        self.drills = self.drills_from(random_seed() if seed is None else seed)
        self.mistakes = self.course.due_mistakes() if lesson is MISTAKES else []
        if lesson is MISTAKES and not self.mistakes:
            raise InputError(self.no_mistakes())
        points, passed = self.course.of(lesson)
        self.starts_with_example = passed or points == 0  # or else with its drills
        # The examples that are still to come.
        self.examples = list(lesson.examples) if self.starts_with_example else []
        self.tasks: list[Task] = []  # of the example on show
        self.judge: Judge | None = None  # of the drill, which an example leaves waiting
        self.has_missed = False  # the drill once
        self.first_try: list[Slide] = []  # what was wrong with it, kept for later
        self.reasons: list[Slide] = []  # for the right answer that has just been given
        self.last_question = ""  # of the drill before this one
        self.is_done = False
        self.first_reply = self.go_on()

    def no_mistakes(self) -> str:
        """Say that no mistake is due, and when the next one will be."""
        due = self.course.learning.next_due()
        if due is None:
            return "No mistake is due. Play some games first."
        day = time.strftime("%Y-%m-%d at %H:%M", time.localtime(due))
        return f"No mistake is due now. The next comes back on {day}."

    def start(self) -> Reply:
        return self.first_reply

    def commands(self) -> list[Command]:
        in_drill = not (self.tasks or self.is_done)
        has_example = bool(self.lesson.examples) and not self.tasks

        return [
            *move_commands(self.move, works=not self.is_done),
            Command(
                "hint",
                "give up, and see the answer",
                self.give_up,
                label="tell me",
                works=in_drill,
            ),
            Command(
                "why",
                "see why your last answer was right",
                self.why,
                works=bool(self.reasons),
            ),
            Command(
                "example", "see the example again", self.example, works=has_example
            ),
            Command("next", "go on to the next lesson", self.next, label="next lesson"),
            learn_command(),
            play_command(self.context),
        ]

    def next(self) -> Request:
        """Ask for the next lesson that is not passed, or else the list of lessons."""
        following = self.course.next_lesson(after=self.lesson)
        return Request("learn", lesson=following.name if following else "")

    def example(self) -> Reply:
        """Show the lesson's examples again, from the first."""
        if not self.lesson.examples:
            raise InputError("Your own mistakes have no example.")
        self.examples = list(self.lesson.examples)
        self.reasons = []
        self.is_done = False
        return self.go_on()

    def go_on(self) -> Reply:
        """Bring on the next example or, when they are over, a drill."""
        if self.examples:
            example = self.examples.pop(0)
            self.boards = example.boards()
            self.tasks = list(example.tasks)
            return [NewBoard("An example.")]
        self.judge = self.judge or Judge(next(self.drills), self.lesson)
        self.boards = self.judge.boards
        return [NewBoard("A drill.")]

    def drills_from(self, first_seed: int) -> Iterator[Drill]:
        """Yield drills without end. Their boards widen as the player gains points.

        If the lesson began with its example, the first drill is that example, rotated.
        In the lesson on mistakes, each drill is the first mistake that is due.
        """
        seeds = itertools.count(first_seed)
        if self.lesson is MISTAKES:
            while True:
                yield turned(self.mistakes[0].position, next(seeds))
        example = turned(self.lesson.examples[0].boards().position(), ON_ITS_SIDE)
        if self.starts_with_example:
            yield proved_by(self.lesson.hardest, example)
        for seed in seeds:
            # The board gains a column for every two points, up to its full width.
            narrower_by = max(GROWTH - self.course.of(self.lesson).points // 2, 0)
            yield drill(self.lesson.recipes, seed, narrower_by)

    def move(self, action: Action, cell: Cell) -> Answer:
        """Take a move as a step of the example, or as an answer to the drill."""
        if self.is_done:
            return self.next()
        self.boards.check_on_board(cell)
        if self.tasks:
            return self.do_task(self.tasks[0], action, cell)
        assert self.judge
        return self.answer(self.judge, action, cell)

    # Examples

    def do_task(self, task: Task, action: Action, cell: Cell) -> Reply:
        """Make the move if it is the one that the example asks for, or else object."""
        boards = self.boards
        if cell != task.cell:
            is_unaided = not VERBS[task.letter]  # The player was not told the cell.
            is_unaided_mine = is_unaided and cell in boards.real_board
            if is_unaided_mine and action is Action.REVEAL:
                return ["That is a mine, which would end a real game. Try again."]
            return ["Not that cell. Try again."]
        if task.action is Action.MARK:
            if action is not Action.MARK:
                return ["That one is to be flagged."]
            changed = boards.mark(cell)
        elif action is Action.MARK:
            return ["That one needs no flag."]
        else:  # Not `reveal`, since an example must not be cut short by a win.
            cells = boards.cells_to_chord(cell) if boards.is_open(cell) else [cell]
            changed = boards.show(boards.flood(cells))
        del self.tasks[0]
        if self.tasks:
            return [Moved(changed)]
        if self.lesson is RULES:
            self.course.add_points(RULES, POINTS_TO_PASS)
            self.is_done = True
            return []
        praise = "Well done." if self.examples else SCORING
        next_up = "another example" if self.examples else "try it yourself"
        return [Slide(say(praise), boards=boards), Wait(next_up), *self.go_on()]

    # Drills

    def answer(self, judge: Judge, action: Action, cell: Cell) -> Reply:
        """Judge an answer to the drill. The first wrong one gets a second try."""
        mined = action is Action.MARK
        if self.boards.player_board[cell] == FLAG:
            raise InputError("That flag is right already. Choose a hidden cell.")
        cells = [cell]
        if self.boards.is_open(cell):
            cells = [] if mined else self.boards.cells_to_chord(cell)
            if not cells:
                raise InputError(
                    "Choose a hidden cell, or a number with all its flags."
                )
            cell = cells[0]
        if mined and judge.drill.proof is None:
            raise InputError("Here you have to open a cell.")
        if judge.is_right(cell, mined):
            return self.accept(judge, cells, mined)
        if not self.has_missed:
            self.miss()
            self.first_try = [judge.objection(cell, mined, "As for your first try,")]
            return [judge.refusal(cell, mined)]
        objection = judge.objection(cell, mined)
        if objection.frames:  # It is a proof, and so an answer in itself.
            return [objection, *self.end_drill(solved=False)]
        return [objection, *self.give_up()]

    def accept(self, judge: Judge, cells: list[Cell], mined: bool) -> Reply:
        """Play a right answer and end the drill. Keep its reasons for `why`."""
        self.reasons = judge.reasons(cells[0]) + self.first_try
        reply: Reply = [judge.praise(cells, mined)]
        if self.reasons:
            reply.append(Offer("why", "see the reason"))
        return reply + self.end_drill(solved=not self.has_missed)

    def why(self) -> Reply:
        """Show why the last answer was right."""
        if not self.reasons:
            raise InputError("There is no right answer to explain just now.")
        return [*self.reasons, self.way_on()]

    def miss(self) -> None:
        """Note that the drill was missed. That costs a point, but only once."""
        self.reasons = []
        if not self.has_missed:
            self.course.add_points(self.lesson, -1)
        self.has_missed = True

    def give_up(self) -> Reply:
        if self.tasks or self.judge is None:
            raise InputError("There is no question to answer here.")
        self.miss()
        return [self.judge.answer("Here is the answer."), *self.end_drill(solved=False)]

    def end_drill(self, solved: bool) -> Reply:
        """Score the drill, and bring on the next one unless the lesson is done."""
        had_passed = self.course.of(self.lesson).passed
        self.course.add_points(self.lesson, 1 if solved else 0)
        assert self.judge
        self.last_question = self.judge.question()
        self.judge = None
        self.has_missed = False
        self.first_try = []
        if self.lesson is MISTAKES:
            mistake = self.mistakes.pop(0)
            if solved:
                self.course.note_solved(mistake)
            else:
                self.mistakes.append(mistake)
            self.is_done = not self.mistakes
        else:
            self.is_done = self.course.of(self.lesson).passed and not had_passed
        next_drill = [] if self.is_done else self.go_on()
        return [self.way_on(), *next_drill]

    def way_on(self) -> Wait:
        """Tell the player what comes next, once a drill has ended."""
        if self.is_done:
            return Wait("go on")
        return Wait("a different question" if self.is_new_question() else "next drill")

    def is_new_question(self) -> bool:
        """Say whether this drill asks a different question from the last one."""
        if not (self.judge and self.last_question):
            return False
        return self.judge.question() != self.last_question

    def scene(self) -> Scene:
        scene = Scene(self.boards, f"Lesson: {self.lesson.name}")
        points = self.course.of(self.lesson).points
        if self.is_done:
            scene.says = [
                self.closing_words(),
                Offer("next", "go on to the next lesson"),
            ]
            scene.suggested = ("play",)
            scene.progress = "passed"
            scene.takes_cells = False
        elif self.tasks:
            task = self.tasks[0]
            scene.says = [task.frame(self.boards)]
            if VERBS[task.letter]:
                scene.says.append(
                    Instruction(VERBS[task.letter], task.action, task.cell)
                )
            scene.progress = "example"
            scene.suggested = ("reveal", "flag")
        elif self.judge:
            scene.says = [self.judge.question()]
            if self.has_missed:
                scene.says.insert(0, self.judge.nudge())
            elif self.is_new_question():
                scene.says.insert(0, NEW_QUESTION)
            scene.progress = f"{points} of {max(POINTS_TO_PASS, points)} points"
            scene.suggested = ("reveal", "flag", "hint", "example")
            if self.lesson is MISTAKES and self.judge.drill.proof:
                scene.says.insert(0, FROM_A_GAME)
                scene.progress = f"{len(self.mistakes)} due"
                scene.focus = min(self.judge.drill.proof.numbers, default=None)
        return scene

    def closing_words(self) -> str:
        if self.lesson is RULES:
            return "You win! Every safe cell is open. Those are all the rules."
        if self.lesson is MISTAKES:
            return "That was the last one that is due."
        return f"That makes {POINTS_TO_PASS} points: the lesson is passed!"
