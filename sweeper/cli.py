"""Commands and options. Each command imports what it needs, so that a game starts quickly."""

import gc
import os
import sys
from argparse import ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Callable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any

import minesweeper
import solver
from minesweeper import InputError, Parser
from sweeper import menu, terminal, theme, words
from sweeper.activity import Activity
from sweeper.classic import ClassicGame, Setup
from sweeper.fullscreen import FullScreen
from sweeper.session import Session
from sweeper.store import Store

__all__ = ["main"]


def positive(text: str, most: int = 10**9) -> int:
    if not text.isascii() or not text.isdigit() or not 1 <= int(text[:12]) <= most:
        raise ArgumentTypeError(f"use a whole number from 1 to {most:,}, not {text!r}")
    return int(text)


def switch(what: str) -> dict[str, Any]:
    return {"action": "store_true", "help": what}


OPTIONS: dict[str, dict[str, Any]] = {
    **minesweeper.OPTIONS,
    **solver.OPTIONS,
    "--first": minesweeper.OPTIONS["--first"] | {"default": None},
    "--strategy": dict(
        default="best", metavar="NAME", help="best, safest, random, own or module:function"
    ),
    "--board": dict(metavar="FILE", help="play a .mine, MBF or kata file"),
    "--no-guess": switch("deal a logical puzzle: one that needs no guess"),
    "--logic": dict(type=int, choices=(1, 2), help="1: counting only; 2: brute force too"),
    "--plain": switch("typed play, even on a terminal"),
    "--screen-reader": switch("typed play in sentences, with no grid"),
    "--ascii": switch("use ASCII symbols in full screen"),
    "--color": dict(
        choices=("always", "never"), help="colour in full screen, whatever NO_COLOR says"
    ),
    "--autoplay": switch("watch the solver play"),
    "--json": switch("print JSON"),
    "--layout": switch("print the mines, not the position"),
    "--format": dict(type=str.lower, choices=("mine", "mbf", "kata"), help="default: mine"),
    "file": dict(metavar="FILE", help="a .mine, MBF or kata file; - is standard input"),
    "--trust-flags": switch("take every flag for a mine"),
    "--count": dict(type=positive, default=1, metavar="N", help="how many boards"),
    "--games": dict(type=positive, metavar="N", help="how many games; default: 1000"),
    "--boards": dict(metavar="FILE", help="play these boards, from generate --json"),
    "--jobs": dict(type=partial(positive, most=256), metavar="N", help="default: all cores"),
}
DEAL = "level --size --mines --seed --start --first --no-guess --logic"
GAME = "--board --question-marks --cheat"
LOOK = "--plain --screen-reader --ascii --color"
COMMANDS = {
    "play": ("play; this is the default", f"{DEAL} {GAME} {LOOK}"),
    "autoplay": ("watch the solver play", f"{DEAL} --strategy --delay {GAME} {LOOK}"),
    "ghost": ("play GhostSweeper", f"--seed --start --autoplay --delay {LOOK}"),
    "resume": ("go on with the newest unfinished game", f"--cheat {LOOK}"),
    "replay": ("step through the last finished game", LOOK),
    "export": ("print the newest game as a board file", "--layout --format"),
    "stats": ("show records, win rates and streaks", "--json"),
    "analyse": ("give the odds and best move of a position", "file --mines --trust-flags --json"),
    "generate": ("print new boards", f"{DEAL} --count --format --json"),
    "bench": ("measure a strategy", f"{DEAL} --games --boards --strategy --jobs --json"),
}
NO_FULL_SCREEN = (
    "For full screen and the mouse, use a real terminal: in PyCharm, turn on terminal emulation; "
    "in Git Bash, run it with winpty; or use Windows Terminal."
)


def parse(argv: list[str]) -> Namespace:
    """A command comes first, or after the options that take no value."""
    argv = [*argv[1:], "--help"] if argv[:1] == ["help"] else argv
    at = next((at for at, word in enumerate(argv) if not word.startswith("-")), len(argv))
    word = "".join(argv[at : at + 1]).lower().replace("analyze", "analyse")
    named = word in COMMANDS and all("action" in OPTIONS.get(flag, {}) for flag in argv[:at])
    command, argv = (word, argv[:at] + argv[at + 1 :]) if named else ("play", argv)
    if not named and at == 0 and word and word not in minesweeper.LEVELS:
        levels, commands = ", ".join(minesweeper.LEVELS), ", ".join(COMMANDS)
        raise InputError(f"{argv[0]} is no level ({levels}) and no command ({commands}).")
    what, flags = COMMANDS[command]
    others = "\n".join(f"  {word:10}{about}" for word, (about, _) in COMMANDS.items())
    parser = Parser(
        prog=f"minesweeper {command}" if named else "minesweeper",
        description=f"{what[0].upper()}{what[1:]}." if named else "Minesweeper in the terminal.",
        epilog=None if named else f"commands, each with its own --help:\n{others}",
        formatter_class=partial(RawDescriptionHelpFormatter, width=80),
    )
    parser.offer({flag: OPTIONS[flag] for flag in flags.split()})
    unset = {
        flag.strip("-").replace("-", "_"): None for flag in OPTIONS if flag not in flags.split()
    }
    options = parser.parse_args(argv, Namespace(command=command, **unset))
    fixed = "level size first no_guess"
    for flag, given in ("board", fixed), ("boards", f"{fixed} mines start"):
        clash = [name for name in given.split() if getattr(options, name) not in (None, False)]
        if getattr(options, flag) is not None and clash:
            other = "a level" if clash[0] == "level" else f"--{clash[0].replace('_', '-')}"
            raise InputError(f"--{flag} fixes the board, so {other} cannot go with it. Drop one.")
    return options


