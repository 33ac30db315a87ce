"""Play a game with real mouse clicks in real terminals, on an X display of its own.

    python tools/real_terminals.py [--screenshots FOLDER] [TERMINAL ...]

The tests write mouse reports themselves, so they cannot tell what a terminal really
sends. Here xdotool works the mouse, and the saved game shows what each click did.
"""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
import termios
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from minesweeper import FLAG, Cell, State
from sweeper.rules.classic import ClassicGame
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup
from sweeper.screen.canvas import Canvas
from sweeper.screen.layout import Geometry, View, plan_for
from sweeper.screen.theme import Theme
from sweeper.store.store import Store

COLUMNS = 80
LINES = 24
SIZE = f"{COLUMNS}x{LINES}"
OTHER_PANE_COLUMNS = 10  # in tmux, to the right of the game

SCREEN = ["screen", "-S", "minesweeper"]  # with the name of its session
TMUX = ["tmux", "-L", "minesweeper"]  # with the name of its socket

# Each is followed by the command to run. +sb takes the scroll bar away.
XTERM = ["xterm", "-geometry", SIZE, "-e"]
TMUX_IN_XTERM = [*XTERM, *TMUX, "-f", os.devnull, "new-session"]
TERMINALS = {
    "xterm": XTERM,
    "urxvt": ["urxvt", "+sb", "-geometry", SIZE, "-e"],
    "pterm": ["pterm", "+sb", "-geometry", SIZE, "-e"],
    "stterm": ["stterm", "-g", SIZE, "-e"],
    "screen": [*XTERM, *SCREEN, "-c", os.devnull],
    "tmux": TMUX_IN_XTERM,
    "tmux-mouse": TMUX_IN_XTERM,
}
TMUX_MOUSE = {"tmux": "off", "tmux-mouse": "on"}  # its option of that name
DEBIAN_PACKAGES = {  # where that is not the program's name
    "Xvfb": "xvfb",
    "import": "imagemagick",
    "urxvt": "rxvt-unicode",
}

# This runs in the terminal, round the game, and leaves notes of what it finds.
SHELL_SCRIPT = """
echo "$WINDOWID" > window
stty -g > modes-before
tty > tty
"$@" 2> errors
status=$?
stty -g > modes-after
echo $status > status
head -n 1 > typed
"""
GAME = [sys.executable, str(ROOT / "minesweeper.py"), "--seed", "1"]
MIDDLE = (4, 4)

LEFT = 1  # X's numbers for the buttons
RIGHT = 3

PATIENCE = 15.0  # seconds to wait for anything
POLL = 0.05  # seconds between two looks
DRAWING_TIME = 0.5  # seconds; a terminal does not say when it has caught up
QUICK = 0.02  # seconds between the steps of a gesture
DOUBLE_CLICK_TIME = 0.35  # seconds, after which tmux takes a press for a first one

Move = tuple[Action, Cell | None]
Step = tuple[object, ...]  # one command of xdotool's


class Failure(Exception):
    """The game did not do what it should have done."""


def check(holds: bool, problem: str) -> None:
    if not holds:
        raise Failure(problem)


