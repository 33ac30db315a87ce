"""Every figure that a mode says is the model's: points, risks, depths and progress."""

from game_model import chance_of_any, is_percent_of, layouts_of
from laws import check_ending, check_verdict, figure, layouts_in, marks_in, text_in
from store_model import GHOST

from sweeper.coach.marks import Meaning
from sweeper.learn.drilling import Drilling
from sweeper.modes.ghost import Ghost
from sweeper.modes.recorded import Recorded
from sweeper.modes.replies import Slide
from sweeper.modes.review import Review
from sweeper.modes.trace import Trace
from sweeper.modes.watch import Watch


class Figures:
    """It looks at a copy after each of its turns, and remembers what it must."""

    def __init__(self, observer):
        self.observer = observer
        self.store = observer.store
        self.endings_checked = set()  # each a mode, and how many moves it had
        self.missed = set()  # the lessons in which the drill has been missed once
        self.watched = {}  # for each demo, the shots seen and the chance of survival

    def check_turn(self, copy):
        for deed in copy.deeds:
            if isinstance(deed.mode, Ghost) and not deed.was_refused:
                self.check_points(deed)
            elif isinstance(deed.mode, Drilling) and isinstance(deed.answer, list):
                self.check_answer(deed)
            elif isinstance(deed.mode, Review) and deed.word == "reveal":
                self.check_try(deed)
        if copy.status is not None:
            return
        mode = copy.mode
        if isinstance(mode, Recorded) and mode.ending:
            self.check_new_ending(mode)
        elif isinstance(mode, Review):
            self.check_review(mode)
        elif isinstance(mode, Trace):
            check_depth(mode.scene())
        elif isinstance(mode, Watch):
            self.check_commentary(mode)

    def check_new_ending(self, mode):
        game = self.observer.games[mode]
        if (mode, len(game.moves)) not in self.endings_checked:
            self.endings_checked.add((mode, len(game.moves)))
            check_ending(mode, game, self.store)

    def check_points(self, deed):
        text = text_in(deed.answer)
        if deed.word in ("reveal", "j") and "is clear" not in text:
            assert (figure(r"\+(\d+) points", text) or 0) == self.observer.gain

    # A review

    def check_review(self, mode):
        game = self.observer.games[mode]
        scene = mode.scene()
        made, total = map(int, scene.progress.split("/"))
        board = game.board_after(made)
        assert total <= len(game.moves)  # Another copy may have gone further.
        assert scene.boards.player_board == board.faces or game.variant == GHOST
        text = text_in(scene.says)
        number = figure(r"Move (\d+) of", text)
        if number and game.variant != GHOST:
            before = game.board_after(int(number) - 1)
            move = game.moves[int(number) - 1]
            cells = before.cells_opened_by(move.action, move.cell)
            layouts = layouts_of(before.faces, len(board.mines))
            check_verdict(text, cells, layouts)
            if layouts and "That was certainly safe" in text:
                assert chance_of_any(cells, layouts) == 0

    def check_try(self, deed):
        scene = deed.mode.scene()
        layouts = not (deed.was_refused or scene.hunt) and layouts_in(scene.boards)
        if layouts:
            text = text_in(deed.answer[0].lead)
            certain = 0 if text.startswith("Yes") else 100
            said = figure(r"at (\d+)% risk", text) or certain
            assert is_percent_of(said, chance_of_any(deed.given, layouts))

    # The demo

    def check_commentary(self, mode):
        """Each shot is looked at once, in order."""
        if mode.behind or mode.request.hunts_ghosts:
            return
        film, shot, survival = self.watched.get(mode, (None, None, 1))
        if film is not mode.seen:
            survival = 1
        if shot is not mode.shot:
            survival = check_shot(mode.shot.scene, survival)
        self.watched[mode] = (mode.seen, mode.shot, survival)

    # A lesson

    def check_answer(self, deed):
        """A first right answer earns a point. The first miss of a drill costs one."""
        mode = deed.mode
        lesson = mode.lesson.name
        slides = [part for part in deed.answer if isinstance(part, Slide)]
        text = text_in(deed.answer[:1])
        for slide in slides:
            check_counter_example(slide)
        has_missed = mode in self.missed
        if text.startswith("Right"):
            self.store.add_points(lesson, 0 if has_missed else 1)
            self.missed.discard(mode)
        elif text.startswith(("No:", "Here is the answer")):
            self.store.add_points(lesson, 0 if has_missed else -1)
            self.missed.add(mode)
            if has_missed or deed.word == "hint":
                self.missed.discard(mode)
        elif lesson == "rules" and mode.is_done and deed.word == "reveal":
            self.store.add_points(lesson, 5)
        else:
            return
        points = figure(r"(\d+) of \d+ points", mode.scene().progress)
        assert points in (None, self.store.lessons[lesson])
        assert mode.course.of(mode.lesson).passed == (lesson in self.store.passed)


def check_depth(scene):
    """A call's depth is the number of calls that are waiting for it."""
    waiting = marks_in(scene.says, Meaning.PATH)
    depths = [f"~{depth}" for depth in range(len(waiting))]
    assert [call.text for call in scene.stack[:-1]] == depths
    assert all(scene.boards.player_board[cell] == 0 for cell in waiting)


def check_shot(scene, survival):
    """Returns the chance of surviving the guesses so far, or None if it is unknown."""
    text = text_in(scene.says)
    said = figure(r"survival odds (\d+)%", scene.tally)
    if said is not None and survival is not None:
        assert is_percent_of(said, survival)
    risk = figure(r"(?:It opens|but) ., at (?:about )?(\d+)% risk", text)
    if "a little more" in text:  # Its risk rounds to that of the safest cell.
        risk = figure(r"at (\d+)% risk", text)
    if risk is None:
        return survival
    layouts = layouts_in(scene.boards)
    if not layouts:
        return None
    chance = chance_of_any({scene.focus}, layouts)
    hidden = [
        cell for cell in scene.boards.neighbours if not scene.boards.is_open(cell)
    ]
    least = min(chance_of_any({cell}, layouts) for cell in hidden)
    assert is_percent_of(risk, chance)
    if "needless" not in text:
        assert ("No cell is safer" in text) == (chance == least)
    lowest = figure(r"(?:The lowest risk is|the safest cell, ., at) (\d+)%", text)
    assert lowest is None or is_percent_of(lowest, least)
    return None if survival is None else survival * (1 - chance)


def check_counter_example(slide):
    """Mines that are drawn to refute an answer do refute it, and fit every number."""
    text = text_in(slide.lead)
    if "can be" not in text:
        return
    faces = slide.boards.player_board
    mines = {cell for cell in faces if faces[cell] in ("*", "F")}
    (cell,) = marks_in(slide.lead, Meaning.CHOSEN)
    assert (cell in mines) == ("can be a mine" in text)
    assert len(mines) == slide.boards.level.mines
    for each in filter(slide.boards.is_open, faces):
        assert len(mines.intersection(slide.boards.neighbours[each])) == faces[each]
