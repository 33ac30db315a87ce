"""A game looked at again: its summary, each move with a verdict, and its slips."""

import time
from collections.abc import Iterator
from functools import partial

from minesweeper import Cell, InputError, State, name, plural
from solver import percent
from sweeper.coach.coach import Coach
from sweeper.coach.ghost import coach_of
from sweeper.coach.review import Judged, judge_moves
from sweeper.coach.steps import Words, say
from sweeper.coach.verdicts import verdict_on
from sweeper.english import sentences
from sweeper.modes import table
from sweeper.modes.base import Command, Context, Mode, Reply, Request, Step, Takes
from sweeper.modes.listening import Listener
from sweeper.modes.showing import Showing
from sweeper.rules.moves import Action, make_again
from sweeper.store import clean
from sweeper.store.saved import Saved
from sweeper.view.odds_table import odds_notes, odds_text
from sweeper.view.review import summary
from sweeper.view.scene import Gauges, Scene
from sweeper.view.text import Span, Text, joined, plain
from sweeper.view.theme import ODDS_KEY

LONGEST_WAIT = 5.0  # seconds between two moves, when the game is played in real time


def create(request: Request, context: Context) -> "Review":
    saved = request.saved or table.game_to_review(context.store, request.number)
    clean.spoil(context.store, saved.id, "its review has the odds")
    return Review(saved, context)


