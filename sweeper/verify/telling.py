"""A failure as a learner reads it: the rule, the pictures, and a line to paste."""

import textwrap
from itertools import zip_longest

from minesweeper import Cell, plural
from sweeper.verify.cases import (
    FLAG_FACE,
    HIDDEN_FACE,
    LOST,
    MINE_FACE,
    PLAYING,
    WON,
    Case,
    Shown,
    Trouble,
    TroubleKind,
)
from sweeper.verify.deals import BadDeal
from sweeper.verify.programs import Program
from sweeper.verify.python_file import PythonFile
from sweeper.verify.rule_book import RULE_TEXTS, Rule
from sweeper.verify.stages import Failure

WIDTH = 79
GAP = "    "  # between two pictures
MOST_LINES = 12  # of a program's own output
LONGEST_LINE = 150
TAB_WIDTH = 4
FACES = set(f"012345678{HIDDEN_FACE}{FLAG_FACE}")
ROW_FORM = "It must have one character for each cell: a digit, H or F."

Picture = list[str]


def wrapped(text: str) -> list[str]:
    """A paragraph, as lines that fit the terminal."""
    return textwrap.wrap(text, WIDTH)


def rule_lines(rule: Rule) -> list[str]:
    """A rule with its number."""
    return wrapped(f"Rule {rule.value}: {RULE_TEXTS[rule]}")


def failure_paragraphs(failure: Failure, program: Program) -> list[list[str]]:
    """The report of a failure of play."""
    case = failure.case
    paragraphs = [rule_lines(failure.rule), case_lines(case)]
    paragraphs += answer_paragraphs(failure, program)
    if failure.printed:
        paragraphs.append(["It also printed:", *indented(cut_short(failure.printed))])
    if failure.cause:
        paragraphs.append(wrapped(f"Cause: {failure.cause}"))
    what = "it after the earlier one" if failure.earlier else "just this case"
    line = program.line_to_paste([*failure.earlier, case])
    return [*paragraphs, [f"To run {what}:", f"  {line}"]]


def case_lines(case: Case) -> list[str]:
    """The size of the board and the moves. No line breaks inside a move."""
    lines = [f"The board is {case.width} wide and {case.height} high. Moves:"]
    for action, row, col in case.moves:
        move = f" {action} {row} {col},"
        if len(lines[-1] + move) > WIDTH:
            lines.append(" ")
        lines[-1] += move
    lines[-1] = lines[-1].removesuffix(",")
    return lines


def answer_paragraphs(failure: Failure, program: Program) -> list[list[str]]:
    """What the program answered, beside the mines and the right answer."""
    case = failure.case
    got = failure.got
    right = failure.right[0]
    mines = mine_picture(case.width, case.height, set(case.mines))
    rights = list(zip(["Expected", "Also right"], failure.right, strict=False))

    if isinstance(got, Trouble) and got.kind is not TroubleKind.WRONG_FORM:
        pictures = [compared(title, each, each) for title, each in rights]
        return [side_by_side([mines, *pictures]), trouble_lines(got)]
    if isinstance(got, Trouble):
        problem = got.error
        given = list(got.details) or ["(nothing)"]
    elif problem := form_problem(case, got, right):
        given = program.right_form(got)
    else:
        pictures = [compared(title, each, got) for title, each in rights]
        return [side_by_side([mines, compared("Yours", got, right), *pictures])]
    forms = [["Yours", *cut_short(given)], ["Expected", *program.right_form(right)]]
    heading = wrapped(f"The answer has the wrong form. {problem}")
    return [indented(mines), heading, side_by_side(forms)]


def form_problem(case: Case, got: Shown, right: Shown) -> str:
    """What is wrong with the form of an answer. It is empty if nothing is."""
    if got.state in (WON, LOST):
        return ""
    rows_are_acceptable = got.rows == right.rows or right.state != PLAYING
    if got.state != PLAYING and rows_are_acceptable:
        return "The state must be playing, won or lost."
    if len(got.rows) != case.height:
        return f"It has {plural(len(got.rows), 'row')}, and should have {case.height}."
    for number, row in enumerate(got.rows):
        has_odd_faces = right.state == PLAYING and not FACES.issuperset(row)
        if len(row) != case.width or has_odd_faces:
            return f"Look at row {number}. {ROW_FORM}"
    return ""


