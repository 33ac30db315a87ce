"""A lesson with drills: one example, and then positions to solve, without end.

An answer is judged by what could be known, so a lucky guess is wrong.
"""

import itertools
import time
from typing import NamedTuple

from minesweeper import (
    FLAG,
    MINE,
    Cell,
    Faces,
    Game,
    InputError,
    Level,
    Position,
    grid,
    random_seed,
)
from solver import loose_cells, percent
from sweeper.coach import drills
from sweeper.coach.coach import Coach
from sweeper.coach.drills import Drill
from sweeper.coach.lessons import MISTAKES, STREAK_TO_PASS, Lesson
from sweeper.coach.mistakes import drill_of
from sweeper.coach.steps import say
from sweeper.english import names, sentences
from sweeper.modes.base import Command, Context, Reply
from sweeper.modes.course import Course
from sweeper.modes.lesson import TALLEST_SMALL, LessonMode
from sweeper.modes.showing import Showing
from sweeper.rules.moves import Action
from sweeper.store.learning import StoredMistake
from sweeper.view.odds_table import odds_text
from sweeper.view.scene import Scene
from sweeper.view.text import Text, button, joined, plain
from sweeper.view.theme import Look, heat

FROM_A_GAME = (
    "In one of your games you took a risk, and missed this. It is part of that board, "
    "turned, with the obvious mines flagged."
)


class Slide(NamedTuple):
    """One screen that the player reads, and then passes with Enter."""

    showing: Showing
    layout: frozenset[Cell] | None = None  # that shows an answer to be wrong
    with_odds: bool = False
    of: Position | None = None  # an example's own board


def board_of(position: Position) -> Game:
    """A game that shows a position. Its real board means nothing."""
    rows = position.rows
    game = Game(Level(len(rows[0]), len(rows), position.mines), seed=0)
    for row, col in game.neighbours:
        letter = rows[row][col]
        if letter != "H":
            game.player_board[row, col] = FLAG if letter == FLAG else int(letter)
    return game


