"""`learn --json`: progress in the lessons, or a lesson's drills, as data."""

import json
from argparse import Namespace
from collections.abc import Iterator
from typing import Any

from minesweeper import random_seed
from sweeper.guessing.analysis import Analysis
from sweeper.learn.course import Course
from sweeper.learn.drills import Drill, drill, turned
from sweeper.learn.lessons import LESSONS, MISTAKES, lesson_named
from sweeper.store.store import Store


def run(options: Namespace, store: Store) -> None:
    """Print a lesson's drills as lines of JSON or, with no lesson, the progress."""
    course = Course(store)
    if options.lesson is None:
        print(json.dumps(progress(course)))
        return
    first_seed = random_seed() if options.seed is None else options.seed
    seeds = range(first_seed, first_seed + (options.count or 1))
    for each in drills_of(options.lesson, seeds, course):
        position = each.position
        analysis = Analysis(position)
        found = {"safe": analysis.safe, "mined": analysis.mined}
        print(json.dumps({"rows": position.rows, "mines": position.mines, **found}))


def progress(course: Course) -> list[dict[str, Any]]:
    """List whether each lesson is passed, and how many mistakes are due."""
    entries = []
    for lesson in LESSONS:
        entry = {"lesson": lesson.name, "passed": course.of(lesson).passed}
        if lesson is MISTAKES:
            entry["due"] = len(course.due_mistakes())
        entries.append(entry)
    return entries


def drills_of(name: str, seeds: range, course: Course) -> Iterator[Drill]:
    """Make a drill of a lesson for each seed, or until the due mistakes run out."""
    lesson = lesson_named(name)
    if lesson is MISTAKES:
        positions = [mistake.position for mistake in course.due_mistakes()]
        return map(turned, positions, seeds)
    return (drill(lesson.recipes, seed) for seed in seeds)