def trouble_lines(trouble: Trouble) -> list[str]:
    """Describe an exception, a crash or a hang."""
    details = [line[:LONGEST_LINE] for line in trouble.details]
    return [*wrapped(trouble.error), *details]


def deal_paragraphs(bad: BadDeal, file: PythonFile) -> list[list[str]]:
    """The report of a bad deal."""
    width, height, count, first = bad.request
    asked = (
        f"The board is {width} wide and {height} high. It was asked for "
        f"{plural(count, 'mine')}, with {first} as the first cell. "
        "Any other cell may take a mine, even one that touches the first."
    )
    paragraphs = [rule_lines(Rule.DEAL), wrapped(asked)]
    if bad.trouble:
        paragraphs.append(trouble_lines(bad.trouble))
    else:
        mines = mine_picture(width, height, set(bad.mines))
        paragraphs += [indented(mines), wrapped(bad.problem)]
    if bad.cause:
        paragraphs.append(wrapped(f"Cause: {bad.cause}"))
    seeding = f"import random; random.seed({bad.seed})"
    line = file.command_for("deal", [seeding, f"print(deal{tuple(bad.request)})"])
    return [*paragraphs, ["To run just this deal:", f"  {line}"]]


# ---- Pictures ------------------------------------------------------------------------


def mine_picture(width: int, height: int, mines: set[Cell]) -> Picture:
    """Draw the board with its mines showing."""
    rows = []
    for row in range(height):
        faces = [MINE_FACE if (row, col) in mines else "." for col in range(width)]
        rows.append("".join(faces))
    return ["Mines", *grid(rows, set())]


def compared(title: str, shown: Shown, other: Shown) -> Picture:
    """A player board with its state. What differs from the other is in brackets."""
    state = shown.state[:LONGEST_LINE]
    if shown.state != other.state:
        state = f"[{state}]"
    marked = set()
    for row, (faces, others) in enumerate(zip(shown.rows, other.rows, strict=False)):
        for col, (face, other_face) in enumerate(zip(faces, others, strict=False)):
            if face != other_face and matters([face, other_face], shown, other):
                marked.add((row, col))
    return [title, *grid(list(shown.rows), marked), state]


def matters(faces: list[str], one: Shown, other: Shown) -> bool:
    """Whether to mark two faces that differ.

    If either game is won, only clues matter. If not, no face matters after a loss.
    """
    states = {one.state, other.state}
    if WON in states:
        return any(face.isdigit() for face in faces)
    return LOST not in states


def grid(rows: list[str], marked: set[Cell]) -> list[str]:
    """Rows of faces, with the rows and the columns numbered from 0."""
    margin = len(str(len(rows) - 1))
    width = max(map(len, rows), default=0)
    # A cell is three characters wide: its face, between brackets or spaces.
    column_numbers = "".join(f"{col:^3}" for col in range(width))
    lines = [" " * margin + " " + column_numbers]
    for row, faces in enumerate(rows):
        line = f"{row:{margin}} "
        for col, face in enumerate(faces):
            line += f"[{face}]" if (row, col) in marked else f" {face} "
        lines.append(line)
    return lines


def side_by_side(pictures: list[Picture]) -> list[str]:
    """Pictures in a row or, if they are too wide for that, one under another."""
    widths = [max(map(len, picture)) for picture in pictures]
    total_width = sum(widths) + len(GAP) * len(pictures)
    if total_width > WIDTH:
        lines = [line for picture in pictures for line in [*picture, ""]]
        return indented(lines[:-1])
    lines = []
    for parts in zip_longest(*pictures, fillvalue=""):
        padded = [part.ljust(width) for part, width in zip(parts, widths, strict=True)]
        lines.append(GAP.join(padded))
    return indented(lines)


def indented(lines: list[str]) -> list[str]:
    """The lines, set in from the margin."""
    return [f"  {line}".rstrip() for line in lines]


def cut_short(lines: list[str]) -> list[str]:
    """A program's output, or its start and its end if it is long."""
    if len(lines) > MOST_LINES:
        half = MOST_LINES // 2
        lines = [*lines[:half], "...", *lines[-half:]]
    return [line.expandtabs(TAB_WIDTH)[:LONGEST_LINE] for line in lines]
