"""`export`: print the newest game as a board file."""

from argparse import Namespace

from minesweeper import InputError
from sweeper.storage import formats
from sweeper.storage.saved import classic_game
from sweeper.storage.store import Store


def run(options: Namespace, store: Store) -> None:
    saved = store.newest("classic")
    if saved is None:
        raise InputError("There is no game to export. Play a move first.")
    game = classic_game(saved)
    form = options.format or "mine"
    if options.layout:
        if not game.dealt:
            problem = "The newest game has no mines until its first move."
            raise InputError(f"{problem} Resume it first.")
        formats.emit(formats.write_layout(game.level, game.real_board, form), form)
        store.mark_assisted(saved)  # Its mines are out.
    elif form == "mine":
        formats.emit(formats.write_position(game.position()), form)
    else:
        problem = f"The {form} format holds only mines."
        raise InputError(f"{problem} Add --layout, or leave it out.")
