"""A person's classic game: the core's console, with a coach, a store and a full-screen scene."""

from dataclasses import asdict, replace
from typing import TYPE_CHECKING

import minesweeper
import solver
from minesweeper import FLAG, GONE_OFF, Cell, Command, Console, Game, InputError, Level, State, name
from sweeper import words
from sweeper.activity import Sitting, restoring
from sweeper.classic import ClassicGame, Figures, Setup, describe, make_again
from sweeper.screen import Scene, Span
from sweeper.store import Result, Saved, Store

if TYPE_CHECKING:
    from sweeper.coach import Coach, Hint

ASSISTS = {"hint": "A hint", "odds": "Odds", "undo": "Undo", "cheat": "Cheating"}
MOODS = {State.WON: " B) ", State.LOST: " X( "}


def restore(saved: Saved) -> ClassicGame:
    with restoring():
        setup = Setup(**saved.setup)
        setup = replace(setup, level=Level(**saved.setup["level"]), rows=tuple(setup.rows))
        game = ClassicGame(setup, saved.boards[0] if saved.boards else None)
        make_again(game, saved.moves, until=saved.seconds)
    return game


def coach_for(position: minesweeper.Position) -> "Coach":
    from sweeper.coach import Coach  # Late, so that the first board appears sooner.

    return Coach(position)


