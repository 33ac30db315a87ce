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
    Kind,
    Shown,
    Trouble,
)
from sweeper.verify.judge import SHALLOW_FLOOD, Attempt, Judge
from sweeper.verify.mistakes import MISTAKES, Endless, OffTheBoard
from sweeper.verify.reference import GameMaker, Unfair, played
from sweeper.verify.rule_book import House, Rule

ENDLESS = Trouble(Kind.HANG, "The flood never ends.")
OFF_THE_BOARD = Trouble(Kind.CRASH, "It looks at a cell that is off the board.")
OTHER_FAILURES = 2  # that a mistake must foretell, besides the one that is shown


def rule_broken(judge: Judge, failure: Attempt) -> Rule:
    """The rule to look up. A smallest case goes wrong at its last move."""
    case, got, _ = failure
    *earlier_moves, last_move = case.moves
    before = played(case._replace(moves=tuple(earlier_moves)), judge.houses[0])
    rule = before.rule_for(last_move)
    if isinstance(got, Trouble):
        return Rule.REVEAL if got.kind is Kind.WRONG_FORM else rule

    right = judge.right_answers(case)[0]
    has_flags = any(move.action == FLAG for move in case.moves)
    if judge.stage.checks_state and is_wrong_about_winning(right, got):
        if rule is Rule.REPEAT:
            return rule
        return Rule.FLAGS_ASIDE if has_flags and rule < Rule.CHORD else Rule.WIN
    if rule not in (Rule.CLUE, Rule.FLOOD):
        return rule
    if has_flags:
        return Rule.FLAGS_ASIDE
    if judge.stage.checks_state and got.state != right.state:
        return Rule.LOSS if got.state == LOST else Rule.WIN
    clues = clues_in(got)
    if any(clues.get(cell, clue) != clue for cell, clue in clues_in(right).items()):
        return Rule.CLUE
    if rule is Rule.CLUE and got.state != LOST:
        return Rule.REVEAL  # No clue is wrong, so the wrong cells are open.
    return rule


def is_wrong_about_winning(right: Shown, got: Shown) -> bool:
    """Whether a win is claimed too soon, or missed though the right cells are open."""
    if right.state == WON:
        return got.state == PLAYING and clues_in(got) == clues_in(right)
    return right.state == PLAYING and got.state == WON


def clues_in(shown: Shown) -> dict[Cell, str]:
    """The digit on each open cell of a picture."""
    clues: dict[Cell, str] = {}
    for row, faces in enumerate(shown.rows):
        clues |= {(row, col): face for col, face in enumerate(faces) if face.isdigit()}
    return clues


def cause_of(judge: Judge, failure: Attempt, cases: list[Case]) -> str | None:
    """The one mistake that foretells the program's answer here and in all the cases."""
    largest = max(SHALLOW_FLOOD, failure.case.area)
    others = dict.fromkeys(judge.fair([*mirror_images(failure.case), *cases]))
    others.pop(failure.case, None)
    evidence = Evidence(judge, [case for case in others if case.area <= largest])
    causes = set()
    for mistake in MISTAKES:
        for form, house in product(mistake.forms, judge.houses):
            foretold = answer_of(form, failure.case, house)
            if foretold is None or not is_foretold(judge, foretold, failure.got):
                continue
            if evidence.supports(form, house):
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

    def supports(self, form: GameMaker, house: House) -> bool:
        """Whether a broken game answers as the program does, and is often wrong."""
        foretold: dict[Case, Answer] = {}
        troubles: dict[Case, Answer] = {}
        for case in self.cases:
            answer = answer_of(form, case, house)
            if isinstance(answer, Trouble):
                troubles[case] = answer
            elif answer is not None:
                if case in self.answers and not self.fits(case, answer):
                    return False
                foretold[case] = answer
        # A hang or a crash is slow to see, so only a few are tried.
        foretold = dict(islice(troubles.items(), OTHER_FAILURES)) | foretold
        wrong = [case for case in foretold if self.judge.is_wrong(case, foretold[case])]
        if len(wrong) < OTHER_FAILURES:
            return False
        unasked = [case for case in foretold if case not in self.answers]
        for case, got, _ in self.judge.attempts(unasked):
            self.answers[case] = got
            if isinstance(got, Trouble) and not self.fits(case, foretold[case]):
                return False  # To go on could mean a new process for every case.
        return all(self.fits(case, answer) for case, answer in foretold.items())

    def fits(self, case: Case, foretold: Answer) -> bool:
        """Whether the program's answer to a case is no evidence against this one."""
        got = self.answers[case]
        is_excused = self.judge.is_excused(case, got)
        return is_excused or is_foretold(self.judge, foretold, got)


def answer_of(form: GameMaker, case: Case, house: House) -> Answer | None:
    """What a broken game answers. None if programs with its mistake could differ."""
    try:
        return played(case, house, form).shown()
    except Endless:
        return ENDLESS
    except OffTheBoard:
        return OFF_THE_BOARD
    except (Unfair, RecursionError):
        return None


def is_foretold(judge: Judge, foretold: Answer, got: Answer) -> bool:
    """Whether a program's answer is the one that a broken game gives."""
    if isinstance(got, Trouble):
        kind = Kind.HANG if got.too_deep else got.kind  # A recursion cannot hang.
        return isinstance(foretold, Trouble) and foretold.kind is kind
    if isinstance(foretold, Trouble):
        return False
    if judge.agrees(foretold, got):
        return True
    states_agree = got.state == foretold.state or not judge.stage.checks_state
    return states_agree and alike_but_for_mines(foretold.rows, got.rows)


def alike_but_for_mines(rows: tuple[str, ...], others: tuple[str, ...]) -> bool:
    """Whether two pictures are the same, except where the first has an open mine."""
    if list(map(len, rows)) != list(map(len, others)):
        return False
    pairs = zip("".join(rows), "".join(others), strict=True)
    return all(face in (other, MINE_FACE) for face, other in pairs)
