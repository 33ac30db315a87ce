"""`verify`: check somebody's own Minesweeper against the rule book."""

import json
from argparse import Namespace
from typing import Any

from minesweeper import InputError, Level
from sweeper.english import printable
from sweeper.store.store import Store
from sweeper.verify import telling
from sweeper.verify.cases import REVEAL, Answer, Trouble
from sweeper.verify.deals import BadDeal
from sweeper.verify.piped import PipedProgram
from sweeper.verify.programs import Program
from sweeper.verify.python_file import PythonFile
from sweeper.verify.rule_book import DEAL, FLAGS, HOUSE_RULE_TEXTS, STAGES, Rule, Stage
from sweeper.verify.stages import Check, Failure

FAILED = 1  # the exit status


def run(options: Namespace, store: Store) -> int:
    """Check the program, print the report, and return the exit status."""
    last = stage_named(options.stage or FLAGS.name)
    if options.size:
        check_size(*options.size)
    check = Check(program_from(options), options.size)
    if options.json:
        check.run(last, lambda stage, passed: None)
        print(json.dumps(as_json(check)))
    else:
        check.run(last, tell_stage)
        for paragraph in paragraphs(check, last):
            print()
            for line in paragraph:
                print(printable(line))
    return FAILED if check.failure else 0


def check_size(width: int, height: int) -> None:
    """Refuse a size that cannot be played."""
    Level(width, height, mines=0)  # It raises the error, and names the limit.
    if width * height == 1:
        raise InputError("A 1x1 board has no room for a mine. Use a larger --size.")


def stage_named(name: str) -> Stage:
    """The stage that --stage names."""
    for stage in STAGES:
        if stage.name == name:
            return stage
    names = ", ".join(stage.name for stage in STAGES)
    raise InputError(f"There is no stage {name}. Use one of {names}.")


def program_from(options: Namespace) -> Program:
    """The file or the command that is to be checked."""
    if options.game is not None and options.run is not None:
        raise InputError(
            "Give a Python file or --run, not both. "
            'Put a command of several words in quotes: --run "node game.js".'
        )
    if options.run is not None:
        return PipedProgram(options.run)
    if options.game is None:
        raise InputError(
            "Name the game to check: verify my_game.py, or for another language, "
            'verify --run "node game.js".'
        )
    return PythonFile(options.game)


def tell_stage(stage: Stage, passed: bool) -> None:
    """Print a stage's result at once, since making a failure small can take a while."""
    result = "passed" if passed else "FAILED"
    print(f"{stage.name:8}{result}", flush=True)


def paragraphs(check: Check, last: Stage) -> list[list[str]]:
    """All of the report that follows the list of stages."""
    found = []
    if check.house:
        lines = ["Your house rules:"]
        for name, choice in check.house.items():
            answer = "yes" if choice else "no"
            lines.append(f"  {HOUSE_RULE_TEXTS[name]}: {answer}")
        found.append(lines)
    if isinstance(check.failure, Failure):
        found += telling.failure_paragraphs(check.failure, check.program)
    elif isinstance(check.failure, BadDeal):
        assert isinstance(check.program, PythonFile)
        found += telling.deal_paragraphs(check.failure, check.program)
    found += [telling.wrapped(f"Note: {note}") for note in check.notes]
    if check.failure is None:
        found.append([closing_line(check, last)])
    return found


def closing_line(check: Check, last: Stage) -> str:
    """The last line for a program that has passed, which says what to try next."""
    later = STAGES[STAGES.index(last) + 1 :]
    if not later or (later == [DEAL] and isinstance(check.program, PipedProgram)):
        return f"It passed all {len(check.passed)} stages."
    if later == [DEAL]:
        return "It passed. The last stage checks a function deal. Use --stage deal"
    return f"It passed. To check the next stage too, use --stage {later[0].name}"


def as_json(check: Check) -> dict[str, Any]:
    """The whole report, for a program to read."""
    stages = [{"name": s.name, "passed": passed} for s, passed in check.passed.items()]
    failure = None
    if isinstance(check.failure, Failure):
        failure = {"stage": stages[-1]["name"], **failure_json(check.failure)}
    elif isinstance(check.failure, BadDeal):
        failure = {"stage": DEAL.name, **deal_json(check.failure)}
    return {
        "passed": failure is None,
        "stages": stages,
        "house_rules": check.house,
        "notes": check.notes,
        "failure": failure,
    }


def failure_json(failure: Failure) -> dict[str, Any]:
    """A game that the program played wrongly, as JSON."""
    case = failure.case
    return {
        "width": case.width,
        "height": case.height,
        "mines": sorted(case.mines),
        "moves": case.moves,
        "expected": answer_json(failure.right[0]),
        "got": answer_json(failure.got),
        "rule": failure.rule,
        "cause": failure.cause,
    }


def answer_json(answer: Answer) -> dict[str, Any]:
    """The board that a game showed, or the error that came instead, as JSON."""
    if isinstance(answer, Trouble):
        return {"error": answer.error}
    return {"rows": answer.rows, "state": answer.state}


def deal_json(bad: BadDeal) -> dict[str, Any]:
    """A bad deal as JSON, with the keys of `failure_json` and just the first move."""
    got = {"count": len(set(bad.mines)), "problem": bad.problem}
    return {
        "width": bad.request.width,
        "height": bad.request.height,
        "mines": bad.mines,
        "moves": [(REVEAL, *bad.request.first)],
        "expected": {"count": bad.request.mine_count},
        "got": answer_json(bad.trouble) if bad.trouble else got,
        "rule": Rule.DEAL,
        "cause": bad.cause,
    }
