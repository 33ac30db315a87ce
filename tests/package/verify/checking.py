"""Quick ways to check a game in a test."""

import json
from functools import cache
from types import SimpleNamespace

from sweeper.reports.verify import as_json
from sweeper.verify import games, judge, rule_book
from sweeper.verify.cases import Shown, Trouble, TroubleKind
from sweeper.verify.programs import Results
from sweeper.verify.stages import Check


class InProcess:
    """A game that is called directly. It saves the tests a process for each run."""

    def __init__(self, source):
        self.notes = []
        self.game = SimpleNamespace()
        exec(source, vars(self.game))

    def play(self, cases):
        return Results([self.answer(case) for case in cases], [])

    def answer(self, case):
        try:
            rows, state = self.game.play(*case[:2], set(case.mines), list(case.moves))
        except (IndexError, KeyError, RecursionError) as error:
            too_deep = isinstance(error, RecursionError)
            return Trouble(TroubleKind.CRASH, repr(error), too_deep=too_deep)
        return Shown(tuple(rows), state)


def remembering(function):
    """A function with a cache, although one of its arguments is a dict."""

    @cache
    def frozen(*arguments):
        return function(*(dict(a) if type(a) is frozenset else a for a in arguments))

    def thawed(*arguments):
        return frozen(
            *(frozenset(a.items()) if type(a) is dict else a for a in arguments)
        )

    return thawed


CASES_OF = remembering(games.cases_of)
RIGHT_ANSWER = remembering(judge.right_answer)


def share_cases(monkeypatch):
    """Make each stage's cases and right answers once for all the tests."""
    monkeypatch.setattr(games, "cases_of", CASES_OF)
    monkeypatch.setattr(judge, "right_answer", RIGHT_ANSWER)


def report_on(source, last=rule_book.CHORDS, size=None):
    """What --json would print for this game."""
    check = Check(InProcess(source), size)
    check.run(last, lambda stage, passed: None)
    return json.loads(json.dumps(as_json(check)))
