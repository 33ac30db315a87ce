"""`export`: print a stored game as a board file."""

from argparse import Namespace

from minesweeper import InputError
from sweeper.formats import files, mine, writer
from sweeper.store import clean
from sweeper.store.saved import CLASSIC
from sweeper.store.store import Store


def run(options: Namespace, store: Store) -> None:
    """Write a stored game's position or layout, in the format that is asked for."""
    if options.number is None:
        found = store.first_sound(store.newest_first(CLASSIC))
    else:
        found = store.game(options.number)
    if found is None:
        raise InputError("There is no game to export. Play a move first.")
    saved, game = found
    boards = game.boards
    form = writer.format_for(options.format, options.output)
    if options.layout:
        if not boards.dealt:
            raise InputError(
                "That game has no mines until its first move. Resume it first."
            )
        data = writer.write_layout(boards.level, boards.real_board, form)
    elif form == "mine":
        data = mine.write_position(boards.position())
    else:
        raise InputError(
            f"The {form} format holds only mines. Add --layout, or leave it out."
        )
    if boards.dealt:
        clean.spoil(store, saved.id, "it has been exported", must_be_saved=True)
    files.emit([data], form, options.output)
