"""The menu: what there is to play, and where each choice leads."""

from dataclasses import replace
from functools import partial

from minesweeper import LEVELS, InputError, Level
from sweeper.modes.base import Chooser, Context, Mode, Request, going_to
from sweeper.modes.navigator import Navigator
from sweeper.modes.recorded import Recorded
from sweeper.modes.scene import ListLine
from sweeper.screen.settings import SettingsPage, choose_level

PRESETS = ("beginner", "intermediate", "expert")
MOST_TYPED = 16  # characters of a custom size


def play_level(context: Context, level: Level) -> Request:
    """Remember a level as the usual one, and ask for a new game on it."""
    choose_level(context, level)
    return Request("play", context.usual_setup)


def play_without_guessing(context: Context, level: Level) -> Request:
    """Deal a board that needs no guess, whatever the settings say of boards."""
    choose_level(context, level)
    return Request("play", replace(context.usual_setup, no_guess=True))


class Menu(Chooser):
    """The list of games, and of the other pages."""

    title = "Menu"

    def __init__(self, navigator: Navigator) -> None:
        super().__init__(navigator.context)
        ids = [mode.saved.id for mode in navigator.trail if isinstance(mode, Recorded)]
        self.latest_game = ids[-1] if ids else ""  # Resume passes over it.

    def lines(self) -> list[ListLine]:
        context = self.context

        def line(label: str, about: str, name: str) -> ListLine:
            request = Request(name, context.usual_setup, except_key=self.latest_game)
            return ListLine(f"{label:18}{about}", going_to(request), name)

        levels = []
        puzzles = []
        for word in PRESETS:
            level = LEVELS[word]
            size = f"{level.width} x {level.height}, {level.mines} mines"
            text = f"{word.capitalize():18}{size}"
            levels.append(ListLine(text, partial(play_level, context, level), word))
            text = f"{'No guessing':18}{word.capitalize()}"
            puzzles.append(
                ListLine(text, partial(play_without_guessing, context, level))
            )
        return [
            *levels,
            ListLine("Another size", partial(SizePage, context)),
            *puzzles,
            line("Daily puzzle", "the same for everyone", "daily"),
            line("GhostSweeper", "three levels in three minutes", "ghost"),
            line("Learn", "lessons and drills", "learn"),
            line("Watch the solver", "with its reasons", "autoplay"),
            ListLine(""),
            line("Resume", "the last unfinished game", "resume"),
            ListLine(f"{'Review':18}the last finished game", self.review, "review"),
            line("History", "", "history"),
            ListLine("Records", self.records, "records"),
            ListLine("Settings", partial(SettingsPage, context)),
        ]

    def review(self) -> Request:
        """Ask for a review of the last finished game that can be restored."""
        store = self.context.store
        return Request("replay", restored=store.first_sound(store.finished()))

    def records(self) -> Mode:
        from sweeper.modes.records import RecordsPage  # Late, for a quicker start.

        return RecordsPage(self.context)


class SizePage(Chooser):
    """The page on which the player types a board's width, height and mines."""

    title = "Another size"
    note = "Type the width, the height and the mines, such as 20 12 40."
    typed = ""

    def lines(self) -> list[ListLine]:
        return [ListLine(f"{self.typed}_".ljust(MOST_TYPED + 1), self.play)]

    def takes(self, key: str) -> bool:
        """Edit the typed size with a key. Return False if the key does not edit."""
        if key.isdigit():
            self.typed += key
        elif key in ("space", "tab", "x", ","):
            self.typed += " "
        elif key == "backspace":
            self.typed = self.typed[:-1]
        elif key == "ctrl-u":
            self.typed = ""
        else:
            return False
        self.typed = self.typed[:MOST_TYPED]
        return True

    def play(self) -> Request:
        """Ask for a new game of the size that has been typed."""
        numbers = [int(digits) for digits in self.typed.split()]
        if len(numbers) != 3:
            raise InputError("Type three numbers: width, height and mines.")
        return play_level(self.context, Level(*numbers))
