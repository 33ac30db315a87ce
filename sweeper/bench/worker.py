"""One player in a process of its own, which can be watched and killed.

Nothing that a bot does can reach the others from there. The parent keeps the time,
because a bot can catch any exception that its own process might raise to stop it.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import time
import traceback
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple, NoReturn

from minesweeper import MAX_SIDE, InputError, Position, State
from sweeper.bench.boards import Board
from sweeper.bench.faults import (
    Fault,
    LoadFault,
    TimeoutFault,
    position_lines,
    traceback_lines,
)
from sweeper.bench.players import Player
from sweeper.terminal import signals

# What a worker is doing. The first is the program's own work, which is not timed.
BETWEEN, LOADING, PLAYING = range(3)
LOOK_SECONDS = 0.05  # between one look at a worker and the next
POSITION_BYTES = (MAX_SIDE + 100) ** 2  # the largest picture, and the words round it
TRACEBACK_BYTES = 20_000


class Played(NamedTuple):
    """How one game went."""

    won: bool
    cpu_seconds: float
    fault: Fault | None = None


class Notes(ctypes.Structure):
    """Memory that a worker shares with its parent, who can read it after a kill."""

    _fields_ = (
        ("stage", ctypes.c_int),
        ("position", ctypes.c_char * POSITION_BYTES),  # the last that was asked about
        ("traceback", ctypes.c_char * TRACEBACK_BYTES),  # where its code was last seen
    )

    def begin(self, stage: int) -> None:
        self.stage = stage
        self.traceback = b""

    def keep_position(self, position: Position) -> None:
        self.position = "\n".join(position_lines(position)).encode()
        self.begin(PLAYING)


# ---- The parent's side ---------------------------------------------------------------


class Worker:
    """A process that plays boards in the order given, and answers for each."""

    def __init__(self, player: Player, boards: dict[int, Board], quiet: bool) -> None:
        """`quiet` discards what the player prints. Otherwise it goes to stderr."""
        self.player = player
        self.unanswered = boards  # by their numbers
        self.notes = multiprocessing.RawValue(Notes)
        self.stage = BETWEEN  # as it was at the last look
        self.seconds_in_stage = 0.0
        self.pipe, far_end = multiprocessing.Pipe()
        arguments = (player, list(boards.values()), quiet, far_end, self.notes)
        self.process = multiprocessing.Process(target=serve, args=arguments)
        self.process.start()
        far_end.close()  # so that the pipe ends when the process does

    def give(self, boards: dict[int, Board]) -> None:
        """More work, once it has answered for all the last."""
        self.unanswered = boards
        with suppress(OSError):  # If it has died, `answer` finds that out.
            self.pipe.send(list(boards.values()))

    def answer(self) -> Played:
        """The game that the pipe has ready, or the fault of having ended instead."""
        self.seconds_in_stage = 0
        try:
            answer: Played | InputError = self.pipe.recv()
        except (EOFError, OSError):
            self.kill()
            what = f"ended its process, with status {self.process.exitcode}"
            return Played(False, 0, self.fault(Fault, what, []))
        if isinstance(answer, InputError):
            raise answer
        return answer

    def is_late(self, seconds_passed: float, timeout: float) -> bool:
        """Take note of some time that has passed, and say if it is too much."""
        if self.notes.stage != self.stage:
            self.stage = self.notes.stage
            self.seconds_in_stage = 0
        elif self.stage != BETWEEN:
            self.seconds_in_stage += seconds_passed
        return self.seconds_in_stage > timeout

    def time_out(self, timeout: float) -> Played:
        self.kill()
        calls = self.notes.traceback.decode(errors="replace").splitlines()
        what = f"took more than {timeout:g} s"
        return Played(False, timeout, self.fault(TimeoutFault, what, calls))

    def fault(self, kind: type[Fault], what: str, calls: list[str]) -> Fault:
        """The fault of a process that is gone, from its notes."""
        name = self.player.name
        if self.notes.stage == LOADING:
            return LoadFault(f"{name} cannot be loaded: it {what}.", *calls)
        if self.notes.stage == PLAYING:
            calls = calls + self.notes.position.decode().splitlines()
        return kind(f"{name} {what}.", *calls)

    @property
    def is_killed(self) -> bool:
        return self.pipe.closed

    def kill(self) -> None:
        """End the process, and any that it has started."""
        if self.is_killed:
            return
        self.process.kill()
        if sys.platform != "win32" and self.process.pid:
            with suppress(OSError):  # It may not have had a group of its own yet.
                os.killpg(self.process.pid, signal.SIGKILL)
        self.process.join()
        self.pipe.close()


# ---- The worker's side ---------------------------------------------------------------


def serve(
    player: Player, boards: list[Board], quiet: bool, pipe: Connection, notes: Notes
) -> None:
    """Play these boards, and then any more that come down the pipe."""
    detach(quiet)
    threading.Thread(target=watch, args=[notes], daemon=True).start()
    with suppress(EOFError, ConnectionError):  # The parent has gone.
        while True:
            for board in boards:
                pipe.send(play(player, board, notes))
            boards = pipe.recv()


def detach(quiet: bool) -> None:
    """Leave the signals and the standard output to the parent."""
    if sys.platform != "win32":
        os.setpgid(0, 0)  # Signals to the parent's group and to this one stay apart.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    signals.let_through()
    if quiet:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
    os.dup2(2, 1)
    sys.stdout = sys.stderr


def play(player: Player, board: Board, notes: Notes) -> Played | InputError:
    """One game. An InputError is the board's or the command's, and not the player's."""
    began = time.thread_time()
    try:
        game = board.game()
        notes.begin(LOADING)
        moves = player.moves(game, notes.keep_position)
        notes.begin(BETWEEN)
        for _ in moves:
            pass
    except Fault as fault:
        return Played(False, time.thread_time() - began, fault)
    except InputError as error:
        return error
    finally:
        notes.begin(BETWEEN)
    return Played(game.state is State.WON, time.thread_time() - began)


def watch(notes: Notes) -> NoReturn:
    """Keep noting where the player's code is. If the parent is killed, leave too."""
    parent = multiprocessing.parent_process()
    while parent and parent.is_alive():
        if notes.stage != BETWEEN:
            frame = sys._current_frames()[threading.main_thread().ident or 0]
            text = "\n".join(traceback_lines(traceback.extract_stack(frame)))
            notes.traceback = text.encode(errors="replace")[-TRACEBACK_BYTES:]
        time.sleep(LOOK_SECONDS)
    os._exit(1)
