"""`verify` as it is typed, with each game in a real process."""

import json
import os
import re
import runpy
import signal
import subprocess
import sys
from pathlib import Path
from textwrap import dedent

import checking
import pytest
from helpers import ROOT
from hypothesis import given
from hypothesis import strategies as st
from learner import FAULTS, source_with

from sweeper.english import quoted
from sweeper.verify import deals, piped, running, telling
from sweeper.verify.cases import Shown
from sweeper.verify.python_file import PythonFile
from sweeper.verify.rule_book import EXAMPLES, Rule
from sweeper.verify.stages import Failure

PLAY = "def play(width, height, mines, moves):\n"
OUR_GAME = """
    from minesweeper import Game, Level

    def play(width, height, mines, moves):
        game = Game.from_mines(width, height, mines)
        actions = {"reveal": game.reveal, "flag": game.mark, "chord": game.chord}
        for action, row, col in moves:
            actions[action]((row, col))
        return game.position().rows, game.state.value if game.over else "playing"

    def deal(width, height, count, first):
        return Game(Level(width, height, count), first="safe").deal(first)
"""
# It makes a game with `play` into a program that reads all its input, and then prints.
READER = """
import sys
words = iter(sys.stdin.read().split())
names = {"r": "reveal", "f": "flag", "c": "chord"}
lines = []
for word in words:
    width, height, count, length = int(word), *(int(next(words)) for _ in range(3))
    mines = {(int(next(words)), int(next(words))) for _ in range(count)}
    moves = []
    for _ in range(length):
        moves.append((names[next(words)], int(next(words)), int(next(words))))
    rows, state = play(width, height, mines, moves)
    lines += [*rows, state]
print(*lines, sep="\\n")
"""


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(running, "START_SECONDS", 60)  # A busy machine fails no test.
    monkeypatch.setattr(running, "CASE_SECONDS", 60)
    checking.share_cases(monkeypatch)


@pytest.fixture
def verify(run):
    def verify(source, *options, name="game.py"):
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(dedent(source), encoding="utf-8")
        return run("verify", name, *options)

    return verify


@pytest.fixture
def verify_piped(run):
    def verify(source, *options):
        Path("game.py").write_text(source, encoding="utf-8")
        return run("verify", "--run", f"{quoted(sys.executable)} -S game.py", *options)

    return verify


def pasted(report):
    """What the report's line to paste prints."""
    line = re.search(r"To run .*:\n  (.*)", report)[1]
    path = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
    environment = os.environ | {"PATH": path}
    options = {"shell": True, "capture_output": True, "text": True, "env": environment}
    return subprocess.run(line, **options).stdout


# ---- Games that work -----------------------------------------------------------------


def test_the_one_page_game_passes_every_stage(run):
    game = ROOT / "examples" / "small_game.py"
    status, out, err = run("verify", game, "--stage", "deal", "--json")
    report = json.loads(out)
    assert (status, err, report["passed"], report["failure"]) == (0, "", True, None)
    names = ["clues", "flood", "ending", "flags", "chord", "deal"]
    assert report["stages"] == [{"name": name, "passed": True} for name in names]
    assert list(report["house_rules"].values()) == [False] * 5
    assert "recursion limit" in report["notes"][0]


def test_our_own_game_passes_every_stage(verify):
    status, out, _ = verify(OUR_GAME, "--stage", "deal")
    assert status == 0
    assert "deal    passed" in out
    assert "A reveal on an open cell chords: yes" in out
    assert out.count(": no\n") == 4
    assert "Note" not in out


def test_the_default_stops_after_flags_and_offers_the_next_stage(verify):
    status, out, _ = verify(source_with("chord spares mines"), "--size", "3x2")
    assert status == 0
    assert "chord  " not in out
    assert out.endswith("To check the next stage too, use --stage chord\n")


def test_a_file_without_deal_is_told_so(verify):
    source = source_with().replace("def deal", "def other")
    status, out, _ = verify(source, "--stage", "deal", "--size", "2x1", "--json")
    assert status == 0
    assert json.loads(out)["stages"][-1]["name"] == "chord"
    assert "deal was not run" in json.loads(out)["notes"][0]


