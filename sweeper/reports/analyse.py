"""`analyse`: the odds and the best move of a position, or the grade of a layout."""

import json
import sys
import textwrap
from argparse import Namespace
from typing import Any, NamedTuple

import solver
from minesweeper import (
    FLAG,
    MINE,
    Cell,
    Game,
    InputError,
    Layout,
    Level,
    Position,
    name,
    plural,
)
from sweeper.coach.coach import Coach
from sweeper.coach.marks import LETTERS, Frame, Meaning, say
from sweeper.coach.proofs import Proof
from sweeper.dealing.grader import GUESS, Grader
from sweeper.english import sentences
from sweeper.formats import files, symbols
from sweeper.formats.board import Board, cells_with, layout_rows
from sweeper.guessing.analysis import Analysis
from sweeper.modes.scene import Scene
from sweeper.rules.figures import least_clicks
from sweeper.rules.moves import boards_of
from sweeper.screen.still import odds_picture
from sweeper.store.settings import Settings
from sweeper.store.store import Store
from sweeper.terminal import streams
from sweeper.typed import spoken
from sweeper.typed.aloud import aloud
from sweeper.typed.odds import ESTIMATES, odds_in_words, odds_table
from sweeper.typed.places import places
from sweeper.typed.pronouncing import pronounced
from sweeper.typed.telling import proof_lines

WIDTH = 79
MOST_LISTED = 10  # certain cells that the text names
IF_MISREAD = "If it is not right, give the cells alone, or name them with --symbols."

WHAT_IT_NEEDS = {
    "easy": "it needs no guess. Its grade is easy: counting wins it.",
    "medium": "it needs no guess. Its grade is medium: it takes pairs of numbers.",
    "hard": "it needs no guess. Its grade is hard: it takes a chain or the counter.",
    GUESS: "it needs a guess.",
}


class Findings(NamedTuple):
    """What `analyse` has found, in each of the three forms that it can print."""

    data: dict[str, Any]  # for --json
    lines: list[str]
    spoken: list[str]  # for --screen-reader


def run(options: Namespace, store: Store) -> None:
    """Read a board, examine it as a layout or a position, and print the findings."""
    board = files.load(options.file, options.mines, symbols.parse(options.symbols))
    level = board.level
    if board.only_layout and board.layout is not None:
        kind = "layout"
        findings = examine_layout(level, board.layout, options.start or board.first)
    elif options.start:
        raise InputError(
            "--start is for a layout, and this is a position. Leave it out."
        )
    else:
        kind = "position"
        settings = Settings.from_stored(store.settings())
        findings = examine_position(board, options.trust_flags, settings)
    findings = with_reading(findings, board.reading)
    if options.json:
        size = {"width": level.width, "height": level.height, "mines": level.mines}
        print(json.dumps({"kind": kind, **size, **findings.data}))
    elif options.screen_reader:
        print(pronounced("\n".join(findings.spoken)))
    else:
        print("\n".join(findings.lines))


def with_reading(findings: Findings, reading: str) -> Findings:
    """Begin the findings with the sentence on how the text was read, if any."""
    if not reading:
        return findings
    data, lines, heard = findings
    return Findings({"reading": reading, **data}, [reading, *lines], [reading, *heard])


def examine_layout(level: Level, layout: Layout, first: Cell | None) -> Findings:
    """Find a layout's 3BV and, if the first move is known, its grade."""
    rows = layout_rows(level, layout)
    bbbv = len(least_clicks(level, layout))
    size = f"{level.width}x{level.height} with {plural(level.mines, 'mine')}"
    lines = [f"A layout, {size}; 3BV {bbbv}. Play it with --board."]
    grade = None
    if first is None:
        lines.append("Add --start ROW,COL to learn whether it needs a guess.")
    else:
        Game(level).check_on_board(first)
        grade, verdict = judge(level, layout, first)
        lines.append(f"From {name(first)}, {verdict}")
    data = {"rows": rows, "3bv": bbbv, "first": first, "grade": grade}
    return Findings(data, [*rows, *lines], [*lines, spoken.mines(layout)])


def judge(level: Level, layout: Layout, first: Cell) -> tuple[str | None, str]:
    """A layout's grade from a first move, if it can be told, and the same in words."""
    if first in layout:
        return GUESS, "it is lost: that is a mine."
    grader = Grader(level, layout, first)
    grade = grader.grade()
    if grade == GUESS and grader.gave_up:
        return None, "it is too large to tell whether it needs a guess."
    return grade, WHAT_IT_NEEDS[grade]


def coach_for(board: Board, trust_flags: bool) -> Coach:
    """Make a coach for a position. If that is impossible, the error says why.

    The error also tells how the position's text was read.
    """
    rows, mines = board.position
    cure = ""
    if trust_flags:
        rows = tuple(row.replace(FLAG, MINE) for row in rows)
        cure = "A flag may be wrong: try without --trust-flags."
    try:
        return Coach(Position(rows, mines))
    except solver.Contradiction as error:
        if board.is_exact:
            raise InputError(sentences(str(error), cure, board.reading)) from None
        # The numbers are only as sure as the reading, so that comes first.
        problem = f"If that is right, the position is impossible. {error}"
        raise InputError(sentences(board.reading, problem, cure, IF_MISREAD)) from None


