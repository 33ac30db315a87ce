"""The list of stored games: choose any to review, resume or try again."""

from collections.abc import Callable
from functools import partial

from minesweeper import InputError
from sweeper.modes import table
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Takes
from sweeper.store.history import Listed, newest_games
from sweeper.store.saved import Saved
from sweeper.store.store import Store
from sweeper.view.history import history_line
from sweeper.view.scene import Listing
from sweeper.view.text import Span

PAGE = 15  # games in sight at once
NO_GAMES = "No game has been stored yet."


def create(request: Request, context: Context) -> "History":
    if not context.store.path:
        raise InputError("The history is opened from the menu. Press m, then h.")
    return History(context.store, context)


def titled_games(store: Store, count: int) -> list[Listed]:
    """The newest games, each with the title that its mode gives it."""
    return newest_games(
        store, count, lambda game: table.stored_module(game.kind).title(game)
    )


class History(Mode):
    def __init__(self, store: Store, context: Context) -> None:
        self.store = store
        self.context = context
        self.games = titled_games(store, 2 * PAGE)
        self.chosen = 0
        self.commands = [
            Command(
                word="open",
                short="",
                keys=("enter", "space"),
                help="review a game, or resume it",
                run=partial(self.act, self.open),
                takes=Takes.NAME,
            ),
            Command(
                word="review",
                keys=("v",),
                help="review a game",
                run=partial(self.act, self.review),
                takes=Takes.NAME,
                warning=partial(self.warning, "A review"),
            ),
            Command(
                word="resume",
                keys=("r",),
                help="go on with an unfinished game",
                run=partial(self.act, self.resume),
                takes=Takes.NAME,
            ),
            Command(
                word="again",
                keys=("a",),
                help="try a game's board again",
                run=partial(self.act, self.again),
                takes=Takes.NAME,
                warning=partial(self.warning, "A second try"),
            ),
            Command("older", ("pgdn",), "older games", partial(self.move, PAGE)),
            Command(
                "newer", ("pgup",), "newer games", partial(self.move, -PAGE), label=""
            ),
            Command("down", ("down", "j"), "choose", partial(self.move, 1), label=""),
            Command("up", ("up", "k"), "choose", partial(self.move, -1), label=""),
            table.play_command(context, keys=("escape", "n")),
        ]
        self.shortcuts = {
            f"line {line}": partial(self.click, line) for line in range(PAGE)
        }

    @property
    def first_in_sight(self) -> int:
        return self.chosen - self.chosen % PAGE

    def move(self, by: int) -> Reply:
        if self.chosen + by >= len(self.games):
            self.games = titled_games(self.store, 2 * (self.chosen + by + PAGE))
        self.chosen = max(min(self.chosen + by, len(self.games) - 1), 0)
        return Reply("" if self.context.full_screen else self.welcome())

    def click(self, line: int) -> Reply:
        """The first click chooses a game, and the second opens it."""
        if self.chosen == self.first_in_sight + line:
            return self.act(self.open)
        self.chosen = self.first_in_sight + line
        return Reply()

    def act(self, way: Callable[[Saved], Mode], number: str = "") -> Reply:
        return Reply(next_mode=way(self.game_meant(number)))

    def game_meant(self, number: str) -> Saved:
        """The game whose number was typed, or else the one that is chosen."""
        if number and not (number.isascii() and number.isdigit()):
            raise InputError("Type a game's number, such as review 12, or help.")
        if not number and not self.games:
            raise InputError(f"{NO_GAMES} Play one first.")
        wanted = int(number) if number else self.games[self.chosen].number
        return table.numbered(self.store, wanted)

    def warning(self, deed: str, number: str = "") -> str:
        game = self.game_meant(number)
        if game.over or game.assisted:
            return ""
        return f"{deed} will make game {game.number} assisted, so it can set no record."

    def open(self, saved: Saved) -> Mode:
        return self.review(saved) if saved.over else self.resume(saved)

    def review(self, saved: Saved) -> Mode:
        return table.create("replay", Request(saved=saved), self.context)

    def resume(self, saved: Saved) -> Mode:
        return table.restore(saved, self.context)

    def again(self, saved: Saved) -> Mode:
        return table.go_on_from(saved, table.opening_moves(saved), self.context)

    def lines(self) -> list[Span]:
        lines = []
        in_sight = self.games[self.first_in_sight : self.first_in_sight + PAGE]
        for line, game in enumerate(in_sight):
            style = "chosen" if self.first_in_sight + line == self.chosen else ""
            lines.append(Span(history_line(game), style, f"line {line}"))
        return lines or [Span(NO_GAMES)]

    def picture(self) -> str:
        return ""

    def welcome(self) -> str:
        how = "Type review, resume or again and a game's number; or older, or play."
        return "\n".join([*(line.text.rstrip() for line in self.lines()), how])

    def scene(self) -> Listing:
        return Listing("History", self.lines())
