"""Starting a command that is played: its first request, and the front end for it."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from importlib import import_module
from typing import TYPE_CHECKING

from minesweeper import InputError
from sweeper.commands import COMMANDS
from sweeper.modes.base import Context, Mode, Request
from sweeper.modes.navigator import Navigator
from sweeper.options import setup_from
from sweeper.rules.setup import Setup
from sweeper.store.store import Store
from sweeper.terminal import streams
from sweeper.typed import working

if TYPE_CHECKING:
    from sweeper.terminal.terminal import Terminal

NO_FULL_SCREEN = (
    "For full screen and the mouse, use a real terminal: in PyCharm, turn on terminal "
    "emulation; in Git Bash, run it with winpty; or use Windows Terminal."
)


def build(request: Request, context: Context) -> Mode:
    """Make the mode that a request names.

    Its module is imported only now, so that the first board comes sooner.
    """
    module = import_module(COMMANDS[request.name].mode)
    mode: Mode = module.create(request, context)
    return mode


def run(options: Namespace, store: Store) -> None:
    """Play a command in full screen if that is possible and wanted, or else typed."""
    if options.theme:
        store.remember("theme", options.theme)
    piped = not streams.is_typed()
    navigator = Navigator(build, Context(store, piped))
    wants_typed_play = options.plain or options.screen_reader
    display = None if wants_typed_play else find_terminal()
    if display:
        play_full_screen(options, navigator, display)
    else:
        play_typed(options, navigator)


def find_terminal() -> "Terminal | None":
    """This process's terminal, if it can do full screen."""
    if not (streams.is_terminal(sys.stdin) and streams.can_draw()):
        return None
    try:
        if sys.platform == "win32":
            from sweeper.terminal.windows import WindowsTerminal

            return WindowsTerminal.attach()
        from sweeper.terminal.posix import PosixTerminal

        return PosixTerminal()
    except (ImportError, OSError):
        return None


def play_typed(options: Namespace, navigator: Navigator) -> None:
    """Run the command in the front end that reads typed lines."""
    from sweeper.typed.loop import TypedPlay

    # A listener cannot see the marks that go with an idea's name, so gets every move.
    is_watched = streams.is_terminal(sys.stdout) and not options.screen_reader
    if options.command == "replay":
        as_log = navigator.context.piped
    else:
        as_log = not is_watched or options.delay == 0
    request = request_from(options, setup_from(options), navigator.context.store)
    with working.stoppable():
        reply = navigator.follow(request._replace(as_log=as_log))
    if in_an_ide() and not options.plain and not options.screen_reader:
        reply.append(NO_FULL_SCREEN)
    TypedPlay(navigator, options.screen_reader).run(reply)


def play_full_screen(
    options: Namespace, navigator: Navigator, display: "Terminal"
) -> None:
    """Run the command in the front end that draws on the whole terminal."""
    from sweeper.screen.loop import FullScreen

    context = navigator.context
    if options.ascii:
        context.settings = context.settings._replace(ascii=True)
    with warnings_held_back(context.store) as warnings:
        setup = full_screen_setup(options, context)
        request = request_from(options, setup, context.store)
        with working.stoppable():
            reply = navigator.follow(request)
        colours = streams.colours(options.color, display.rich_colours)
        screen = FullScreen(navigator, display, colours, warnings)
        try:
            screen.run(reply)
        finally:
            display.write("".join(f"{line}\n" for line in screen.last_words()))


@contextmanager
def warnings_held_back(store: Store) -> Iterator[list[str]]:
    """Put the store's warnings in a list, since a printed one would be drawn over.

    Those that the screen has not cleared are given when the block ends.
    """
    warn = store.warn
    warnings: list[str] = []
    store.warn = warnings.append
    try:
        yield warnings
    finally:
        store.warn = warn
        with suppress(OSError):  # The terminal may have gone.
            for warning in warnings:
                warn(warning)


def full_screen_setup(options: Namespace, context: Context) -> Setup:
    """What the options ask for, with the menu's choices for what they leave open."""
    from sweeper.screen.settings import usual_setup

    # A seed or a date must deal the same board to everyone, whatever the settings.
    usual = usual_setup(context.store.settings())
    context.usual_setup = usual
    if options.command == "daily":
        return setup_from(options, Setup(question_marks=usual.question_marks))
    setup = setup_from(options, usual if options.seed is None else Setup())
    context.usual_setup = setup.for_new_board()
    return setup


def request_from(options: Namespace, setup: Setup, store: Store) -> Request:
    """Turn the options into the request for the first mode."""
    request = Request(
        "autoplay" if options.autoplay else options.command,
        setup,
        start=options.start,
        cheat=bool(options.cheat),
        trace=bool(options.trace),
        number=options.number,
        date=options.date or "",
        lesson=options.lesson or "",
        bots=options.bot,
        strategies=options.strategy,
        hunts_ghosts=options.command == "ghost",
        delay=options.delay,
    )
    if options.board is not None:
        return with_board_file(request, options, store.warn)
    return request


def with_board_file(
    request: Request, options: Namespace, warn: Callable[[str], object]
) -> Request:
    """The request, changed so that it plays the layout that --board names.

    Unless the file's format leaves no doubt, `warn` is told how it was read.
    """
    from sweeper.formats import files, symbols

    path = options.board
    board = files.load_to_play(path, options.mines, symbols.parse(options.symbols))
    if board.reading and not board.is_exact:
        warn(board.reading)
    rows = () if board.only_layout else board.position.rows
    level = board.level
    clues = [letter for letter in "".join(rows) if letter.isdigit()]
    safe_cells = level.width * level.height - level.mines
    if len(clues) == safe_cells:
        raise InputError(f"{path} has every safe cell open already. Choose another.")
    setup = replace(
        request.setup, level=level, no_guess=False, grade="", file=path, rows=rows
    )
    start = request.start or board.first
    return request._replace(setup=setup, layout=board.layout, start=start)


def in_an_ide() -> bool:
    """Whether this is a window that looks like a terminal, but is none."""
    if os.getenv("PYCHARM_HOSTED") or os.getenv("MSYSTEM"):
        return True
    return "idlelib" in sys.modules
