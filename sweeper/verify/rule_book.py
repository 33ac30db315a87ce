"""The stages, rules and examples of docs/rules.md. A test keeps the two alike."""

from enum import IntEnum
from typing import NamedTuple

from sweeper.verify.cases import Case, Move


class Rule(IntEnum):
    """The rules, by their numbers in the book."""

    REVEAL = 1
    CLUE = 2
    FLOOD = 3
    LOSS = 4
    WIN = 5
    REPEAT = 6
    FLAG = 7
    FLAG_ON_OPEN = 8
    FLAGS_ELSEWHERE = 9
    CHORD = 10
    NO_CHORD = 11
    DEAL = 12


RULE_TEXTS = {
    Rule.REVEAL: "Every cell starts hidden. A reveal opens the one cell that it names.",
    Rule.CLUE: "An open cell shows its clue: how many of its neighbours are mines.",
    Rule.FLOOD: "A cell that opens with a clue of 0 opens all its hidden neighbours.",
    Rule.LOSS: "The game is lost when a mine is opened.",
    Rule.WIN: "The game is won as soon as every safe cell is open.",
    Rule.REPEAT: "Revealing a cell that is already open changes nothing.",
    Rule.FLAG: "A flag move puts a flag on a hidden cell, or takes that flag off.",
    Rule.FLAG_ON_OPEN: "A flag move on an open cell changes nothing.",
    Rule.FLAGS_ELSEWHERE: "Flags change nothing else, except as your house rules say.",
    Rule.CHORD: (
        "A chord on an open cell that has exactly as many flags round it "
        "as its clue opens all its unflagged neighbours."
    ),
    Rule.NO_CHORD: "Any other chord changes nothing.",
    Rule.DEAL: (
        "A deal puts the mines on different cells, "
        "which can be any but the first one opened."
    ),
}


class Stage(NamedTuple):
    """One step of the check. Its cases use only the rules up to `last_rule`."""

    name: str
    last_rule: Rule

    def has(self, rule: Rule) -> bool:
        """Whether a program must keep this rule to pass the stage."""
        return rule <= self.last_rule

    @property
    def checks_state(self) -> bool:
        """Whether the state is looked at. Where it is not, no case ends the game."""
        return self.has(Rule.WIN)


CLUES = Stage("clues", Rule.CLUE)
FLOOD = Stage("flood", Rule.FLOOD)
ENDING = Stage("ending", Rule.REPEAT)
FLAGS = Stage("flags", Rule.FLAGS_ELSEWHERE)
CHORDS = Stage("chord", Rule.NO_CHORD)
DEAL = Stage("deal", Rule.DEAL)
STAGES = [CLUES, FLOOD, ENDING, FLAGS, CHORDS, DEAL]

FLOOD_OPENS_FLAGS = "flood_opens_flags"
REVEAL_OPENS_FLAGS = "reveal_opens_flags"
FLAGS_ARE_LIMITED = "flags_are_limited"
FLAGS_CAN_WIN = "flags_can_win"
REVEAL_CHORDS = "reveal_chords"
HOUSE_RULE_TEXTS = {
    FLOOD_OPENS_FLAGS: "The flood opens a flagged cell",
    REVEAL_OPENS_FLAGS: "A reveal opens a flagged cell",
    FLAGS_ARE_LIMITED: "There are only as many flags as mines",
    FLAGS_CAN_WIN: "Flagging all the mines, and nothing else, also wins",
    REVEAL_CHORDS: "A reveal on an open cell chords",
}

House = dict[str, bool]  # A house rule that is not yet known is left out.


def example(picture: str, moves: str) -> Case:
    """Make a case from rows separated by spaces, and moves separated by commas."""
    rows = picture.split()
    mines = set()
    for row, symbols in enumerate(rows):
        mines |= {(row, col) for col, symbol in enumerate(symbols) if symbol == "*"}
    words = [move.split() for move in moves.split(",")]
    made = tuple(Move(action, int(row), int(col)) for action, row, col in words)
    return Case(
        width=len(rows[0]), height=len(rows), mines=frozenset(mines), moves=made
    )


EXAMPLES = {
    Rule.REVEAL: example("*.. ...", "reveal 0 1"),
    Rule.CLUE: example("*.*. ...* *...", "reveal 1 1, reveal 2 3"),
    Rule.FLOOD: example(".*... ..... *....", "reveal 0 4"),
    Rule.LOSS: example("*..", "reveal 0 0"),
    Rule.WIN: example("*..", "reveal 0 2"),
    Rule.REPEAT: example(".*.", "reveal 0 0, reveal 0 0"),
    Rule.FLAG: example("*.*.", "flag 0 1, flag 0 1, flag 0 2"),
    Rule.FLAG_ON_OPEN: example(".*.", "reveal 0 0, flag 0 0"),
    Rule.FLAGS_ELSEWHERE: example("*.*.", "flag 0 0, flag 0 3, reveal 0 1"),
    Rule.CHORD: example("*..* ....", "reveal 0 1, flag 0 0, chord 0 1"),
    Rule.NO_CHORD: example("*..*", "reveal 0 1, chord 0 1"),
}
HOUSE_EXAMPLES = {
    FLOOD_OPENS_FLAGS: example("..*.", "flag 0 1, reveal 0 0"),
    REVEAL_OPENS_FLAGS: example(".*.", "flag 0 0, reveal 0 0"),
    FLAGS_ARE_LIMITED: example(".*.", "flag 0 0, flag 0 2"),
    FLAGS_CAN_WIN: example(".*.", "flag 0 1"),
    REVEAL_CHORDS: example("*..*.", "reveal 0 1, flag 0 0, reveal 0 1"),
}
