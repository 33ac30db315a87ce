"""The coach's account of a game that is watched.

An idea that is new stays for long enough to be read. After that it goes by with only
its marks and its name. Its sentences are still there for a viewer who stops or steps.
"""

from collections import Counter
from dataclasses import replace
from math import dist

from minesweeper import FLAG, HIDDEN, Cell, Faces
from solver import Move, percent
from sweeper.coach.coach import Coach, merit_of, quick_coach
from sweeper.coach.marks import (
    Frame,
    Meaning,
    chosen,
    group,
    marked,
    number,
    proved,
    say,
)
from sweeper.coach.proofs import Proof
from sweeper.modes.film import Shot
from sweeper.modes.reading_time import (
    ODDS_KEY_WORDS,
    WORDS_A_SECOND,
    seconds_for_text,
    seconds_to_read,
)
from sweeper.modes.replies import Part, Slide
from sweeper.modes.scene import Scene
from sweeper.rules.moves import with_faces

ROUTINE_SECONDS = 0.05  # for a move of the kind that makes up most of a game
GLANCE_SECONDS = 0.5  # for the marks of any other idea that is known
LONGEST_EXPLANATION = 30  # seconds; a longer one waits for a simpler case of its idea

NAMES = {
    "counting": "Counting",
    "1-1": "1-1 pattern",
    "1-2": "1-2 pattern",
    "chain": "A chain of numbers",
    "counter": "The counter decides",
}
PROVABLY_SAFE = "provably safe"  # said of a move whose player gave no proof


