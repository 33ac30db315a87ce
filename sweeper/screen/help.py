"""The help: the keys that work in the mode underneath, and what the marks mean."""

from minesweeper import EXPLODED, MINE, WRONG_FLAG
from sweeper.coach.marks import Meaning
from sweeper.modes.base import Chooser, Command, Context
from sweeper.modes.scene import Line, Listing, Scene
from sweeper.screen.keys import CURSOR_HELP, key_name, keys_by_word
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


class Reading(Chooser):
    """Lines that are only to be read."""

    def __init__(self, context: Context, title: str, lines: list[Line]) -> None:
        super().__init__(context)
        self.title = title
        self.known_lines = lines


def help_lines(
    scene: Scene | Listing, bound: dict[str, Command], theme: Theme
) -> list[Line]:
    keys = [
        (", ".join(map(key_name, keys[:2])), bound[keys[0]].help)
        for keys in keys_by_word(bound).values()
    ]
    if isinstance(scene, Listing):
        moving = ("Up, Down", "move; so do PgUp, PgDn and the mouse")
        return section("Keys", [moving, *keys])[1:]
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
        Line(AIMS[scene.noun]),
        *section("Keys", (CURSOR_HELP if scene.takes_cells else []) + keys),
        *section("Marks", marks),
        *([] if scene.hunt else section("At the end of a game", FIGURES)),
    ]


def section(heading: str, rows: list[tuple[str, str]]) -> list[Line]:
    lines = [Line(f"{left:14}{right}") for left, right in rows]
    return [Line(""), Line(heading, is_heading=True), *lines]
