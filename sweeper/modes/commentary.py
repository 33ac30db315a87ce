"""The coach's account of a game that is watched. Time goes where the interest is."""

from collections import Counter
from dataclasses import replace

from minesweeper import FLAG, HIDDEN, Cell, Faces
from solver import Move, percent
from sweeper.coach.coach import ROUNDING, Coach, merit_of, quick_coach
from sweeper.coach.marks import Frame, Meaning, chosen, marked, proved, say
from sweeper.coach.proofs import Proof
from sweeper.modes.film import Shot
from sweeper.modes.replies import Part, Slide
from sweeper.modes.scene import Scene
from sweeper.rules.moves import with_faces

COUNTING_SECONDS = 0.07
NEW_IDEA_SECONDS = 3.0  # for each frame of a proof
KNOWN_IDEA_SECONDS = 0.7
TIMES_NEW = 2  # that a pattern is shown before it counts as known
ODDS_SECONDS = 2.0
CHOICE_SECONDS = 3.0
RESULT_SECONDS = 0.8

CAPTIONS = {
    "counting": "Counting: one number alone is enough to settle these cells.",
    "1-1": "A 1-1: one number's cells lie inside another's.",
    "1-2": "A 1-2: one number needs more than its neighbour allows.",
    "chain": "A chain of three or more numbers.",
    "counter": "The number of mines that are left decides it.",
}


class Commentary:
    """It is told of each move of one game, with the scene just before the move."""

    def __init__(self, is_learners: bool, times_shown: Counter[str]) -> None:
        """`times_shown` counts each pattern, and lasts from game to game."""
        self.is_learners = is_learners
        self.times_shown = times_shown
        self.tally: Counter[str] = Counter()  # the moves, by what settled them
        self.survival = 1.0
        self.explained: dict[Cell, str] = {}  # by the last proof, with its pattern
        self.mines: set[Cell] = set()  # to flag, for a player that sets no flag
        self.has_guessed = False

    def tally_text(self) -> str:
        parts = [f"{n} by {way}" for way, n in self.tally.items()]
        if self.survival < 1:
            parts.append(f"survival odds {percent(self.survival)}%")
        return f"Moves: {', '.join(parts)}" if parts else ""

    def shot(self, part: Part, seconds: float, caption: str = "") -> Shot:
        scene = replace(
            self.before, says=[part], caption=caption, tally=self.tally_text()
        )
        return Shot(scene, seconds)

    def shots_before(self, move: Move, scene: Scene) -> list[Shot]:
        """How the last guess turned out, and then the reasons for this move."""
        boards = scene.boards
        is_first = not any(map(boards.is_open, boards.player_board))
        if is_first:  # GhostSweeper has one on each level.
            self.mines.clear()
            self.explained.clear()
        unflagged = [cell for cell in self.mines if boards.player_board[cell] == HIDDEN]
        flags: Faces = dict.fromkeys(unflagged, FLAG)
        self.before = replace(scene, boards=with_faces(boards, flags), focus=move.cell)

        result = [self.shot("It was safe.", RESULT_SECONDS)] if self.has_guessed else []
        self.has_guessed = False
        if is_first or move.action == "joker":
            return result + self.own_reason(move)
        return result + self.coach_shots(move)

    def coach_shots(self, move: Move) -> list[Shot]:
        """Nothing, if the last proof has settled this move too."""
        if move.cell in self.explained:
            self.tally[self.explained[move.cell]] += 1
            return []
        coach = quick_coach(self.before.boards.position(), self.before.noun)
        proof = coach.why(move.cell)
        if proof and proof.mined == (move.action == "flag"):
            return self.proof_shots(proof)
        return self.own_reason(move) if move.certain else self.guess_shots(move, coach)

    def own_reason(self, move: Move) -> list[Shot]:
        what = "Play a joker on" if move.action == "joker" else "Open"
        frame = Frame(say(f"{what} {{}}: {move.reason}.", chosen(move.cell)))
        return [self.shot(frame, ODDS_SECONDS if self.before.hunt else RESULT_SECONDS)]

    def proof_shots(self, proof: Proof) -> list[Shot]:
        pattern = proof.hardest.pattern
        frames = proof.frames()
        seconds = COUNTING_SECONDS
        if pattern == "counting":
            frames = frames[-1:]
        else:
            is_new = self.times_shown[pattern] < TIMES_NEW
            seconds = NEW_IDEA_SECONDS if is_new else KNOWN_IDEA_SECONDS
            self.times_shown[pattern] += 1
        lead = ("A certain move. ",) if self.is_learners else ()
        shots = [
            self.shot(Frame(lead + words, kept), seconds, CAPTIONS[pattern])
            for words, kept in frames
        ]
        self.tally[pattern] += 1
        self.explained = dict.fromkeys(proof.settles, pattern)
        for step in proof.steps:
            self.mines.update(cell for cell, mined in step.settles.items() if mined)
        return shots

    def guess_shots(self, move: Move, coach: Coach) -> list[Shot]:
        chance = coach.analysis.odds[move.cell]
        choice = f"It opens {{}}, at {coach.risk(chance)}"
        if coach.analysis.safe:
            proof = coach.prove(set(coach.analysis.safe), move.cell)
            safe = proved([proof.cell], mined=False)
            words = say(
                f"A needless risk. {choice}, but {{}} is safe.", chosen(move.cell), safe
            )
            shot = self.shot(Frame(words), CHOICE_SECONDS)
            shot.scene.says.append(Slide(frames=tuple(proof.frames())))
            shots = [shot._replace(is_landmark=True, stops=self.is_learners)]
        else:
            lowest = f"The lowest risk is {percent(coach.least)}%"
            if chance <= coach.least + ROUNDING:
                lowest = "No cell is safer"
            mark = chosen(move.cell)
            if not self.is_learners:
                lowest += f". Why this one: {merit_of(move)}"
                mark = marked(Meaning.BEST_GUESS, [move.cell])
            stuck = self.shot(
                "No cell can be proved safe, so it must guess.", ODDS_SECONDS
            )
            shots = [
                stuck._replace(is_landmark=not self.is_learners),
                self.shot(Frame(say(f"{choice}. {lowest}.", mark)), CHOICE_SECONDS),
            ]
            for shot in shots:
                shot.scene.odds = coach.analysis
        self.tally["guess"] += 1
        self.survival *= 1 - chance
        self.has_guessed = True
        return shots
