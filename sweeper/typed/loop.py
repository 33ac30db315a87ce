"""Typed play, with a grid or, for a screen reader, with none."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from minesweeper import Cell, InputError
from sweeper.english import printable
from sweeper.modes.base import Command, Mode
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Ended, Flooded, NewBoard, Reply, Wait
from sweeper.modes.scene import Listing, Scene
from sweeper.patience import Stopped
from sweeper.terminal import signals, streams
from sweeper.terminal.lines import PROMPT, Suspender, typed_lines
from sweeper.typed import pictures, spoken, working
from sweeper.typed.listening import PAUSED, Listener
from sweeper.typed.parsing import MAX_LINE, Order, help_lines, parse
from sweeper.typed.pronouncing import pronounced
from sweeper.typed.telling import Teller, marks_in

LARGE_TERMINAL = (80, 60)  # taken for one that does not tell its size
SHORT_LINE = 39  # characters, which any terminal has room for
LISTED_AT_ONCE = 15  # lines
TICK_SECONDS = 0.25  # between looks at a countdown
SPOKEN_PROMPT = "Your move: "
HOW_TO_MOVE = "Type a row and a column, such as 1 2; f 1 2 flags; help tells more."


def folded(line: str) -> str:
    """Break a line between words, so that it fits the terminal."""
    import shutil  # Late, so that the first board comes sooner.
    import textwrap

    return textwrap.fill(line, shutil.get_terminal_size().columns - 1)


class TypedPlay:
    """The typed loop: each line becomes a command, and its reply is printed."""

    def __init__(self, navigator: Navigator, is_spoken: bool) -> None:
        self.navigator = navigator
        self.store = navigator.context.store
        self.is_spoken = is_spoken
        self.prompt = SPOKEN_PROMPT if is_spoken else PROMPT
        self.is_watched = streams.is_terminal(sys.stdout)
        # Someone may also be typing at a terminal that shows a pipe, as with `| tee`.
        self.is_attended = self.is_watched or streams.is_typed()
        self.asked: Order | None = None  # It waits for a yes.
        self.introduced: Mode | None = None
        self.said: Reply = []  # what the scene said when it was last shown
        self.listener = Listener()
        self.suspender = Suspender()
        self.lock = threading.RLock()  # The mode is shared with the countdown's thread.

    @property
    def mode(self) -> Mode:
        return self.navigator.mode

    @property
    def prompt_again(self) -> str:
        """What to print after anything that comes while a line is awaited."""
        return self.prompt if streams.is_terminal(sys.stdin) else ""

    def run(self, first_reply: Reply) -> None:
        """Answer each line, until `quit` or the end of the input."""
        try:
            plays_by_itself = self.mode.delay is not None
            self.show(first_reply, with_board=not plays_by_itself)
            self.play_by_itself()
            if self.mode.has_ended:
                return
            with signals.handling("SIGTSTP", self.suspend), self.ticking():
                for line in filter(str.strip, typed_lines(MAX_LINE, self.prompt)):
                    with self.lock, self.navigator.changing():
                        self.answer(line)
                        if self.store.trouble and self.is_attended:
                            print(printable(self.store.trouble))
        except KeyboardInterrupt:
            with suppress(OSError):  # The terminal may have gone.
                print()  # The shell's prompt should start a line.
            raise
        finally:
            self.navigator.close()

    # Showing

    def show(
        self, reply: Reply, with_board: bool = True, played: Cell | None = None
    ) -> None:
        """Print a reply, the board, and anything new that the scene says.

        `played` is the cell that was typed, if one was.
        """
        self.mode.tick()
        scene = self.mode.scene()
        is_new = self.mode is not self.introduced
        if is_new and self.introduced and self.introduced.unfinished_game:
            print(self.blank_screen(), end="")
        self.introduced = self.mode
        if isinstance(scene, Listing):
            self.print_lines(self.listing_lines(scene))
            return
        # What leads up to the board goes above it.
        split = 0  # how many parts of the reply that is
        for count, part in enumerate(reply, 1):
            if isinstance(part, Wait | NewBoard | Flooded):
                split = count
        teller = Teller(scene, self.is_spoken, played)
        self.print_lines(teller.lines(reply[:split]))
        if with_board and (picture := self.picture(scene)):
            print(picture)
        lines = teller.lines(reply[split:])
        if scene.odds and self.is_spoken:  # In words, they are told once.
            lines += pictures.odds_lines(scene.boards, scene.odds, is_spoken=True)
            self.mode.showing_odds = False
        if is_new and self.mode.is_game and scene.takes_cells:
            lines.append(f"{spoken.size(scene)} {HOW_TO_MOVE}")
        if is_new or split > 0 or scene.says != self.said:
            lines += teller.lines(scene.says)
        if is_new and self.mode.delay is None and not scene.takes_cells:
            lines.append("Type help for the commands.")
        self.said = list(scene.says)
        self.print_lines(lines)

    def picture(self, scene: Scene) -> str:
        """The board as text, or the notice of a pause. A listener gets no board."""
        if scene.is_hidden:
            return self.blank_screen() + PAUSED
        if self.is_spoken:
            return ""
        return pictures.picture(scene, scene.marks + marks_in(scene.says))

    def blank_screen(self) -> str:
        """Lines that push a board out of sight, for whenever its clock stops."""
        import shutil  # Late, so that the first board comes sooner.

        if self.is_spoken or not self.is_attended:
            return ""
        return " \n" * shutil.get_terminal_size(LARGE_TERMINAL).lines

    def announce(self, text: str) -> None:
        """Tell of long work. It may stop the clock of a game in progress."""
        if self.mode.unfinished_game:
            print(self.blank_screen(), end="")
        print(text)

    def listing_lines(self, listing: Listing) -> list[str]:
        """The lines of a list near the chosen one, and how to open one of them."""
        # The list is cut into pages, and this one starts at or before the chosen line.
        first = listing.at - listing.at % LISTED_AT_ONCE
        lines = [line.text for line in listing.lines[first : first + LISTED_AT_ONCE]]
        example = listing.lines[listing.at].text.split()[0]
        how = f"Type one to open it, such as {example}; or play, or help."
        return [*lines, *map(str, listing.says), how]

    def worded(self, text: str) -> str:
        """The text with its symbols as words, if it is for a screen reader."""
        return pronounced(text) if self.is_spoken else text

    def print_lines(self, lines: list[str]) -> None:
        """Print lines. At a terminal, long lines of prose are broken between words."""
        for line in self.worded("\n".join(lines)).splitlines():
            # Lines of a board, a table or a trace start with a space or a bar.
            is_prose = self.is_watched and not line.startswith((" ", "|"))
            print(folded(line) if is_prose and len(line) > SHORT_LINE else line)

    def play_by_itself(self) -> None:
        """Advance a mode that plays by itself, for as long as it wants to go on.

        Someone who is watching at a terminal gets the board at each step, and time to
        read.
        """
        while (delay := self.mode.delay) is not None:
            if self.is_watched:
                sys.stdout.flush()
                time.sleep(delay)
            reply = self.mode.advance()
            scene = self.mode.scene()
            if self.mode.has_ended and scene.says == self.said:
                return
            is_shown = self.is_watched and self.mode.delay != 0
            parts = reply + scene.says
            is_notable = any(isinstance(part, Ended | NewBoard) for part in parts)
            self.said = []
            self.show(reply, with_board=is_shown or is_notable)

    # Commands

    def answer(self, line: str) -> None:
        """Carry out one typed line, and print its reply or its error."""
        scene = self.mode.scene()
        own = self.mode.commands()
        asides = []  # They only answer, so no board is shown after them.
        if isinstance(scene, Scene):
            asides = self.listener.commands(scene)
            own.append(Command("board", "show or hear the whole board", self.board))
        asides += [
            Command("help", "list the commands", lambda: [*help_lines(own + asides)]),
            Command("quit", "leave", sys.exit),
        ]
        try:
            order = self.order_in(line, own + asides)
            if order is None:
                return
            with working.stoppable(self.announce):
                reply = self.navigator.follow(order.run())
            if order.command in asides:
                self.print_lines(list(map(str, reply)))
            else:
                self.show(reply, played=order.cell)
                self.play_by_itself()
        except Stopped as stopped:
            self.show([str(stopped)], with_board=bool(self.mode.unfinished_game))
        except InputError as error:
            print(self.worded(str(error)))

    def board(self) -> Reply:
        """Answer `board`. Only a listener needs lines, as others get the grid."""
        scene = self.mode.scene()
        if self.is_spoken and isinstance(scene, Scene) and not scene.is_hidden:
            return [*spoken.rows(scene)]
        return []

    def order_in(self, line: str, commands: list[Command]) -> Order | None:
        """The order that a line gives, or None if there is nothing to carry out yet.

        An order with a warning is kept, and is returned if the next line says yes.
        """
        asked = self.asked
        self.asked = None
        word = line.strip().lower()
        if asked and word in ("y", "yes"):
            return asked
        if asked and word in ("n", "no"):
            print("Nothing has changed.")
            return None
        order = parse(line, commands)
        warning = "" if self.navigator.context.piped else order.warning()
        if not warning:
            return order
        self.print_lines([f"{warning} Type y to go on, or n."])
        self.asked = order
        return None

    # Ctrl-Z, and the countdown

    def suspend(self, *_: object) -> None:
        """Handle Ctrl-Z: pause the game and hide its board, until `fg`."""
        if self.navigator.is_changing:  # A pause cannot be slipped into a move.
            self.suspender.suspend()
            return
        with self.lock:
            with self.navigator.covered():
                self.write_board_now("\n", "")
                self.suspender.suspend()
            self.write_board_now("", self.prompt_again)

    def write_board_now(self, before: str, after: str) -> None:
        """Print the board from a signal handler, which may have interrupted a print."""
        scene = self.mode.scene()
        picture = self.picture(scene) if isinstance(scene, Scene) else ""
        text = f"{before}{picture}\n{after}"
        try:
            print(text, end="", flush=True)
        except RuntimeError:  # The buffer is in use, so go round it.
            os.write(sys.stdout.fileno(), text.encode(errors="replace"))

    @contextmanager
    def ticking(self) -> Iterator[None]:
        """Run a thread during a block, for the work that cannot wait for a line.

        The thread notices if time runs out, and if a store that was locked is free
        again.
        """
        finished = threading.Event()
        watcher = threading.Thread(target=self.work_between_lines, args=[finished])
        watcher.start()
        try:
            yield
        finally:
            finished.set()
            watcher.join()

    def work_between_lines(self, finished: threading.Event) -> None:
        """Keep retrying the store and ticking the mode, until `finished` is set."""
        while not finished.wait(TICK_SECONDS):
            with self.lock:
                if self.store.catch_up():
                    print(self.prompt_again, end="", flush=True)
                if self.mode.tick():
                    print()
                    self.show([], with_board=False)
                    print(self.prompt_again, end="", flush=True)
