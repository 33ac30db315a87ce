"""Typed play, with a grid or, for a screen reader, with none."""

import os
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper import InputError
from sweeper.english import sentences
from sweeper.modes.base import PAUSED, Command, Mode, Outcome, Reply, Step
from sweeper.terminal import signals, terminal
from sweeper.terminal.lines import PROMPT, Suspender, typed_lines
from sweeper.ui.guard import SaveGuard
from sweeper.ui.parsing import MAX_LINE, Order, parse
from sweeper.view.text import joined, plain, wrapped

BLANK_LINES = 60  # enough to push a paused board out of sight
COUNTDOWN_CHECK = 0.25  # seconds between looks at a countdown


def prompt() -> str:
    return PROMPT if terminal.is_terminal(sys.stdin) else ""


class TypedPlay:
    def __init__(self, mode: Mode, spoken: bool) -> None:
        self.mode = mode
        self.spoken = spoken
        self.asked: Order | None = None  # It waits for a yes.
        self.guard = SaveGuard()
        self.suspender = Suspender()
        self.lock = threading.RLock()  # The mode is shared with the countdown's thread.

    def run(self, preface: str, greeting: str) -> None:
        try:
            steps = self.mode.narration()
            if steps is None:
                self.command_loop(preface, greeting)
            else:
                self.narrate(steps)
        except KeyboardInterrupt:
            with suppress(OSError):  # The terminal may have gone.
                print()  # The shell's prompt should start a line.
            raise
        finally:
            self.guard.save(self.mode)

    # Showing

    def picture(self) -> str:
        if self.spoken:
            return ""
        if not self.mode.board_hidden:
            return self.mode.picture()
        if terminal.is_terminal(sys.stdout):
            return " \n" * BLANK_LINES + PAUSED
        return PAUSED

    def reply_text(self, reply: Reply) -> str:
        text = plain(reply.text)
        if self.spoken and reply.outcome is Outcome.MOVED:
            return sentences(text, self.mode.describe_move(reply.changed or {}))
        return text

    def show(self, text: str, preface: str = "") -> None:
        """Print the board, with text under it and perhaps above it."""
        if preface:
            print(f"{self.folded(preface)}\n")
        print(f"{self.picture()}\n{self.folded(text)}".strip("\n"))

    def folded(self, text: str) -> str:
        """Long sentences, broken between words for someone who reads a terminal."""
        if not terminal.is_terminal(sys.stdout):
            return text
        width = shutil.get_terminal_size().columns - 1
        lines: list[str] = []
        for line in text.split("\n"):
            is_long_sentence = len(line) > width and line.endswith(".")
            lines += map(plain, wrapped(line, width)) if is_long_sentence else [line]
        return "\n".join(lines)

    def narrate(self, steps: Iterator[Step]) -> None:
        """Tell each step. Someone who is watching gets the board, and time to read."""
        for step in steps:
            if step.delay > 0 and terminal.is_terminal(sys.stdout):
                print(f"{self.picture()}\n{step.text}\n")
                time.sleep(step.delay)
            elif step.picture_first:
                print(f"{self.picture()}\n{step.text}")
            else:
                print(step.text)
        self.show(plain(self.mode.ending))

    # Commands

    def commands(self) -> list[Command]:
        return [
            *self.mode.commands,
            Command("help", (), "list the commands", self.help, redraws=False),
            Command("quit", (), "leave", sys.exit),
        ]

    def help(self) -> Reply:
        lines = [f"  {command.usage:14}{command.help}" for command in self.commands()]
        return Reply("\n".join(lines))

    def command_loop(self, preface: str, greeting: str) -> None:
        """Answer each line, until `quit` or the end of the input."""
        with signals.handling("SIGTSTP", self.suspend), self.watching_countdown():
            self.show(greeting, preface)
            for line in typed_lines(MAX_LINE):
                if line.strip():
                    with self.lock, self.guard.changing_game():
                        self.answer(line)

    def order_in(self, line: str) -> Order | None:
        """The order to carry out, unless the player has first to be asked about it."""
        asked = self.asked
        self.asked = None
        if asked and line.strip().lower() in ("y", "yes"):
            return asked
        if asked and line.strip().lower() in ("n", "no"):
            print("Nothing has changed.")
            return None
        order = parse(line, self.commands())
        warning = "" if order == asked or self.mode.context.piped else order.warning()
        if not warning:
            return order
        print(self.folded(f"{warning} Type y to go on, or n."))
        self.asked = order
        return None

    def answer(self, line: str) -> None:
        try:
            order = self.order_in(line)
            if order is None:
                return
            reply = order.run()
        except InputError as error:
            print(error)
            return
        text = self.reply_text(reply)
        if reply.steps:
            self.narrate(reply.steps)
            return
        if reply.next_mode:
            self.mode.leave()
            self.mode = reply.next_mode
            preface = plain(joined("\n", reply.preface, self.mode.preface()))
            self.show(text or self.mode.welcome(), preface)
        elif order.command.redraws:
            self.show(text, reply.preface)
        else:
            print(text)

    def suspend(self, *_: object) -> None:
        """Ctrl-Z pauses the game until `fg`, and so it hides the board."""
        if self.guard.is_changing:  # A pause cannot be slipped into a move.
            self.suspender.suspend()
            return
        with self.lock:
            with self.mode.while_paused():
                self.write_now(f"\n{self.picture()}\n")
                self.suspender.suspend()
            self.write_now(f"{self.picture()}\n{prompt()}")

    def write_now(self, text: str) -> None:
        """Print from a signal's handler, which may have broken into another print."""
        try:
            print(text, end="", flush=True)
        except RuntimeError:  # The buffer is in use, so go round it.
            os.write(sys.stdout.fileno(), text.encode(errors="replace"))

    # The countdown

    @contextmanager
    def watching_countdown(self) -> Iterator[None]:
        """The loop waits for a line, so a thread must notice if time runs out."""
        finished = threading.Event()
        watcher = threading.Thread(target=self.watch_countdown, args=[finished])
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def watch_countdown(self, finished: threading.Event) -> None:
        while not finished.wait(COUNTDOWN_CHECK):
            with self.lock:
                if not self.mode.has_countdown:
                    continue
                had_ended = bool(self.mode.ending)
                self.mode.tick()
                if self.mode.ending and not had_ended:
                    print(f"\n{plain(self.mode.ending)}\n", end=prompt(), flush=True)