def examine_position(board: Board, trust_flags: bool, settings: Settings) -> Findings:
    """Find a position's odds, its certain cells, its best move and a hint."""
    position = board.position
    coach = coach_for(board, trust_flags)
    analysis = coach.analysis
    best, win_chance = coach.outlook()
    hint = coach.hint()
    if best and hint and not hint.mined:  # Of the safe cells, name the easiest.
        best = best._replace(cell=hint.cell)
    trusted = cells_with(coach.position.rows, MINE)
    odds = dict.fromkeys(trusted, 1.0) | analysis.odds
    mined = sorted(cell for cell in odds if odds[cell] == 1)
    data = {
        "rows": position.rows,
        "exact": analysis.exact,
        "odds": [
            [odds.get((row, col)) for col in range(len(letters))]
            for row, letters in enumerate(position.rows)
        ],
        "safe": analysis.safe,
        "mined": mined,
        "best": best.cell if best else None,
        "win_chance": win_chance,
        "hint": hint_data(hint) if hint else None,
    }
    boards = boards_of(position)
    lines = odds_table(position, odds)
    # The old Windows console takes escape sequences only while the full screen is up.
    if streams.can_draw() and sys.platform != "win32":
        lines = odds_picture(boards, analysis, settings) or lines
    if not analysis.exact:
        lines.append(ESTIMATES)
    lines.append(f"Certainly safe: {short_list(analysis.safe)}")
    lines.append(f"Certainly mines: {short_list(mined)}")
    advice = advice_lines(best, win_chance)
    if best and (defence := coach.against_safest(best)):
        [sentence] = aloud([Frame(say("It is {}", defence))])
        advice.insert(1, textwrap.fill(sentence, WIDTH))  # just after the best move
    lines += advice
    if hint:
        lines += ["", question(hint)]
        lines += [
            textwrap.fill(line, WIDTH)
            for line in proof_lines(tuple(hint.frames()), boards, is_spoken=False)
        ]
    return Findings(data, lines, in_words(boards, analysis, mined, advice, hint))


def advice_lines(best: solver.Move | None, win_chance: float | None) -> list[str]:
    """The lines that name the best move and, if it is known, the chance of a win."""
    lines = ["No safe cell is left."]
    if best:
        lines = [f"Best move: {name(best.cell)}: {best.reason}."]
    if win_chance is not None:
        lines.append(f"Perfect play wins {solver.percent(win_chance)}% of the time.")
    return lines


def question(hint: Proof) -> str:
    """The heading above a hint's proof."""
    verdict = "a mine" if hint.mined else "safe"
    return f"Why {name(hint.cell)} is {verdict}:"


def in_words(
    boards: Game,
    analysis: Analysis,
    mined: list[Cell],
    advice: list[str],
    hint: Proof | None,
) -> list[str]:
    """The findings on a position, as sentences for a screen reader.

    A listener cannot skip ahead, so the move comes first and the board last.
    """
    scene = Scene(boards, title="")
    lines = [spoken.size(scene), *advice]
    if hint:
        lines += [question(hint), *aloud(hint.frames())]
    lines.append(f"Certainly safe: {spoken_list(analysis.safe)}.")
    lines.append(f"Certainly mines: {spoken_list(mined)}.")
    uncertain = {cell: odds for cell, odds in analysis.odds.items() if 0 < odds < 1}
    if uncertain:
        lines.append("The chance of a mine in the other cells:")
        lines += odds_in_words(boards, uncertain, analysis.loose)
    if not analysis.exact:
        lines.append(ESTIMATES)
    return [*lines, "The position:", *spoken.rows(scene)]


def spoken_list(cells: list[Cell]) -> str:
    """Name all of these cells for a listener, or say that there are none."""
    return places(cells) if cells else "none"


def hint_data(proof: Proof) -> dict[str, Any]:
    """A hint and its proof, as data for --json.

    If the last step uses no earlier finding but mines, those mines count as given, and
    the pattern and the numbers are those of the last step alone.
    """
    facts = proof.known.facts
    # A fact is True for a mine, and False for a safe cell.
    is_alone = all(facts[cell] for cell in proof.last.uses)
    given = set(proof.known.given)
    if is_alone:
        step = proof.last
        numbers = set(step.numbers)
        given.update(step.uses)
    else:
        step = proof.hardest
        numbers = {cell for each in proof.steps for cell in each.numbers}
    # Only the mines beside those numbers matter, unless the counter is used.
    if step.pattern != "counter":
        given &= {near for cell in numbers for near in proof.known.neighbours[cell]}
    text, letters = lettered_text(proof)
    return {
        "cell": proof.cell,
        "mined": proof.mined,
        "pattern": step.pattern,
        "numbers": sorted(numbers),
        "given": sorted(given),
        "groups": {letter: sorted(cells) for cells, letter in letters.items()},
        "text": text,
    }


def lettered_text(proof: Proof) -> tuple[str, dict[frozenset[Cell], str]]:
    """A proof as plain text, and the letter that it gives to each group of cells."""
    letters: dict[frozenset[Cell], str] = {}
    text = ""
    for frame in proof.frames():
        for word in frame.words:
            if isinstance(word, str):
                text += word
            elif word.meaning is Meaning.NUMBER or len(letters) == len(LETTERS):
                text += word.text
            else:
                if word.cells not in letters:
                    letters[word.cells] = LETTERS[len(letters)]
                text += letters[word.cells]
        text += " "
    return text.strip(), letters


def short_list(cells: list[Cell]) -> str:
    """Name the first few cells, and say how many more there are."""
    text = " ".join(f"r{row + 1}c{col + 1}" for row, col in cells[:MOST_LISTED])
    if len(cells) > MOST_LISTED:
        text += f" and {len(cells) - MOST_LISTED} more"
    return text or "none"
