"""What typed play prints: its pictures, its sentences, and when it prints which."""

import textwrap

import pytest
from looking import check_picture
from playing import classic, drawn, opened, say, typist

from minesweeper import EXPERT, Level
from sweeper.coach.marks import group
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost
from sweeper.rules.setup import Setup
from sweeper.terminal import streams
from sweeper.typed import loop, pictures


def folded(text):
    """Long lines are broken, to fit in a drawing."""
    lines = [textwrap.fill(line, 78) for line in text.splitlines()]
    return "\n".join(lines)


def begun(is_spoken=False):
    mode = drawn(seed=1)
    typist(mode, is_spoken)
    say(mode, "1 4")
    return mode


def ghosts(is_spoken):
    layout = {(0, 0), (0, 1), (1, 2), (7, 7), (7, 5)}
    mode = Ghost(GhostGame(layouts=[layout] * 3), Context(), Request("ghost"))
    typist(mode, is_spoken)
    return mode


# ---- With a grid


def test_a_game_from_its_greeting_to_its_loss(run, board_file):
    board = board_file("*...", "....", "...*", "..*.")
    out = run("--board", board, typed="1 4\nf 4 1\n1 1\n")[1]
    check_picture(
        folded(out[: out.index("3BV")]),
        """
        :      1 2 3 4
        :  1 | . . . .
        :  2 | . . . .
        :  3 | . . . .
        :  4 | . . . .
        :Mines left: 3   Time: 0
        :4 rows, 4 columns, 3 mines. Type a row and a column, such as 1 2; f 1 2 flags;
        :help tells more.
        :New to Minesweeper? The rules take two minutes.
        :Type learn rules to learn them.
        :      1 2 3 4
        :  1 | . 1
        :  2 | . 1 1 1
        :  3 | . . . .
        :  4 | . . . .
        :Mines left: 3   Time: 0
        :      1 2 3 4
        :  1 | . 1
        :  2 | . 1 1 1
        :  3 | . . . .
        :  4 | F . . .
        :Mines left: 2   Time: 0
        :      1 2 3 4
        :  1 | @ 1
        :  2 | . 1 1 1
        :  3 | . . . *
        :  4 | X . * .
        :Mines left: 2   Time: 0
        :You lose after 0.00 s. That was a needless guess, 50% risk: row 3, column 1
        :was safe by a pair.
        :Mine at row 1, column 1. Wrong flag at row 4, column 1.
        :     1   2   3   4
        :  1| A  [1]
        :  2| A  (1)  1   1
        :  3| +   +   +   .
        :  4| F   .   .   .
        :The [1] needs 1 mine, in the A cells. That mine touches the (1) too, which
        :needs only 1 mine. So its other cells, +, are safe. This is the 1-1 pattern.
        """,
    )


def test_a_hint_and_its_proof():
    mode = begun()
    check_picture(
        folded(say(mode, "hint")),
        """
        :     1   2   3   4
        :  1| .  [1]
        :  2| .  [1]  1   1
        :  3| .   .   ??  .
        :  4| .   .   .   .
        :Mines left: 3   Time: 0
        :Hint (??): row 3, column 3. It takes more than counting. Ask again to have the
        :move made.
        """,
    )
    check_picture(
        folded(say(mode, "hint")),
        """
        :      1 2 3 4
        :  1 | . 1
        :  2 | . 1 1 1
        :  3 | + + 2 .
        :  4 | . . . .
        :Mines left: 3   Time: 0
        :Opened row 3, column 3.
        :     1   2   3   4
        :  1| A  [1]
        :  2| A  (1)  1   1
        :  3| +   +   +   .
        :  4| .   .   .   .
        :The [1] needs 1 mine, in the A cells. That mine touches the (1) too, which
        :needs only 1 mine. So its other cells, +, are safe. This is the 1-1 pattern.
        """,
    )


def test_the_cheat_and_the_odds():
    mode = begun()
    say(mode, "f 1 1", "cheat")
    check_picture(
        say(mode, "odds"),
        """
        :        1    2    3    4
        :  1| F50%    1
        :  2|  50%    1    1    1
        :  3|   0%   0%   0% 100%
        :  4|  25%  25%  25%  25%
        :The real board:
        :      1 2 3 4
        :  1 | * 1
        :  2 | 1 1 1 1
        :  3 |   1 2 *
        :  4 |   1 * 2
        :Mines left: 2   Time: 0
        """,
    )
    assert "%" not in say(mode, "odds")


