"""A person's game of GhostSweeper: its commands, its tallies and its scene."""

import math
import threading
from functools import partial

import minesweeper
from minesweeper import GONE_OFF, MINE, Cell, Command, Game, InputError, Layout, State, name
from sweeper import words
from sweeper.activity import Sitting, restoring
from sweeper.classic import make_again
from sweeper.ghost import POINTS, SECONDS, GhostGame
from sweeper.screen import Scene, Span
from sweeper.store import Result, Saved, Store

URGENT = 30  # seconds left at which the countdown starts to flash
FLASH = 1.5  # seconds for which new points are shown over the board


class GhostSession(Sitting):
    thing = "ghost"
    game: GhostGame

    def __init__(self, game: GhostGame, store: Store | None, assisted: bool = False) -> None:
        super().__init__(
            [
                ("enter", "", Command("ROW COL", "uncover a tile", partial(self.move, "reveal"))),
                ("space f", "f", Command("f ROW COL", "mark a tile", partial(self.move, "mark"))),
                ("", "j", Command("j ROW COL", "play a joker there", partial(self.move, "joker"))),
                ("x", "joker", Command("joker", "pick up a joker, or put it back", self.aim)),
                ("p", "pause", Command("pause", "stop the countdown, or go on", self.pause)),
                ("n", "new", Command("new", "start a new game", self.new)),
                *self.spoken_commands(),
            ]
        )
        self.store, self.lock = store, threading.RLock()
        self.begin(game, assisted)

    @classmethod
    def resume(cls, saved: Saved, store: Store) -> "GhostSession":
        with restoring():
            game = GhostGame(saved.setup["seed"], saved.boards)
            make_again(game, saved.moves, until=saved.seconds)
        session = cls(game, store)
        session.take_up(saved)
        return session

    def begin(self, game: GhostGame, assisted: bool) -> None:
        self.game, self.paused, self.aiming, self.ending = game, False, False, ""
        self.cleared = 0  # the level whose tally is on show
        self.gain, self.gained_at, self.scored = 0, 0.0, game.score
        self.enrol("ghost", {"seed": game.seed}, assisted)

    @property
    def boards(self) -> Game:
        return self.game.boards

    @property
    def in_progress(self) -> bool:
        return self.game.state is State.PLAYING

    @property
    def veiled(self) -> bool:
        return self.paused and not self.cleared

    def layouts(self) -> list[Layout]:
        return [boards.real_board for boards, _ in self.game.rounds]

    def save(self, result: Result | None = None) -> None:
        with self.lock:
            self.notice_end()  # Time may have just run out, and that must be counted.
            super().save(result)

    def move(self, action: str, cell: Cell) -> str:
        with self.lock:
            game = self.game
            if self.ending:
                raise InputError("This game is over. Start a new one.")
            boards, jokers, made = game.boards, game.jokers, len(game.moves)
            before = dict(boards.player_board)
            action = "joker" if self.aiming and action == "reveal" else action
            if action == "joker" and not jokers:
                raise InputError("You have no joker left on this level.")
            getattr(game, action)(cell)
            self.hold(False)
            if game.jokers != jokers:
                self.aiming = False
            gain = game.score - self.scored
            self.tick()
            self.save()
            if self.ending or len(game.moves) == made:
                return self.ending or words.IDLE + "that tile is marked or shown."
            if game.boards is not boards:
                self.paused, self.cleared, self.aiming = True, game.level - 1, False
                return f"{self.tally(self.cleared)}\nThe clock waits for your first move."
            told = [f"+{gain} points."] if gain else []
            if game.jokers < jokers:
                rescue = "A ghost on the first turn! A joker saved you."
                told.insert(0, rescue if action == "reveal" else "A joker was played.")
            if not self.sighted:
                told += [words.changes(before, boards.player_board, self.thing), self.status()]
            return " ".join(told)

    def aim(self) -> str:
        if not self.game.jokers or self.game.over:
            raise InputError("You have no joker to pick up.")
        self.hold(False)
        self.aiming = not self.aiming
        return "Choose the middle of a 3 x 3 area." if self.aiming else "The joker is back."

    def hold(self, paused: bool) -> None:
        self.paused = paused
        if self.cleared and not paused:
            self.cleared = self.gain = 0
        self.game.watch.run(not (paused or self.game.first_turn or self.game.over))
        if paused:
            self.save()

    def pause(self) -> str:
        self.hold(not self.paused or bool(self.cleared))
        self.cleared = 0
        return "" if self.sighted else "Paused." if self.paused else self.status()

    def new(self) -> str:
        self.save()
        self.begin(GhostGame(), assisted=False)
        return "A new game."

    def tick(self) -> None:
        game = self.game
        if game.score != self.scored:
            self.gain, self.gained_at = game.score - self.scored, game.watch.clock()
            self.scored = game.score
        self.notice_end()

    def notice_end(self) -> None:
        if self.game.over and not self.ending:
            self.farewell()

    def farewell(self) -> str:
        game, won = self.game, self.game.state is State.WON
        game.end(game.state)
        caught = [name(cell) for cell, face in game.boards.player_board.items() if face == GONE_OFF]
        cause = f"a ghost got you at {caught[0]}" if caught else "time ran out"
        how = "You win! Every ghost is trapped." if won else f"You lose: {cause}."
        self.aiming, self.ending = False, f"{how} Score: {game.score:,}."
        if self.count(Result("ghost", won, SECONDS - game.seconds_left, score=game.score)):
            self.ending += " A new high score!"
        self.ending += f"\nIn all: {self.itemised(range(game.level))}."
        self.ending += f"\nThese boards again: ghost --seed {game.seed}"
        return self.ending

    def itemised(self, levels: range) -> str:
        won = {kind: sum(self.game.rounds[at].points[kind] for at in levels) for kind in POINTS}
        return (
            ", ".join(f"{kind} {points:,}" for kind, points in won.items() if points) or "nothing"
        )

    def tally(self, level: int) -> str:
        return f"Level {level} is clear! Points for {self.itemised(range(level - 1, level))}."

    def converse(self, greeting: str) -> None:
        """The typed loop waits for a line, so a thread watches the countdown."""
        finished = threading.Event()

        def watch() -> None:
            while not finished.wait(0.25):
                with self.lock:
                    if self.game.over and not self.ending:
                        print(f"\n{self.farewell()}", flush=True)

        watcher = threading.Thread(target=watch)
        watcher.start()
        try:
            super().converse(greeting)
        finally:
            finished.set()
            watcher.join()

    def countdown(self) -> str:
        return "{}:{:02}".format(*divmod(math.ceil(self.game.seconds_left), 60))

    def status(self) -> str:
        game = self.game
        counts = f"Ghosts left: {game.ghosts_left}   Jokers: {game.jokers}   Score: {game.score}"
        line = f"Level {game.level}   {counts}   Time: {self.countdown()}"
        return line if self.sighted else line.replace("   ", ". ") + "."

    def picture(self) -> str:
        if not self.sighted:
            return ""
        if self.veiled:
            return self.curtain()
        return "\n".join(
            [*minesweeper.grid(self.boards.player_board, self.boards.level), self.status()]
        )

    def scene(self) -> Scene:
        game, level = self.game, self.cleared or self.game.level
        boards, left = game.rounds[level - 1].boards, game.seconds_left
        fresh = bool(self.gain) and game.watch.clock() - self.gained_at < FLASH
        alarm = left <= URGENT and (left % 1 < 0.5 or not game.watch.running)
        gauges = (
            Span(f"Level {level}", "label"),
            Span(f" +{self.gain} ", "face") if fresh else Span(""),
            Span(
                f"{'!' if left <= URGENT else ' '}{self.countdown()} ",
                "urgent" if alarm else "gauge",
            ),
        )
        title = self.titled("GhostSweeper")
        scene = Scene(boards, title, gauges, self.ending, aiming=self.aiming, spooky=True)
        scene.left, scene.right = self.pumpkins(), self.scoreboard(level)
        scene.veiled = self.veiled
        if self.cleared:
            scene.message = f"{self.tally(level)}\nPress Enter, or click, for level {game.level}."
        elif self.paused:
            scene.message = "Paused. Press p, or click the board, to go on."
        elif not game.moves:
            scene.message = "Trap each ghost by uncovering all the tiles round it.\n"
            scene.message += "A pumpkin is a joker: it uncovers 3 x 3 tiles safely."
        if not left:
            scene.looks = dict.fromkeys(game.hiding, (MINE + " ", "mine"))
        scene.wait = left % 0.5 or 0.5 if game.watch.running else FLASH if fresh else None
        return scene

    def pumpkins(self) -> list[Span]:
        spans = [Span(" Jokers  ", "label"), Span("", "frame")]
        for _ in range(0 if self.cleared else self.game.jokers - self.aiming):
            spans += [Span("   _)", "stalk", "x"), Span("  (^w^)", "pumpkin", "x")]
        if self.aiming:
            spans += [Span("", "frame", "x"), Span("  (   )", "frame", "x")]
        return spans

    def scoreboard(self, level: int) -> list[Span]:
        game, points = self.game, self.game.rounds[level - 1].points
        lines = [("Ghosts", 0 if self.cleared else game.ghosts_left)]
        lines += [("Jokers", points["jokers"] // POINTS["jokers"] if self.cleared else game.jokers)]
        lines += [("Score", game.score)]
        spans = [Span(f" {label:8}{value:7,} ", "label") for label, value in lines]
        spans += [Span("", "frame"), Span(" This level", "frame")]
        spans += [Span(f"  {kind:8}{won:6,} ", "frame") for kind, won in points.items() if won]
        fuse = math.ceil(15 * game.seconds_left / SECONDS)
        return [Span(f" {'=' * fuse:15} ", "gauge"), *spans]
