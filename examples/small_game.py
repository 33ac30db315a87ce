"""Minesweeper on one page. Run it to play. The rules are in docs/rules.md."""

import random
from contextlib import suppress
from itertools import product

Cell = tuple[int, int]  # (row, col), counted from 0 at the top left
Move = tuple[str, int, int]  # (action, row, col)
Shown = tuple[list[str], str]  # the rows, and "playing", "won" or "lost"


class Game:
    """Two boards: the cells that hold a mine, and what the player sees on each cell."""

    def __init__(self, width: int, height: int, mines: set[Cell]) -> None:
        self.real_board = mines
        # A cell shows H while it is hidden, F with a flag, and then its clue or *.
        self.player_board = dict.fromkeys(product(range(height), range(width)), "H")

    def neighbours(self, cell: Cell) -> set[Cell]:
        """The cells that touch this one: eight, or fewer at an edge."""
        row, col = cell
        block = product([row - 1, row, row + 1], [col - 1, col, col + 1])
        return {near for near in block if near in self.player_board and near != cell}

    def reveal(self, cell: Cell) -> None:
        """Open a hidden cell. A clue of 0 reveals its neighbours too: the flood."""
        if self.player_board[cell] != "H":
            return  # No cell is opened twice, and so the recursion ends.
        clue = len(self.neighbours(cell) & self.real_board)
        self.player_board[cell] = "*" if cell in self.real_board else str(clue)
        if self.player_board[cell] == "0":
            for near in self.neighbours(cell):
                self.reveal(near)

    def flag(self, cell: Cell) -> None:
        """Put a flag on a hidden cell, or take it off."""
        if self.player_board[cell] == "H":
            self.player_board[cell] = "F"
        elif self.player_board[cell] == "F":
            self.player_board[cell] = "H"

    def chord(self, cell: Cell) -> None:
        """If a clue has just that many flags round it, reveal its other neighbours."""
        faces = [self.player_board[near] for near in self.neighbours(cell)]
        if self.player_board[cell] == str(faces.count("F")):
            for near in self.neighbours(cell):
                self.reveal(near)

    def state(self) -> str:
        """An open mine loses. The game is won when only the mines are not open."""
        faces = list(self.player_board.values())
        if "*" in faces:
            return "lost"
        not_open = faces.count("H") + faces.count("F")
        return "won" if not_open == len(self.real_board) else "playing"


def play(width: int, height: int, mines: set[Cell], moves: list[Move]) -> Shown:
    """Make these moves in a new game, and return what it then shows."""
    game = Game(width, height, mines)
    actions = {"reveal": game.reveal, "flag": game.flag, "chord": game.chord}
    for action, row, col in moves:
        actions[action]((row, col))
    faces = "".join(game.player_board.values())
    rows = [faces[start : start + width] for start in range(0, len(faces), width)]
    return rows, game.state()


def deal(width: int, height: int, count: int, first: Cell) -> set[Cell]:
    """Choose the mines at random, but keep the first cell to be revealed safe."""
    cells = [cell for cell in product(range(height), range(width)) if cell != first]
    return set(random.sample(cells, count))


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


def main(width: int = 9, height: int = 9, count: int = 10) -> None:
    """Play one game. Each turn gives all the moves so far to `play`."""
    mines: set[Cell] = set()
    moves: list[Move] = []
    while True:
        rows, state = play(width, height, mines, moves)
        print("  ", *range(width))
        for number, faces in enumerate(rows):
            print(f"{number}:", *faces.replace("H", "."))
        if state != "playing":
            print(f"You {state}.")
            return
        action, row, col = ask(width, height)
        has_begun = any(face.isdigit() for face in "".join(rows))
        if not has_begun:  # Deal again at each move, until one has opened a cell.
            mines = deal(width, height, count, first=(row, col))
        moves.append((action, row, col))


if __name__ == "__main__":
    with suppress(EOFError, KeyboardInterrupt):  # Ctrl-D or Ctrl-C leaves quietly.
        main()
