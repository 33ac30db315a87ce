"""One line for a stored game."""

import time

from sweeper.store.history import Listed

TITLE_WIDTH = 26


def history_line(game: Listed) -> str:
    when = time.strftime("%Y-%m-%d %H:%M", time.localtime(game.touched))
    assisted = "assisted" if game.assisted else ""
    what = f"{game.title:{TITLE_WIDTH}.{TITLE_WIDTH}} {game.state:10}"
    return f"{game.number:4} {when} {what} {game.seconds:5.0f} s {assisted:8}"
