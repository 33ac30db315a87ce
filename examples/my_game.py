"""Your own Minesweeper starts here. Copy this file, and fill in `play`.

    python minesweeper.py verify my_game.py    # check it, stage by stage
    python my_game.py                          # play it

The rules are in docs/rules.md. If you get stuck, small_game.py is one answer.
"""

import random
from contextlib import suppress

Cell = tuple[int, int]  # (row, col), counted from 0 at the top left
Move = tuple[str, int, int]  # (action, row, col)


def play(
    width: int, height: int, mines: set[Cell], moves: list[Move]
) -> tuple[list[str], str]:
    """Make these moves on a new board. Return its rows, and the game's state.

    Each row is a string, with H for a hidden cell, F for a flag, and a digit for
    an open cell. The state is "playing", "won" or "lost". For example,
    play(3, 2, {(0, 0)}, [("reveal", 0, 1)]) returns (["H1H", "HHH"], "playing").
    Once the game is over, the rows may hold any characters, such as * for a mine.

    Two small functions will help at every stage: one that lists the neighbours
    of a cell, and one that opens a cell.
    """
    board = [["H"] * width for _ in range(height)]
    state = "playing"
    for action, row, col in moves:
        if action == "reveal":
            # Stage clues (rules 1-2): show how many neighbours are mines.
            # Stage flood (rule 3): if that is 0, open the neighbours too.
            # Stage ending (rules 4-6): set the state to "lost" or "won".
            board[row][col] = "0"
        elif action == "flag":
            pass  # Stage flags (rules 7-9): put a flag on, or take it off.
        elif action == "chord":
            pass  # Stage chord (rules 10-11). Check it with --stage chord.
    return ["".join(letters) for letters in board], state


def deal(width: int, height: int, count: int, first: Cell) -> set[Cell]:
    """Choose `count` cells for the mines. `first` is the first cell revealed."""
    cells = [(row, col) for row in range(height) for col in range(width)]
    # Stage deal (rule 12): keep `first` safe. Check it with --stage deal.
    return set(random.sample(cells, count))


# ---- The rest makes your game playable. You need not change it. ----------------------


def ask(width: int, height: int) -> Move:
    """Keep asking until the player types a move that is on the board."""
    actions = {"r": "reveal", "f": "flag", "c": "chord"}
    while True:
        line = input("r (reveal), f (flag) or c (chord), row and column, as in r 3 4: ")
        with suppress(KeyError, ValueError):
            letter, row, col = line.lower().split()
            if int(row) in range(height) and int(col) in range(width):
                return actions[letter], int(row), int(col)
        print("Type a letter and two numbers that are on the board. Ctrl-C quits.")


def show(rows: list[str]) -> None:
    """Print the board, with a dot for each hidden cell."""
    print("  ", *range(len(rows[0])))
    for number, faces in enumerate(rows):
        print(f"{number}:", *faces.replace("H", "."))


def main(width: int = 9, height: int = 9, count: int = 10) -> None:
    """Play one game. Each turn gives all the moves so far to `play`."""
    moves: list[Move] = []
    rows = ["H" * width] * height
    state = "playing"
    show(rows)
    while state == "playing":
        action, row, col = ask(width, height)
        has_begun = any(face.isdigit() for face in "".join(rows))
        if not has_begun:  # Deal again at each move, until one has opened a cell.
            mines = deal(width, height, count, (row, col))
        moves.append((action, row, col))
        rows, state = play(width, height, set(mines), list(moves))
        show(rows)
    print(f"You {state}.")


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):  # Ctrl-D or Ctrl-C leaves quietly.
        main()
