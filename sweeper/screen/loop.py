"""The full screen's loop: each key or click becomes a command, and is answered."""

import io
import time
from collections import deque
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from functools import partial

from minesweeper import Cell, InputError
from sweeper import patience
from sweeper.english import printable
from sweeper.modes.base import Answer, ArgumentKind, Chooser, Command, Mode
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Flooded, LineToKeep, Reply, Wait
from sweeper.modes.scene import ListLine, Scene
from sweeper.screen import keys
from sweeper.screen.board_pane import BoardPane
from sweeper.screen.canvas import Canvas
from sweeper.screen.controls import general_commands, offered_keys
from sweeper.screen.footer import draw_footer
from sweeper.screen.help import Reading, help_lines
from sweeper.screen.layout import is_too_small
from sweeper.screen.list_pane import ListPane
from sweeper.screen.menu import Menu, SizePage
from sweeper.screen.message import NEXT_PAGE, Message
from sweeper.screen.mouse import BOARD, Buttons
from sweeper.screen.prompting import answering_prompts
from sweeper.screen.text import Span, Text, plain, wrapped
from sweeper.screen.theme import theme_for
from sweeper.screen.working import Working
from sweeper.terminal.keys import FOREIGN, Event, Mouse
from sweeper.terminal.terminal import Terminal

WHEEL_STEP = 3  # cells
RETRY_SECONDS = 1  # between tries at a store that cannot be used
TOO_SMALL = "Too small: enlarge, or q"
OTHER_LAYOUT = "The keys are Latin letters. Switch your keyboard's layout, or click."
BOARD_IS_FINISHED = "This board is finished. Press Enter, or click that word below."
ABOUT_THE_CURSOR = "Enter and Space act at the cursor. The arrow keys move it."
YES_OR_NO = [Span("yes", key="y"), Span("no", key="n")]

Pane = BoardPane | ListPane


def do_nothing() -> Reply:
    """Stand in for a command that the player has decided not to give."""
    return []