class Commentary:
    """A commentary explains the moves of one watched game, as shots of a film.

    It is given each move in turn, with the scene just before that move.
    """

    def __init__(
        self, is_learners: bool, known_ideas: set[str], looks_ahead: bool = False
    ) -> None:
        """Take in `known_ideas` the ideas that any game has explained already.

        A player that `looks_ahead` passes over the safest cell only for a reason.
        """
        self.is_learners = is_learners  # The player is the user's own bot.
        self.known_ideas = known_ideas
        self.looks_ahead = looks_ahead
        self.tally: Counter[str] = Counter()  # the moves, by what settled them
        self.survival = 1.0  # the chance of having survived every guess so far
        self.explained: dict[Cell, str] = {}  # by the last proof, with its pattern
        self.mines: set[Cell] = set()  # to flag, for a player that sets no flag
        self.has_guessed = False
        self.name_on_show = ""  # It need not be read again.

    def tally_text(self) -> str:
        """Describe the moves so far, by kind, and the chance of surviving them."""
        parts = [
            f"{moves} {way}" if way == PROVABLY_SAFE else f"{moves} by {way}"
            for way, moves in self.tally.items()
        ]
        if self.survival < 1:
            parts.append(f"survival odds {percent(self.survival)}%")
        return f"Moves: {', '.join(parts)}" if parts else ""

    # ---- Pace ------------------------------------------------------------------------

    def shot(self, *parts: Part) -> Shot:
        """Return a shot that says these parts, and stays until they can be read."""
        scene = replace(self.before, says=list(parts), tally=self.tally_text())
        return Shot(scene, seconds_to_read(scene))

    def paced(
        self, shots: list[Shot], idea: str, name: str, seconds: float = GLANCE_SECONDS
    ) -> list[Shot]:
        """Time the shots: in full if their idea is new, or else briefly.

        Brief shots show only `name`. The marks of the last one stay for `seconds`, once
        the name has been read.
        """
        shots = [shot._replace(name=name) for shot in shots]
        is_short = sum(shot.seconds for shot in shots) <= LONGEST_EXPLANATION
        if idea not in self.known_ideas and is_short:
            self.known_ideas.add(idea)
            self.name_on_show = ""
            return shots
        if name != self.name_on_show:
            seconds += seconds_for_text(name)
        self.name_on_show = name
        *earlier, last = [shot._replace(seconds=0) for shot in shots]
        return [*earlier, last._replace(seconds=seconds)]

    # ---- What is said ----------------------------------------------------------------

    def shots_before(self, move: Move, scene: Scene) -> list[Shot]:
        """Return shots that tell how the last guess went, and explain this move."""
        boards = scene.boards
        is_first = not any(map(boards.is_open, boards.player_board))
        if is_first:  # GhostSweeper has one on each level.
            self.mines.clear()
            self.explained.clear()
        unflagged = [cell for cell in self.mines if boards.player_board[cell] == HIDDEN]
        flags: Faces = dict.fromkeys(unflagged, FLAG)
        self.before = replace(scene, boards=with_faces(boards, flags), focus=move.cell)

        shots = []
        if self.has_guessed:
            shots.append(self.shot("It was safe."))
            self.name_on_show = ""
        self.has_guessed = False
        if is_first:
            return shots + self.own_reason(move, "The first move")
        shots += self.what_a_number_means(move.cell)
        if move.action == "joker":
            return shots + self.own_reason(move, "A joker")
        return shots + self.coach_shots(move)

    def what_a_number_means(self, near: Cell) -> list[Shot]:
        """Explain a nearby number, once only. Every other idea rests on this one."""
        if "number" in self.known_ideas:
            return []
        boards = self.before.boards
        board = boards.player_board
        numbers = [cell for cell in board if boards.is_open(cell) and board[cell] != 0]
        if not numbers:
            return []
        cell = min(numbers, key=lambda each: dist(each, near))
        hidden = [each for each in boards.neighbours[cell] if not boards.is_open(each)]
        words = say(
            "A number counts the {}s that touch it. The {} has {} in the {} cells.",
            self.before.noun,
            number(cell, board[cell]),
            str(board[cell]),
            group(hidden),
        )
        return self.paced([self.shot(Frame(words))], "number", NAMES["counting"])

    def coach_shots(self, move: Move) -> list[Shot]:
        """Return the coach's account of a move, unless the last proof covered it."""
        if move.certain and move.cell in self.explained:
            self.tally[self.explained[move.cell]] += 1
            return []
        coach = quick_coach(self.before.boards.position(), self.before.noun)
        proof = coach.why(move.cell)
        # The proof must agree with the move: a mine is flagged, a safe cell opened.
        if proof and proof.mined == (move.action == "flag"):
            return self.proof_shots(proof) if move.certain else self.unclaimed(proof)
        if move.certain:
            return self.own_reason(move, "A certain move")
        return self.guess_shots(move, coach)

    def own_reason(self, move: Move, name: str) -> list[Shot]:
        """Show the reason that the player gives, where the coach has none."""
        what = "Play a joker on" if move.action == "joker" else "Open"
        frame = Frame(say("{} {}: {}.", what, chosen(move.cell), move.reason))
        return self.paced([self.shot(frame)], name, name)

    def proof_shots(self, proof: Proof) -> list[Shot]:
        """Return a shot for each frame of the proof of a move that was certain."""
        pattern = proof.hardest.pattern
        name = NAMES[pattern]
        first, *rest = proof.frames()
        frames = [first._replace(words=(f"{name}. ", *first.words)), *rest]
        shots = [self.shot(frame) for frame in frames]
        self.tally[pattern] += 1
        self.explained = dict.fromkeys(proof.settles, pattern)
        for step in proof.steps:
            self.mines.update(cell for cell, mined in step.settles.items() if mined)
        if pattern != "counting":
            return self.paced(shots, pattern, name)
        idea = "counting mines" if proof.mined else "counting safe cells"
        return self.paced(shots, idea, name, ROUTINE_SECONDS)

    def unclaimed(self, proof: Proof) -> list[Shot]:
        """Tell of a safe move for which the player gave no proof.

        The move may have been luck. The coach's own proof is shown on request.
        """
        words = say(
            "It opens {}. The coach can prove that safe, but the player gave no proof.",
            chosen(proof.cell),
        )
        slide = Slide(say("The coach's proof:"), tuple(proof.frames()))
        shots = [self.shot(Frame(words), slide)]
        self.tally[PROVABLY_SAFE] += 1
        name = PROVABLY_SAFE.capitalize()
        return self.paced(shots, PROVABLY_SAFE, name, ROUTINE_SECONDS)

    def guess_shots(self, move: Move, coach: Coach) -> list[Shot]:
        """Return the shots of a move that may lose the game, and count its risk."""
        if coach.analysis.safe:
            shots = [self.needless_risk(move.cell, coach)]
        else:
            shots = self.forced_guess(move, coach)
        self.tally["guess"] += 1
        self.survival *= 1 - coach.analysis.odds[move.cell]
        self.has_guessed = True
        return shots

    def needless_risk(self, cell: Cell, coach: Coach) -> Shot:
        """Tell of a guess that was made although some cell was certainly safe.

        This is always told in full, since each has a safe cell of its own to show.
        """
        proof = coach.prove(set(coach.analysis.safe), cell)
        risk = coach.risk(coach.analysis.odds[cell])
        words = say(
            "A needless risk. It opens {}, at {}, but {} is safe.",
            chosen(cell),
            risk,
            proved([proof.cell], mined=False),
        )
        shot = self.shot(Frame(words), Slide(frames=tuple(proof.frames())))
        self.name_on_show = ""
        return shot._replace(is_landmark=True, stops=self.is_learners)

    def forced_guess(self, move: Move, coach: Coach) -> list[Shot]:
        """Show the odds where no cell is safe, and then the cell that was chosen."""
        stuck = self.shot("No cell can be proved safe, so it must guess.")
        stuck.scene.odds = coach.analysis
        stuck = stuck._replace(
            seconds=stuck.seconds + ODDS_KEY_WORDS / WORDS_A_SECOND,
            is_landmark=not self.is_learners,
        )
        risk = coach.risk(coach.analysis.odds[move.cell])
        name = f"A guess: {risk}"
        if self.looks_ahead and (defence := coach.against_safest(move)):
            choice = self.shot(Frame(say("It opens {}", defence)))
            shots = self.paced([stuck], "guess", name, seconds=0)
            return shots + self.paced([choice], "riskier guess", name)

        remark = f"The lowest risk is {percent(coach.least)}%"
        if move.cell in coach.safest:
            remark = "No cell is safer"
        mark = chosen(move.cell)
        if not self.is_learners:
            remark += f". Why this one: {merit_of(move)}"
            mark = marked(Meaning.BEST_GUESS, [move.cell])
        choice = self.shot(Frame(say("It opens {}, at {}. {}.", mark, risk, remark)))
        choice.scene.odds = coach.analysis
        return self.paced([stuck, choice], "guess", name)