def test_printing_and_changing_the_arguments_do_no_harm(verify):
    noisy = "print('{', end=''); __import__('os').write(1, b'}\\n'); board = Board("
    source = source_with().replace("board = Board(", noisy)
    source = source.replace("self.flags = set()", "self.flags = mines.clear() or set()")
    status, out, err = verify(source, "--stage", "clues")
    assert (status, err) == (0, "")
    assert "play changes the mines or the moves" in out


def test_a_file_can_import_its_own_minesweeper_py(verify):
    Path("work").mkdir()
    Path("work/minesweeper.py").write_text(source_with("never passes 1"))
    status, out, _ = verify("from minesweeper import play", name="work/my game.py")
    assert status == 1
    assert "Cause: A clue never passes 1." in out
    assert "playing" in pasted(out)


@pytest.mark.parametrize("name", ["small_game.py", "my_game.py"])
def test_the_examples_can_be_played(name):
    every_cell = "".join(f"r {row} {col}\n" for row in range(9) for col in range(9))
    typed = f"\nx 1 1\nr 9 0\nr a b\nF 0 0\nf 0 0\n{every_cell}"
    words = [sys.executable, "-S", ROOT / "examples" / name]
    done = subprocess.run(words, input=typed, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.count("Type a letter") == 4
    if name == "small_game.py":
        assert "0: F . . ." in done.stdout
        assert done.stdout.endswith(("You lost.\n", "You won.\n"))
    else:
        assert "8: 0 0 0 0 0 0 0 0 0" in done.stdout


def test_the_first_cell_that_opens_is_safe_after_a_reveal_that_opened_none():
    game = runpy.run_path(str(ROOT / "examples" / "small_game.py"))
    typed = iter([("flag", 0, 0), ("reveal", 0, 0), ("reveal", 0, 1)])
    states = []
    names = game["main"].__globals__
    names["ask"] = lambda width, height: next(typed)
    names["print"] = lambda *words: states.extend(words)
    game["main"](width=2, height=1, count=1)
    assert states[-1] == "You won."


# ---- Reports -------------------------------------------------------------------------


def test_a_failure_is_drawn_with_its_rule_its_cause_and_a_line_to_paste(verify):
    status, out, err = verify(source_with("four ways"))
    assert (status, err) == (1, "")
    assert out.startswith(
        dedent("""\
        clues   passed
        flood   FAILED

        Rule 3: A cell that opens with a clue of 0 opens all its hidden neighbours.

        The board is 4 wide and 3 high. Moves: reveal 0 3

          Mines             Yours             Expected
             0  1  2  3        0  1  2  3        0  1  2  3
          0  .  *  .  .     0  H  H  1  0     0  H  H  1  0
          1  .  .  .  .     1  H [H] 1  0     1  H [2] 1  0
          2  *  .  .  .     2  H  1  0  0     2  H  1  0  0
                            playing           playing

        Cause: The flood goes four ways, and never diagonally.
        """)
    )
    assert pasted(out) == "(['HH10', 'HH10', 'H100'], 'playing')\n"
    assert verify(source_with("four ways")) == (status, out, err)


def test_the_starting_file_fails_the_first_stage(run):
    status, out, _ = run("verify", ROOT / "examples" / "my_game.py", "--json")
    assert status == 1
    assert json.loads(out) == {
        "passed": False,
        "stages": [{"name": "clues", "passed": False}],
        "house_rules": {},
        "notes": [],
        "failure": {
            "stage": "clues",
            "width": 3,
            "height": 1,
            "mines": [[0, 0]],
            "moves": [["reveal", 0, 1]],
            "expected": {"rows": ["H1H"], "state": "playing"},
            "got": {"rows": ["H0H"], "state": "playing"},
            "rule": 2,
            "cause": None,
        },
    }


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "division by zero, at game.py, line 2."),
        ("input('?')", "It called input(), at game.py, line 2."),
        ("raise SystemExit", "It called exit(), at game.py, line 2."),
        ("__import__('os')._exit(3)", "It ended with status 3"),
        ("pass", "  None     (['H1H'], 'playing')"),
        ("return [['H'] * 3], 'playing'", "([['H', 'H', 'H']], 'playing')    (['H1H']"),
        ("return ['H'], 'playing'", "Look at row 0."),
        ("print('\\x1b[2J'); raise OSError('\\x1b]0;')", "It also printed:\n  ?[2J"),
    ],
)
def test_a_play_that_gives_no_board_fails_the_first_stage(verify, body, words):
    status, out, err = verify(f"{PLAY}    {body}")
    assert (status, err) == (1, "")
    assert words in out
    assert "\x1b" not in out