@pytest.mark.parametrize(
    ("width", "panels"), [(15, [15]), (16, [8, 8]), (31, [11, 11, 9])]
)
def test_the_odds_of_a_wide_board_come_in_even_panels(width, panels):
    mode = drawn("*.*".ljust(width, "."), seed=1)
    lines = say(mode, "1 2", "f 1 1", "odds").split("\n")
    rulers = [line.split() for line in lines if line.startswith("    ")]
    assert [len(ruler) for ruler in rulers] == panels
    assert [int(n) for ruler in rulers for n in ruler] == list(range(1, width + 1))
    assert lines[1].startswith("  1|    F    2 100%   0%")


def test_a_review_marks_the_move_and_a_list_says_how_to_choose(store):
    mode = drawn(store=store)
    say(mode, "1 2", "1 1", "review", "first")
    check_picture(
        say(mode, "next"),
        """
        :      1 2 3 4
        :  1 | . 1 . .
        :  2 | . . . .
        :  3 | . . . .
        :  4 | . . . .
        :Mines left: 3   Time: 0   1/2
        :Move 1 of 2: reveal row 1, column 2. The first move is always safe.
        """,
    )
    assert say(mode, "history").endswith("such as 1; or play, or help.\n")


def test_the_help_gives_each_command_as_it_is_typed():
    lines = say(begun(), "help").splitlines()
    usages = [line[:16].strip() for line in lines]
    for usage in "ROW COL", "f ROW COL", "c ROW COL", "new [LEVEL]", "board", "quit":
        assert usage in usages
    assert "status" not in usages
    assert lines[-1] == (
        "In words: status, look ROW COL, row ROW, column COL, frontier, more"
    )
    assert "In words" not in say(opened("learn"), "help")


@pytest.mark.parametrize(
    ("lines", "reason"),
    [
        (["f 3 3", "3 3"], "that cell has a flag"),
        (["c 3 3"], "only an open number can be chorded"),
        (["1 4"], "that cell is open already"),
        (["f 1 2"], "that cell is open already"),
        (["1 2"], "that 1 has 0 flags round it, so it cannot be chorded"),
        (["f 1 1", "f 2 1", "2 2"], "that 1 has 2 flags round it, so it cannot be"),
    ],
)
def test_a_move_that_does_nothing_says_why(lines, reason):
    assert f"Nothing happened: {reason}" in say(begun(), *lines)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("new huge", "There is no level huge. Use beginner,"),
        ("row", "Type row ROW to hear a row"),
        ("undo 3", "Type undo to take back a move"),
        ("row 5", "board"),
        ("look 9 1", "board"),
        ("column 0", "The board has 4 columns."),
        ("column 5", "The board has 4 columns."),
        ("col 1", "Column 1: rows 1 to 4 hidden."),
        ("y", "That is no move."),
        ("no", "That is no move."),
        ("x" * 1000, "That is no move."),
        ("x" * 1001, "That line is too long."),
    ],
    ids=lambda text: text[:10],
)
def test_a_line_that_cannot_be_played_gets_only_its_answer(line, answer):
    (said,) = say(begun(), line).splitlines()
    assert answer in said


@pytest.mark.parametrize(
    ("word", "is_yes"), [("y", True), (" YES ", True), ("n", False), ("no", False)]
)
def test_a_question_takes_yes_or_no_just_once(capsys, word, is_yes):
    play = typist(drawn())
    play.answer("cheat")
    assert capsys.readouterr().out.endswith("Type y to go on, or n.\n")
    play.answer(word)
    said = capsys.readouterr().out
    assert ("Cheat is on" in said, "Nothing has changed" in said) == (
        is_yes,
        not is_yes,
    )
    play.answer("y")
    assert "That is no move" in capsys.readouterr().out


def test_a_paused_board_cannot_be_seen_or_heard():
    for is_spoken in False, True:
        mode = begun(is_spoken)
        for line in "pause", "board", "row 1", "status":
            assert say(mode, line) == "Paused. Type pause, or make a move, to go on.\n"
        assert "Paused" not in say(mode, "f 1 1")


# ---- In words


