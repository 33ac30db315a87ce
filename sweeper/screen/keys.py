"""Every key of the full screen. A command gets its keys from its label, in any mode.

The first key of each is the one that is offered, and it means the same everywhere. The
others are for hands that know them.
"""

from collections.abc import Sequence

from sweeper.modes.base import Command

KEYS = {
    # Playing
    "reveal": ("enter", "d"),
    "try": ("enter", "d"),
    "flag": ("space", "f"),
    "hint": ("t",),
    "odds": ("o",),
    "undo": ("u",),
    "new": ("n", "f2"),
    "again": ("r",),
    "pause": ("p",),
    "joker": ("x",),
    "put back": ("x", "escape"),
    "cheat": ("c",),
    "trace": ("i",),
    "answer": ("a",),
    "logic": ("b",),
    # Watching, reviewing and learning
    "next": ("right", ".", "l", "s", "enter"),
    "back": ("left", ",", "h"),
    "first": ("home",),
    "last": ("end",),
    "next risk": ("tab", "]"),
    "next guess": ("tab", "]"),
    "next needless risk": ("tab", "]"),
    "earlier": ("[",),
    "stop": ("p", "space"),
    "run": ("p", "space"),
    "faster": ("+", "="),
    "slower": ("-", "_"),
    "skip": ("enter",),
    "why": ("t",),
    "tell me": ("t",),
    "example": ("r", "x"),
    "next lesson": ("enter", "n"),
    # Going elsewhere
    "play": ("g",),
    "take over": ("g",),
    "review": ("v",),
    "learn": ("w",),
    "resume": ("z",),
    "beginner": ("1",),
    "intermediate": ("2",),
    "expert": ("3",),
    "menu": ("m",),
    "help": ("?",),
    "go back": ("escape",),
    "quit": ("q",),
    # The screen's own
    "choose": ("enter", "space"),
    "next number": ("tab",),
    "read all": ("e",),
}
TURNING = ("enter", "space", "t", "d", "f", "tab")  # a page that must be turned
# These work in the menu, but are not offered, as they mean other things on a board.
MENU_KEYS = {"d": "daily", "h": "history", "r": "resume", "l": "learn", "s": "records"}

FAR = 1_000_000  # further than any board or list goes
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
CURSOR_STEPS = {
    **DIRECTIONS,
    "k": DIRECTIONS["up"],
    "j": DIRECTIONS["down"],
    "h": DIRECTIONS["left"],
    "l": DIRECTIONS["right"],
    "pgup": (-FAR, 0),
    "pgdn": (FAR, 0),
    "home": (0, -FAR),
    "end": (0, FAR),
}
LIST_STEPS = {"up": -1, "k": -1, "down": 1, "j": 1, "home": -FAR, "end": FAR}
LIST_PAGES = {"pgup": -1, "pgdn": 1}

KEY_NAMES = {"escape": "Esc", "pgdn": "PgDn", ",": "comma", ".": "dot"}
SHOWN_LABELS = {
    "reveal": "open",
    "go back": "back",
    "back": "step back",
    "next": "step",
}


def label_of(command: Command) -> str:
    """The name under which `KEYS` lists a command."""
    return command.label or command.word


def key_name(key: str) -> str:
    """A key's name as the screen shows it, such as Esc or Enter."""
    return KEY_NAMES.get(key, key.capitalize() if len(key) > 1 else key)


def bind(commands: Sequence[Command], taken: list[str]) -> dict[str, Command]:
    """Give each key its command, except for the keys that are `taken` already.

    If several commands want one key, the first that works gets it.
    """
    bound: dict[str, Command] = {}
    working = [command for command in commands if command.works]
    others = [command for command in commands if not command.works]
    for command in working + others:
        for key in KEYS.get(label_of(command), ()):
            if key not in taken:
                bound.setdefault(key, command)
    return bound


def keys_by_word(bound: dict[str, Command]) -> dict[str, list[str]]:
    """The keys of each command that works."""
    keys: dict[str, list[str]] = {}
    for key, command in bound.items():
        if command.works:
            keys.setdefault(command.word, []).append(key)
    return keys