class Drilling(LessonMode):
    def __init__(
        self, lesson: Lesson, course: Course, context: Context, seed: int | None
    ) -> None:
        super().__init__(lesson, course, context)
        self.seeds = itertools.count(random_seed() if seed is None else seed)
        self.waiting: list[StoredMistake] = []
        self.slides: list[Slide] = []  # to be read before the next drill
        self.answered: Cell | None = None
        self.drill: Drill | None = None
        if lesson is MISTAKES:
            self.waiting = course.due_mistakes()
            if not self.waiting:
                raise InputError(self.no_mistakes())
            self.next_drill()
        else:
            self.show_example()

    def own_commands(self) -> list[Command]:
        return [
            Command(
                "hint",
                ("t",),
                "give up, and see the answer",
                self.give_up,
                label="answer",
            ),
            Command("example", ("x",), "see the example again", self.example),
        ]

    def no_mistakes(self) -> str:
        due = self.course.learning.next_due()
        if due is None:
            return "No mistake is due. A slip in a game becomes one: go and play."
        day = time.strftime("%Y-%m-%d at %H:%M", time.localtime(due))
        return f"No mistake is due now. The next comes back on {day}."

    # The example, and each new drill

    def set_board(self, position: Position) -> None:
        self.game = board_of(position)
        self.coach = Coach(position)
        self.answered = None

    def show_example(self) -> None:
        self.drill = None
        self.slides = []
        for example in self.lesson.examples:
            proof = Coach(example.position).why(example.cell) if example.cell else None
            showing = Showing(proof, say(example.text))
            self.slides.append(Slide(showing, with_odds=not proof, of=example.position))
        self.turn_to_slide()

    def turn_to_slide(self) -> None:
        if self.slides[0].of:
            self.set_board(self.slides[0].of)

    def example(self) -> Reply:
        if self.lesson is MISTAKES:
            raise InputError("Your own mistakes have no example.")
        self.show_example()
        return self.reply()

    def next_drill(self) -> None:
        if self.lesson is not MISTAKES:
            self.drill = drills.drill(self.lesson.name, next(self.seeds))
        else:
            self.drill = drill_of(self.waiting[0].position, next(self.seeds))
        self.set_board(self.drill.position)
        if self.game.level.height > TALLEST_SMALL and self.drill.proof:
            self.focus = (
                self.drill.proof.numbers[0] if self.drill.proof.numbers else None
            )

    @property
    def is_finished(self) -> bool:
        return self.lesson is MISTAKES and not self.waiting

    def task(self) -> str:
        assert self.drill is not None
        if self.drill.is_coin_toss:
            return "Two cells are a 50/50 that nothing can ever decide. Open one."
        if self.drill.proof is None:
            return "Nothing is certain. Open a cell with the lowest risk of a mine."
        task = "Open a cell that must be safe, or flag a sure mine. Do not guess."
        return f"{FROM_A_GAME} {task}" if self.lesson is MISTAKES else task

    # Answers

    def answer(self, action: Action, cell: Cell) -> Reply:
        if self.slides or self.drill is None:
            return self.go_on()
        self.game.check_on_board(cell)
        if self.game.player_board[cell] == FLAG:
            raise InputError("That flag is right already. Choose a hidden cell.")
        cells = [cell]
        if self.game.is_open(cell):
            cells = self.game.cells_to_chord(cell) if action is Action.REVEAL else []
            if not cells:
                raise InputError(
                    "Choose a hidden cell, or a number with all its flags."
                )
        self.answered = cell if cells == [cell] else None
        if self.drill.proof is None:
            right = self.judge_guess(self.drill, action, cell)
        else:
            right = self.judge(self.drill, cells[0], mined=action is Action.MARK)
        return self.scored(right)

    def judge(self, drill: Drill, cell: Cell, mined: bool) -> bool:
        if self.coach.analysis.certain.get(cell) == mined:
            own = drill.proof and drill.proof.settles.get(cell) == mined
            proof = drill.proof if own else self.coach.why(cell)
            self.slides = [Slide(Showing(proof, say("Right.")))]
            return True
        layout = drills.layout_where(drill.position, cell, not mined)
        could = "is" if cell in self.coach.analysis.certain else "could be"
        what = "safe" if mined else "a mine"
        why = f"No: your cell {could} {what}. Here is one way for the mines to lie."
        self.slides = [
            Slide(Showing(None, say(why)), layout),
            Slide(Showing(drill.proof, say("Here is what could be known."))),
        ]
        return False

    def judge_guess(self, drill: Drill, action: Action, cell: Cell) -> bool:
        if action is Action.MARK:
            raise InputError("Here you have to open a cell.")
        right = cell in drill.best_guesses
        verdict = "Right." if right else "No."
        yours = f"The risk of your cell is {percent(self.coach.analysis.odds[cell])}%."
        text = sentences(verdict, yours, self.about_the_guess(drill))
        self.slides = [Slide(Showing(None, say(text)), with_odds=True)]
        return right

    def about_the_guess(self, drill: Drill) -> str:
        if drill.is_coin_toss:
            return (
                f"The 50/50 is {names(drill.best_guesses)}. No new number can tell "
                "those apart. That risk must be taken some time, so it is best taken "
                "now."
            )
        odds = self.coach.analysis.odds
        known = self.coach.analysis.known
        parts = [f"The lowest is {percent(odds[min(drill.best_guesses)])}%."]
        for clue, cells in sorted(known.around.items()):
            share = f"{known.needs[clue]} in {len(cells)} cells"
            parts.append(f"The {self.game.player_board[clue]} needs {share}.")
        if loose := loose_cells(known):
            left = round(odds[min(loose)] * len(loose), 1)
            parts.append(f"That leaves about {left:g} for the other {len(loose)}.")
        return " ".join(parts)

    def give_up(self) -> Reply:
        if self.slides or self.drill is None:
            return self.go_on()
        if self.drill.proof:
            self.slides = [Slide(Showing(self.drill.proof))]
        else:
            text = self.about_the_guess(self.drill)
            self.slides = [Slide(Showing(None, say(text)), with_odds=True)]
        return self.scored(right=False)

    def scored(self, right: bool) -> Reply:
        self.course.note_answer(self.lesson, right)
        if self.lesson is MISTAKES:
            mistake = self.waiting.pop(0)
            if right:
                self.course.note_solved(mistake)
            else:
                self.waiting.append(mistake)
        return self.reply()

    def score_text(self) -> str:
        if self.drill is None:
            return ""
        if self.is_finished:
            return "That was the last one that is due."
        streak = self.course.of(self.lesson).streak
        if streak == STREAK_TO_PASS and self.lesson is not MISTAKES:
            return f"{streak} in a row: the lesson is passed! {self.ways_on()}"
        return ""

    # Going on

    def go_on(self) -> Reply:
        """In full screen: the proof's next step, the next slide or the next drill."""
        showing = self.slides[0].showing
        if showing.has_more:
            showing.advance()
            return Reply()
        del self.slides[0]
        if self.slides:
            self.turn_to_slide()
            return Reply()
        if self.is_finished:
            return self.go_to()
        self.next_drill()
        return Reply()

    def reply(self) -> Reply:
        """Typed play tells all the slides at once, and goes straight on."""
        if self.context.full_screen:
            return Reply()
        if self.is_finished:
            return self.go_to()._replace(preface=self.slides_in_words())
        return Reply(preface=self.preface(), text=self.welcome())

    def preface(self) -> str:
        text = self.slides_in_words()
        if self.slides:
            self.slides = []
            self.next_drill()
        return text

    def slides_in_words(self) -> str:
        lines = []
        for slide in self.slides:
            if slide.of:
                self.set_board(slide.of)
                lines += (
                    ["An example.", self.board_in_words()]
                    if self.context.spoken
                    else []
                )
            lines.append(plain(slide.showing.text(self.context)))
            if slide.layout is not None:
                lines += self.layout_in_words(slide.layout)
            if slide.with_odds:
                lines.append(
                    odds_text(self.game, self.coach.analysis, self.context.spoken)
                )
        return plain(joined("\n", *lines, self.score_text()))

    def layout_in_words(self, layout: frozenset[Cell]) -> list[str]:
        unflagged = layout - self.coach.flags
        if self.context.spoken:
            besides = "Besides the flags, they" if self.coach.flags else "They"
            return [f"{besides} are at {names(unflagged) or 'no cell'}."]
        faces: Faces = self.game.player_board | dict.fromkeys(unflagged, MINE)
        return grid(faces, self.game.level)

    # What the interfaces ask

    def progress_text(self) -> str:
        if self.lesson is MISTAKES:
            return f"{len(self.waiting)} due"
        streak = self.course.of(self.lesson).streak
        return f"{streak}/{STREAK_TO_PASS}" if streak <= STREAK_TO_PASS else str(streak)

    def welcome(self) -> str:
        board = f"A new drill. {self.board_in_words()}" if self.context.spoken else ""
        how = "Type ROW COL to open, or f ROW COL to flag."
        return plain(
            joined("\n", board, f"({self.progress_text()}) {self.task()}", how)
        )

    def scene(self) -> Scene:
        if not self.slides:
            aim = f"Get {STREAK_TO_PASS} right in a row to pass the lesson."
            is_new = (
                not self.course.of(self.lesson).passed and self.lesson is not MISTAKES
            )
            message = joined("\n", self.task(), aim if is_new else "")
            return self.plain_scene(self.progress_text(), message)
        slide = self.slides[0]
        scene = self.plain_scene(self.progress_text(), self.slide_text(slide))
        if self.lesson.name == "walls":  # The whole pattern is what is to be learnt.
            certain = self.coach.analysis.certain.items()
            marks = {cell: heat(mined) for cell, mined in certain}
            scene.looks = {c: marks[c] for c in marks.keys() - self.coach.flags}
        if slide.layout is not None:
            scene.looks = {}
        slide.showing.draw_on(scene)
        scene.cursor_hidden = True
        if slide.with_odds:
            scene.odds = self.coach.analysis.odds
            scene.odds_everywhere = True
        if slide.layout is not None:
            for mine in slide.layout - self.coach.flags:
                scene.looks[mine] = Look(MINE, "mine")
            if self.answered:
                symbol = MINE if self.answered in slide.layout else "."
                scene.looks[self.answered] = Look(f"{symbol}<", "wrong", f">{symbol}<")
        return scene

    def slide_text(self, slide: Slide) -> Text:
        is_last = len(self.slides) == 1 and not slide.showing.has_more
        if not is_last:
            label = "Enter: go on"
        elif self.is_finished:
            label = "Enter: the lessons"
        else:
            label = (
                "Enter: try it yourself" if self.drill is None else "Enter: next drill"
            )
        way_on = joined(
            " ", self.score_text() if is_last else "", [button(label, "enter")]
        )
        return joined("\n", slide.showing.text(self.context, with_button=False), way_on)
