"""The commands that the full screen adds to every mode's, and the keys on offer."""

import sys
from collections.abc import Callable
from functools import partial

from minesweeper import LEVELS
from sweeper.modes.base import Answer, Back, Command
from sweeper.modes.navigator import Navigator
from sweeper.modes.replies import Offer
from sweeper.screen.help import Reading
from sweeper.screen.keys import SHOWN_LABELS, keys_by_word, label_of
from sweeper.screen.menu import PRESETS, Menu, SizePage, play_level
from sweeper.screen.text import Span


def general_commands(
    navigator: Navigator, open_help: Callable[[], Answer]
) -> list[Command]:
    """The commands that every mode gets: the levels, back, menu, help and quit.

    The key that has opened the menu or the help closes it again.
    """
    mode = navigator.mode
    open_menu = partial(Menu, navigator)
    menu = Command("menu", "other games, records and settings", open_menu)
    help = Command("help", "this help", open_help)
    if isinstance(mode, Menu):
        menu = menu._replace(run=Back, works=False)
    if isinstance(mode, Reading):
        help = help._replace(run=Back, works=False)
    play = partial(play_level, mode.context)
    levels = []
    if not isinstance(mode, SizePage):  # There, the digits are for typing a size.
        levels = [
            Command(word, f"a new game: {word}", partial(play, LEVELS[word]))
            for word in PRESETS
        ]
    can_go_back = len(navigator.trail) > 1
    back = Command("go back", "go back to where you came from", Back, works=can_go_back)
    leave = Command("quit", "leave, with everything saved", sys.exit)
    return [*levels, back, menu, help, leave]


def offered_keys(
    bound: dict[str, Command], offers: list[Offer], suggested: tuple[str, ...]
) -> list[Span]:
    """The few keys to list at the foot of the screen, as spans with their labels."""
    keys = keys_by_word(bound)
    names = {offer.word: offer.name for offer in offers}
    way_out = "go back" if "go back" in keys else "menu"
    spans = []
    # A dict drops the repeated words, and keeps the order.
    for word in dict.fromkeys(["choose", *names, *suggested, way_out, "help", "quit"]):
        if word in keys:
            key = keys[word][0]
            label = label_of(bound[key])
            text = f"{SHOWN_LABELS.get(label, label)} {names.get(word, '')}"
            spans.append(Span(text.strip(), key=key))
    return spans