def test_an_exception_in_a_package_of_the_learners_comes_with_its_line(verify):
    Path("lib").mkdir()
    Path("lib/rules.py").write_text(f"{PLAY}    return [][0]")
    _, out, _ = verify("from lib.rules import play", name="site.py")
    assert "list index out of range, at rules.py, line 2." in out
    assert "run_path('site.py')" in out


def test_a_game_that_keeps_something_between_cases_is_told_so(verify):
    source = source_with().replace("self.opened = 0", "self.opened = len(KEPT)")
    source = source.replace("self.opened += 1", "self.opened += 1; KEPT.append(1)")
    status, out, _ = verify(f"KEPT = []\n{source}", "--size", "3x1")
    assert status == 1
    assert "right alone, but wrong after an earlier one" in out
    assert len(pasted(out).splitlines()) == 2


def test_a_game_that_is_wrong_only_once_is_told_so(verify):
    once = dedent("""
        import os
        if not os.path.exists("ran"):
            os.mkdir("ran")
            Board.reveal = print
    """)
    status, out, _ = verify(source_with() + once)
    assert status == 1
    assert "wrong once, and right when it was asked again" in out


@pytest.mark.parametrize("name", [n for n in FAULTS if FAULTS[n].stage == "deal"])
def test_a_bad_deal_is_found_and_can_be_made_again(name, monkeypatch):
    monkeypatch.setattr(deals, "SIZES", [(2, 1), (3, 1), (5, 4)])  # None is too full.
    Path("game.py").write_text(source_with(name))
    file = PythonFile("game.py")
    bad = deals.first_bad_deal(file, None)
    assert bad.cause == (deals.TWO_ON_ONE_CELL if FAULTS[name].cause else None)
    report = "\n".join(telling.deal_paragraphs(bad, file)[-1])
    assert eval(pasted(report)) == set(bad.mines)


def test_the_json_of_a_bad_deal_has_the_mines_that_it_returned(verify):
    source = source_with() + "def deal(width, height, count, first): return [first]"
    status, out, _ = verify(source, "--size", "2x1", "--stage", "deal", "--json")
    failure = json.loads(out)["failure"]
    assert status == 1
    assert (failure["stage"], failure["rule"], failure["mines"]) == (
        "deal",
        12,
        [[0, 0]],
    )


@given(st.lists(st.text(max_size=6), max_size=4), st.text(max_size=8))
def test_any_answer_can_be_drawn(rows, state):
    right = Shown(("H1H", "HHH"), "playing")
    for got in Shown(tuple(rows), state), Shown(tuple(rows), "lost"):
        failure = Failure(EXAMPLES[1], [right], got, Rule.REVEAL, None, [], rows)
        paragraphs = telling.failure_paragraphs(failure, piped.PipedProgram("game"))
        assert any("Yours" in line for lines in paragraphs for line in lines)


# ---- Bad files and options -----------------------------------------------------------


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("x = 1\ndef play(:", "SyntaxError: invalid syntax, at game.py, line 2."),
        ("x = 1", "game.py has no function play."),
        ("import no_such_module", "No module named 'no_such_module'"),
        ("while True:\n try: input()\n except: pass", 'if __name__ == "__main__"'),
        ("raise SystemExit(0)", 'if __name__ == "__main__"'),
    ],
)
def test_a_file_that_cannot_be_loaded_is_bad_input(verify, source, words):
    status, out, err = verify(source, "--json")
    assert (status, out) == (2, "")
    assert words in err


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ([], "Name the game to check"),
        (["missing.py"], "There is no file missing.py."),
        (["."], "is a folder"),
        (["game.js", "--run", "node"], "not both"),
        (["--run", " "], "--run needs a command"),
        (["--run", "no-such-program"], "Cannot run no-such-program."),
        (["game.py", "--stage", "flag"], "There is no stage flag."),
        (["game.py", "--size", "1x1"], "no room for a mine"),
        (["game.py", "--size", "256x2"], "Use sides from 1 to 255."),
    ],
)
def test_bad_options(run, options, words):
    status, out, err = run("verify", *options)
    assert (status, out) == (2, "")
    assert words in err