class Session(Console, Sitting):
    game: ClassicGame

    def __init__(self, game: ClassicGame, store: Store | None, assisted: bool = False) -> None:
        Console.__init__(self, game)
        self.store, self.next_setup, self.logic = store, game.setup, game.setup.logic
        self.showing_odds = False
        core = self.commands
        Sitting.__init__(
            self,
            [
                ("enter", "", core.pop("")),
                ("space f", "f", core.pop("f")),
                ("d", "c", core.pop("c")),
                ("t", "hint", Command("hint", "point out a cell; again, say why", self.give_hint)),
                ("o", "odds", Command("odds", "show the odds, or hide them", self.toggle_odds)),
                ("u", "undo", core.pop("undo")),
                ("n", "new", core.pop("new")),
                ("p", "pause", core.pop("pause")),
                ("r", "again", Command("again", "play the same board again", self.again)),
                ("c", "cheat", core.pop("cheat")),
                ("a", "answer", Command("answer", "give up, and see the mines", self.answer)),
                ("b", "logic", Command("logic", "brute-force hints on or off", self.toggle_logic)),
                *self.spoken_commands(),
                *[("", word, command) for word, command in core.items()],
            ],
        )
        self.begin(game, assisted)

    @classmethod
    def resume(cls, saved: Saved, store: Store) -> "Session":
        session = cls(restore(saved), store)
        session.take_up(saved)
        return session

    def begin(self, game: ClassicGame, assisted: bool) -> None:
        self.game, self.paused, self.ending = game, False, ""
        self.hint: Hint | None = None  # marked, but not yet explained
        self.lit: tuple[Cell, ...] = ()  # the numbers that the last hint rested on
        self.coached: tuple[int, Coach] | None = None
        self.enrol("classic", asdict(game.setup), assisted or self.cheating or self.showing_odds)

    @property
    def boards(self) -> Game:
        return self.game

    @property
    def in_progress(self) -> bool:
        return self.game.state is State.PLAYING

    @property
    def coach(self) -> "Coach":
        if not self.coached or self.coached[0] != len(self.game.moves):
            self.coached = len(self.game.moves), coach_for(self.game.position())
        return self.coached[1]

    def layouts(self) -> list[minesweeper.Layout]:
        return [self.game.real_board] if self.game.dealt else []

    def assist(self) -> None:
        self.saved.assisted = True
        self.save()

    def question(self, word: str) -> str:
        clean = not (self.saved.assisted or self.saved.counted or self.game.over)
        if word in ASSISTS and clean and (word != "undo" or self.game.history):
            return f"{ASSISTS[word]} will make this game assisted, so it can set no record. Go on?"
        if word == "answer" and not self.game.over:
            return "Give up this game, and show the answer?"
        return super().question(word)

    # Commands

    def move(self, action: str, cell: Cell) -> str:
        before = {} if self.sighted else dict(self.game.player_board)
        made, reply = len(self.game.history), super().move(action, cell)
        if len(self.game.history) == made:
            reply = words.IDLE + words.why_idle(self.game, action, cell) + "."
        self.moved()
        if self.sighted or self.game.over:
            return reply
        told = reply or words.changes(before, self.game.player_board, self.thing)
        return f"{told} {words.count(self.game.mines_left, 'mine')} left."

    def moved(self) -> None:
        self.lit = ()
        if self.hint and self.overtaken(self.hint):
            self.hint = None
        if not self.game.over:  # An ending is saved together with its result.
            self.save()

    def overtaken(self, hint: "Hint") -> bool:
        face = self.game.player_board[hint.cell]
        return isinstance(face, int) or (hint.mined and face == FLAG)

    def farewell(self) -> str:
        game, self.ending = self.game, minesweeper.ending(self.game)
        (level, first, logic), seconds = game.setup.kind, game.watch.read()
        size, won = (level.width, level.height, level.mines), game.state is State.WON
        if self.count(Result("classic", won, seconds, *size, first, logic)):
            self.ending += " A new best time!"
        self.hint, self.lit = None, self.lit if won else ()
        self.hurry()  # On a large board, the figures and the verdict take a while.
        figures = game.figures()
        if self.store:
            self.store.add_figures(self.saved, figures.bbbv, figures.clicks)
        verdict, _, why = self.verdict().partition("\n")
        again = f"This board again: {words.printable(game.options())}"
        lines = [f"{self.ending} {verdict}".strip(), pace(figures, seconds), again, why]
        self.ending = "\n".join(lines).strip()
        return self.ending

    def verdict(self) -> str:
        faces = self.game.history[-1][0] if self.game.history else {}
        if not (gone_off := [cell for cell in faces if self.game.player_board[cell] == GONE_OFF]):
            return ""
        return coach_for(self.game.before_last_move()).verdict(gone_off).text

    def undo(self) -> str:
        self.saved.assisted |= bool(self.game.history)
        reply, self.hint, self.ending = super().undo(), None, ""
        self.moved()
        return reply

    def cheat(self) -> str:
        reply = super().cheat()
        self.assist()
        if self.cheating and self.game.undecided:
            return "Cheat is on. A logical puzzle is dealt at the first move, and is shown then."
        if self.cheating and not self.sighted:
            return f"{reply} The mines are at {words.names(self.game.real_board) or 'no cell'}."
        return reply

    def hold(self, paused: bool) -> None:
        super().hold(paused)
        if paused:
            self.save()

    def pause(self) -> str:
        super().pause()
        return "" if self.sighted else self.status()

    def new(self) -> str:
        self.save()
        if self.next_setup.file:
            self.begin(self.game.restarted(), assisted=True)
        else:
            self.begin(ClassicGame(self.next_setup.afresh()), assisted=False)
        return "A new game."

    def again(self) -> str:
        self.save()
        old = self.game
        self.begin(old.restarted(), assisted=self.saved.assisted or bool(old.moves))
        reply = self.move("reveal", old.start) if old.start else ""
        return reply or "The same board again."

    def adopt(self, setup: Setup) -> None:
        self.next_setup, self.logic = setup, setup.logic
        if not self.game.moves and not self.game.setup.file:
            self.new()

    def playable(self) -> None:
        if self.game.over:
            raise InputError("This game is over. Undo the last move, or start a new game.")
        self.hold(False)
        self.assist()

    def answer(self) -> str:
        if self.game.undecided:
            raise InputError("A logical puzzle has no answer until its first move. Make one.")
        self.playable()
        self.game.answer()
        told = "" if self.sighted else f"The mines are at {words.names(self.game.real_board)}.\n"
        return told + self.farewell()

    def toggle_logic(self) -> str:
        self.logic = 3 - self.logic
        return f"Algorithm 2, brute force, is {'on' if self.logic == 2 else 'off'} for hints."

    def toggle_odds(self) -> str:
        if not self.showing_odds:
            self.playable()
        self.showing_odds = not self.showing_odds
        if not self.showing_odds:
            return "Odds are off."
        self.showing_odds = self.sighted  # In words, they are told once.
        if not self.game.dealt:
            return "There are odds after the first move, which is always safe."
        if not self.sighted:
            told = words.odds_in_words(self.game, self.coach.analysis.odds)
            return f"{told}{self.elsewhere()}{self.caveat()}".strip()
        return f"Odds are on: the chance of a mine, in percent.{self.elsewhere()}{self.caveat()}"

    def odds(self) -> dict[Cell, float]:
        live = self.showing_odds and self.game.dealt and not self.game.over and not self.paused
        return self.coach.analysis.odds if live else {}

    def elsewhere(self) -> str:
        loose = self.coach.analysis.loose
        return f" Away from the numbers: {solver.percent(loose)}%." if loose is not None else ""

    def caveat(self) -> str:
        estimates = " These are estimates: too many patterns to count."
        return "" if self.coach.analysis.exact else estimates

    def give_hint(self) -> str:
        self.playable()
        if self.hint and (hint := self.find_hint(only=[self.hint.cell])):
            return self.follow(hint)
        self.hint, self.lit = self.find_hint(), ()
        if not self.hint:
            return self.coach.advice(self.logic)
        self.focus = self.hint.cell
        flagged = self.game.player_board[self.focus] == FLAG
        where = f"look again at your flag on {name(self.focus)}" if flagged else name(self.focus)
        how = "Counting works it out" if self.hint.mark == "?" else "It takes more than counting"
        how = how if self.game.start or self.game.setup.file else "Start there"
        return f"Hint ({self.hint.mark}): {where}. {how}. Ask again for more."

    def find_hint(self, only: "list[Cell] | None" = None) -> "Hint | None":
        from sweeper.coach import Hint

        game = self.game
        if not game.setup.file and not any(isinstance(f, int) for f in game.player_board.values()):
            return Hint(solver.first_move(game).cell, False, "?", (), "the first move is safe.")
        near = next((move.cell for move in reversed(game.moves) if move.cell), (0, 0))
        return self.coach.hint(self.logic, near, only or ())

    def follow(self, hint: "Hint") -> str:
        self.hint, flagged = None, self.game.player_board[hint.cell] == FLAG
        solver.make(solver.Move("flag" if hint.mined else "reveal", hint.cell, ""), self.game)
        self.moved()
        self.focus, self.lit = hint.cell, hint.numbers
        done = "Flagged {}, a mine" if hint.mined else "Opened {}, safe"
        done = "Took the wrong flag off {} and opened it" if flagged else done
        reply = f"{done.format(name(hint.cell))}: {hint.why}"
        return f"{reply}\n{self.farewell()}" if self.game.over else reply

    # What it looks like

    def status(self) -> str:
        left = words.count(self.game.mines_left, "mine")
        return "Paused." if self.paused else f"{left} left, after {self.game.watch.read():.0f} s."

    def picture(self) -> str:
        if not self.sighted:
            return ""
        game, lines = self.game, super().picture().split("\n")
        if self.paused:
            return self.curtain()
        faces = game.player_board | {cell: f">{game.player_board[cell]}" for cell in self.lit}
        if self.hint:
            faces[self.hint.cell] = self.hint.mark.rjust(2, ">")
        board = minesweeper.grid(faces, game.level)
        if self.hint:
            board[self.hint.cell[0] - game.level.height] += "  < hint"
        if odds := self.odds():
            lines[-1] += self.caveat()
            board, lines = words.odds_table(game.position(), odds), lines[len(board) :]
        else:
            lines = lines[len(board) :]
        return "\n".join(board + (lines[-1:] if game.undecided else lines))

    def scene(self) -> Scene:
        game, seconds = self.game, self.game.watch.read()
        gauges = (
            Span(f" {game.mines_left:03} ", "gauge"),
            Span(MOODS.get(game.state, " :) "), "face", "n"),
            Span(f" {int(seconds):03} ", "gauge"),
        )
        odds = self.odds()
        title = self.titled(describe(*game.setup.kind))
        scene = Scene(game, title, gauges, self.ending, odds=odds, veiled=self.paused)
        scene.cheating = self.cheating and not game.undecided
        scene.looks = {cell: (f"{game.player_board[cell]} ", "proof") for cell in self.lit}
        if self.hint:
            scene.looks[self.hint.cell] = self.hint.mark.ljust(2, "<"), "hint"
        if self.paused:
            scene.message = "Paused. Press p, or click the board, to go on."
        elif odds:
            scene.message = (
                f"Odds in percent: ok is safe, !! a mine.{self.elsewhere()}{self.caveat()}"
            )
        elif not game.moves:
            scene.message = "Click a cell to open it, and right-click to flag a mine."
        scene.wait = 1 - seconds % 1 if game.watch.running else None
        return scene


def pace(figures: Figures, seconds: float) -> str:
    solved, bbbv, clicks = figures
    speed = f"{solved / seconds:.2f}" if seconds >= 0.005 else "-"
    efficiency = f"{solved / clicks:.0%}" if clicks else "-"
    return f"3BV {solved}/{bbbv}   3BV/s {speed}   Clicks {clicks}   Efficiency {efficiency}"