def setup_from(options: Namespace, usual: Setup) -> Setup:
    sized = options.level or options.size or options.mines is not None
    return Setup(
        level=minesweeper.level_from(options) if sized and not options.board else usual.level,
        first=options.first or usual.first,
        no_guess=bool(options.no_guess or usual.no_guess),
        logic=options.logic or usual.logic,
        question_marks=bool(options.question_marks or usual.question_marks),
        seed=options.seed,
    )


def game_from(options: Namespace, setup: Setup) -> ClassicGame:
    if options.board is None:
        return ClassicGame(setup)
    from sweeper import formats

    board = formats.load(options.board, options.mines)
    if board.layout is None:
        raise InputError(f"{options.board} does not say where every mine is. Try analyse on it.")
    rows = () if board.only_layout else board.position.rows
    setup = replace(setup, level=board.level, no_guess=False, file=options.board, rows=rows)
    if not (game := ClassicGame(setup, board.layout)).safe_left:
        raise InputError(f"{options.board} has every safe cell open already. Choose another.")
    return game


def activity_for(options: Namespace, setup: Setup, store: Store) -> Activity:
    if options.command == "play":
        chosen = options.seed is not None or options.board is not None
        return Session(game_from(options, setup), store, assisted=chosen)
    if options.command == "resume":
        return menu.resuming(store)()
    if options.command == "replay":
        return menu.replaying(store)()
    from sweeper import shows

    if options.command == "autoplay":
        game = game_from(options, setup)
        if options.start:
            game.reveal(options.start)
        show = shows.Autoplay.classic(game, options.strategy, options.delay)
        if isinstance(show.session, Session):
            show.session.cheating = options.cheat
        return show
    if options.autoplay:
        return shows.Autoplay.ghost(options.seed, options.delay, options.start)
    from sweeper.ghost import GhostGame
    from sweeper.ghost_session import GhostSession

    return GhostSession(GhostGame(options.seed), store, assisted=options.seed is not None)


def opening_words(activity: Activity, options: Namespace) -> str:
    """Carry out --cheat and --start."""
    commands, replies = activity.commands, []
    if options.cheat and "cheat" in commands:
        replies.append(commands["cheat"].run())
    if options.start and "" in commands:
        replies.append(commands[""].run(options.start))
        activity.focus = options.start
    return "\n".join(filter(None, replies))


def sit_down_to_type(options: Namespace, store: Store) -> None:
    activity = activity_for(options, setup_from(options, Setup()), store)
    activity.sighted = not options.screen_reader
    greeting = [opening_words(activity, options), activity.welcome()]
    in_an_ide = os.getenv("PYCHARM_HOSTED") or os.getenv("MSYSTEM") or "idlelib" in sys.modules
    if in_an_ide and activity.sighted and not options.plain:
        greeting.append(NO_FULL_SCREEN)
    try:
        activity.converse("\n".join(greeting).strip())
    except KeyboardInterrupt:
        print()
        raise
    finally:
        activity.save()


def sit_down_to_screen(options: Namespace, store: Store, display: terminal.Terminal) -> None:
    choices = menu.Menu(store)
    screen = FullScreen(display, theme.colours_for(options.color, display.rich_colours), choices)
    store.warn = screen.warn
    choices.unicode = terminal.is_utf8() and not (options.ascii or store.settings().get("ascii"))
    # A seed must deal the same board to everyone, whatever their menu says.
    setup = setup_from(options, menu.remembered(store) if options.seed is None else Setup())
    choices.setup, activity = setup.afresh(), activity_for(options, setup, store)
    greeting = opening_words(activity, options)
    try:
        screen.run(activity, greeting)
    finally:
        if screen.activity.question("new") and not store.warned:
            display.write("The game is saved. The resume command goes on with it.\n")


def dispatch(argv: list[str]) -> None:
    options = parse(argv)
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="replace")  # A file's name may not fit the encoding.
    with closing(Store(lambda text: print(words.printable(text), file=sys.stderr))) as store:
        if "--plain" in COMMANDS[options.command][1]:
            if not options.plain and not options.screen_reader and (display := terminal.find()):
                sit_down_to_screen(options, store, display)
            else:
                sit_down_to_type(options, store)
            return
        from sweeper import batch

        jobs: dict[str, Callable[[], None]] = {
            "analyse": lambda: batch.analyse(options),
            "export": lambda: batch.export(options, store),
            "stats": lambda: batch.stats(options, store),
            "generate": lambda: batch.generate(options, setup_from(options, Setup())),
            "bench": lambda: batch.bench(options, setup_from(options, Setup())),
        }
        jobs[options.command]()


def dispatch_and_flush(argv: list[str]) -> None:
    if sys.stdout is None:
        raise InputError("There is no standard output to write to. Leave it open.")
    try:
        dispatch(argv)
        sys.stdout.flush()
    except BrokenPipeError:
        raise
    except OSError as error:  # Such as a full disk.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise InputError(f"Cannot go on: {error}. Check where input and output lead.") from None


def main(argv: list[str] | None = None) -> int:
    gc.set_threshold(100_000)  # We make a great many small tuples, and hardly any cycles.
    return minesweeper.exit_status(dispatch_and_flush, sys.argv[1:] if argv is None else argv)