# ---- Other languages -----------------------------------------------------------------


def test_a_case_is_given_in_the_documented_form():
    case = EXAMPLES[1]._replace(width=4, moves=(("reveal", 0, 3), ("flag", 0, 0)))
    assert piped.input_lines(case) == ["4 2 1 2", "0 0", "r 0 3", "f 0 0"]


def test_a_piped_game_passes_however_it_spaces_its_lines(verify_piped):
    spaced = READER.replace("[*rows, state]", "[*rows, state + ' \\r', '']")
    source = source_with(flags_can_win=True).replace('["BOOM!"]', '[" "] * height')
    status, out, _ = verify_piped(source + spaced, "--stage", "chord")
    assert status == 0
    assert "also wins: yes" in out


def test_a_fault_in_a_piped_game_is_made_small(verify_piped):
    status, out, _ = verify_piped(source_with("never passes 1") + READER)
    assert status == 1
    assert "Cause: A clue never passes 1." in out
    assert pasted(out).split() == ["HHH", "H1H", "playing"]


def test_a_crash_is_traced_to_its_case_though_no_answer_was_flushed(verify_piped):
    crash = "assert self.real[r][c] != 2\n        self.opened += 1"
    source = source_with().replace("self.opened += 1", crash) + READER
    status, out, _ = verify_piped(source, "--json")
    failure = json.loads(out)["failure"]
    assert status == 1
    assert failure["got"] == {"error": "It ended with status 1 before it had answered."}
    assert (len(failure["mines"]), len(failure["moves"])) == (2, 1)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        ("print('H 1 H'); print('playing')", "H 1 H      H1H"),
        ("print('Welcome!\\x1b[H', 'H1H', 'playing', sep='\\n')", "Welcome!?[H    H1H"),
        ("pass", "(nothing)"),
        ("while True: print('H1H')", "It printed without end."),
    ],
)
def test_output_in_the_wrong_form_is_shown_beside_the_right(
    verify_piped, source, words
):
    status, out, _ = verify_piped(source, "--size", "3x1")
    assert status == 1
    assert words in out


def test_a_program_that_answers_one_case_is_told_to_go_on(verify_piped):
    one_case = READER.replace(
        "lines += [*rows, state]", "lines += [*rows, state]; break"
    )
    status, out, _ = verify_piped(source_with() + one_case)
    assert status == 1
    assert "It ended with cases still to read." in out


@given(st.integers(1, 40), st.integers(0, 40), st.integers(0, 40))
def test_the_search_for_the_case_at_fault(low, before, after):
    first = low + before
    assert piped.first_true(lambda number: number >= first, low, first + after) == first


# ---- Hangs, and what is left behind --------------------------------------------------


def test_a_hang_is_a_failure_like_any_other(verify, monkeypatch):
    monkeypatch.setattr(running, "CASE_SECONDS", 0.5)
    status, out, _ = verify(f"{PLAY}    while True: pass", "--size", "2x2", "--json")
    failure = json.loads(out)["failure"]
    assert status == 1
    assert failure["got"]["error"].startswith("It was still running after 0.5 s")
    assert (len(failure["mines"]), len(failure["moves"])) == (1, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="It needs POSIX signals.")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_no_process_is_left_behind(name):
    os.mkfifo("alive")  # It ends when no process holds it open.
    Path("game.py").write_text(
        f"import os\n{PLAY}"
        "    pipe = os.open('alive', os.O_WRONLY)\n"
        "    if os.fork() == 0: os.write(pipe, b'!')\n"
        "    while True: pass"
    )
    words = [sys.executable, ROOT / "minesweeper.py", "verify", "game.py"]
    with subprocess.Popen(words, stderr=subprocess.PIPE) as checker:
        with open("alive", "rb", buffering=0) as alive:
            assert alive.read(1) == b"!"
            checker.send_signal(getattr(signal, name))
            assert set(alive.read()) <= set(b"!")
        assert checker.stderr.read() == b""
    assert abs(checker.returncode) % 128 == getattr(signal, name)


def test_a_game_does_not_import_the_checker():
    code = "import sys, sweeper.cli, sweeper.launch; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True)
    assert b"sweeper.launch" in done.stdout
    assert b"verify" not in done.stdout
    assert b"sweeper.processes" not in done.stdout
