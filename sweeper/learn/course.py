"""A player's way through the lessons: what is passed, and which mistakes are due."""

import time
from contextlib import suppress

from sweeper.learn.lessons import LESSONS, MISTAKES, POINTS_TO_PASS, Lesson
from sweeper.learn.mistakes import SEARCHING, mistakes_in
from sweeper.patience import Stopped, still_working
from sweeper.store.learning import Learning, Progress, StoredMistake
from sweeper.store.saved import Damaged, Saved
from sweeper.store.store import Store

DAY = 24 * 60 * 60
WAITS = (DAY, 3 * DAY)  # after the first and the second solving; the third is the last
SEARCH_STOPPED = "Some games have still to be searched for mistakes, next time."


class Course:
    """One player's progress in the lessons, and the mistakes that are to be drilled."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.learning = Learning(store)
        self.progress = self.learning.progress()

    def of(self, lesson: Lesson) -> Progress:
        return self.progress.get(lesson.name, Progress())

    def add_points(self, lesson: Lesson, points: int) -> None:
        """A lesson that has once been passed stays so."""
        self.progress |= self.learning.progress()  # Another copy may have added some.
        before = self.of(lesson)
        points = max(before.points + points, 0)
        progress = Progress(points, before.passed or points >= POINTS_TO_PASS)
        self.progress[lesson.name] = progress
        self.learning.note_progress(lesson.name, progress)

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """The first that is not passed, apart from the mistakes."""
        later = LESSONS[LESSONS.index(after) + 1 :] if after else LESSONS
        for lesson in later:
            if lesson is not MISTAKES and not self.of(lesson).passed:
                return lesson
        return None

    # Mistakes

    def due_mistakes(self) -> list[StoredMistake]:
        """Those that are due now. If the search is stopped, those found so far."""
        try:
            self.collect_mistakes()
        except Stopped:
            self.store.warn(SEARCH_STOPPED)
        return self.learning.due_mistakes(time.time())

    def collect_mistakes(self) -> None:
        """Search the latest games. Doing it here keeps it out of the way of play.

        The oldest goes first, so a search that is stopped goes on from where it was.
        """
        for key, turn in self.learning.games_to_search():
            still_working(SEARCHING)
            with suppress(Damaged):
                if found := self.store.first_sound([key]):
                    self.collect_from(found.saved)
            self.learning.note_searched(turn)

    def collect_from(self, saved: Saved) -> None:
        for mistake in mistakes_in(saved.unplayed(), saved.moves):
            self.learning.add_mistake(saved, mistake.position, mistake.lesson)

    def note_solved(self, mistake: StoredMistake) -> None:
        """It comes back after a wait, until the waits are used up."""
        comes_back = mistake.solved < len(WAITS)
        due = time.time() + WAITS[mistake.solved] if comes_back else None
        self.learning.note_solved(mistake, due)
