"""A game looked at again: its summary, each move with a verdict, and its guesses."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from minesweeper import Cell, InputError, State, plural
from solver import percent
from sweeper.coach.coach import Coach
from sweeper.coach.ghost import coach_of
from sweeper.coach.marks import Mark, Words, chosen, say
from sweeper.coach.review import REVIEWING, Judged, judge_moves
from sweeper.coach.verdicts import Verdict, verdict_on
from sweeper.english import listed
from sweeper.ghost import GhostGame
from sweeper.modes import ghost, play
from sweeper.modes.base import (
    HISTORY,
    ArgumentKind,
    Command,
    Context,
    Mode,
    Request,
    learn_command,
)
from sweeper.modes.replies import Detail, Ended, NewBoard, Offer, Reply, Slide
from sweeper.modes.scene import Scene, scene_of
from sweeper.modes.timeline import Timeline
from sweeper.rules.moves import Action, TimedMove, make_again
from sweeper.store import clean
from sweeper.store.saved import CLASSIC, Saved
from sweeper.store.store import Store

LONGEST_WAIT = 5.0  # seconds between two moves, when the game is played in real time
PAUSES_TOLD = 3
SHORTEST_PAUSE = 1.0  # seconds


def create(request: Request, context: Context) -> "Review":
    return Review(game_to_review(context.store, request), context, request.as_log)


def game_to_review(store: Store, request: Request) -> Saved:
    """Return the game that is given or named, or else the last finished one.

    A classic game is preferred. An unfinished game becomes assisted, because its review
    shows the odds.
    """
    found = store.game(request.number) if request.number else request.restored
    found = found or store.first_sound(store.finished(CLASSIC) + store.finished())
    if not found:
        raise InputError("There is no finished game to replay. Play one first.")
    clean.spoil(store, found.saved.id, "its review has the odds", must_be_saved=True)
    return found.saved


class Review(Mode):
    """This mode steps through a game, with the coach's verdict on each move."""

    def __init__(self, saved: Saved, context: Context, as_log: bool) -> None:
        super().__init__(context)
        self.saved = saved
        self.moves = list(saved.moves)
        judged = judge_moves(saved.unplayed(), self.moves, in_full=True, work=REVIEWING)
        self.judged = {each.number: each for each in judged}
        guesses = [each for each in self.judged.values() if each.is_gamble]
        self.guesses = [each.number for each in guesses]
        self.slips = [each.number for each in guesses if each.risk.slip]
        self.timeline = Timeline(saved, self.moves)
        self.game = self.timeline.after(0)
        self.made = 0  # how many moves the board on show has had
        self.latest_coach: Coach | None = None  # for that board
        self.go_to(0)
        self.summary = summary(self.moves, guesses)
        self.says: Reply = list(self.summary)
        self.log = self.whole_log() if as_log else None
        last_state = self.timeline.after(len(self.moves)).state
        if saved.over and last_state is not State.WON and not as_log:
            self.open_at_loss(last_state)
            self.says.append(Detail(counts_text(self.moves, guesses)))

    def open_at_loss(self, last_state: State) -> None:
        """Show the board before the move that lost the game, with its verdict."""
        last = len(self.moves)
        if last_state is not State.LOST:  # No move lost it, but the clock did.
            self.go_to(last)
            self.says = ["Time ran out here."]
        elif last in self.judged:
            self.go_before(last)
            self.says = [self.remark()]
        else:
            self.go_before(last)
            self.says = ["The game was given up here."]
        self.has_opened_at_loss = True

    def commands(self) -> list[Command]:
        every_move = len(self.moves)
        return [
            Command(
                "reveal",
                "try a cell, to hear its risk",
                self.try_cell,
                ArgumentKind.CELL,
                "try",
            ),
            Command("next", "a move on", partial(self.go, 1)),
            Command("back", "a move back", partial(self.go, -1)),
            Command(
                "first", "to the start, and the summary", partial(self.go, -every_move)
            ),
            Command("last", "to the end", partial(self.go, every_move)),
            Command(
                "slip",
                "on to the next guess or slip",
                self.next_guess,
                label="next risk",
            ),
            Command("earlier", "back to the one before", self.earlier_guess),
            Command("why", "the verdict on this move, and its proof", self.explain),
            Command("odds", "show the odds, or hide them", self.toggle_odds),
            Command(
                "play",
                "play in real time, or stop",
                self.toggle_play,
                label="stop" if self.is_playing else "run",
            ),
            Command(
                "go", "play on from here yourself", self.take_over, label="take over"
            ),
            Command("new", "start a new game", self.new),
            learn_command(self.lesson),
            HISTORY,
        ]

    # Moving through the game

    def go_to(self, made: int) -> None:
        """Show the board after so many moves, and speak of the last of them."""
        if made == self.made + 1:
            make_again(self.game, [self.moves[self.made]])
        elif made != self.made:
            self.game = self.timeline.after(made)
        if made != self.made:
            self.latest_coach = None
        self.made = made
        self.subject = made  # the number of the move that is spoken of
        self.is_seeking = False  # The player is to find a better move than that.
        self.is_playing = False
        # After opening at the loss, a tour of the game must begin at its start.
        self.has_opened_at_loss = False
        self.says = []
        self.lesson = ""

    def go_before(self, number: int) -> None:
        """Show the board before a move, and speak of that move."""
        self.go_to(number - 1)
        self.subject = number

    @property
    def move(self) -> TimedMove:
        """Return the move that the review is speaking of."""
        return self.moves[self.subject - 1]

    @property
    def coach(self) -> Coach:
        """Return the coach for the board on show."""
        if self.latest_coach is None:
            self.latest_coach = coach_of(self.game)
        return self.latest_coach

    def go(self, by: int) -> Reply:
        """Go so many moves on or back, and remark on the last move that is shown."""
        number = min(max(self.made + by, 0), len(self.moves))
        if number == 0:
            self.go_to(0)
            figures, *rest = self.summary
            self.says = [f"The start of the game. {figures}", *rest]
            return []
        self.go_before(number)
        remark = self.remark()
        self.go_to(number)
        self.says = [remark, *self.ending()]
        return []

    def remark(self) -> Slide:
        """Return a slide with the number of the present move and its verdict."""
        return Slide(say("{} {}", self.title(), self.verdict().words))

    def ending(self) -> Reply:
        """Tell the game's result, if the board on show is that of its end."""
        game = self.game
        if not game.over:
            return []
        if isinstance(game, GhostGame):
            result = ghost.result_text(game)
        else:
            result = play.result_text(game)
        return [Ended(game.state is State.WON, say(result))]

    def title(self) -> Words:
        """Name the present move: its number, its action and its cell."""
        action, cell, _ = self.move
        start = f"Move {self.subject} of {len(self.moves)}: {action.value}"
        return say("{} {}.", start, chosen(cell)) if cell else say(f"{start}.")

    def cells_at_risk(self) -> list[Cell]:
        return self.game.cells_at_risk(self.move.action, self.move.cell)

    def verdict(self) -> Verdict:
        """Judge the move that is spoken of. The board on show is the one before it."""
        action = self.move.action
        judged = self.judged.get(self.subject)
        if judged is None:
            is_first = self.game.state is State.READY and action is Action.REVEAL
            return Verdict(say("The first move is always safe." if is_first else ""))
        if action is Action.MARK:
            return Verdict(say(flag_remark(judged, self.game.noun)))
        if not judged.is_gamble:
            return Verdict(say("That was certainly safe."))
        return verdict_on(self.coach, self.cells_at_risk(), self.move.cell)

    # Guesses and slips

    def next_guess(self) -> Reply:
        """Go on to the next guess or slip, or to the end if there is none."""
        if self.has_opened_at_loss:
            self.go_to(0)
        later = [number for number in self.guesses if number > self.subject]
        if later:
            return self.stop_at(later[0])
        self.go(len(self.moves))
        self.says.append("No more risks were taken.")
        return []

    def earlier_guess(self) -> Reply:
        earlier = [number for number in self.guesses if number <= self.made]
        if not earlier:
            raise InputError("There is no earlier guess.")
        return self.stop_at(earlier[-1])

    def stop_at(self, number: int) -> Reply:
        """Show the board before a risky move.

        At a slip, the player is asked to find a better cell. Any other guess is
        explained at once.
        """
        self.go_before(number)
        if number not in self.slips:
            return self.explain()
        place = f"Slip {self.slips.index(number) + 1} of {len(self.slips)}"
        heading = f"{place}, at move {number}."
        self.is_seeking = True
        played = chosen(self.move.cell or (0, 0))
        task = say("{} Find a better cell than {}.", heading, played)
        self.says = [Slide(task), Offer("why", "be told")]
        return []

    def try_cell(self, cell: Cell) -> Reply:
        """Tell the risk of a hidden cell, with any proof, but do not open it."""
        self.game.boards.check_on_board(cell)
        if self.game.over or cell not in self.coach.analysis.odds:
            raise InputError("Try a hidden cell, before the end of the game.")
        chance = self.coach.analysis.odds[cell]
        if chance == 0:
            lead = "Yes, that is certainly safe."
        elif chance == 1:
            lead = f"No, that is a {self.game.noun}."
        else:
            more = " Try again." if self.coach.analysis.safe else " No cell is safe."
            lead = f"That is a guess, at {self.coach.risk(chance)}.{more}"
        proof = self.coach.why(cell)
        return [Slide(say(lead), tuple(proof.frames()) if proof else ())]

    def explain(self) -> Reply:
        """Go before the move that is spoken of, and give its verdict and its proof."""
        if self.subject not in self.judged:
            raise InputError("Step to a move that opens a cell or plants a flag.")
        self.go_before(self.subject)
        verdict = self.verdict()
        words = verdict.words
        proof = verdict.proof
        self.lesson = verdict.lesson
        cells = self.cells_at_risk() or [self.move.cell or (0, 0)]
        if not self.judged[self.subject].is_gamble:
            proof = self.coach.why(cells[0])
        elif not any(isinstance(word, Mark) for word in words):  # It names no cell.
            words = say("{} {}", words, self.coach.advice())
        self.says = [Slide(say("{} {}", self.title(), words))]
        if proof:
            self.says.append(Slide(frames=tuple(proof.frames())))
        if self.lesson:
            self.says.append(Offer("learn", "practise this", self.lesson))
        return []

    # Odds, real time, and leaving

    def toggle_odds(self) -> Reply:
        if self.game.over:
            self.go_before(self.made)
        self.says = []
        return super().toggle_odds()

    def toggle_play(self) -> Reply:
        """Start or stop showing the moves at the pace at which they were made."""
        if self.made == len(self.moves) or self.has_opened_at_loss:
            self.go_to(0)
        self.is_playing = not self.is_playing
        return []

    @property
    def delay(self) -> float | None:
        if self.log:
            return None if self.has_ended else 0.0
        if not self.is_playing or self.made == len(self.moves):
            return None
        # Wait as long as the player did before the next move. The first has no wait.
        gap = self.moves[self.made].seconds - self.moves[max(self.made - 1, 0)].seconds
        return min(max(gap, 0), LONGEST_WAIT)

    def advance(self) -> Reply:
        if self.log:
            return next(self.log)
        self.go(1)
        self.is_playing = self.made < len(self.moves)
        return []

    def whole_log(self) -> Iterator[Reply]:
        """Go through every move in turn, with the board and the proof at each slip."""
        for number in range(1, len(self.moves) + 1):
            self.go_before(number)
            if number in self.slips:
                self.explain()
                yield [NewBoard()]
            else:
                self.says = [self.remark()]
                yield []
        self.go_to(len(self.moves))
        self.says = [*self.ending(), f"{plural(len(self.slips), 'slip')} in all."]
        self.has_ended = True
        yield [NewBoard()]

    def take_over(self) -> Request:
        """Ask to play on from the board on show, or from just before the ending."""
        made = self.made - 1 if self.game.over else self.made
        moves = self.moves[:made]
        return Request(
            "resume", restored=self.saved.second_try(moves, self.context.piped)
        )

    def new(self) -> Request:
        if isinstance(self.game, GhostGame):
            return Request("ghost")
        return Request("play", self.game.setup.for_new_board())

    def scene(self) -> Scene:
        scene = scene_of(self.game, f"{self.saved.title}, review")
        scene.says = self.says
        scene.progress = f"{self.made}/{len(self.moves)}"
        scene.takes_cells = self.is_seeking
        scene.focus = self.move.cell if self.subject else None
        scene.suggested = ("slip", "next", "back", "why" if self.subject else "play")
        if self.is_playing:
            scene.suggested = ("play", "slip", "next", "back")
        elif self.has_opened_at_loss and self.subject in self.judged:
            scene.suggested = ("why", "back", "slip", "go")
        elif self.is_seeking:
            scene.suggested = ("reveal", "slip")
        if self.showing_odds and not self.game.over:
            scene.odds = self.coach.analysis
        return scene


