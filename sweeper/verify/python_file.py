"""A game that is a Python file with a function `play`. It runs in `host.py`."""

import json
import keyword
import os
import re
import sys
from pathlib import Path
from typing import Any

from minesweeper import InputError
from sweeper.english import python_command, quoted
from sweeper.verify import running
from sweeper.verify.cases import Answer, Case, Shown, Trouble, TroubleKind
from sweeper.verify.programs import Results, ending_text
from sweeper.verify.running import Limits, Run

HOST = os.path.join(os.path.dirname(__file__), "host.py")
# With these, a set of strings has the same order in each run, and prints arrive whole.
ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONIOENCODING": "utf-8",
    "PYTHONUNBUFFERED": "1",
    "PYTHONDONTWRITEBYTECODE": "1",
}
SIGNATURE = "play(width, height, mines, moves)"
MAIN_GUARD = 'Put the lines that start your game under: if __name__ == "__main__":'
ONLY_RETURN = "It should work from its arguments alone, and return its answer."
CHANGED_ARGUMENTS = (
    "play changes the mines or the moves that it is given. That does no harm here, "
    "as each call gets copies, but it would surprise another caller."
)

Message = dict[str, Any]


class PythonFile:
    """A learner's file. Any call raises InputError if it cannot be loaded."""

    def __init__(self, path: str) -> None:
        if os.path.isdir(path):
            raise InputError(f"{path} is a folder. Name the Python file that has play.")
        if not os.path.isfile(path):
            raise InputError(f"There is no file {path}. Check its name and folder.")
        self.path = path
        self.notes: list[str] = []
        self.has_deal = False  # known after the first call

    def play(self, cases: list[Case]) -> Results:
        """Start the program afresh, and give it these cases in order."""
        requests = [
            {"function": "play", "seed": 0, "arguments": arguments_of(case)}
            for case in cases
        ]
        replies, printed = self.call(requests, max(case.area for case in cases))
        return Results([self.answer_from(reply) for reply in replies], printed)

    def answer_from(self, reply: Message | Trouble) -> Answer:
        """The answer in one reply of `play`."""
        if isinstance(reply, Trouble):
            return reply
        if "returned" in reply:
            error = "play must return a list with a string for each row, and the state."
            return Trouble(TroubleKind.WRONG_FORM, error, (reply["returned"],))
        if reply["changed"]:
            self.notes = [CHANGED_ARGUMENTS]
        return Shown(tuple(reply["rows"]), reply["state"])

    def call(
        self, requests: list[Message], cells: int
    ) -> tuple[list[Message | Trouble], list[str]]:
        """Make these calls in a new process. Return its replies and what it printed."""
        seconds = running.seconds_for(cells)
        steps = 1 + len(requests)  # The file is loaded, and then each call is made.
        # A step sends its reply, and before that it may send a message that it is slow.
        most_lines = 2 * steps
        run = running.run(
            [sys.executable, HOST, self.path],
            "".join(json.dumps(request) + "\n" for request in requests),
            Limits(running.START_SECONDS, seconds, most_lines),
            variables=ENVIRONMENT,
        )
        loaded, *replies = self.replies_in(run, seconds, steps)
        self.check_loaded(loaded)
        return replies, run.printed

    def replies_in(
        self, run: Run, seconds: int, wanted: int
    ) -> list[Message | Trouble]:
        """What came of loading the file, and then of each call."""
        replies: list[Message | Trouble] = []
        slow_in = ""
        for line in run.lines:
            if not line.endswith("}"):  # The process was stopped in mid-line.
                break
            message = json.loads(line)
            slow_in = message.get("slow_in", "")
            if "error" in message:
                replies.append(trouble_from(message, is_loaded=bool(replies)))
            elif not slow_in:
                replies.append(message)
        if len(replies) == wanted:
            return replies
        if run.stop:
            limit = seconds if replies else running.START_SECONDS
            return [*replies, hang(run, limit, slow_in)]
        if run.status == 0 and replies and isinstance(replies[-1], Trouble):
            return replies  # The host has said why it left.
        return [*replies, Trouble(TroubleKind.CRASH, ending_text(run.status))]

    def check_loaded(self, reply: Message | Trouble) -> None:
        """Refuse a file that cannot be loaded, or that has no `play`."""
        if isinstance(reply, Trouble):
            lines = [f"{self.path} cannot be loaded. {reply.error}", *reply.details]
            if reply.kind is TroubleKind.HANG:
                lines.append(MAIN_GUARD)
            if not self.path.lower().endswith(".py"):
                lines.append('For another language, use --run "COMMAND".')
            raise InputError(*lines)
        self.has_deal = "deal" in reply["functions"]
        if "play" not in reply["functions"]:
            raise InputError(f"{self.path} has no function play. Add {SIGNATURE}.")

    def right_form(self, shown: Shown) -> list[str]:
        """An answer, as `play` should return it."""
        return [repr((list(shown.rows), shown.state))]

    def line_to_paste(self, cases: list[Case]) -> str:
        """A shell command that gives the program just these cases."""
        calls = []
        for case in cases:
            mines = ", ".join(map(str, sorted(case.mines)))
            moves = [tuple(move) for move in case.moves]
            arguments = f"{case.width}, {case.height}, {{{mines}}}, {moves}"
            calls.append(f"print(play({arguments}))")
        return self.command_for("play", calls)

    def command_for(self, function: str, statements: list[str]) -> str:
        """A shell command that imports a function, and runs these statements."""
        path = Path(self.path)
        steps = []
        if path.parent != Path():
            steps.append(f"import sys; sys.path.insert(0, {path.parent.as_posix()!r})")
        name = path.stem
        is_taken = keyword.iskeyword(name) or name in sys.stdlib_module_names
        if path.suffix == ".py" and name.isidentifier() and not is_taken:
            steps.append(f"from {name} import {function}")
        else:
            names = f"runpy.run_path({path.as_posix()!r})"
            steps.append(f"import runpy; {function} = {names}[{function!r}]")
        code = "; ".join(steps + statements)
        # Double quotes work in every shell, unless a path has one of these in it.
        has_shell_symbols = re.search(r'["$`!\\]', code)
        word = quoted(code) if has_shell_symbols else f'"{code}"'
        return f"{python_command()} -c {word}"


def arguments_of(case: Case) -> list[object]:
    """The arguments of `play`, in types that JSON has."""
    return [case.width, case.height, sorted(case.mines), case.moves]


def trouble_from(message: Message, is_loaded: bool) -> Trouble:
    """The trouble in the host's message about an exception, `input` or `exit`."""
    error = message["error"].rstrip(".")
    details = []
    places = []
    for path, number, function, text in message["places"]:
        places.append(f"{os.path.basename(path)}, line {number}")
        inside = f", in {function}" if function.isidentifier() else ""
        details += [f"  {places[-1]}{inside}:", f"    {text.strip()}"]
    if places:
        error += f", at {places[-1]}"
    if message.get("acts_as_a_program"):
        details.append(ONLY_RETURN if is_loaded else MAIN_GUARD)
    too_deep = message.get("too_deep", False)
    return Trouble(TroubleKind.CRASH, f"{error}.", tuple(details), too_deep)


def hang(run: Run, seconds: int, function: str) -> Trouble:
    """Describe a call that had to be stopped, and was last seen in this function."""
    doing = "printing" if run.printed_too_much else "running"
    inside = f", in {function}()" if function.isidentifier() else ""
    return Trouble(TroubleKind.HANG, f"It was still {doing} after {seconds} s{inside}.")
