"""`learn`: the list of lessons, from which each is begun."""

from functools import partial

from minesweeper import InputError, plural
from sweeper.coach.lessons import LESSONS, MISTAKES, RULES, Lesson, lesson_named
from sweeper.modes import table
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Takes
from sweeper.modes.course import Course
from sweeper.modes.drilling import Drilling
from sweeper.modes.rules_lesson import RulesLesson
from sweeper.view.scene import Listing
from sweeper.view.text import Span

LESSON_KEYS = "1234567890"


def create(request: Request, context: Context) -> Mode:
    if not context.store.path:
        raise InputError("The lessons are opened from the menu. Press m, then l.")
    course = Course(context.store)
    if not request.lesson:
        return LessonList(course, context)
    lesson = lesson_named(request.lesson)
    if lesson is RULES:
        return RulesLesson(course, context)
    return Drilling(lesson, course, context, request.setup.seed)


class LessonList(Mode):
    def __init__(self, course: Course, context: Context) -> None:
        self.course = course
        self.context = context
        self.due = len(course.due_mistakes())
        self.advice = self.advice_on_slips()
        self.chosen = LESSONS.index(course.next_lesson() or MISTAKES)
        self.commands = [
            Command(
                word="learn",
                short="",
                keys=(),
                help="begin a lesson, by its name or its number",
                run=self.begin,
                takes=Takes.NAME,
            ),
            Command("begin", ("enter", "space"), "begin the chosen lesson", self.begin),
            Command("up", ("up", "k"), "choose", partial(self.choose, -1), label=""),
            Command("down", ("down", "j"), "choose", partial(self.choose, 1), label=""),
            table.play_command(context, keys=("escape", "n")),
        ]
        self.shortcuts = {
            key: partial(self.begin, lesson.name)
            for key, lesson in zip(LESSON_KEYS, LESSONS, strict=True)
        }

    def choose(self, step: int) -> Reply:
        self.chosen = (self.chosen + step) % len(LESSONS)
        return Reply()

    def begin(self, name: str = "") -> Reply:
        request = Request(lesson=name or LESSONS[self.chosen].name)
        return Reply(next_mode=create(request, self.context))

    def state_of(self, lesson: Lesson) -> str:
        if lesson is MISTAKES and self.due:
            return f"{self.due} due"
        progress = self.course.of(lesson)
        if progress.passed:
            return "passed"
        return f"{progress.streak} in a row" if progress.streak else ""

    def advice_on_slips(self) -> str:
        commonest = self.course.commonest_slip()
        if commonest is None:
            return "A slip in a game becomes a drill under mistakes."
        lesson, count = commonest
        return (
            f"Your most frequent kind of slip, {plural(count, 'time')}, is in the "
            f"lesson {lesson.name}: {lesson.about[0].lower()}{lesson.about[1:]}."
        )

    def lines(self) -> list[Span]:
        lines = []
        for place, lesson in enumerate(LESSONS):
            text = f"{place + 1:2}  {lesson.name:10} {lesson.about:44} "
            text += f"{self.state_of(lesson):10}"
            style = "chosen" if place == self.chosen else ""
            lines.append(Span(text, style, LESSON_KEYS[place]))
        return lines

    def picture(self) -> str:
        return ""

    def welcome(self) -> str:
        lines = [
            " ".join(line.text.split()) if self.context.spoken else line.text
            for line in self.lines()
        ]
        how = f"Type a lesson's name, such as {LESSONS[self.chosen].name}, or play."
        return "\n".join([*map(str.rstrip, lines), self.advice, how])

    def scene(self) -> Listing:
        return Listing("Learn", self.lines(), self.advice)
