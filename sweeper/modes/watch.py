"""Watching a player: the solver, a guesser, a bot, or GhostSweeper's own."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from minesweeper import InputError, Position, State
from solver import Move
from sweeper.bench.players import players_named
from sweeper.bench.referee import Referee
from sweeper.bots.console import Console
from sweeper.coach.coach import quick_coach
from sweeper.coach.marks import Frame
from sweeper.ghost import GhostGame
from sweeper.ghost.player import autoplay as ghost_autoplay
from sweeper.guessing.analysis import Analysis
from sweeper.modes import play
from sweeper.modes.base import Command, Context, Request
from sweeper.modes.commentary import Commentary
from sweeper.modes.film import Film, Shot
from sweeper.modes.ghost import Ghost
from sweeper.modes.play import Play
from sweeper.modes.reading_time import seconds_for_text, seconds_to_read
from sweeper.modes.replies import Detail, Ended, Offer, Reply
from sweeper.modes.scene import Scene
from sweeper.patience import Stopped
from sweeper.rules.moves import with_faces

OPENING_SECONDS = 0.5
ENDING_SECONDS = 2.0  # to look at the last board, once all that is said has been read


@lru_cache(maxsize=1)
def latest_analysis(position: Position) -> Analysis:
    """Return a position's odds. They are cached, as a scene is drawn many times."""
    return quick_coach(position).analysis


def create(request: Request, context: Context) -> "Watch":
    return Watch(request, context)


