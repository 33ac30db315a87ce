"""The summary that a review opens with."""

import math
from itertools import pairwise

from minesweeper import plural
from solver import percent
from sweeper.coach.review import Judged
from sweeper.rules.moves import TimedMove

PAUSES_TOLD = 3
SHORTEST_PAUSE = 1.0  # seconds


def summary(moves: list[TimedMove], gambles: list[Judged]) -> str:
    slips = [each for each in gambles if each.risk.slip]
    guesses = [each for each in gambles if not each.risk.slip]
    counts = f"{plural(len(slips), 'slip')} and {forced_guesses(len(guesses))}"
    text = f"{plural(len(moves), 'move')}, with {counts}."
    if guesses:
        survival = percent(math.prod(1 - each.risk.chance for each in guesses))
        which = "it" if len(guesses) == 1 else "them all"
        about = "" if all(each.risk.exact for each in guesses) else "about "
        text += f" The chance of surviving {which} was {about}{survival}%."
    if pauses := longest_pauses(moves):
        text += f"\nLongest pauses: {pauses}."
    return text


def forced_guesses(count: int) -> str:
    return "1 forced guess" if count == 1 else f"{count} forced guesses"


def longest_pauses(moves: list[TimedMove]) -> str:
    pauses = {}
    for number, (earlier, move) in enumerate(pairwise(moves), 2):
        if move.seconds - earlier.seconds >= SHORTEST_PAUSE:
            pauses[number] = move.seconds - earlier.seconds
    longest = sorted(pauses, key=lambda number: -pauses[number])[:PAUSES_TOLD]
    return ", ".join(
        f"{pauses[number]:.1f} s before move {number}" for number in longest
    )