class FullScreen:
    """The full-screen front end. It draws the current mode, and passes input to it."""

    def __init__(
        self,
        navigator: Navigator,
        terminal: Terminal,
        colours: int,
        warnings: list[str],
    ) -> None:
        """Set up the screen for the navigator's modes.

        The store adds to `warnings`, which are shown until the next key or move.
        """
        self.navigator = navigator
        self.store = navigator.context.store
        self.terminal = terminal
        self.colours = colours
        self.warnings = warnings
        self.panes: dict[Mode, Pane] = {}  # for the modes on the way back
        self.message = Message()
        self.under_help: dict[Mode, Message] = {}  # the mode that it covers, if any
        self.buttons = Buttons()
        self.cell_to_play: Cell | None = None  # that the cursor has been put on
        self.teacher: Mode | None = None  # the last mode that said which cell to play
        self.has_chosen_a_cell = False  # by an arrow or a click, and so knows how to
        self.asked: Command | None = None  # It has a warning, and waits for a yes.
        self.due: float | None = None  # when a mode that plays by itself is to advance
        self.printed = io.StringIO()  # by a bot, and kept from spoiling the screen
        self.shared_lines: list[str] = []  # each line to share that has been shown
        self.has_traced = False  # The first trace waits for a key.
        self.is_stale = True  # The canvas may be behind the game.
        self.is_too_small = False  # If so, the mode is covered, and takes no input.
        self.events: deque[Event] = deque()  # that have come, and are not yet handled

    @property
    def mode(self) -> Mode:
        return self.navigator.mode

    def run(self, first_reply: Reply) -> None:
        """Show the first reply, and then draw and take input until the program ends."""
        self.carry_out(lambda: first_reply)
        try:
            with self.terminal.taken_over():
                while True:
                    self.compose()
                    self.terminal.show(self.canvas.lines(), self.canvas.size)
                    if not self.catch_up():
                        self.take_input()
        finally:
            self.navigator.close()

    def take_input(self) -> None:
        """Wait for input or for the next timed change, and then handle what is due."""
        if not self.events:
            self.events.extend(self.terminal.events(self.wait()))
        while self.events:
            with self.navigator.changing():
                self.handle(self.events.popleft())
        with self.navigator.changing():
            self.advance_if_due()

    def last_words(self) -> list[str]:
        """The lines to print after the full screen closes, where they can be copied.

        A signal may have left a mode half changed, so no mode is asked for a new scene.
        """
        trail = self.navigator.trail
        panes = [pane for pane in self.panes.values() if isinstance(pane, BoardPane)]
        parts = [part for pane in panes for part in pane.scene.says]
        lines = self.printed.getvalue().splitlines()
        to_keep = [part for part in parts if isinstance(part, LineToKeep)]
        lines += [each.text for each in to_keep if not each.is_to_share]
        lines += self.shared_lines
        if self.store.is_saving and any(mode.unfinished_game for mode in trail):
            lines.append("The game is saved. The resume command goes on with it.")
        return list(map(printable, lines))

    def keep_lines_to_share(self, reply: Reply) -> None:
        """Keep a reply's lines to share, so that they can be printed on quitting.

        The player may have left their game by then.
        """
        for part in reply:
            if not isinstance(part, LineToKeep):
                continue
            if part.is_to_share and part.text not in self.shared_lines:
                self.shared_lines.append(part.text)

    # Time

    def wait(self) -> float | None:
        """The seconds until the screen changes by itself, or None if it will not."""
        waits: list[float] = []
        if self.due is not None and not self.is_too_small:
            waits.append(max(self.due - time.monotonic(), 0))
        if isinstance(self.scene, Scene) and self.scene.wait is not None:
            waits.append(self.scene.wait)
        if self.store.trouble:
            waits.append(RETRY_SECONDS)
        return min(waits, default=None)

    def catch_up(self) -> bool:
        """Do the work that needs no key. True if that has changed what is to be shown.

        The ending of a game takes the place of the last reply.
        """
        trouble = self.store.trouble
        if self.store.catch_up():
            # The list is changed in place, because the store adds to the same one.
            self.warnings[:] = [line for line in self.warnings if trouble not in line]
            return True
        has_ended = self.mode.tick()
        if has_ended and not any(isinstance(p, Wait) for p in self.message.reply):
            self.message.tell([])
        return has_ended

    def advance_if_due(self) -> None:
        """Let a mode that plays by itself take its next step, if it is time."""
        is_due = self.due is not None and time.monotonic() >= self.due
        if is_due and not self.is_too_small:
            self.carry_out(self.mode.advance)

    # Drawing

    def compose(self) -> None:
        """Get the mode's scene, bind the keys to suit it, and draw a new canvas."""
        size = self.terminal.size()
        was_too_small = self.is_too_small
        self.is_too_small = is_too_small(size)
        if self.is_too_small != was_too_small:
            self.mode.cover(self.is_too_small)
        scene = self.mode.scene()
        self.scene = scene
        self.message.update(scene.says)
        self.keep_lines_to_share(self.message.reply + scene.says)
        self.pane = self.pane_for_mode()
        self.bind_keys()
        is_spooky = isinstance(scene, Scene) and bool(scene.hunt)
        theme = theme_for(self.mode.context.settings, self.colours, is_spooky)
        self.canvas = Canvas(size, theme)
        self.is_stale = False
        if self.is_too_small:
            self.canvas.put(0, 0, Span(TOO_SMALL))
            return
        footer = self.pane.draw(self.canvas)
        if self.asked:
            lines = [f"{self.asked.warning()} Go on?", *self.warning_lines()]
            draw_footer(self.canvas, footer, lines, YES_OR_NO)
        else:
            draw_footer(self.canvas, footer, self.message_lines(), self.offered_keys())

    def pane_for_mode(self) -> Pane:
        """The current mode's pane, which is made if need be and brought up to date.

        A pane keeps its cursor and its scrolling while another mode covers its own.
        """
        mode = self.mode
        scene = self.scene
        # Forget the panes of the modes that have been left.
        self.panes = {m: self.panes[m] for m in self.navigator.trail if m in self.panes}
        if mode not in self.panes:
            if isinstance(mode, Chooser):
                self.panes[mode] = ListPane(mode)
            elif isinstance(scene, Scene):
                self.panes[mode] = BoardPane(mode, scene)
        pane = self.panes[mode]
        if isinstance(pane, BoardPane) and isinstance(scene, Scene):
            pane.update(scene, self.message.page)
            self.put_cursor_on_cell_to_play(pane)
        return pane

    def put_cursor_on_cell_to_play(self, pane: BoardPane) -> None:
        """Put the cursor on the cell that the message tells the player to play.

        This is done only once after each command, so the player can still move it.
        """
        cell = self.message.page.cell_to_play
        if cell and cell != self.cell_to_play:
            pane.view.cursor = cell
            pane.focus = self.message.page.focus  # Or it would pull the cursor away.
            self.teacher = self.mode
        self.cell_to_play = cell

    def bind_keys(self) -> None:
        """Work out which command each key gives now, and keep that in `bound`."""
        commands = self.mode.commands() + self.pane.commands()
        commands += general_commands(self.navigator, self.help)
        about = "the whole of a long message"
        # A game has few long messages. The line of keys offers this under each one.
        in_help = isinstance(self.pane, BoardPane) and not self.mode.is_game
        commands.append(Command("read all", about, self.whole_message, works=in_help))
        claims = self.message.first_claims
        first = [each for each in commands if each.word in claims]
        others = [each for each in commands if each.word not in claims]
        commands = first + others
        taken = [NEXT_PAGE] if self.message.can_turn else []
        if isinstance(self.pane, BoardPane) and self.pane.has_cursor:
            taken += keys.CURSOR_STEPS
        else:
            commands = [
                each for each in commands if each.takes is not ArgumentKind.CELL
            ]
        self.bound = keys.bind(commands, taken)

    def message_lines(self) -> list[Text]:
        """All the text under the board or the list, with the warnings first."""
        lines = self.message.page.lines
        if isinstance(self.pane, BoardPane):
            lines = self.pane.message()
            is_beginner = self.mode is self.teacher and not self.has_chosen_a_cell
            if is_beginner and self.pane.has_cursor:
                lines.append(ABOUT_THE_CURSOR)
        return [*self.warning_lines(), *lines]

    def warning_lines(self) -> list[Text]:
        """The warnings to show.

        A key clears the warnings, but not the news that nothing is being saved.
        """
        lines = list(self.warnings)
        trouble = self.store.trouble
        if trouble and not any(trouble in line for line in lines):
            lines.insert(0, trouble)
        return [printable(line) for line in lines]

    def offered_keys(self) -> list[Span]:
        """The keys to list at the foot of the screen, each with its label."""
        page = self.message.page
        spans = self.message.offered_keys()
        pane = self.pane
        if isinstance(pane, ListPane) and pane.shown.stop < len(pane.lines):
            spans.append(Span("more", key="pgdn"))
        suggested = () if page.next_up else self.scene.suggested
        return spans + offered_keys(self.bound, page.offers, suggested)

    def help(self) -> Mode:
        """Make the help page for the current mode."""
        commands = self.mode.commands()
        lines = help_lines(self.scene, commands, self.bound, self.canvas.theme)
        return Reading(self.mode.context, "Help", lines)

    def whole_message(self) -> Mode:
        """Make a page that shows all of a message too long for the footer."""
        width = self.canvas.width - 1
        rows = [row for text in self.message_lines() for row in wrapped(text, width)]
        lines = [ListLine(plain(row)) for row in rows] or [ListLine("There is none.")]
        return Reading(self.mode.context, "The whole message", lines)

    # Input

    def handle(self, event: Event) -> None:
        """Act on one key or mouse report. A screen too small only quits or suspends."""
        if self.is_stale:  # An earlier event of this burst has changed things.
            self.catch_up()
            self.compose()
        if self.is_too_small:
            self.buttons.forget()
            if isinstance(event, str) and event.lower() in ("q", "suspend"):
                self.press(event.lower())
        elif isinstance(event, Mouse):
            for report in self.buttons.with_lost_press(event, time.monotonic()):
                self.point(report)
        else:
            self.press(event.lower())

    def press(self, key: str) -> None:
        """Give a key to the first that wants it: question, message, pane or command."""
        mode = self.mode
        asked = self.asked
        self.asked = None
        self.is_stale = True
        self.warnings.clear()
        if key == "suspend":
            with self.navigator.covered():
                self.terminal.suspend()
            self.is_too_small = False  # The mode is uncovered, so look at that afresh.
            self.buttons.forget()
        elif asked and key != "q":
            self.carry_out(asked.run if key == "y" else do_nothing)
        elif key == FOREIGN:
            self.message.tell([OTHER_LAYOUT])
        elif self.message.press(key):
            return
        elif (isinstance(mode, SizePage) and mode.takes(key)) or self.pane.press(key):
            self.message.reply = []
            if self.mode is self.teacher:
                self.has_chosen_a_cell = True
        elif isinstance(mode, Menu) and key in keys.MENU_KEYS:
            self.give_by_word(keys.MENU_KEYS[key])
        elif key in self.bound:
            self.give(self.bound[key])

    def point(self, report: Mouse) -> None:
        """Act on a mouse report, be it for a list, the name of a key or the board."""
        pane = self.pane
        key = self.canvas.key_at(report.x, report.y)
        target = key
        if isinstance(pane, BoardPane) and pane.geometry.cell_at(report.x, report.y):
            target = key or BOARD
        word = self.buttons.command(report, target)
        if report.action == "wheel" and isinstance(pane, BoardPane):
            pane.scroll(report.button, WHEEL_STEP)
            self.is_stale = True
        elif report.action == "wheel":
            self.press(report.button)
        elif key.startswith("line ") and isinstance(pane, ListPane) and not self.asked:
            pane.chooser.at = int(key.removeprefix("line "))
            if word == "reveal":
                self.carry_out(pane.chooser.choose)
        elif key and word == "reveal":
            self.press(key)
        elif isinstance(pane, BoardPane) and not self.asked:
            self.point_at_board(pane, report, word)

    def point_at_board(self, pane: BoardPane, report: Mouse, word: str | None) -> None:
        """Move the cursor to the cell under the mouse, and make any move there.

        `word` is the command that the buttons have just given, if any.
        """
        cell = pane.geometry.cell_at(report.x, report.y)
        if cell and (word or cell != pane.pointed_at):  # A lesson may have moved it on.
            pane.view.cursor = cell
        pending = None if self.buttons.doubtful else self.buttons.pending(BOARD)
        pane.hold_down(cell, pending)
        if not (cell and word):
            return
        if word == "chord" and not pane.boards.is_open(cell):
            self.buttons.forget()  # Perhaps the other button is not really down.
        self.warnings.clear()
        self.is_stale = True
        if self.message.page.next_up:  # A move would land on a board not yet seen.
            self.warnings.append(BOARD_IS_FINISHED)
        else:
            if self.mode is self.teacher:
                self.has_chosen_a_cell = True
            self.give_by_word(word)

    # Commands

    def give_by_word(self, word: str) -> None:
        """Give the mode's command that has this word, if it works now."""
        for command in self.mode.commands():
            if command.word == word and command.works:
                self.give(command)

    def give(self, command: Command) -> None:
        """Give a command, at the cursor if it takes a cell."""
        pane = self.pane
        if command.takes is not ArgumentKind.CELL or isinstance(pane, ListPane):
            self.carry_out(partial(self.run_or_ask, command))
        elif pane.scene.is_hidden:  # A click only brings the board back.
            self.give_by_word("pause")
        else:
            self.carry_out(partial(command.run, pane.view.cursor))

    def run_or_ask(self, command: Command) -> Answer:
        """Run a command or, if it has a warning, keep it until the player says yes."""
        if command.warning():
            self.asked = command
            return []
        self.asked = None
        return command.run()

    def carry_out(self, run: Callable[[], Answer]) -> None:
        """Run a command, go wherever it leads, and show its reply or its error.

        Meanwhile a bot's prints are kept off the screen, and a key can stop long work.
        """
        self.is_stale = True
        before = self.mode
        working = Working(self.terminal, self.events, bool(self.mode.unfinished_game))
        try:
            with (
                redirect_stdout(self.printed),
                redirect_stderr(self.printed),
                answering_prompts(self.terminal, self.printed),
                patience.stoppable(working.announce, working.key_was_pressed),
            ):
                reply = self.navigator.follow(run())
        except InputError as error:
            reply = [printable(error.args[0])]
            if len(error.args) > 1:  # A bot's fault has more than the screen can hold.
                print(error, file=self.printed)
                reply.append("Quit to see the rest.")
        for part in reply:
            if isinstance(part, Flooded):
                from sweeper.modes.trace import Trace  # Late, for a quicker start.

                self.mode.tick()
                trace = Trace(part.game, self.mode.context, waits=not self.has_traced)
                self.has_traced = True
                reply = self.navigator.follow(trace)
        self.tell_after(before, reply)
        self.cell_to_play = None
        delay = self.mode.delay
        self.due = None if delay is None else time.monotonic() + delay

    def tell_after(self, before: Mode, reply: Reply) -> None:
        """Show a reply. A message that the help has covered comes back as it was."""
        if isinstance(self.mode, Reading):
            if not isinstance(before, Reading):
                self.under_help = {before: self.message}
                self.message = Message()
        elif isinstance(before, Reading) and self.mode in self.under_help and not reply:
            self.message = self.under_help[self.mode]
            return
        self.message.tell(reply)