def comes_true(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            return False
        time.sleep(POLL)
    return True


def run(*words: object) -> str:
    """Run a program, and return what it printed."""
    command = [str(word) for word in words]
    done = subprocess.run(command, capture_output=True, text=True)
    said = (done.stderr or done.stdout).strip()
    check(done.returncode == 0, f"{' '.join(command)} failed: {said}")
    return done.stdout


def xdotool(*words: object) -> str:
    return run("xdotool", *words)


def down(button: int) -> Step:
    return ("mousedown", button)


def up(button: int) -> Step:
    return ("mouseup", button)


def click(button: int) -> Step:
    return (*down(button), "sleep", QUICK, *up(button))


def quickly(*steps: Step) -> None:
    """Make one quick gesture, well apart from the one before."""
    time.sleep(DOUBLE_CLICK_TIME)
    xdotool(*[word for step in steps for word in (*step, "sleep", QUICK)])


# ---- The display, and a terminal on it -----------------------------------------------


@contextmanager
def own_display() -> Iterator[None]:
    """Start Xvfb on a free display, and send every program that follows there."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as server:
        try:
            assert server.stdout
            number = server.stdout.readline().strip()
            if not number:
                sys.exit("Xvfb did not start. Run it yourself, to see why.")
            os.environ["DISPLAY"] = f":{number}"
            os.environ["GDK_BACKEND"] = "x11"  # or pterm may open on a Wayland desktop
            yield
        finally:
            server.terminate()


def board_geometry(size: tuple[int, int]) -> Geometry:
    """Where the game puts a beginner's board, in characters."""
    canvas = Canvas(size, Theme())
    plan = plan_for(canvas, Setup().level, View(), "auto", wants_panels=False)
    assert plan
    return plan.board


class Window:
    """A terminal in which the game has started."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.board = board_geometry((COLUMNS, LINES))
        check(comes_true(self.is_full_screen), "the game did not take the screen")
        time.sleep(DRAWING_TIME)
        self.id = self.note("window")
        lines = xdotool("getwindowgeometry", "--shell", self.id).split()
        geometry = dict(line.split("=") for line in lines)
        # What is left over is the border, half of it on each side.
        self.column_pixels, self.spare_width = divmod(int(geometry["WIDTH"]), COLUMNS)
        self.line_pixels, self.spare_height = divmod(int(geometry["HEIGHT"]), LINES)
        xdotool("windowfocus", self.id)  # There is no window manager to do it.

    def note(self, name: str) -> str:
        """One of the shell script's notes, once it has been written."""
        path = self.folder / name
        written = comes_true(lambda: path.exists() and path.read_text().endswith("\n"))
        check(written, f"the shell in the terminal never reported its {name}")
        return path.read_text().removesuffix("\n")

    def is_full_screen(self) -> bool:
        """Whether the game has turned the terminal's echo off."""
        descriptor = os.open(self.note("tty"), os.O_RDONLY | os.O_NOCTTY)
        try:
            _, _, _, local_modes, *_ = termios.tcgetattr(descriptor)
        finally:
            os.close(descriptor)
        return not local_modes & termios.ECHO

    def split(self, mouse: str) -> None:
        """Set tmux's mouse option, and open another pane beside the game."""
        run(*TMUX, "set-option", "mouse", mouse)
        run(*TMUX, "split-window", "-d", "-h", "-l", OTHER_PANE_COLUMNS, "cat")
        size = run(*TMUX, "display-message", "-p", "#{pane_width} #{pane_height}")
        width, height = map(int, size.split())
        self.board = board_geometry((width, height))
        time.sleep(DRAWING_TIME)

    def move_to(self, column: float, line: float) -> Step:
        x = int(column * self.column_pixels + self.spare_width / 2)
        y = int(line * self.line_pixels + self.spare_height / 2)
        return ("mousemove", "--window", self.id, x, y)

    def over(self, cell: Cell) -> Step:
        row, col = cell
        column = self.board.x + (col + 0.5) * self.board.cell.width
        line = self.board.y + (row + 0.5) * self.board.cell.height
        return self.move_to(column, line)

    def point_at(self, cell: Cell) -> None:
        xdotool(*self.over(cell))

    def click(self, cell: Cell) -> None:
        self.point_at(cell)
        xdotool("click", LEFT)

    def photograph(self, path: Path) -> None:
        time.sleep(DRAWING_TIME)
        run("import", "-window", self.id, path)


@contextmanager
def game_in(terminal: str) -> Iterator[Window]:
    """Start the game in a terminal, with none of the user's settings or games."""
    # After a failure, the game may still be saving while its folder is removed.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        for variable in ("HOME", "MINESWEEPER_HOME", "SCREENDIR", "TMUX_TMPDIR"):
            os.environ[variable] = folder
        os.environ["LC_ALL"] = "C.UTF-8"
        os.environ.pop("STY", None)  # With it, screen would join the user's session.
        os.environ.pop("TMUX", None)  # With it, tmux would refuse to start.
        command = [*TERMINALS[terminal], "sh", "-c", SHELL_SCRIPT, "sh", *GAME]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.DEVNULL) as opened:
            try:
                window = Window(Path(folder))
                if terminal in TMUX_MOUSE:
                    window.split(TMUX_MOUSE[terminal])
                yield window
            finally:
                if terminal == "screen":  # It would outlive its xterm.
                    subprocess.run([*SCREEN, "-X", "quit"], capture_output=True)
                if terminal in TMUX_MOUSE:  # So would this.
                    subprocess.run([*TMUX, "kill-server"], capture_output=True)
                opened.terminate()


# ---- What the game did ---------------------------------------------------------------


def saved_game() -> ClassicGame:
    with closing(Store(warn=print)) as store:
        found = store.first_sound(store.newest_first("classic"))
    if found and isinstance(found.game, ClassicGame):
        return found.game
    return ClassicGame(Setup())


def saved_moves() -> list[Move]:
    return [(move.action, move.cell) for move in saved_game().moves]


def in_words(moves: list[Move]) -> str:
    return ", ".join(f"{action.value} {cell}" for action, cell in moves) or "none"