class Review(Mode):
    help_lines = (
        "Step through the game, or jump to a slip and look for a better move.",
    )

    def __init__(self, saved: Saved, context: Context) -> None:
        self.saved = saved
        self.context = context
        self.moves = list(saved.moves)
        self.module = table.stored_module(saved.kind)
        self.game = self.module.unplayed(saved)
        judged = judge_moves(self.game, self.moves, flags_too=True)
        self.judged = {each.number: each for each in judged}
        self.headline = self.module.headline(self.game) if self.game.over else ""
        self.gambles = [each for each in self.judged.values() if each.is_gamble]
        self.slips = [each.number for each in self.gambles if each.risk.slip]
        self.listener = Listener(self, lambda: self.game.boards, self.module.NOUN)
        self.remark: Text = ""
        self.showing_odds = False
        self.due: float | None = None  # when the next move is made, in real time
        self.made = len(self.moves)  # how many moves the board on show has had
        self.go_to(0)
        self.remark = joined(
            "\n", summary(self.moves, self.gambles), self.first_advice()
        )

    def first_advice(self) -> str:
        if not self.context.full_screen:
            return "Type next or back to step, slip for the next slip, or help."
        to_slips = "Tab goes to the first slip. " if self.slips else ""
        return f"{to_slips}The arrows step, and p plays the game in real time."

    def command_table(self) -> list[Command]:
        """While the player looks for a better move, the arrows and Enter do that."""
        forward = (".",) if self.seeking else ("right", "l", "space", "enter", ".")
        backward = (",",) if self.seeking else ("left", "h", ",")
        first_keys = () if self.seeking else ("home",)
        last_keys = () if self.seeking else ("end",)
        every_move = len(self.moves)
        return [
            Command(
                word="reveal",
                short="",
                keys=("enter", "d") if self.seeking else (),
                label="try",
                help="try a cell, to hear its risk",
                run=self.try_cell,
                takes=Takes.CELL,
            ),
            Command("next", forward, "a move on", partial(self.go, 1)),
            Command("back", backward, "a move back", partial(self.go, -1)),
            Command("slip", ("tab", "]"), "on to the next slip", self.next_slip),
            Command("why", ("t",), "the verdict on this move, and its proof", self.why),
            Command("odds", ("o",), "show the odds, or hide them", self.toggle_odds),
            Command("play", ("p",), "play in real time, or stop", self.toggle_play),
            Command("go", ("g",), "go on from here yourself, assisted", self.take_over),
            Command("new", ("n", "f2", "escape"), "start a new game", self.new),
            Command("earlier", ("[",), "back to the slip before", self.earlier_slip),
            Command("first", first_keys, "to the start", partial(self.go, -every_move)),
            Command("last", last_keys, "to the end", partial(self.go, every_move)),
            table.learn_command(self),
            table.history_command(self.context),
            *self.listener.commands(),
        ]

    # Moving through the game

    def go_to(self, made: int, seeking: bool = False) -> None:
        """Put the board after this many moves on show."""
        if made < self.made:
            self.game = self.module.unplayed(self.saved)
            self.made = 0
        make_again(self.game, self.moves[self.made : made])
        self.made = made
        self.seeking = seeking  # The next move is a slip, and has not been shown yet.
        self.is_telling = False  # The next move is being explained.
        self.showing: Showing | None = None
        self.remark = ""
        self.pointed_at: Cell | None = None
        self.latest_coach: Coach | None = None
        self.commands = self.command_table()

    @property
    def coach(self) -> Coach:
        if self.latest_coach is None:
            self.latest_coach = coach_of(self.game, self.game.position())
        return self.latest_coach

    def go(self, by: int) -> Reply:
        self.due = None
        self.show_move(min(max(self.made + by, 0), len(self.moves)))
        return self.reply()

    def show_move(self, number: int) -> None:
        """Put the board after a move on show, with a remark on that move."""
        if number == 0:
            self.go_to(0)
            self.remark = "The start of the game."
            return
        self.go_to(number - 1)
        judgement = self.judgement(number)
        self.go_to(number)
        self.focus = self.pointed_at = self.moves[number - 1].cell
        self.showing = Showing(None, say("{} {}", self.title(number), judgement))
        if number == len(self.moves):
            self.remark = self.headline

    def title(self, number: int) -> str:
        move = self.moves[number - 1]
        what = sentences(move.action.value, name(move.cell) if move.cell else "")
        return f"Move {number} of {len(self.moves)}: {what}."

    def judgement(self, number: int) -> Words:
        """What to say of the next move."""
        move = self.moves[number - 1]
        judged = self.judged.get(number)
        if judged is None:
            is_first = self.game.state is State.READY and move.action is Action.REVEAL
            return say("The first move is always safe." if is_first else "")
        if move.action is Action.MARK:
            return say(flag_remark(judged, self.module.NOUN))
        if not judged.is_gamble:
            return say("That was certainly safe.")
        cells = self.game.cells_at_risk(move.action, move.cell)
        return verdict_on(self.coach, cells).words

    def reply(self) -> Reply:
        """The full screen takes its message from the scene."""
        return Reply("" if self.context.full_screen else self.message())

    # Slips

    def next_slip(self) -> Reply:
        on_show = self.made + 1 if self.seeking or self.is_telling else self.made
        later = [number for number in self.slips if number > on_show]
        if not later:
            self.show_move(len(self.moves))
            self.remark = joined(" ", self.remark, "There are no more slips.")
            return self.reply()
        return self.seek(later[0])

    def earlier_slip(self) -> Reply:
        earlier = [number for number in self.slips if number <= self.made]
        if not earlier:
            raise InputError("There is no earlier slip.")
        return self.seek(earlier[-1])

    def seek(self, number: int) -> Reply:
        self.due = None
        self.go_to(number - 1, seeking=True)
        self.focus = self.moves[number - 1].cell
        how = "Click it, or press t" if self.context.full_screen else "Type it, or why"
        place = f"Slip {self.slips.index(number) + 1} of {len(self.slips)}"
        self.remark = (
            f"{place}, at move {number}. Find a better cell. {how} to be told."
        )
        return self.reply()

    def try_cell(self, cell: Cell) -> Reply:
        self.game.boards.check_on_board(cell)
        if self.game.over or cell not in self.coach.analysis.odds:
            raise InputError("Try a hidden cell, before the end of the game.")
        chance = self.coach.analysis.odds[cell]
        proof = self.coach.why(cell)
        if chance == 0:
            lead = "Yes, that is certainly safe."
        elif chance == 1:
            lead = f"No, that is a {self.module.NOUN}."
        else:
            more = " Try again." if self.coach.analysis.safe else " No cell is safe."
            lead = f"That is a guess, at {self.coach.risk(chance)}.{more}"
        self.showing = Showing(proof, say(lead))
        self.is_telling = False
        self.remark = ""
        self.pointed_at = None
        return self.reply()

    def why(self) -> Reply:
        if self.showing and (self.showing.has_more or self.is_telling):
            self.showing.advance()
            return self.reply()
        number = self.made + 1 if self.seeking else self.made
        if number not in self.judged:
            raise InputError("Step to a move that opens a cell or plants a flag.")
        self.due = None
        self.explain(number)
        return self.reply()

    def explain(self, number: int) -> None:
        """Show the board before a move, with the verdict and the proof."""
        self.go_to(number - 1, self.seeking)
        move = self.moves[number - 1]
        cells = self.game.cells_at_risk(move.action, move.cell)
        if self.judged[number].is_gamble:
            verdict = verdict_on(self.coach, cells)
            words = verdict.words
            proof = verdict.proof
            lesson = verdict.lesson
        else:
            lesson = ""
            words = self.judgement(number)
            proof = self.coach.why(cells[0] if cells else move.cell or (0, 0))
        self.showing = Showing(
            proof, say("{} {}", self.title(number), words), lesson=lesson
        )
        self.is_telling = True
        self.focus = self.pointed_at = move.cell

    # Odds, real time, and leaving

    def toggle_odds(self) -> Reply:
        if self.game.over:
            self.go_to(self.made - 1)
        if not self.context.full_screen:
            odds = odds_text(self.game.boards, self.coach.analysis, self.context.spoken)
            return Reply(odds)
        self.showing_odds = not self.showing_odds
        self.showing = None
        self.remark = "Odds are off."
        if self.showing_odds:
            self.remark = sentences(ODDS_KEY, odds_notes(self.coach.analysis))
        return self.reply()

    def toggle_play(self) -> Reply:
        if self.made == len(self.moves):
            self.go_to(0)
        if not self.context.full_screen:
            return Reply(steps=self.in_real_time())
        self.due = None if self.due else time.monotonic()
        return self.reply()

    def wait_before_next(self) -> float:
        if not 0 < self.made < len(self.moves):
            return 0.0
        gap = self.moves[self.made].seconds - self.moves[self.made - 1].seconds
        return min(max(gap, 0), LONGEST_WAIT)

    def tick(self) -> None:
        while self.due is not None and time.monotonic() >= self.due:
            self.show_move(self.made + 1)
            at_end = self.made == len(self.moves)
            self.due = None if at_end else self.due + self.wait_before_next()

    def in_real_time(self) -> Iterator[Step]:
        while self.made < len(self.moves):
            self.show_move(self.made + 1)
            yield Step(plain(self.message()), delay=self.wait_before_next())

    def take_over(self) -> Reply:
        made = self.made - 1 if self.game.over else self.made
        mode = table.go_on_from(self.saved, self.moves[:made], self.context)
        return Reply(f"Go on from move {made}. The game is assisted.", next_mode=mode)

    def new(self) -> Reply:
        request = self.module.request_like(self.saved)
        mode = table.create(self.saved.kind, request, self.context)
        return Reply("A new game.", next_mode=mode)

    # What the interfaces ask

    def message(self) -> Text:
        shown = self.showing.text(self.context) if self.showing else ""
        return joined("\n", shown, self.remark)

    @property
    def lesson_on_offer(self) -> str:
        return self.showing.lesson if self.showing else ""

    def status(self) -> str:
        return f"After move {self.made} of {len(self.moves)}."

    @property
    def last_cell(self) -> Cell:
        return self.pointed_at or (0, 0)

    def welcome(self) -> str:
        return plain(self.remark)

    def narration(self) -> Iterator[Step] | None:
        return self.every_move() if self.context.piped else None

    def every_move(self) -> Iterator[Step]:
        """For a pipe: each move, with the board and the proof before each slip."""
        yield Step(summary(self.moves, self.gambles))
        for number in range(1, len(self.moves) + 1):
            if number in self.slips:
                self.explain(number)
                yield Step(plain(self.message()), picture_first=True)
                self.go_to(number)
            else:
                self.show_move(number)
                self.remark = ""
                yield Step(plain(self.message()).strip())
        in_all = f"{plural(len(self.slips), 'slip')} in all."
        self.ending = joined("\n", self.headline, in_all)

    def picture(self) -> str:
        return self.module.picture(self.game)

    def scene(self) -> Scene:
        game = self.game
        gauges = Gauges(
            left=Span(f" {self.made}/{len(self.moves)} ", "gauge"),
            middle=Span(""),
            right=Span(f" {int(game.watch.read()):03} ", "gauge"),
        )
        title = f"{self.module.title(self.saved)}, review"
        scene = Scene(game.boards, title, gauges, self.message())
        scene.spooky = self.module.NOUN == "ghost"
        if self.pointed_at:
            scene.point_at(self.pointed_at)
        if self.showing:
            self.showing.draw_on(scene)
            scene.cursor_hidden &= not self.seeking
        has_proof = self.showing and self.showing.proof
        if self.showing_odds and not game.over and not has_proof:
            scene.odds = self.coach.analysis.odds
        if self.due is not None:
            scene.wait = max(self.due - time.monotonic(), 0)
        return scene


def flag_remark(judged: Judged, noun: str) -> str:
    if judged.risk.chance == 1:
        return f"That was certainly a {noun}."
    if judged.risk.chance == 0:
        return "That flag was wrong: the cell could have been proved safe."
    return f"That flag was a guess: {percent(judged.risk.chance)}% chance of a {noun}."