class Watch(Film):
    """This mode shows a program playing, as a film with the coach's commentary."""

    def __init__(self, request: Request, context: Context) -> None:
        self.player, *others = players_named(request.bots, request.strategies)
        if others:
            raise InputError("Autoplay shows one player. For a contest, use bench.")
        self.referee = Referee(self.player, Console())
        self.request = request
        self.is_learners = not self.player.is_built_in  # It is the user's own bot.
        self.who = "your player" if self.is_learners else "the solver"
        self.is_one_game = (
            request.as_log or request.setup.seed is not None or bool(request.setup.file)
        )
        self.known_ideas: set[str] = set()
        self.outcomes: Counter[State] = Counter()
        super().__init__(context, self.shots())

    def commands(self) -> list[Command]:
        landmark = "needless risk" if self.is_learners else "guess"
        return [
            *super().commands(),
            Command(
                "guess",
                f"run on to the next {landmark}",
                self.run_on,
                label=f"next {landmark}",
            ),
            Command("odds", "show the odds, or hide them", self.toggle_odds),
            Command(
                "go", "play on from here yourself", self.take_over, label="take over"
            ),
            Command("new", "watch another game", self.new),
        ]

    def take_over(self) -> Request:
        """Ask to play on from the board on show, or from just before the ending."""
        saved = self.mode.saved
        saved.copy_from(self.mode.game)
        playable = len(saved.moves)
        if saved.over:
            playable -= 1  # The last move would end the game again.
        made = min(self.shot.moves_made, playable)
        return Request(
            "resume", restored=saved.second_try(saved.moves[:made], self.context.piped)
        )

    def new(self) -> Reply:
        """Start another game, on a new board unless the board came from a file."""
        setup = self.request.setup
        if not setup.file:
            self.request = self.request._replace(
                setup=setup.for_new_board(), start=None
            )
        self.begin(self.shots())
        return []

    def leave(self) -> None:
        self.referee.close()

    def advance(self) -> Reply:
        try:
            super().advance()
        except Stopped:  # The deal was stopped, and the player cannot go on from that.
            self.begin(self.shots())
            raise
        return self.new() if self.has_ended and not self.is_one_game else []

    def deal(self) -> tuple[Play | Ghost, Iterator[Move]]:
        """Start a game, and return its mode and the player's moves.

        That mode has no store, and is never shown itself.
        """
        request = self.request
        if request.hunts_ghosts:
            # The clock stands: each move is charged a fixed time, however it is shown.
            game = GhostGame(request.setup.seed, clock=lambda: 0.0)
            ghost = Ghost(game, Context(), request)
            ghost.start()
            return ghost, ghost_autoplay(game)
        mode = play.create(request, Context())
        mode.start()
        self.referee.close()  # A new game runs the bot's file as it now is.
        return mode, self.referee.moves(mode.game)

    def shots(self) -> Iterator[Shot]:
        """Deal a game, and yield its shots: the first board, the moves and the end."""
        self.mode, moves = self.deal()
        is_paced = self.request.delay is None and not self.request.as_log
        yield Shot(self.still(), OPENING_SECONDS if is_paced else 0)
        looks_ahead = self.player.name == "best" and not self.is_learners
        commentary = Commentary(self.is_learners, self.known_ideas, looks_ahead)
        if self.request.as_log:
            for move in moves:
                yield Shot(Scene(self.mode.game.boards, "", [move.describe()]), 0)
        else:
            yield from self.explained(moves, commentary)
        self.referee.close()
        self.mode.tick()
        self.outcomes[self.mode.game.state] += 1
        scene = self.still()
        scene.seconds = self.mode.game.watch.read()
        scene.tally = commentary.tally_text()
        player = "" if self.request.as_log else self.who  # Scripts look for "You win".
        scene.says = [
            part._replace(player=player) if isinstance(part, Ended) else part
            for part in self.mode.ending
            if not isinstance(part, Offer)
        ]
        if scene.tally and self.mode.game.state is State.LOST:
            # A verdict and a tally leave no room for the figures.
            scene.says = [part for part in scene.says if not isinstance(part, Detail)]
        if advice := self.referee.advice_after(scene.boards):
            scene.says.append(advice)
        seconds = 0.0
        if not self.is_one_game:
            reading = seconds_to_read(scene) + seconds_for_text(scene.tally)
            seconds = reading + ENDING_SECONDS
        yield Shot(scene, seconds, len(self.mode.game.moves))

    def explained(
        self, moves: Iterator[Move], commentary: Commentary
    ) -> Iterator[Shot]:
        """Yield the commentary's shots for each move.

        A move is made before its shots are seen, so they show an earlier copy of the
        board.
        """
        last = self.shot
        while True:
            before = self.still()
            made = len(self.mode.game.moves)
            try:
                move = next(moves, None)
            except Stopped:
                raise
            except InputError:
                yield Shot(before, 0, made)  # where the bot went wrong
                raise
            if move is None:
                return
            shots = commentary.shots_before(move, before)
            if self.request.delay is not None:
                if shots:
                    last = shots[-1]
                else:  # The last proof has settled this move too.
                    last = commentary.shot(*last.scene.says)._replace(name=last.name)
                shots = [last._replace(seconds=self.request.delay)]
            for shot in shots:
                yield shot._replace(moves_made=made)

    def still(self) -> Scene:
        """Return a copy of the game's scene, as a viewer is to see it."""
        scene = self.mode.scene()
        won = self.outcomes[State.WON]
        return replace(
            scene,
            boards=with_faces(scene.boards, {}),  # a copy, safe from later moves
            title=f"{self.mode.saved.title}, played by {self.who}",
            says=[],
            seconds=None,
            focus=None,
            progress=f"won {won} of {self.outcomes.total()}" if self.outcomes else "",
        )

    def shows_only_name(self) -> bool:
        """Say whether the shot goes by too soon for its sentences to be read.

        Slowing down may make time for them. Speeding up takes none of them away.
        """
        if self.paused or not self.shot.name:
            return False
        seconds = self.shot.seconds / min(self.speed, 1)
        return seconds < seconds_to_read(self.shot.scene)

    def scene(self) -> Scene:
        scene = super().scene()
        # A narrow screen has room for only the first of these two.
        scene.suggested += ("go", "guess") if self.paused else ("guess", "go")
        if not self.paused and not scene.boards.over:
            scene.tally = ""  # It changes too often to be read.
        if self.shows_only_name():
            frames = [part for part in scene.says if isinstance(part, Frame)]
            scene.marks = [mark for frame in frames for mark in frame.marks]
            scene.says = [self.shot.name]
            scene.odds = None
        if self.showing_odds and not scene.odds and not scene.boards.over:
            scene.odds = latest_analysis(scene.boards.position())
        return scene
