"""Which rule a failure breaks, and its cause where that can be known."""

from itertools import islice, product

from minesweeper import Cell
from sweeper.verify.cases import (
    FLAG,
    LOST,
    MINE_FACE,
    PLAYING,
    WON,
    Answer,
    Case,
    Shown,
    Trouble,
    TroubleKind,
)
from sweeper.verify.judge import SHALLOW_FLOOD, Attempt, Judge
from sweeper.verify.mistakes import MISTAKES, Endless, OffTheBoard
from sweeper.verify.reference import GameMaker, Unfair, played
from sweeper.verify.rule_book import House, Rule

ENDLESS = Trouble(TroubleKind.HANG, "The flood never ends.")
OFF_THE_BOARD = Trouble(TroubleKind.CRASH, "It looks at a cell that is off the board.")
# A mistake must predict this many failures, besides the one that is shown.
OTHER_FAILURES = 2


def rule_broken(judge: Judge, failure: Attempt) -> Rule:
    """The rule to look up. A smallest case goes wrong at its last move."""
    case, got, _ = failure
    *earlier_moves, last_move = case.moves
    before = played(case._replace(moves=tuple(earlier_moves)), judge.houses[0])
    rule = before.rule_for(last_move)
    if isinstance(got, Trouble):
        is_about_form = got.kind is TroubleKind.WRONG_FORM and rule is Rule.CLUE
        return Rule.REVEAL if is_about_form else rule

    right = judge.right_answers(case)[0]
    has_flags = any(move.action == FLAG for move in case.moves)
    if judge.stage.checks_state and is_wrong_about_winning(right, got):
        if rule is Rule.REPEAT:
            return rule
        is_about_flags = rule is Rule.FLAG or (has_flags and got.state == WON)
        return Rule.FLAGS_ELSEWHERE if is_about_flags else Rule.WIN
    if rule not in (Rule.CLUE, Rule.FLOOD):
        return rule
    # The last move reveals a safe cell, and several rules have a say in that.
    if has_flags:
        return Rule.FLAGS_ELSEWHERE
    if judge.stage.checks_state and got.state != right.state:
        return Rule.LOSS if got.state == LOST else Rule.WIN
    if has_a_wrong_clue(right, got):
        return Rule.CLUE
    may_hide_its_clue = got.state in (WON, LOST) and last_move.cell not in clues_in(got)
    if rule is Rule.CLUE and not may_hide_its_clue:
        return Rule.REVEAL  # No clue is wrong, so the wrong cells are open.
    return rule


def has_a_wrong_clue(right: Shown, got: Shown) -> bool:
    """Whether some cell is open in both pictures, with different clues."""
    right_clues = clues_in(right)
    clues = clues_in(got)
    open_in_both = right_clues.keys() & clues.keys()
    return any(right_clues[cell] != clues[cell] for cell in open_in_both)


def is_wrong_about_winning(right: Shown, got: Shown) -> bool:
    """Whether a win is claimed too soon, or missed though the right cells are open."""
    if right.state == WON:
        return got.state == PLAYING and clues_in(got) == clues_in(right)
    return right.state == PLAYING and got.state == WON


def clues_in(shown: Shown) -> dict[Cell, str]:
    """The digit on each open cell of a picture."""
    clues: dict[Cell, str] = {}
    for row, faces in enumerate(shown.rows):
        for col, face in enumerate(faces):
            if face.isdigit():
                clues[row, col] = face
    return clues


def cause_of(judge: Judge, failure: Attempt, cases: list[Case]) -> str | None:
    """The one mistake that predicts the program's answer here and in all the cases."""
    largest_area = max(SHALLOW_FLOOD, failure.case.area)
    others = dict.fromkeys(judge.fair([*mirror_images(failure.case), *cases]))
    others.pop(failure.case, None)
    small_enough = [case for case in others if case.area <= largest_area]
    evidence = Evidence(judge, small_enough)
    causes = set()
    for mistake in MISTAKES:
        for broken, house in product(mistake.variants, judge.houses):
            predicted = answer_of(broken, failure.case, house)
            if predicted is None or not is_predicted(judge, predicted, failure.got):
                continue
            if evidence.supports(broken, house):
                causes.add(mistake.cause)
    return causes.pop() if len(causes) == 1 else None


