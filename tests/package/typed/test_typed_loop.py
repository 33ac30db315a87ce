"""The typed loop: what it prints when, Ctrl-Z, and the work between lines."""

import io
import os
import sys
from types import SimpleNamespace

import pytest
from playing import drawn, say, typist
from puppet import Puppet

from minesweeper import Game, Position
from sweeper.coach.marks import chosen, group, hinted, number
from sweeper.modes.base import ArgumentKind, Chooser, Command, Context
from sweeper.modes.replies import (
    Ended,
    Hinted,
    MinesShown,
    Moved,
    NewBoard,
    Slide,
    Wait,
)
from sweeper.modes.scene import ListLine, Scene
from sweeper.patience import Stopped
from sweeper.rules.moves import boards_of
from sweeper.terminal import streams
from sweeper.typed import loop, odds, parsing, pictures, spoken
from sweeper.typed.telling import Teller, some_names

GREETING = f"4 rows, 4 columns, 3 mines. {loop.HOW_TO_MOVE}"
HELP = "Type help for the commands."


def play_of(mode, is_spoken=False):
    """Typed play in which a board, and the lines that hide one, are a word each."""
    play = typist(mode, is_spoken)
    play.picture = lambda _: "BOARD"
    play.blank_screen = lambda: "BLANK\n"
    return play


@pytest.fixture
def printed(capsys):
    return lambda: capsys.readouterr().out.splitlines()


@pytest.mark.parametrize(
    ("reply", "lines"),
    [
        ([], "BOARD"),
        (["a", "b"], "BOARD a b"),
        (["a", Wait(""), "b"], "a BOARD b standing"),
        ([NewBoard("a"), "b"], "a BOARD b standing"),
        (["a", Wait(""), "b", NewBoard(), "c"], "a b BOARD c standing"),
    ],
)
def test_what_stands_is_told_again_only_under_a_new_board(printed, reply, lines):
    play = play_of(Puppet(says=["standing"]))
    play.show([])
    assert printed() == ["BOARD", "standing"]
    play.show(reply)
    assert printed() == lines.split()


@pytest.mark.parametrize(
    ("is_game", "takes_cells", "delay", "lines"),
    [
        (True, True, None, [GREETING, "standing"]),
        (True, False, None, ["standing", HELP]),
        (False, True, None, ["standing"]),
        (False, False, 1, ["standing"]),
    ],
)
def test_a_new_mode_is_introduced_once(printed, is_game, takes_cells, delay, lines):
    mode = Puppet(says=["standing"], takes_cells=takes_cells)
    mode.is_game = is_game
    mode.delay = delay
    play = play_of(mode)
    play.introduced = None
    play.said = ["standing"]  # as the last mode did too
    play.show([], with_board=False)
    play.show([], with_board=False)
    assert printed() == lines


@pytest.mark.parametrize(("game", "blank"), [("", []), ("an id", ["BLANK"])])
def test_only_an_unfinished_game_is_pushed_out_of_sight(printed, game, blank):
    mode = Puppet()
    mode.unfinished_game = game
    mode.answers("stay", [])
    mode.answers("slow", Stopped("Stopped."))
    mode.answers("go", Puppet())
    play = play_of(mode)
    play.answer("stay")
    assert printed() == ["BOARD"]
    play.announce("Dealing")
    assert printed() == [*blank, "Dealing"]
    play.answer("slow")
    assert printed() == (["BOARD", "Stopped."] if game else ["Stopped."])
    play.navigator.trail.append(Puppet())
    play.show([])
    assert printed() == [*blank, "BOARD"]


@pytest.mark.parametrize(
    ("terminals", "lines", "prompt"),
    [([], 0, ""), (["stdin"], 60, "> "), (["stdout"], 60, "")],
)
def test_a_terminal_at_either_end_has_its_board_hidden(
    monkeypatch, terminals, lines, prompt
):
    ends = [getattr(sys, name) for name in terminals]
    monkeypatch.setattr(streams, "is_terminal", lambda stream: stream in ends)
    monkeypatch.setattr("shutil.get_terminal_size", os.terminal_size)
    assert typist(Puppet()).blank_screen() == " \n" * lines
    assert typist(Puppet()).prompt_again == prompt
    monkeypatch.undo()  # Pytest asks for the size too.


