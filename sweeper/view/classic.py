"""How a classic game looks in full screen and in typed play, and how it ends."""

import re
import sys
from collections.abc import Collection
from dataclasses import dataclass, field

import minesweeper
from minesweeper import FLAG, REVEALABLE, Cell, Game, State, plural
from sweeper.dealing import COUNTING
from sweeper.english import YOU, Player, printable
from sweeper.rules.classic import ClassicGame
from sweeper.rules.figures import Figures
from sweeper.rules.moves import Action
from sweeper.rules.setup import Setup, level_name
from sweeper.store.records import Record
from sweeper.view.odds_table import odds_table
from sweeper.view.scene import Gauges, Scene
from sweeper.view.text import Span
from sweeper.view.theme import Look, heat

FACES = {
    State.READY: " :) ",
    State.PLAYING: " :) ",
    State.WON: " B) ",
    State.LOST: " X( ",
}
START = ">"
INSTANT = 0.005  # seconds; a shorter game shows as 0.00 s, and has no speed


@dataclass
class Aids:
    """What is drawn on the board to help the player."""

    cheating: bool = False
    hints: dict[Cell, str] = field(default_factory=dict)  # each with its ? or ??
    lit: Collection[Cell] = ()  # the numbers that a hint rests on
    proved: dict[Cell, bool] = field(default_factory=dict)  # by the last hint
    odds: dict[Cell, float] = field(default_factory=dict)
    odds_caveat: str = ""
    clock_hidden: bool = False
    start: Cell | None = None  # where the first move must be made


def classic_scene(game: ClassicGame, title: str, aids: Aids) -> Scene:
    seconds = game.watch.read()
    gauges = Gauges(
        left=Span(f" {game.mines_left:03} ", "gauge"),
        middle=Span(FACES[game.state], "face", "n"),
        right=Span(" --- " if aids.clock_hidden else f" {int(seconds):03} ", "gauge"),
    )
    scene = Scene(game, title, gauges, odds=aids.odds, cheating=aids.cheating)
    if aids.start:
        scene.looks[aids.start] = Look(START, "safe group")
    for cell, mined in aids.proved.items():
        scene.looks[cell] = heat(1 if mined else 0)
    for cell in aids.lit:
        face = game.player_board[cell]
        scene.looks[cell] = Look(str(face), "number0", f"[{face}]")
    for cell, mark in aids.hints.items():
        scene.looks[cell] = Look(mark.ljust(2, "<"), "hint", f">{mark}<")
    if game.watch.running and not aids.clock_hidden:
        scene.wait = 1 - seconds % 1
    return scene


def classic_picture(game: ClassicGame, aids: Aids) -> str:
    """The board for typed play."""
    if aids.odds:
        lines = odds_table(game.position(), aids.odds)
    else:
        lines = marked_grid(game, aids)
    if aids.cheating:
        lines.append("The real board:")
        lines += minesweeper.grid(minesweeper.real_faces(game), game.level)
    status = f"Mines left: {game.mines_left}"
    if not aids.clock_hidden:
        status += f"   Time: {game.watch.read():.0f}"
    lines.append(f"{status} {aids.odds_caveat}".rstrip())
    return "\n".join(lines)


def plain_picture(game: Game, seconds: float) -> str:
    status = f"Mines left: {game.mines_left}   Time: {seconds:.0f}"
    return "\n".join([*minesweeper.grid(game.player_board, game.level), status])


def marked_grid(game: Game, aids: Aids) -> list[str]:
    faces = dict(game.player_board)
    if aids.start:
        faces[aids.start] = START
    for cell, mined in aids.proved.items():
        faces[cell] = heat(1 if mined else 0).text
    for cell in aids.lit:
        faces[cell] = f">{faces[cell]}"
    for cell, mark in aids.hints.items():
        faces[cell] = mark.rjust(2, ">")
    lines = minesweeper.grid(faces, game.level)
    ruler_lines = len(lines) - game.level.height
    for row, _ in aids.hints:
        lines[ruler_lines + row] += "  < hint"
    return lines


def why_idle(game: Game, action: Action, cell: Cell) -> str:
    """Why a move changed nothing."""
    face = game.player_board[cell]
    around = [game.player_board[near] for near in game.neighbours[cell]]
    if face == FLAG:
        return "that cell has a flag"
    if not game.is_open(cell):
        return "only an open number can be chorded"
    if action is Action.MARK or not any(near in REVEALABLE for near in around):
        return "that cell is open already"
    flags = plural(around.count(FLAG), "flag")
    return f"that {face} has {flags} round it, so it cannot be chorded"


def headline(game: Game, player: Player = YOU) -> list[Span]:
    """The line that tells how a game ended, with its first words in bold."""
    seconds = f"{game.watch.read():.2f} s"
    if game.state is State.WON:
        return [Span(player.wins, "bold"), Span(f" in {seconds}!")]
    return [Span(player.loses, "bold"), Span(f" after {seconds}.")]


def record_text(record: Record) -> str:
    if record.margin is None:
        return "A new best time!"
    return f"A new best time! It is {record.margin:.2f} s faster."


def share_line(game: ClassicGame, slips: int | None, assisted: bool) -> str:
    """How a daily puzzle went. It says nothing of the board."""
    setup = game.setup
    outcome = "won in" if game.state is State.WON else "lost after"
    parts = [f"{outcome} {game.watch.read():.2f} s"]
    if slips is not None:
        parts.append(plural(slips, "slip"))
    if assisted:
        parts.append("assisted")
    return (
        f"Minesweeper daily {level_name(setup.level)} {setup.daily}: {', '.join(parts)}"
    )


def pace(figures: Figures, seconds: float) -> str:
    solved, bbbv, clicks = figures
    speed = f"{solved / seconds:.2f}" if seconds >= INSTANT else "-"
    efficiency = f"{solved / clicks:.0%}" if clicks else "-"
    work = f"3BV {solved}/{bbbv}   3BV/s {speed}"
    return f"{work}   Clicks {clicks}   Efficiency {efficiency}"


def quoted(path: str) -> str:
    """A file's name as the shell needs it. cmd.exe knows only double quotes."""
    if sys.platform != "win32":
        import shlex

        return shlex.quote(path)
    return path if re.fullmatch(r"[\w.:/\\-]+", path) else f'"{path}"'


def options_for(setup: Setup, start: Cell | None) -> str:
    """The options that deal a board again."""
    level = setup.level
    if setup.file:
        return f"--board {printable(quoted(setup.file))} --mines {level.mines}"
    custom = f"--size {level.width}x{level.height} --mines {level.mines}"
    words = [level_name(level) or custom]
    if setup.grade:
        words.append(f"--grade {setup.grade}")
    elif setup.no_guess:
        words.append("--no-guess")
    if setup.logic == COUNTING and not setup.grade:
        words.append("--logic 1")
    if setup.first == "safe":
        words.append("--first safe")
    words.append(f"--seed {setup.seed}")
    if start is not None:
        row, col = start
        words.append(f"--start {row + 1},{col + 1}")
    return " ".join(words)
