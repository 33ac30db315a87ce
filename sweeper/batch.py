"""The commands that print an answer and leave: analyse, generate, export, stats and bench."""

import json
import os
import signal
import sys
import time
from argparse import Namespace
from dataclasses import replace
from itertools import islice
from typing import Any

import solver
from minesweeper import InputError, Position, name
from sweeper import formats, words
from sweeper.classic import ClassicGame, Setup, least_clicks
from sweeper.store import Store


def analyse(options: Namespace) -> None:
    board = formats.load(options.file, options.mines)
    level, rows = board.level, board.position.rows
    report: dict[str, Any] = {"width": level.width, "height": level.height, "mines": level.mines}
    if board.only_layout and board.layout is not None:
        bbbv, drawn = (
            len(least_clicks(level, board.layout)),
            formats.layout_rows(level, board.layout),
        )
        report = {"kind": "layout", **report, "rows": drawn, "3bv": bbbv}
        size = f"{level.width}x{level.height} with {words.count(level.mines, 'mine')}"
        lines = [*drawn, f"A layout, {size}; 3BV {bbbv}. Play it with --board."]
    else:
        findings, lines = examine(board.position, options.trust_flags)
        report = {"kind": "position", **report, "rows": rows, **findings}
    print(json.dumps(report) if options.json else "\n".join(lines))


def examine(position: Position, trust_flags: bool) -> tuple[dict[str, Any], list[str]]:
    from sweeper.coach import Coach

    rows = tuple(row.replace("F", "*") if trust_flags else row for row in position.rows)
    try:
        coach = Coach(Position(rows, position.mines))
    except solver.Contradiction as error:
        cure = " A flag may be wrong: try without --trust-flags." if trust_flags else ""
        raise InputError(f"{error}{cure}") from None
    analysis, (best, chance) = coach.analysis, coach.outlook()
    odds = dict.fromkeys(formats.cells_with(list(rows), "*"), 1.0) | analysis.odds
    mined = sorted(cell for cell in odds if odds[cell] == 1)
    findings = {
        "exact": analysis.exact,
        "odds": [[odds.get((r, c)) for c in range(len(row))] for r, row in enumerate(rows)],
        "safe": analysis.safe,
        "mined": mined,
        "best": best and best.cell,
        "win_chance": chance,
    }
    lines = words.odds_table(position, odds)
    if not analysis.exact:
        lines.append("These odds are estimates: there are too many patterns to count.")
    for label, cells in ("safe", analysis.safe), ("mines", mined):
        some = " ".join(f"r{row + 1}c{col + 1}" for row, col in cells[:10]) or "none"
        more = f" and {len(cells) - 10} more" if len(cells) > 10 else ""
        lines.append(f"Certainly {label}: {some}{more}")
    lines.append(
        f"Best move: {name(best.cell)}: {best.reason}." if best else "No safe cell is left."
    )
    if chance is not None:
        lines.append(f"Perfect play wins {solver.percent(chance)}% of the time.")
    return findings, lines


def generate(options: Namespace, setup: Setup) -> None:
    form, several = options.format or "mine", options.count > 1
    if options.json and options.format:
        raise InputError("--json and --format each choose the output. Give just one.")
    if several and form == "mbf":
        raise InputError("An MBF file holds one board. Leave out --count, or use another format.")
    for number in range(options.count):
        seed = None if setup.seed is None else setup.seed + number
        game = ClassicGame(replace(setup, seed=seed))
        start, level = game.on_board(options.start or solver.first_move(game).cell), setup.level
        layout = game.deal(start)
        if options.json:
            size = {"width": level.width, "height": level.height}
            print(
                json.dumps({**size, "first": start, "mines": sorted(layout)}, separators=(",", ":"))
            )
        else:
            header = f"{level.height} {level.width}\n" if several and form == "kata" else ""
            formats.emit(header.encode() + formats.write_layout(level, layout, form), form)
    if several and form == "kata":
        formats.emit(b"0 0\n", form)
    if setup.no_guess and not options.json:
        sys.stdout.flush()
        print(f"No guess is needed from --start {start[0] + 1},{start[1] + 1}.", file=sys.stderr)


def export(options: Namespace, store: Store) -> None:
    from sweeper.session import restore

    if not (saved := store.newest("kind = 'classic'")):
        raise InputError("There is no game to export. Play a move first.")
    game, form = restore(saved), options.format or "mine"
    if not options.layout:
        if form != "mine":
            raise InputError(f"The {form} format holds only mines. Add --layout, or leave it out.")
        formats.emit(formats.write_position(game.position()), form)
        return
    if not game.dealt:
        raise InputError("The newest game has no mines until its first move. Resume it first.")
    formats.emit(formats.write_layout(game.level, game.real_board, form), form)
    store.query("UPDATE games SET assisted = 1 WHERE id = ?", saved.id)  # Its mines are out.


def stats(options: Namespace, store: Store) -> None:
    from sweeper import records

    summary = records.summary(store)
    print(json.dumps(summary) if options.json else "\n".join(records.in_words(summary)))


def start_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to answer.
    sys.stdout = sys.stderr  # What a guesser prints must not spoil the report.


def bench(options: Namespace, setup: Setup) -> None:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    from sweeper.bench import Report, boards_in, run

    games = options.games or (None if options.boards else 1000)
    dealt = ((number, setup, options.start) for number in range(games or 0))
    tasks = islice(boards_in(options.boards), games) if options.boards else dealt
    jobs, shown = options.jobs or min(os.cpu_count() or 1, 61), 0.0

    def progress(report: Report) -> None:
        nonlocal shown
        if sys.stderr.isatty() and time.monotonic() > shown + 0.2:
            shown, of = time.monotonic(), f" of {games:,}" if games else ""
            print(
                f"\r{report.games:,}{of} games, {report.win_rate:.1%} won ", end="", file=sys.stderr
            )

    with ProcessPoolExecutor(jobs, initializer=start_worker) as pool:
        try:
            report = run(tasks, options.strategy, pool, 4 * jobs, progress)
        except BrokenExecutor:
            raise InputError("A worker process died. Check what the guesser does.") from None
        finally:
            for worker in multiprocessing.active_children():
                worker.terminate()  # It may be in the middle of a slow batch.
            if shown:
                print(f"\r{'':60}\r", end="", file=sys.stderr)
    if not report.games and not report.interrupted:
        raise InputError(f"{options.boards} holds no boards. Make some with generate --json.")
    if options.json:
        keys = "games", "wins", "win_rate", "interval", "cpu_seconds", "results"
        print(json.dumps({key: getattr(report, key) for key in keys}))
    else:
        low, high = report.interval
        print(f"Won {report.wins:,} of {report.games:,} games: {report.win_rate:.2%}", end=" ")
        print(f"(95% interval {low:.2%} to {high:.2%})")
        each = 1000 * report.cpu_seconds / max(report.games, 1)
        print(f"CPU time: {report.cpu_seconds:.1f} s, or {each:.2f} ms a game")
    if report.interrupted:
        raise KeyboardInterrupt