@pytest.mark.parametrize(("at", "first"), [(0, 0), (14, 0), (15, 15), (31, 30)])
@pytest.mark.parametrize(("is_spoken", "gap"), [(False, "   "), (True, ", ")])
def test_a_list_is_printed_fifteen_lines_at_a_time(printed, at, first, is_spoken, gap):
    chooser = Chooser(Context())
    chooser.known_lines = [ListLine(f"{n}   game") for n in range(50)]
    chooser.note = "A note."
    chooser.at = at
    typist(chooser, is_spoken).show([])
    assert printed() == [
        *(f"{n}{gap}game" for n in range(first, first + 15)),
        "A note.",
        f"Type one to open it, such as {at}; or play, or help.",
    ]


def test_only_prose_at_a_terminal_is_folded(monkeypatch, printed):
    monkeypatch.setenv("COLUMNS", "40")
    prose = "a" * 20 + " " + "b" * 19
    play = typist(Puppet())
    play.print_lines([prose])
    play.is_watched = True
    play.print_lines([prose, f" {prose}", f"|{prose}"])
    assert printed() == [prose, *prose.split(), f" {prose}", f"|{prose}"]


@pytest.mark.parametrize(
    ("is_watched", "seconds", "reply", "lines"),
    [
        (True, 1, ["a"], ["BOARD", "a", "standing"]),
        (True, 0, ["a"], ["a", "standing"]),
        (False, 1, ["a"], ["a", "standing"]),
        (False, 1, [NewBoard(), "a"], ["BOARD", "a", "standing"]),
    ],
)
def test_each_step_of_a_demo_is_told_though_it_is_like_the_last(
    monkeypatch, printed, is_watched, seconds, reply, lines
):
    waits = []
    monkeypatch.setattr(loop, "time", SimpleNamespace(sleep=waits.append))
    mode = Puppet(says=["standing"])
    mode.delay = seconds
    steps = [reply, reply, None]

    def advance():
        step = steps.pop(0)
        mode.has_ended = step is None
        return step or []

    mode.advance = advance
    play = play_of(mode)
    play.is_watched = is_watched
    play.play_by_itself()
    assert printed() == lines + lines
    assert waits == ([seconds] * 3 if is_watched else [])


@pytest.mark.parametrize(("is_attended", "told"), [(True, ["No room."]), (False, [])])
def test_a_person_is_told_after_each_line_that_nothing_is_saved(
    monkeypatch, printed, is_attended, told
):
    mode = Puppet()
    mode.answers("stay", [])
    play = play_of(mode)
    play.is_attended = is_attended
    play.store = SimpleNamespace(trouble="No room.", catch_up=bool)
    monkeypatch.setattr(sys, "stdin", io.StringIO("stay\n \nstay\n"))
    play.run([])
    assert printed() == ["BOARD", "BOARD", *told, "BOARD", *told]
    assert mode.done == ["stay", "stay", "cover"]


def test_ctrl_c_ends_the_line_and_saves_no_half_made_move(monkeypatch, printed):
    mode = Puppet()
    mode.answers("stay", KeyboardInterrupt())
    monkeypatch.setattr(sys, "stdin", io.StringIO("stay\n"))
    with pytest.raises(KeyboardInterrupt):
        play_of(mode).run([])
    assert (printed(), mode.done) == (["BOARD", ""], ["stay"])


@pytest.mark.parametrize(
    ("is_changing", "text", "done"),
    [(False, "\nBOARD\n<stop>BOARD\n> ", ["cover", "uncover"]), (True, "<stop>", [])],
)
def test_ctrl_z_pauses_the_game_unless_it_is_in_a_move(
    monkeypatch, capsys, is_changing, text, done
):
    monkeypatch.setattr(loop.TypedPlay, "prompt_again", "> ")
    play = play_of(Puppet())
    play.suspender.suspend = lambda: print("<stop>", end="")
    play.navigator.is_changing = is_changing
    play.suspend()
    assert (capsys.readouterr().out, play.mode.done) == (text, done)


