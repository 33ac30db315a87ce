"""The board in words, for play without sight."""

import math
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from minesweeper import (
    EXPLODED,
    FLAG,
    HIDDEN,
    MINE,
    QUESTION_MARK,
    REVEALABLE,
    WRONG_FLAG,
    Cell,
    Face,
    Faces,
    Game,
    InputError,
    Layout,
    name,
    plural,
)
from sweeper.english import listed, names
from sweeper.modes.scene import Scene
from sweeper.typed.pictures import counters
from sweeper.typed.places import places

FACE_WORDS: dict[Face, str] = {
    0: "blank",
    8: "an 8",
    HIDDEN: "hidden",
    FLAG: "flagged",
    QUESTION_MARK: "question-marked",
    MINE: "a {noun}",
    EXPLODED: "the {noun} that ended the game",
    WRONG_FLAG: "wrongly flagged",
}
MOST_TOLD = 8  # cells, besides a move's own, that are described one by one


def face_in_words(face: Face, noun: str) -> str:
    """Say what a cell shows, as in "a 3". `noun` is "mine" or "ghost"."""
    return FACE_WORDS.get(face, f"a {face}").format(noun=noun)


def size(scene: Scene) -> str:
    """A sentence that gives the board's rows, columns and mines."""
    level = scene.boards.level
    sides = f"{plural(level.height, 'row')}, {plural(level.width, 'column')}"
    return f"{sides}, {plural(level.mines, scene.noun)}."


def status(scene: Scene) -> str:
    """The counters that go under the board, each as a sentence."""
    parts = counters(scene, time_left)
    return " ".join(f"{part[0].upper()}{part[1:]}." for part in parts)


def time_left(seconds_left: float) -> str:
    """The time left in words, such as "2 minutes 5 seconds", rounded up."""
    minutes, seconds = divmod(math.ceil(seconds_left), 60)
    parts = [plural(minutes, "minute")] if minutes else []
    if seconds or not minutes:
        parts.append(plural(seconds, "second"))
    return " ".join(parts)


def left(scene: Scene) -> str:
    """What is said after every move: the mines left, or GhostSweeper's counters."""
    if scene.hunt:
        return status(scene)
    return f"{plural(scene.boards.mines_left, 'mine')} left."


def rows(scene: Scene) -> list[str]:
    """Every row of the board in words, a line for each."""
    return [row(scene, each) for each in range(scene.boards.level.height)]


def whole(scene: Scene) -> list[str]:
    """The whole board in words: its size, its rows and its counters."""
    return [size(scene), *rows(scene), status(scene)]


def mines(layout: Layout) -> str:
    """A sentence that says where all the mines are."""
    return f"The mines are at {names(layout) or 'no cell'}."


def unfinished(game: Game, cells: Iterable[Cell]) -> Iterator[Cell]:
    """The numbers among these cells that still have a neighbour to open or flag."""
    covered = {cell for cell, face in game.player_board.items() if face in REVEALABLE}
    for cell in cells:
        if game.is_open(cell) and not covered.isdisjoint(game.neighbours[cell]):
            yield cell


def look(scene: Scene, cell: Cell) -> str:
    """Describe a cell, and then its neighbours, grouped by what they show."""
    game = scene.boards
    game.check_on_board(cell)
    showing = defaultdict(list)
    for near in game.neighbours[cell]:
        showing[game.player_board[near]].append(near)
    parts = [f"At {name(cell)}: {face_in_words(game.player_board[cell], scene.noun)}."]
    for face, cells in showing.items():
        parts.append(f"{face_in_words(face, scene.noun).capitalize()}: {names(cells)}.")
    return " ".join(parts)


def row(scene: Scene, row: int) -> str:
    """Describe one row of the board, from left to right."""
    game = scene.boards
    game.check_on_board((row, 0))
    faces = [game.player_board[row, col] for col in range(game.level.width)]
    return f"Row {row + 1}: {runs(faces, 'column', scene.noun)}."


def column(scene: Scene, col: int) -> str:
    """Describe one column of the board, from top to bottom."""
    game = scene.boards
    if not 0 <= col < game.level.width:
        columns = plural(game.level.width, "column")
        raise InputError(f"The board has {columns}. Count them from 1, on the left.")
    faces = [game.player_board[row, col] for row in range(game.level.height)]
    return f"Column {col + 1}: {runs(faces, 'row', scene.noun)}."


def runs(faces: list[Face], unit: str, noun: str) -> str:
    """Describe a line of cells, telling each run of equal faces together."""
    parts = []
    first = 1
    for face, run in groupby(faces):
        last = first + len(list(run)) - 1
        where = f"{unit}s {first} to {last}" if last > first else f"{unit} {first}"
        parts.append(f"{where} {face_in_words(face, noun)}")
        first = last + 1
    return "; ".join(parts)


def hidden_round(game: Game, cell: Cell) -> list[Cell]:
    """The neighbours that have yet to be opened or flagged."""
    board = game.player_board
    return [near for near in game.neighbours[cell] if board[near] in REVEALABLE]


def number_in_words(scene: Scene, cell: Cell) -> str:
    """Describe a number: its place, the flags round it and its hidden neighbours."""
    game = scene.boards
    board = game.player_board
    faces = [board[near] for near in game.neighbours[cell]]
    found = [plural(faces.count(FLAG), "flag")]
    if MINE in faces:
        found.append(plural(faces.count(MINE), f"shown {scene.noun}"))
    hidden = places(hidden_round(game, cell))
    return f"The {board[cell]} at {name(cell)} has {listed(found)}. Hidden: {hidden}."


def move(scene: Scene, played: Cell, changed: Faces) -> str:
    """Say what a move's own cell shows and, if play goes on, what else has changed."""
    others = dict(changed)
    parts = []
    if played in others:
        own = cell_in_words(played, others.pop(played), scene.noun)
        parts.append(f"{own.capitalize()}.")
    if changed and scene.takes_cells:
        if others:
            parts.append(changes(others, "more cell" if parts else "cell", scene.noun))
        parts.append(left(scene))
    return " ".join(parts)


def changes(changed: Faces, unit: str, noun: str) -> str:
    """Say how many cells have changed and, if they are few, what each now shows."""
    count = f"{plural(len(changed), unit)} changed"
    if len(changed) > MOST_TOLD:
        return f"{count}. Type frontier for the unfinished numbers."
    told = [cell_in_words(cell, changed[cell], noun) for cell in sorted(changed)]
    return f"{count}: {listed(told)}."


def cell_in_words(cell: Cell, face: Face, noun: str) -> str:
    return f"{name(cell)} is {face_in_words(face, noun)}"
