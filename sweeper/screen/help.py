"""The help: the keys that work in the mode underneath, and what the marks mean."""

from minesweeper import EXPLODED, MINE, WRONG_FLAG
from sweeper.coach.marks import Meaning
from sweeper.modes.base import Chooser, Command, Context
from sweeper.modes.scene import Listing, ListLine, Scene
from sweeper.screen.keys import key_name, keys_by_word
from sweeper.screen.menu import PRESETS
from sweeper.screen.theme import Theme

AIMS = {
    "mine": "Open every cell that has no mine. A number counts the mines next to it.",
    "ghost": "Trap each ghost, by uncovering the tiles round it, before time is up.",
}
FIGURES = [
    ("3BV", "the fewest left clicks that clear the board"),
    ("3BV/s", "how much of that you solved in a second"),
    ("Efficiency", "the 3BV that you solved, over your clicks"),
]
CURSOR = (
    "Arrows, hjkl, mouse",
    "move; Home, End, PgUp and PgDn jump; the wheel scrolls",
)
BUTTONS = {"reveal": "Left click", "flag": "Right click", "chord": "Middle click"}
OTHER_CHORDS = ("Both buttons", "the same, a chord; a left click on the number too")
SELDOM_NEEDED = ("answer", "learn", "resume", "read all")
FOR_DEBUGGING = ("cheat", "trace", "logic")

Row = tuple[str, str]  # what is pressed or seen, and what that does or means


class Reading(Chooser):
    """A list with nothing to choose, such as the help or a long message."""

    def __init__(self, context: Context, title: str, lines: list[ListLine]) -> None:
        super().__init__(context)
        self.title = title
        self.known_lines = lines


def help_lines(
    scene: Scene | Listing,
    commands: list[Command],
    bound: dict[str, Command],
    theme: Theme,
) -> list[ListLine]:
    """The lines of the help for a scene.

    `commands` are the mode's own, some of which only the mouse can give. `bound` has
    the command of each key.
    """
    rows = rows_by_word(commands, bound)
    debugging = [rows.pop(word) for word in FOR_DEBUGGING if word in rows]
    seldom = [rows.pop(word) for word in SELDOM_NEEDED if word in rows]
    if isinstance(scene, Listing):
        moving = ("Up, Down", "move; so do PgUp, PgDn, Home, End and the mouse")
        return columns([moving, *rows.values(), *seldom])
    on_cells = [rows.pop(word) for word in BUTTONS if word in rows]
    if any(command.word == "chord" and command.works for command in commands):
        on_cells.append(OTHER_CHORDS)
    if scene.takes_cells:
        on_cells.append(CURSOR)
    has_figures = scene.boards.over and not scene.hunt
    marks = [
        (theme.look(MINE).text, f"a {scene.noun}"),
        (EXPLODED, f"the {scene.noun} that ended the game"),
        (WRONG_FLAG, "a flag that was wrong"),
        (Meaning.SAFE.value, "proved safe"),
        (Meaning.MINE.value, f"proved to be a {scene.noun}"),
        (Meaning.BEST_GUESS.value, "the best guess"),
        ("?  ??", "a hint: ? takes only counting, and ?? takes more"),
        ("A  B", "groups of cells, in a proof"),
        (">", "the cell of a move"),
    ]
    return [
        ListLine(AIMS[scene.noun]),
        ListLine(""),
        *columns([*on_cells, *rows.values(), *seldom]),
        *section("Marks", marks),
        *section("At the end of a game", FIGURES if has_figures else []),
        *section("For debugging", debugging),
    ]


def rows_by_word(commands: list[Command], bound: dict[str, Command]) -> dict[str, Row]:
    """A row for each command that works, with its button and all its keys."""
    rows = {
        command.word: (BUTTONS[command.word], command.help)
        for command in commands
        if command.word in BUTTONS and command.works
    }
    for word, keys in keys_by_word(bound).items():
        names = [key_name(key) for key in keys]
        if word in rows:
            names.insert(0, BUTTONS[word])
        rows[word] = (", ".join(names), bound[keys[0]].help)
    if all(word in rows for word in PRESETS):  # They share the row of the first.
        first, *others = PRESETS
        names = [rows[first][0], *(rows.pop(word)[0] for word in others)]
        rows[first] = (", ".join(names), f"a new game: {', '.join(PRESETS)}")
    rows.pop("help", None)  # The reader has just used it.
    return rows


def section(heading: str, rows: list[Row]) -> list[ListLine]:
    """Rows under a heading. With no rows there is no heading."""
    if not rows:
        return []
    return [ListLine(""), ListLine(heading, is_heading=True), *columns(rows)]


def columns(rows: list[Row]) -> list[ListLine]:
    """Lay rows out in two aligned columns."""
    width = max(len(left) for left, _ in rows)
    return [ListLine(f"{left:{width}}  {right}") for left, right in rows]