@pytest.mark.parametrize("is_busy", [False, True])
def test_a_signal_gets_the_board_out_at_once(monkeypatch, tmp_path, is_busy):
    def refuse(_):
        raise RuntimeError("reentrant call")

    play = play_of(Puppet())
    with open(tmp_path / "out", "w", newline="") as output:
        busy = SimpleNamespace(write=refuse, fileno=output.fileno)
        monkeypatch.setattr(sys, "stdout", busy if is_busy else output)
        play.write_board_now("<", ">")
        assert (tmp_path / "out").read_bytes() == b"<BOARD\n>"


@pytest.mark.parametrize(
    ("is_free_again", "has_news", "text"),
    [(False, False, b""), (True, False, b"> "), (False, True, b"\nTime is up.\n> ")],
)
def test_news_between_lines_comes_at_once_with_a_new_prompt(
    monkeypatch, is_free_again, has_news, text
):
    output = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "utf-8", newline=""))
    monkeypatch.setattr(loop.TypedPlay, "prompt_again", "> ")
    play = play_of(Puppet(says=["Time is up."]))
    play.mode.has_news = has_news
    play.store = SimpleNamespace(catch_up=lambda: is_free_again)
    waits = []

    def is_finished(seconds):
        waits.append(seconds)
        return len(waits) > 1

    play.work_between_lines(SimpleNamespace(wait=is_finished))
    assert (output.getvalue(), waits) == (text, [0.25, 0.25])


@pytest.mark.parametrize("word", ["y", "yes", "n", "no"])
def test_yes_and_no_are_no_commands_without_a_question(word):
    assert say(drawn(), word).startswith("That is no move.")


def test_a_line_may_have_a_thousand_characters():
    assert "Mines left" in say(drawn(), "1 4".ljust(1000))
    too_long = "That line is too long. Keep it to 1,000 characters.\n"
    assert say(drawn(), "1 4".ljust(1001)) == too_long


@pytest.mark.parametrize(
    ("line", "word", "given"),
    [
        ("12", "open", ("12",)),
        ("open 12", "open", ("12",)),
        ("learn  1-2", "learn", ("1-2",)),
        ("q", "quit", ()),
    ],
)
def test_in_a_list_a_name_alone_opens_it(line, word, given):
    commands = [
        Command(each, "", list, ArgumentKind.NAME) for each in ("learn", "open")
    ]
    order = parsing.parse(line, [*commands, Command("quit", "", list)])
    assert (order.command.word, order.given) == (word, given)


# ---- Pictures and sentences


@pytest.mark.parametrize(
    ("letter", "chance", "text"),
    [
        ("0", None, ""),
        ("3", None, "3"),
        ("H", 0.25, "25%"),
        ("H", 1, "100%"),
        ("F", 1, "F"),
        ("F", 0.5, "F50%"),
        ("?", 1, "?100%"),
    ],
)
def test_a_cell_in_the_table_of_odds(letter, chance, text):
    assert odds.cell_text(letter, chance) == text


@pytest.mark.parametrize(
    ("width", "panels"), [(15, [15]), (16, [8, 8]), (17, [9, 8]), (31, [11, 11, 9])]
)
def test_a_panel_of_odds_has_fifteen_columns_at_most(width, panels):
    text = "\n".join(odds.odds_table(Position(("H" * width,), 0), {}))
    assert [panel.count("H") for panel in text.split("\n\n")] == panels


def test_odds_in_words_pass_over_only_far_cells_and_certain_flags():
    boards = boards_of(Position(("FFHH", "H2HH"), 3))
    chances = {(0, 0): 1, (0, 1): 0.5, (0, 2): 1, (0, 3): 0.1, (1, 0): 0}
    analysis = SimpleNamespace(odds=chances, loose=0, exact=False)
    assert odds.odds_lines(boards, analysis, is_spoken=True) == [
        "0%: row 2, column 1.",
        "50%: row 1, column 2.",
        "100%: row 1, column 3.",
        "Away from the numbers: 0%.",
        "These odds are estimates: there are too many patterns to count.",
    ]