def mirror_images(case: Case) -> list[Case]:
    """A case flipped in each way. A rare mistake may show in few other cases."""
    rows = list(range(case.height))
    cols = list(range(case.width))
    orders = product([rows, rows[::-1]], [cols, cols[::-1]])
    return [case.rearranged(*order) for order in orders]


class Evidence:
    """The program's answers to many cases. Each is asked for once, if it is needed."""

    def __init__(self, judge: Judge, cases: list[Case]) -> None:
        self.judge = judge
        self.cases = cases
        self.answers: dict[Case, Answer] = {}

    def supports(self, broken: GameMaker, house: House) -> bool:
        """Whether a broken game fails other cases too, just as the program does."""
        predicted = self.predictions(broken, house)
        if predicted is None:
            return False
        wrong = [
            case for case in predicted if self.judge.is_wrong(case, predicted[case])
        ]
        return len(wrong) >= OTHER_FAILURES and self.confirms(predicted)

    def predictions(self, broken: GameMaker, house: House) -> dict[Case, Answer] | None:
        """A broken game's answers. None as soon as the program is known to differ."""
        pictures: dict[Case, Answer] = {}
        troubles: dict[Case, Answer] = {}
        for case in self.cases:
            answer = answer_of(broken, case, house)
            if isinstance(answer, Trouble):
                troubles[case] = answer
            elif answer is not None:
                if case in self.answers and not self.fits(case, answer):
                    return None
                pictures[case] = answer
        # A hang or a crash is slow to see, so only a few are tried.
        first_troubles = dict(islice(troubles.items(), OTHER_FAILURES))
        return first_troubles | pictures

    def confirms(self, predicted: dict[Case, Answer]) -> bool:
        """Whether the program gives each of these answers."""
        unasked = [case for case in predicted if case not in self.answers]
        for case, got, _ in self.judge.attempts(unasked):
            self.answers[case] = got
            if isinstance(got, Trouble) and not self.fits(case, predicted[case]):
                return False  # To go on could mean a new process for every case.
        return all(self.fits(case, answer) for case, answer in predicted.items())

    def fits(self, case: Case, predicted: Answer) -> bool:
        """Whether the program's answer to a case is as predicted, or is excused."""
        got = self.answers[case]
        is_excused = self.judge.is_excused(case, got)
        return is_excused or is_predicted(self.judge, predicted, got)


def answer_of(broken: GameMaker, case: Case, house: House) -> Answer | None:
    """What a broken game answers. None if programs with its mistake could differ."""
    try:
        return played(case, house, broken).shown()
    except Endless:
        return ENDLESS
    except OffTheBoard:
        return OFF_THE_BOARD
    except (Unfair, RecursionError):
        return None


def is_predicted(judge: Judge, predicted: Answer, got: Answer) -> bool:
    """Whether a program's answer is the one that a broken game gives."""
    if isinstance(got, Trouble):
        # An endless recursion meets Python's limit, where an endless loop would hang.
        kind = TroubleKind.HANG if got.too_deep else got.kind
        return isinstance(predicted, Trouble) and predicted.kind is kind
    if isinstance(predicted, Trouble):
        return False
    if judge.agrees(predicted, got):
        return True
    states_agree = got.state == predicted.state or not judge.stage.checks_state
    return states_agree and alike_but_for_mines(predicted.rows, got.rows)


def alike_but_for_mines(rows: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Whether two pictures are the same, except where the first has an open mine."""
    row_lengths = [len(row) for row in rows]
    other_lengths = [len(row) for row in others]
    if row_lengths != other_lengths:
        return False
    pairs = zip("".join(rows), "".join(others), strict=True)
    return all(face in (other, MINE_FACE) for face, other in pairs)
