"""The stack of a trace: the calls that have begun, and have not yet returned."""

from minesweeper import name
from sweeper.coach.marks import Mark, Meaning
from sweeper.screen.canvas import Canvas
from sweeper.screen.layout import NARROW_STACK, WIDE_STACK, Box, Plan
from sweeper.screen.text import Span, length
from sweeper.screen.theme import style_of

WIDE_STATES = {
    Meaning.PATH: "~ waits",
    Meaning.CHOSEN: "> runs",
    Meaning.RETURNING: "^ returns",
}
NARROW_STATES = {
    Meaning.PATH: "waits",
    Meaning.CHOSEN: "runs",
    Meaning.RETURNING: "ends",
}

Stack = tuple[Mark, ...]  # A call's place in it is its depth.


def draw_stack(canvas: Canvas, plan: Plan, stack: Stack) -> None:
    """Draw the stack beside the board or, on a small screen, on one line above it."""
    if plan.stack is None:
        canvas.centre(plan.board.y - 2, *one_line(stack, canvas.width))
        return
    for y, line in zip(plan.stack.lines, table(stack, plan.stack), strict=False):
        canvas.put(plan.stack.x, y, *line)


def table(stack: Stack, box: Box) -> list[list[Span]]:
    """The stack as lines, first call at the top. A tall one has its middle left out."""
    is_wide = box.width == WIDE_STACK
    title = "The stack of calls of spread" if is_wide else "The stack"
    columns = "depth  cell" if is_wide else "depth row,col"
    heading = [[Span(title, "bold")], [Span(columns, "faint")]]
    line_for = wide_line if is_wide else narrow_line
    calls = [line_for(depth, call) for depth, call in enumerate(stack)]
    room = len(box.lines) - len(heading)
    if len(calls) > room:
        last = len(calls) - room + 1  # the depth of the last call that is left out
        # One line stands for the calls at depths 1 to `last`.
        calls[1 : last + 1] = [[Span(f"1 to {last} wait".center(box.width), "faint")]]
    return heading + calls


def wide_line(depth: int, call: Mark) -> list[Span]:
    """One call, with its cell named as the typed trace names it."""
    [cell] = call.cells
    return [
        Span(f"{depth:4} ", style_of(call)),
        Span(f"  {name(cell):19}  "),
        Span(WIDE_STATES[call.meaning], style_of(call)),
    ]


def narrow_line(depth: int, call: Mark) -> list[Span]:
    """One call in few columns. Its state goes if long figures need the room."""
    [(row, col)] = call.cells
    spans = [Span(f"{depth:2}", style_of(call)), Span(f" {row + 1},{col + 1}")]
    state = NARROW_STATES[call.meaning]
    gap = NARROW_STACK - length(spans) - len(state)
    if gap < 1:
        return spans
    return [*spans, Span(" " * gap), Span(state, style_of(call))]


def one_line(stack: Stack, width: int) -> list[Span]:
    """As many of the latest calls as fit, each with the mark that its cell has."""
    heading = Span("Stack:", "bold")
    more = Span(" ...", "faint")
    spans: list[Span] = []
    for call in reversed(stack):
        [(row, col)] = call.cells
        place = Span(f" {row + 1},{col + 1}")
        entry = [Span(" "), Span(call.text, style_of(call)), place]
        if length([heading, more, *entry, *spans]) > width:
            return [heading, more, *spans]
        spans = entry + spans
    return [heading, *spans] if stack else []
