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
    """A course holds a player's progress in the lessons, and the mistakes to drill."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.learning = Learning(store)
        self.progress = self.learning.progress()

    def of(self, lesson: Lesson) -> Progress:
        """Return the player's progress in one lesson."""
        return self.progress.get(lesson.name, Progress())

    def add_points(self, lesson: Lesson, points: int) -> None:
        """Change a lesson's points, and store them. A passed lesson stays passed."""
        self.progress |= self.learning.progress()  # Another copy may have added some.
        before = self.of(lesson)
        points = max(before.points + points, 0)
        progress = Progress(points, before.passed or points >= POINTS_TO_PASS)
        self.progress[lesson.name] = progress
        self.learning.note_progress(lesson.name, progress)

    def next_lesson(self, after: Lesson | None = None) -> Lesson | None:
        """Return the first lesson, or the first after this one, that is not passed.

        The drills on the player's own mistakes do not count as a lesson here.
        """
        start = LESSONS.index(after) + 1 if after else 0
        for lesson in LESSONS[start:]:
            if lesson is not MISTAKES and not self.of(lesson).passed:
                return lesson
        return None

    # Mistakes

    def due_mistakes(self) -> list[StoredMistake]:
        """Search for new mistakes, and return all those that are due now.

        If the player stops the search, return those that have been found so far.
        """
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
        """Store the mistakes of one game, to be drilled later."""
        for mistake in mistakes_in(saved.unplayed(), saved.moves):
            self.learning.add_mistake(saved, mistake.position, mistake.lesson)

    def note_solved(self, mistake: StoredMistake) -> None:
        """Note a solved mistake. It comes back after each of `WAITS`, then no more."""
        comes_back = mistake.solved < len(WAITS)
        due = time.time() + WAITS[mistake.solved] if comes_back else None
        self.learning.note_solved(mistake, due)
