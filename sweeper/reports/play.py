"""The commands that start a mode: play, daily, ghost, learn, resume and so on."""

import os
import sys
from argparse import Namespace
from dataclasses import replace

from minesweeper import InputError
from sweeper.english import printable
from sweeper.modes import table
from sweeper.modes.base import Context, Mode, Reply, Request
from sweeper.options import setup_from
from sweeper.rules.setup import Setup
from sweeper.store.settings import Settings
from sweeper.store.store import Store
from sweeper.terminal import terminal
from sweeper.view.text import joined

NO_FULL_SCREEN = (
    "For full screen and the mouse, use a real terminal: in PyCharm, turn on terminal "
    "emulation; in Git Bash, run it with winpty; or use Windows Terminal."
)


def run(options: Namespace, store: Store) -> None:
    context = Context(store, spoken=options.screen_reader)
    context.piped = not terminal.is_terminal(sys.stdin)
    context.output_piped = not terminal.is_terminal(sys.stdout)
    if options.theme:
        store.remember("theme", options.theme)
    display = None if options.plain or options.screen_reader else terminal.find()
    if display:
        play_full_screen(options, context, store, display)
    else:
        context.settings = Settings.from_stored(store.settings())
        play_typed(options, context)


def play_typed(options: Namespace, context: Context) -> None:
    from sweeper.ui.typed import TypedPlay

    request = request_from(options, setup_from(options))
    mode = mode_for(options, request, context)
    play = TypedPlay(mode, context.spoken)
    preface = mode.preface()
    greeting = [play.reply_text(reply) for reply in opening_moves(mode, request)]
    greeting.append(mode.welcome())
    if in_an_ide() and not options.plain and not options.screen_reader:
        greeting.append(NO_FULL_SCREEN)
    play.run(preface, "\n".join(line for line in greeting if line))


def play_full_screen(
    options: Namespace, context: Context, store: Store, display: terminal.Terminal
) -> None:
    from sweeper.ui.fullscreen import FullScreen
    from sweeper.ui.menu import Menu
    from sweeper.ui.preferences import Preferences

    warnings: list[str] = []
    store.warn = warnings.append  # A line printed now would be drawn over.
    preferences = Preferences(store)
    if options.ascii:
        preferences.settings.ascii = True
    context.settings = preferences.settings
    context.full_screen = True
    context.usual_setup = lambda: preferences.setup
    # A seed or a date must deal the same board to everyone, whatever their menu says.
    usual = preferences.setup
    if options.command == "daily":
        setup = setup_from(options, Setup(question_marks=usual.question_marks))
    else:
        setup = setup_from(options, usual if options.seed is None else Setup())
        preferences.setup = setup.for_new_board()
    request = request_from(options, setup)
    mode = mode_for(options, request, context)
    greeting = joined("\n", *[reply.text for reply in opening_moves(mode, request)])
    colours = colours_for(options.color, display)
    screen = FullScreen(display, colours, Menu(context, preferences), warnings)
    context.redraw_now = screen.redraw_now
    try:
        screen.run(mode, greeting)
    finally:
        last_words = [*map(printable, warnings), screen.mode.parting_words()]
        if screen.mode.in_progress and store.is_saving:
            last_words.append("The game is saved. The resume command goes on with it.")
        display.write("".join(f"{line}\n" for line in last_words if line))


def mode_for(options: Namespace, request: Request, context: Context) -> Mode:
    if options.command == "resume" and options.number:
        return table.restore(table.numbered(context.store, options.number), context)
    if options.command == "resume":
        return table.resume(context)
    name = "classic" if options.command == "play" else options.command
    if options.autoplay:
        name = "ghost autoplay"
    return table.create(name, request, context)


def request_from(options: Namespace, setup: Setup) -> Request:
    request = Request(setup, start=options.start, cheat=bool(options.cheat))
    request = request._replace(number=options.number, date=options.date or "")
    if options.board is not None:
        request = with_board_file(request, options.board, options.mines)
    if options.lesson is not None:
        request = request._replace(lesson=options.lesson)
    if options.command == "autoplay":
        request = request._replace(bots=options.bot, strategies=options.strategy)
    if options.delay is not None:
        request = request._replace(delay=options.delay)
    return request


def with_board_file(request: Request, path: str, mines: int | None) -> Request:
    from sweeper.formats import files

    board = files.load(path, mines)
    if board.layout is None:
        raise InputError(f"{path} does not say where every mine is. Try analyse on it.")
    rows = () if board.only_layout else board.position.rows
    level = board.level
    open_cells = sum(letter.isdigit() for letter in "".join(rows))
    if open_cells + level.mines == level.width * level.height:
        raise InputError(f"{path} has every safe cell open already. Choose another.")
    setup = replace(
        request.setup, level=level, no_guess=False, grade="", file=path, rows=rows
    )
    start = request.start or board.first
    return request._replace(setup=setup, layout=board.layout, start=start)


def opening_moves(mode: Mode, request: Request) -> list[Reply]:
    """Carry out --cheat and --start, in a mode that a person plays."""
    replies = []
    if request.cheat and (cheat := mode.command("cheat")):
        replies.append(cheat.run())
    if request.start and (reveal := mode.command("reveal")):
        replies.append(reveal.run(request.start))
        mode.focus = request.start
    return replies


def in_an_ide() -> bool:
    """Whether this is a window that looks like a terminal, but is none."""
    if os.getenv("PYCHARM_HOSTED") or os.getenv("MSYSTEM"):
        return True
    return "idlelib" in sys.modules


def colours_for(wish: str | None, display: terminal.Terminal) -> int:
    """How many colours to use: 256, 16 or 0. `wish` is the value of --color."""
    if wish == "never" or (wish is None and os.getenv("NO_COLOR")):
        return 0
    if display.rich_colours or os.getenv("COLORTERM"):
        return 256
    name = os.getenv("TERM", "")
    return (
        256 if "256color" in name or (name == "xterm" and terminal.is_xterm()) else 16
    )