@pytest.mark.parametrize(
    ("seconds", "text"), [(0, "0:00"), (0.1, "0:01"), (59, "0:59"), (59.1, "1:00")]
)
def test_the_countdown_rounds_up(seconds, text):
    assert pictures.countdown(seconds) == text


def test_a_grid_has_wide_cells_only_for_a_number_in_brackets():
    marks = [hinted((0, 0)), hinted((0, 1), "??"), chosen((0, 2)), number((0, 3), 1)]
    boards = boards_of(Position(("HH11",), 1))
    assert pictures.grid(boards, marks)[-1] == "  1| ?   ??  >1 [1]"
    assert pictures.grid(boards, marks[:3])[-1] == "  1 | ???>1 1"


def test_a_wide_board_has_its_lit_numbers_below_it():
    boards = boards_of(Position(("11" + "H" * 27 + "1",), 3))
    near = [number((0, 0), 1), number((0, 1), 1, place=1)]
    *_, row, ruler, part = pictures.grid(boards, near)
    assert row == "  1 | 1 1" + " ." * 27 + " 1"
    assert (ruler, part) == ("     1   2   3", "  1|[1] (1)  .")
    far = [number((0, 0), 1), number((0, 29), 1)]
    *_, words = pictures.grid(boards, far)
    assert words == "Look at the numbers at row 1, columns 1 and 30."


def test_twelve_cells_are_named_and_more_are_counted():
    cells = [(row, row) for row in range(13)]
    assert some_names(group(cells[:12])).count("row") == 12
    assert some_names(group(cells)) == (
        "13 cells, from row 1, column 1 to row 13, column 13"
    )


LOST = Game.from_mines(2, 1, {(0, 0)})
LOST.player_board[0, 0] = "*"
MINES = "Besides any flags, they are at row 1, column 1."
HINT = "Hint (?): row 1, column 1. Count."
SPOKEN_HINT = "Hint: row 1, column 1. Count."
AGAIN = "Ask again to have the move made."


@pytest.mark.parametrize(
    ("part", "seen", "heard"),
    [
        (Moved({}), [], []),
        (NewBoard(), [], []),
        (MinesShown(frozenset()), [], ["The mines are at no cell."]),
        (Ended(False, (".",), "the solver"), ["The solver lost."], None),
        (Slide(("A.",)), ["A."], None),
        (Slide(("A.",), boards=LOST), ["A.", *pictures.grid(LOST, [])], ["A.", MINES]),
        (
            Hinted(hinted((0, 0)), [], "Count.", False),
            [f"{HINT} {AGAIN}"],
            [f"{SPOKEN_HINT} {AGAIN}"],
        ),
        (
            Hinted(hinted((0, 0)), [(1, 1)], "Count.", False),
            [f"{HINT} {AGAIN}"],
            [f"{SPOKEN_HINT} Look at the number at row 2, column 2. {AGAIN}"],
        ),
    ],
)
def test_a_part_of_a_reply_as_it_is_seen_and_heard(part, seen, heard):
    scene = Puppet().scene()
    assert Teller(scene, is_spoken=False).lines([part]) == seen
    assert Teller(scene, is_spoken=True).lines([part]) == (heard or seen)


def test_a_board_of_one_column_can_be_heard_and_a_shown_mine_is_counted():
    boards = boards_of(Position(("H", "1", "H"), 1))
    boards.player_board[0, 0] = "*"
    scene = Scene(boards, "")
    assert spoken.row(scene, 1) == "Row 2: column 1 a 1."
    assert spoken.column(scene, 0) == "Column 1: row 1 a mine; row 2 a 1; row 3 hidden."
    assert spoken.number_in_words(scene, (1, 0)) == (
        "The 1 at row 2, column 1 has 0 flags and 1 shown mine. "
        "Hidden: row 3, column 1."
    )
