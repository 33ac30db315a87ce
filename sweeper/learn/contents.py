"""`learn`: the list of lessons, from which each is begun."""

from minesweeper import plural
from sweeper.learn.course import Course
from sweeper.learn.drilling import Drilling
from sweeper.learn.lessons import (
    LESSONS,
    MISTAKES,
    POINTS_TO_PASS,
    Lesson,
    lesson_named,
)
from sweeper.modes.base import (
    Chooser,
    Command,
    Context,
    Mode,
    Request,
    going_to,
    learn_command,
    play_command,
)
from sweeper.modes.scene import ListLine


def create(request: Request, context: Context) -> Mode:
    """Open the lesson that the request names, or else the list of lessons."""
    if not request.lesson:
        return Contents(context)
    return Drilling(lesson_named(request.lesson), context, request.setup.seed)


class Contents(Chooser):
    """This mode lists the lessons, with the player's progress in each."""

    title = "Learn"
    suggested = ("play",)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.read_progress()
        self.choose_next_lesson()

    def cover(self, covered: bool) -> None:
        """Read the progress again on coming back, as a lesson may have been passed."""
        if not covered:
            earlier = self.course.next_lesson()
            self.read_progress()
            if self.course.next_lesson() is not earlier:
                self.choose_next_lesson()

    def choose_next_lesson(self) -> None:
        """Select the first lesson that is not passed, or else the mistakes."""
        self.at = LESSONS.index(self.course.next_lesson() or MISTAKES)

    def read_progress(self) -> None:
        self.course = Course(self.context.store)
        self.due = len(self.course.due_mistakes())
        self.note = self.advice_on_slips()

    def commands(self) -> list[Command]:
        learn = learn_command(LESSONS[self.at].name)
        return [
            learn._replace(word="open", help="begin a lesson, by its name or number"),
            learn._replace(works=False),
            play_command(self.context),
        ]

    def lines(self) -> list[ListLine]:
        return [
            ListLine(
                f"{lesson.name:10} {lesson.about:44} {self.state_of(lesson)}".rstrip(),
                going_to(Request("learn", lesson=lesson.name)),
            )
            for lesson in LESSONS
        ]

    def state_of(self, lesson: Lesson) -> str:
        """Say how far the player is with a lesson, or how many mistakes are due."""
        points, passed = self.course.of(lesson)
        if lesson is MISTAKES:
            return f"{self.due} due" if self.due else ""
        if passed:
            return "passed"
        return f"{points} of {POINTS_TO_PASS}" if points else ""

    def advice_on_slips(self) -> str:
        """Name the lesson that covers the most slips."""
        for name, count in self.course.learning.slips_by_lesson().items():
            if any(lesson.name == name for lesson in LESSONS):
                kind = f"Your most frequent kind of slip, {plural(count, 'time')}"
                return f"{kind}, is in the lesson {name}."
        return "A slip in a game becomes a drill under mistakes."