def test_a_game_in_words():
    mode = drawn(seed=1, question_marks=True)
    typist(mode, is_spoken=True)
    lines = ["1 4", "f 4 1", "f 4 1", "look 2 2", "board", "odds", "hint", "hint"]
    check_picture(
        folded("".join(say(mode, line) for line in lines)),
        """
        :Row 1, column 4 is blank. 5 more cells changed: row 1, column 2 is a 1; row 1,
        :column 3 is blank; row 2, column 2 is a 1; row 2, column 3 is a 1; and row 2,
        :column 4 is a 1. 3 mines left.
        :Row 4, column 1 is flagged. 2 mines left.
        :Row 4, column 1 is question-marked. 3 mines left.
        :At row 2, column 2: a 1. Hidden: row 1, column 1; row 2, column 1; row 3,
        :column 1; row 3, column 2; and row 3, column 3. A 1: row 1, column 2 and row
        :2, column 3. Blank: row 1, column 3.
        :Row 1: column 1 hidden; column 2 a 1; columns 3 to 4 blank.
        :Row 2: column 1 hidden; columns 2 to 4 a 1.
        :Row 3: columns 1 to 4 hidden.
        :Row 4: column 1 question-marked; columns 2 to 4 hidden.
        :0 percent: row 3, columns 1 to 3.
        :50 percent: column 1, rows 1 and 2.
        :100 percent: row 3, column 4.
        :Away from the numbers: 25 percent.
        :Hint: row 3, column 1. It takes more than counting. Look at the numbers at
        :column 2, rows 1 and 2. Ask again to have the move made.
        :Opened row 3, column 1.
        :The 1 at row 1, column 2 needs 1 mine, in the cells at column 1, rows 1 and 2.
        :That mine touches the 1 at row 2, column 2 too, which needs only 1 mine. So
        :its other cells, at row 3, columns 1 to 3, are safe. This is the 1-1 pattern.
        :Row 3, column 1 is blank. 4 more cells changed: row 2, column 1 is a 1; row 3,
        :column 2 is a 1; row 4, column 1 is blank; and row 4, column 2 is a 1. 3 mines
        :left.
        """,
    )


def test_what_a_move_changes_is_told_cell_by_cell_up_to_nine():
    for rows, words in [
        (["...*.", "...*.", "...*."], "row 3, column 3 is a 2. 3 mines left."),
        ([".....*.", ".....*."], "is blank. 9 more cells changed. Type frontier"),
    ]:
        mode = drawn(*rows)
        typist(mode, is_spoken=True)
        assert words in say(mode, "1 1")


def test_an_eight_and_the_faces_of_a_loss_in_words():
    mode = drawn("***..", "*.*..", "***..")
    typist(mode, is_spoken=True)
    assert "Row 2, column 2 is an 8" in say(mode, "2 2")
    assert say(mode, "f 1 4", "1 1").startswith(
        "Row 1, column 1 is the mine that ended the game.\nYou lose"
    )
    assert say(mode, "row 1") == (
        "Row 1: column 1 the mine that ended the game; columns 2 to 3 a mine; "
        "column 4 wrongly flagged; column 5 hidden.\n"
    )


def test_the_cheat_in_words():
    assert (
        "The mines are at row 1, column 1; row 3, column 4; and row 4, column 3."
        in say(begun(is_spoken=True), "cheat")
    )


def test_ghostsweeper_in_words():
    mode = ghosts(is_spoken=True)
    lines = ["j 1 1", "f 1 3", "frontier", "2 3"]
    said = "".join(say(mode, line) for line in lines)
    check_picture(
        folded(said[: said.index(" That ")]),
        """
        :Row 1, column 1 is a ghost. 3 more cells changed: row 1, column 2 is a ghost;
        :row 2, column 1 is a 2; and row 2, column 2 is a 3. Level 1. Ghosts left: 3.
        :Jokers: 1. Score: 50. Time: 3 minutes.
        :You gain 50 points.
        :Row 1, column 3 is flagged. Level 1. Ghosts left: 3. Jokers: 1. Score: 50.
        :Time: 3 minutes.
        :The 2 at row 2, column 1 has 0 flags and 2 shown ghosts. Hidden: row 3,
        :columns 1 and 2.
        :The 3 at row 2, column 2 has 1 flag and 2 shown ghosts. Hidden: row 2, column
        :3, and row 3, columns 1 to 3.
        :Row 2, column 3 is the ghost that ended the game.
        :You lose: that was a ghost. Score: 50.
        """,
    )
    assert "Ghost at row 2, column 3." in said


def test_the_frontier_starts_again_when_the_board_has_changed():
    mode = drawn("." * 9, "." * 9, "*" * 8 + ".")
    assert "There are no unfinished numbers." in say(mode, "frontier")
    say(mode, "1 1")
    answers = [say(mode, line) for line in ["frontier", "more", "more", "more"]]
    assert [answer.count("The ") for answer in answers] == [4, 4, 1, 0]
    assert answers[0].endswith("5 more numbers: type more.\n")
    assert answers[1].endswith("1 more number: type more.\n")
    assert "type more" not in answers[2]
    assert say(mode, "f 3 8", "more").startswith("The 1 at row 2, column 9 has 1 flag.")


