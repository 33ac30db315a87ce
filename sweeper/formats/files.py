"""Where boards come from and go to: files, the standard streams, or an argument."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from minesweeper import InputError
from sweeper.english import sentences
from sweeper.formats import reader, replays
from sweeper.formats.board import Board
from sweeper.formats.reader import MAX_BYTES, NO_SYMBOLS
from sweeper.formats.sense import IF_A_LAYOUT
from sweeper.formats.symbols import Symbols
from sweeper.formats.text import encoding_of
from sweeper.terminal.streams import is_terminal


@contextmanager
def opened(path: str) -> Iterator[io.BufferedReader]:
    """Open the file at `path` to read its bytes, or standard input for `-`."""
    is_stdin = path == "-"
    source = 0 if is_stdin else path  # 0 is the descriptor of standard input.
    try:
        with open(source, "rb", closefd=not is_stdin) as file:
            yield file
    except OSError as error:
        raise InputError(
            f"Cannot read {path}: {error.strerror}. Check the name."
        ) from None


def load(
    source: str,
    mines: int | None = None,
    symbols: Symbols = NO_SYMBOLS,
    to_play: bool = False,
) -> Board:
    """Read a board from a file, or from `source` itself if that is a link or rows.

    An error names the file.
    """
    is_text = reader.is_link(source) or "\n" in source
    if is_text and not os.path.exists(source):
        return reader.read(source.encode(errors="replace"), mines, symbols, to_play)
    if source == "-" and is_terminal(sys.stdin):
        end = "Ctrl-Z and Enter" if os.name == "nt" else "Ctrl-D"
        print(f"Paste the board, then press {end} on a new line.", file=sys.stderr)
    with opened(source) as file:
        data = file.read(MAX_BYTES + 1)  # One more, to show that a file is too long.
    try:
        return reader.read(data, mines, symbols, to_play)
    except InputError as error:
        problem = replays.REFUSAL if replays.is_named(source) else error
        name = "Standard input" if source == "-" else source
        raise InputError(f"{name}: {problem}") from None


def load_to_play(source: str, mines: int | None, symbols: Symbols) -> Board:
    """Read a board to be played, and refuse one whose mines are not known."""
    board = load(source, mines, symbols, to_play=True)
    if board.layout is None:
        problem = f"{source} does not say where every mine is. Try analyse on it."
        raise InputError(sentences(problem, IF_A_LAYOUT, board.reading))
    return board


def lines_in(path: str) -> Iterator[str]:
    """The lines of a text file of any length, whichever editor saved it."""
    with opened(path) as file:
        text = io.TextIOWrapper(file, encoding_of(file.peek()), errors="replace")
        number = 0
        while line := text.readline(MAX_BYTES + 1):
            number += 1
            if len(line) > MAX_BYTES:
                raise InputError(
                    f"Line {number} of the file is over the limit of 1 MiB. "
                    "Write one board a line."
                )
            yield line


def emit(parts: Iterable[bytes], form: str, path: str | None) -> None:
    """Write byte for byte to a file, or to standard output if there is no `path`."""
    if path is not None and path != "-":
        save(parts, path)
    elif form == "mbf" and is_terminal(sys.stdout):
        raise InputError("MBF is binary. Send it to a file, with --output board.mbf")
    else:
        sys.stdout.buffer.writelines(parts)


def save(parts: Iterable[bytes], path: str) -> None:
    """Write a file. Its old contents are kept until the new ones are whole."""
    target = Path(os.path.realpath(path))
    try:
        if os.path.exists(path) and not os.path.isfile(path):  # a pipe or a device
            with open(path, "wb") as file:
                file.writelines(parts)
            return
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            draft = Path(folder, target.name)
            with draft.open("wb") as file:
                file.writelines(parts)
            if target.exists():
                target.open("ab").close()  # A read-only file is refused here.
                shutil.copymode(target, draft)
            draft.replace(target)
    except OSError as error:
        raise InputError(
            f"Cannot write {path}: {error.strerror}. Choose another --output."
        ) from None
