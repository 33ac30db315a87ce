"""How GhostSweeper looks in full screen and in typed play, and how it ends."""

import math
from collections.abc import Iterable

import minesweeper
from minesweeper import EXPLODED, MINE, State, name
from sweeper.english import YOU, Player
from sweeper.ghost import POINTS, SECONDS, GhostGame, Round
from sweeper.store.records import Record
from sweeper.view.scene import Gauges, Scene
from sweeper.view.text import Span
from sweeper.view.theme import Look

URGENT = 30  # seconds left at which the countdown starts to flash
BLINK = 0.5  # seconds for which it is on, and then off
FUSE = 15  # columns of the bar that burns down
BLANK = Span("", "frame")


def ghost_scene(
    game: GhostGame, title: str, level: int, gain: int, aiming: bool
) -> Scene:
    """`level` is the one in play, or the one just cleared. `gain` is new points."""
    gauges = Gauges(
        left=Span(f"Level {level}", "label"),
        middle=Span(f" +{gain} ", "face") if gain else Span(""),
        right=countdown_gauge(game),
    )
    boards = game.rounds[level - 1].boards
    scene = Scene(boards, title, gauges, aiming=aiming, spooky=True)
    scene.left_panel = pumpkins(game.jokers if level == game.level else 0, aiming)
    scene.right_panel = scoreboard(game, level)
    if game.seconds_left == 0:
        scene.looks = dict.fromkeys(game.hiding, Look(MINE, "mine"))
    if game.watch.running:
        scene.wait = game.seconds_left % BLINK or BLINK
    return scene


def countdown(game: GhostGame) -> str:
    minutes, seconds = divmod(math.ceil(game.seconds_left), 60)
    return f"{minutes}:{seconds:02}"


def countdown_gauge(game: GhostGame) -> Span:
    if game.seconds_left > URGENT:
        return Span(f" {countdown(game)} ", "gauge")
    lit = game.seconds_left % (2 * BLINK) < BLINK or not game.watch.running
    return Span(f"!{countdown(game)} ", "urgent" if lit else "gauge")


def pumpkins(jokers: int, aiming: bool) -> list[Span]:
    """A pumpkin for each joker, and an empty place for one that is picked up."""
    lines = [Span(" Jokers  ", "label"), BLANK]
    for _ in range(jokers - 1 if aiming else jokers):
        lines += [Span("   _)", "stalk", "x"), Span("  (^w^)", "pumpkin", "x")]
    if aiming:
        lines += [Span("", "frame", "x"), Span("  (   )", "frame", "x")]
    return lines


def scoreboard(game: GhostGame, level: int) -> list[Span]:
    points = game.rounds[level - 1].points
    if level == game.level:
        counts = {"Ghosts": game.ghosts_left, "Jokers": game.jokers}
    else:
        counts = {"Ghosts": 0, "Jokers": points["jokers"] // POINTS["jokers"]}
    counts["Score"] = game.score
    fuse = "=" * math.ceil(FUSE * game.seconds_left / SECONDS)
    lines = [Span(f" {fuse:{FUSE}} ", "gauge")]
    for label, number in counts.items():
        lines.append(Span(f" {label:8}{number:7,} ", "label"))
    lines += [BLANK, Span(" This level", "frame")]
    for kind, won in points.items():
        if won:
            lines.append(Span(f"  {kind:8}{won:6,} ", "frame"))
    return lines


def status_parts(game: GhostGame) -> list[str]:
    return [
        f"Level {game.level}",
        f"Ghosts left: {game.ghosts_left}",
        f"Jokers: {game.jokers}",
        f"Score: {game.score}",
        f"Time: {countdown(game)}",
    ]


def ghost_picture(game: GhostGame) -> str:
    """The board for typed play."""
    lines = minesweeper.grid(game.boards.player_board, game.boards.level)
    return "\n".join([*lines, "   ".join(status_parts(game))])


def itemised(rounds: Iterable[Round]) -> str:
    """What the points of these levels were for."""
    totals = dict.fromkeys(POINTS, 0)
    for each in rounds:
        for kind, points in each.points.items():
            totals[kind] += points
    items = [f"{kind} {points:,}" for kind, points in totals.items() if points]
    return ", ".join(items) or "nothing"


def tally(game: GhostGame, level: int) -> str:
    return f"Level {level} is clear! Points for {itemised([game.rounds[level - 1]])}."


def ghost_headline(game: GhostGame, player: Player = YOU) -> list[Span]:
    caught_at = game.boards.cells_showing(EXPLODED)
    if game.state is State.WON:
        return [Span(f"{player.wins}!", "bold"), Span(" Every ghost is trapped.")]
    if caught_at:
        cause = f"a ghost got {player.pronoun} at {name(caught_at[0])}"
    else:
        cause = "time ran out"
    return [Span(player.loses, "bold"), Span(f": {cause}.")]


def score_text(game: GhostGame, record: Record | None) -> str:
    text = f"Score: {game.score:,}."
    if record:
        text += " A new high score!"
    if record and record.margin:
        text += f" It is up by {record.margin:,.0f}."
    return text