def expect_moves(gesture: str, wanted: list[Move]) -> None:
    """Wait until the newest game has just these moves."""
    if not comes_true(lambda: saved_moves() == wanted):
        found = in_words(saved_moves())
        raise Failure(f"after {gesture}, the moves are {found}, not {in_words(wanted)}")


def text_in_screen(window: Window) -> str:
    """What GNU screen is showing."""
    time.sleep(DRAWING_TIME)
    path = window.folder / "hardcopy"
    path.unlink(missing_ok=True)
    run(*SCREEN, "-X", "hardcopy", path)
    written = comes_true(lambda: path.exists() and path.stat().st_size > 0)
    check(written, "screen made no copy of its window")
    return path.read_text(encoding="latin-1").strip()


# ---- The play ------------------------------------------------------------------------


# With the right button first both down and up, tmux passes on nothing of the left one
# unless the two go down well apart.
CHORDS: list[list[Step]] = [
    [down(LEFT), down(RIGHT), up(LEFT), up(RIGHT)],
    [down(LEFT), down(RIGHT), up(RIGHT), up(LEFT)],
    [down(RIGHT), down(LEFT), up(LEFT), up(RIGHT)],
    [down(RIGHT), ("sleep", DOUBLE_CLICK_TIME), down(LEFT), up(RIGHT), up(LEFT)],
]


def hover_and_open(window: Window) -> None:
    row, col = MIDDLE
    for passing in range(col):
        window.point_at((row, passing))
    window.click(MIDDLE)
    expect_moves("hovering and a left click", [(Action.REVEAL, MIDDLE)])


def mine_and_number(game: ClassicGame) -> tuple[Cell, Cell]:
    """A mine, and a 1 beside it whose chord would open something."""
    for mine in sorted(game.real_board):
        for number in game.neighbours[mine]:
            round_it = game.neighbours[number]
            closed = [near for near in round_it if not game.is_open(near)]
            if game.player_board[number] == 1 and len(closed) > 1:
                return mine, number
    raise Failure("this board has no place for a 1.5 click: choose another seed")


def unflagged_mine(game: ClassicGame) -> Cell:
    return min(game.real_board - set(game.cells_showing(FLAG)))


def hidden_numbers(game: ClassicGame) -> list[Cell]:
    """The safe cells that are still to open, and would open no others."""
    beside_mines = {near for mine in game.real_board for near in game.neighbours[mine]}
    safe = beside_mines - game.real_board
    return sorted(cell for cell in safe if not game.is_open(cell))


def click_one_and_a_half(window: Window) -> None:
    before = saved_moves()
    mine, number = mine_and_number(saved_game())
    quickly(window.over(mine), down(RIGHT), window.over(number), click(LEFT), up(RIGHT))
    flag_and_chord = [(Action.MARK, mine), (Action.CHORD, number)]
    expect_moves("a 1.5 click", [*before, *flag_and_chord])


def flag_while_sliding(window: Window) -> None:
    """The right button goes down on one cell, and comes up on the next."""
    before = saved_moves()
    game = saved_game()
    mine = unflagged_mine(game)
    beside = min(game.neighbours[mine])
    quickly(window.over(mine), down(RIGHT), window.over(beside), up(RIGHT))
    expect_moves("a sliding right click", [*before, (Action.MARK, mine)])


def click_in_turn(window: Window, buttons: list[int]) -> None:
    """Make quick clicks: the left button on safe numbers, and the right on a mine."""
    wanted = saved_moves()
    game = saved_game()
    mine = unflagged_mine(game)
    numbers = hidden_numbers(game)
    steps = []
    for button in buttons:
        cell = numbers.pop() if button == LEFT else mine
        steps += [window.over(cell), click(button)]
        wanted.append((Action.REVEAL if button == LEFT else Action.MARK, cell))
    quickly(*steps)
    expect_moves(f"quick clicks of the buttons {buttons}", wanted)


def chord_with_both(window: Window, steps: list[Step]) -> None:
    """In a new game, flag a mine, and work both buttons on the number beside it."""
    start_again(window)
    wanted = saved_game()
    mine, number = mine_and_number(wanted)
    wanted.apply(Action.MARK, mine)
    wanted.apply(Action.CHORD, number)
    quickly(window.over(mine), click(RIGHT))
    quickly(window.over(number), *steps)
    # The moves differ with the order of the buttons, but the board does not.
    has_chorded = comes_true(lambda: saved_game().player_board == wanted.player_board)
    check(has_chorded, f"after {steps}, the moves are {in_words(saved_moves())}")