def flag_remark(judged: Judged, noun: str) -> str:
    """Say whether a flag was certainly right, certainly wrong or a guess."""
    if judged.risk.chance == 1:
        return f"That was certainly a {noun}."
    if judged.risk.chance == 0:
        return "That flag was wrong: the cell could have been proved safe."
    return f"That flag was a guess: {percent(judged.risk.chance)}% chance of a {noun}."


def counts_text(moves: list[TimedMove], guesses: list[Judged]) -> str:
    """Say how many moves there were, and how many risks of each kind."""
    slips = sum(1 for each in guesses if each.risk.slip)
    poor = sum(1 for each in guesses if each.poor)
    forced = len(guesses) - slips - poor
    faults = plural(slips, "slip")
    if poor:
        faults += ", " + guesses_text(poor, "poor")
    counts = [faults, guesses_text(forced, "forced")]
    return f"{plural(len(moves), 'move')}, with {listed(counts)}."


def summary(moves: list[TimedMove], guesses: list[Judged]) -> Reply:
    """Return what a review says of the whole game, at its start."""
    taken = [each for each in guesses if not each.risk.slip]
    text = counts_text(moves, guesses)
    if taken:
        survival = percent(math.prod(1 - each.risk.chance for each in taken))
        which = "that guess" if len(taken) == 1 else "those guesses"
        about = "" if all(each.risk.exact for each in taken) else "about "
        text += f" The chance of surviving {which} was {about}{survival}%."
    reply: Reply = [text]
    if len(taken) < len(guesses):
        reply.append(
            "A slip is a risk taken when a cell was certainly safe, or a reckless "
            "chord."
        )
    if pauses := longest_pauses(moves):
        reply.append(Detail(f"Longest pauses: {pauses}."))
    return reply


def guesses_text(count: int, kind: str) -> str:
    return f"1 {kind} guess" if count == 1 else f"{count} {kind} guesses"


def longest_pauses(moves: list[TimedMove]) -> str:
    """List the player's longest pauses between moves, or return "" if none is long."""
    pauses = {}
    # The first pause is the one before move 2.
    for number, (earlier, move) in enumerate(pairwise(moves), 2):
        pause = move.seconds - earlier.seconds
        if pause >= SHORTEST_PAUSE:
            pauses[number] = pause
    longest = sorted(pauses, key=lambda number: -pauses[number])[:PAUSES_TOLD]
    return ", ".join(f"{pauses[each]:.1f} s before move {each}" for each in longest)