def test_a_lesson_in_words_tells_the_board_and_what_to_type(run):
    check_picture(
        run("learn", "counting", "--screen-reader")[1],
        """
        :An example.
        :3 rows, 5 columns, 3 mines.
        :Row 1: columns 1 to 3 hidden; column 4 a 2; column 5 blank.
        :Row 2: columns 1 to 3 hidden; column 4 a 2; column 5 blank.
        :Row 3: column 1 hidden; columns 2 to 3 a 2; column 4 a 1; column 5 blank.
        :Mines left: 3. Example.
        :The 2 at row 1, column 4 touches just two hidden cells, so both are mines.
        :Flag row 1, column 3: type f 1 3
        """,
    )


# ---- On a terminal


@pytest.fixture
def watched(monkeypatch):
    """The output seems to be a terminal, 50 wide. Returns the list of its sleeps."""
    sleeps = []
    monkeypatch.setattr(streams, "is_terminal", lambda _: True)
    monkeypatch.setattr(loop, "Suspender", lambda: None)
    monkeypatch.setattr(loop.time, "sleep", sleeps.append)
    monkeypatch.setenv("COLUMNS", "50")
    return sleeps


def test_prose_is_folded_to_the_terminal_but_no_picture_is(watched):
    mode = classic(EXPERT, seed=1)
    assert max(map(len, say(mode, "9 9", "help").splitlines())) > 50
    lines = say(mode, "hint").splitlines()
    prose = [line for line in lines if not line.startswith(" ")]
    assert 40 < max(map(len, prose)) < 50
    assert sum(" |" in line for line in lines) == 16


def test_a_pause_pushes_the_board_out_of_sight(watched, monkeypatch):
    monkeypatch.setenv("LINES", "70")
    assert say(begun(), "pause").count("\n") > 70
    assert say(begun(is_spoken=True), "pause").count("\n") == 1


def test_a_viewer_gets_the_board_and_a_wait_at_each_move(watched, capsys):
    mode = opened("autoplay", setup=Setup(Level(5, 5, 3), seed=1), delay=0.5)
    typist(mode).run([])
    said = capsys.readouterr().out
    moves = len(mode.mode.game.moves)
    assert [wait for wait in watched if wait] == [0.5] * moves
    assert said.count("Mines left") == moves + 1
    assert said.count("The solver") == 1


def test_a_pipe_gets_a_line_a_move_and_only_the_last_board(run):
    said = run("autoplay", "--size", "5x5", "--mines", 3, "--seed", 1)[1]
    check_picture(
        folded(said[: said.index("You ")]),
        """
        :Reveal row 2, column 2: the first move.
        :Flag row 3, column 4: the number at row 2, column 3 needs every hidden cell it
        :touches.
        :Reveal row 4, column 4: the number at row 4, column 3 has all its mines.
        :Reveal row 5, column 2: the number at row 4, column 3 has all its mines.
        :Reveal row 5, column 3: the number at row 4, column 3 has all its mines.
        :Reveal row 3, column 5: the number at row 4, column 5 has all its mines.
        :Flag row 2, column 5: the number at row 3, column 5 needs every hidden cell it
        :touches.
        :Flag row 5, column 1: the number at row 5, column 2 needs every hidden cell it
        :touches.
        :Reveal row 1, column 5: the number at row 2, column 4 has all its mines.
        :      1 2 3 4 5
        :  1 |       1 1
        :  2 |     1 2 F
        :  3 |     1 F 2
        :  4 | 1 1 1 1 1
        :  5 | F 1
        :Mines left: 0   Time: 0   won 1 of 1
        """,
    )


def test_a_remark_on_the_board_in_view_does_not_draw_it_twice():
    assert say(drawn(), "3 3", "hint").count("  1 |") == 1


def test_a_line_is_folded_just_short_of_the_last_column(watched, capsys):
    play = typist(begun())
    play.print_lines(["x" * 24 + " " + "x" * 24, "y" * 24 + " " + "y" * 25])
    assert [len(line) for line in capsys.readouterr().out.splitlines()] == [49, 24, 25]


@pytest.mark.parametrize(
    ("corner", "has_picture"), [((14, 16), True), ((15, 16), False), ((14, 17), False)]
)
def test_a_proof_too_large_for_a_picture_has_none(corner, has_picture):
    boards = classic(Level(30, 30, 0)).game
    assert bool(pictures.cut_out(boards, [group([(0, 0), corner])])) == has_picture