def drag_onto_the_board(window: Window) -> None:
    """Press outside the board just after a right click, and let go on a hidden cell."""
    margin = window.move_to(0.5, LINES / 2)
    other_pane = window.move_to(COLUMNS - OTHER_PANE_COLUMNS / 2, LINES / 2)
    wanted = saved_moves()
    game = saved_game()
    mine = unflagged_mine(game)
    passed, target, *_ = hidden_numbers(game)
    for outside in (margin, other_pane):
        for way_in in ([target], [passed, target]):
            drag = [outside, down(LEFT), *map(window.over, way_in), up(LEFT)]
            quickly(*drag)
            quickly(window.over(mine), click(RIGHT), *drag)
            wanted.append((Action.MARK, mine))
    quickly(window.over(mine), click(RIGHT))  # Any false click is saved before this.
    expect_moves("dragging onto the board", [*wanted, (Action.MARK, mine)])


def win(window: Window) -> None:
    while not (game := saved_game()).over:
        before = saved_moves()
        safe = game.player_board.keys() - game.real_board
        target = min(cell for cell in safe if not game.is_open(cell))
        window.click(target)
        expect_moves("a left click", [*before, (Action.REVEAL, target)])
    check(game.state is State.WON, "the game was lost")


def start_again(window: Window) -> None:
    xdotool("key", "F2")
    window.click(MIDDLE)  # A game is not saved until it has a move.
    expect_moves("F2 and a left click", [(Action.REVEAL, MIDDLE)])


def leave(window: Window) -> None:
    xdotool("key", "q")
    status = window.note("status")
    errors = (window.folder / "errors").read_text().strip()
    check(status == "0" and not errors, f"q gave status {status}. {errors}")
    same_modes = window.note("modes-after") == window.note("modes-before")
    check(same_modes, "q left the terminal's modes changed")


def click_in_the_shell(window: Window) -> None:
    time.sleep(DRAWING_TIME)
    window.click((0, 0))
    xdotool("key", "Return")
    typed = window.note("typed")
    check(not typed, f"after q, a click typed {typed!r} into the shell")


def play_in(terminal: str, screenshots: Path | None) -> None:
    with game_in(terminal) as window:
        hover_and_open(window)
        click_one_and_a_half(window)
        flag_while_sliding(window)
        click_in_turn(window, [RIGHT, LEFT])
        click_in_turn(window, [LEFT, RIGHT])
        click_in_turn(window, [RIGHT, LEFT, RIGHT, RIGHT, LEFT, LEFT, RIGHT])
        drag_onto_the_board(window)
        if screenshots:
            window.photograph(screenshots / f"{terminal}-playing.png")
        win(window)
        if screenshots:
            window.photograph(screenshots / f"{terminal}-won.png")
        for steps in CHORDS:
            chord_with_both(window, steps)
        leave(window)
        if terminal == "screen":  # Unless it is told to, it keeps no alternate screen.
            lines = text_in_screen(window).splitlines()
            check(len(lines) <= 1, "q left more on the screen than a parting line")
        click_in_the_shell(window)


# ---- The command line ----------------------------------------------------------------


def parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    known = ", ".join(TERMINALS)
    parser.add_argument("terminals", nargs="*", help=f"of {known} (default: all)")
    parser.add_argument(
        "--screenshots", type=Path, metavar="FOLDER", help="keep pictures there"
    )
    options = parser.parse_args(argv)
    for name in options.terminals:
        if name not in TERMINALS:
            parser.error(f"{name} is not a terminal that it knows. Use {known}.")
    return options


def require(programs: list[str]) -> None:
    missing = sorted({name for name in programs if shutil.which(name) is None})
    if missing:
        packages = " ".join(DEBIAN_PACKAGES.get(name, name) for name in missing)
        problem = f"Cannot find {', '.join(missing)}."
        sys.exit(f"{problem} On Debian, run: apt-get install {packages}")


def main(argv: list[str]) -> int:
    """Try every terminal, even after one has failed. The status is 1 if any did."""
    options = parse(argv)
    terminals = options.terminals or list(TERMINALS)
    programs = ["Xvfb", "xdotool"]
    for terminal in terminals:
        programs.append(TERMINALS[terminal][0])
        programs.append("tmux" if terminal in TMUX_MOUSE else terminal)
    if options.screenshots:
        programs.append("import")
        options.screenshots.mkdir(parents=True, exist_ok=True)
    require(programs)
    status = 0
    with own_display():
        for terminal in terminals:
            try:
                play_in(terminal, options.screenshots)
                print(f"{terminal}: passed", flush=True)
            except (Failure, OSError) as failure:
                print(f"{terminal}: FAILED: {failure}", flush=True)
                status = 1
                xdotool("mouseup", LEFT, "mouseup", RIGHT)
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
