"""A scene and a page of its message, drawn on a canvas: all but the footer."""

from minesweeper import MINE, REVEALABLE, Game, State, plural
from sweeper.modes.scene import Hunt, Scene
from sweeper.screen import board
from sweeper.screen.canvas import Canvas
from sweeper.screen.layout import PANEL, SIDE, Geometry, Plan, View
from sweeper.screen.stack import draw_stack
from sweeper.screen.telling import Page
from sweeper.screen.text import Span, length
from sweeper.screen.theme import Look
from sweeper.screen.tiles import SMALLEST
from sweeper.typed.pictures import countdown

FACES = {State.WON: " B) ", State.LOST: " X( "}
URGENT = 30  # seconds left
GAP = 3  # columns between the two boards of the cheat
REAL_BOARD = "The real board"
GAUGE_GAP = 2  # columns, which a gauge that outgrows its room may take
CLOCK_ROOM = len(" 999 s ")
PUMPKIN = ((",", "bold"), (" ^ ^ ", "pumpkin"), (" \\w/ ", "pumpkin"))
PUMPKIN_WIDTH = 5  # columns
PUMPKINS_IN_A_ROW = 2


def draw_surroundings(
    canvas: Canvas, plan: Plan, scene: Scene, boards: Game, has_face: bool
) -> None:
    """Draw what lies round the cells: the title, gauges, rulers and side panels.

    `has_face` asks for the smiling face, which is the button for a new game.
    """
    # The three lines above the cells are the title, the gauges and the ruler.
    canvas.centre(plan.board.y - 3, Span(scene.title, "bold"))
    if scene.stack is None:
        draw_gauges(canvas, plan, scene, boards, has_face)
    else:
        draw_stack(canvas, plan, scene.stack)
    board.draw_rulers(canvas, plan.board)
    board.draw_scroll_buttons(canvas, plan.board, boards.level)
    if scene.hunt and plan.has_panels:
        draw_panels(canvas, plan.board, scene.hunt, scene.is_aiming)


def draw_cells(
    canvas: Canvas, geometry: Geometry, scene: Scene, page: Page, view: View, dims: bool
) -> None:
    """Draw the cells in sight, with their odds, their marks and the cursor.

    Where a cell gets several looks, the last one is drawn. `dims` asks for finished
    numbers to be dimmed.
    """
    boards = page.boards or scene.boards
    if scene.is_hidden:
        covered = dict.fromkeys(geometry.cells(), Look("", "hidden"))
        board.draw_tiles(canvas, geometry, boards, covered)
        return

    theme = canvas.theme
    looks = board.finished_looks(boards, geometry) if dims else {}
    if odds := page.odds or scene.odds:
        looks |= board.odds_looks(boards, geometry, odds)
    if scene.is_cheating and not draw_real_board(canvas, geometry, boards):
        for mine in boards.real_board:
            if boards.player_board[mine] in REVEALABLE:
                looks[mine] = theme.look(MINE)
    marks = page.marks if page.boards else scene.marks + page.marks
    looks |= board.mark_looks(boards, marks, theme)
    is_on_odds = scene.odds and view.cursor in scene.odds.odds and not page.marks
    if is_on_odds or (scene.takes_cells and not page.next_up):
        under = looks.get(view.cursor) or theme.look(boards.player_board[view.cursor])
        looks[view.cursor] = under._replace(has_cursor=True)
    for cell in view.pressed:
        if boards.player_board.get(cell) in REVEALABLE:
            looks[cell] = Look("", "pressed")
    if scene.is_aiming:
        looks |= board.joker_looks(boards, view.cursor, theme)
    board.draw_tiles(canvas, geometry, boards, looks)


def draw_real_board(canvas: Canvas, player: Geometry, boards: Game) -> bool:
    """Draw the real board to the right of the player's. Return False if no room."""
    for cell in player.cell, SMALLEST:
        real = player._replace(x=player.x + player.width + GAP, cell=cell)
        if real.x + max(real.width, len(REAL_BOARD)) <= canvas.width:
            canvas.put(real.x, real.y - 1, Span(REAL_BOARD, "faint"))
            looks = board.real_looks(boards, real, canvas.theme)
            board.draw_tiles(canvas, real, boards, looks)
            return True
    return False


def draw_gauges(
    canvas: Canvas, plan: Plan, scene: Scene, boards: Game, has_face: bool
) -> None:
    """Draw the line above the board: mines left, the face or progress, and time."""
    left = Span(f" {plural(boards.mines_left, 'mine')} ", "gauge")
    middle = Span(scene.progress)
    clock = "" if scene.seconds is None else f" {int(scene.seconds):3} s "
    right = Span(clock, "gauge")
    if hunt := scene.hunt:
        left = Span(f" {plural(hunt.ghosts_left, 'ghost')} ", "gauge")
        style = "urgent" if hunt.seconds_left <= URGENT else "gauge"
        right = Span(f" {countdown(hunt.seconds_left)} ", style)
        without_panels = f"{plural(hunt.jokers, 'joker')}, {hunt.score:,}"
        standing = f"Level {hunt.level}" if plan.has_panels else without_panels
        middle = Span(scene.progress or standing)
    elif has_face:
        middle = Span(FACES.get(boards.state, " :) "), "face", key="n")
    elif not clock:
        right = middle  # The progress takes the clock's place.
        middle = Span("", "gauge")

    # The room of each gauge stays the same for a whole game, so that nothing moves.
    left_room = len(f" {boards.level.mines} {scene.noun}s ")
    right_room = CLOCK_ROOM if clock and not hunt else len(right.text)
    needed = left_room + len(middle.text) + right_room + 2 * GAUGE_GAP
    width = max(plan.board.width, needed)
    # The middle gauge is centred, unless that would run it into one of the others.
    start = max((width - len(middle.text)) // 2, left_room + GAUGE_GAP)
    start = min(start, width - len(middle.text) - right_room)
    left_gap = Span(" " * (start - len(left.text)))
    right_gap = Span(" " * (width - start - length([middle, right])))
    canvas.centre(plan.board.y - 2, left, left_gap, middle, right_gap, right)


def draw_panels(
    canvas: Canvas, geometry: Geometry, hunt: Hunt, is_aiming: bool
) -> None:
    """Draw GhostSweeper's jokers on the board's left, and its score on the right."""
    left = geometry.x - SIDE - PANEL + 1
    canvas.put(left, geometry.y - 1, Span(plural(hunt.jokers, "joker"), "bold"))
    for place in range(hunt.jokers):
        is_in_hand = is_aiming and place == hunt.jokers - 1
        row, col = divmod(place, PUMPKINS_IN_A_ROW)
        for y, (text, style) in enumerate(PUMPKIN, geometry.y + row * len(PUMPKIN)):
            if y < geometry.y + geometry.height:
                padded = text.center(PUMPKIN_WIDTH)
                span = Span(padded, "faint" if is_in_hand else style, key="x")
                canvas.put(left + (PUMPKIN_WIDTH + 1) * col, y, span)
    score = Span(f"{'Score':7}{hunt.score:6,}", "bold")
    lines = [score, Span(""), Span("This level", "faint")]
    lines += [Span(f"{kind:8}{n:5,}", "faint") for kind, n in hunt.points.items() if n]
    for y, line in enumerate(lines[: geometry.height + 1], geometry.y - 1):
        canvas.put(geometry.x + geometry.width + SIDE, y, line)
