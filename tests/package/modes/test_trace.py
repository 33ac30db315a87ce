"""--trace shows the true calls of the flood."""

import re

import model
import pytest
from playing import Player, classic, drawn, say

import minesweeper
from minesweeper import Level
from sweeper.modes.trace import shots_of


def backwards(self, cell, depth, clues, set_aside):
    """A learner's flood, which takes the neighbours in the other order."""
    clues[cell] = self.clue(cell)
    for near in reversed(self.neighbours[cell]) if clues[cell] == 0 else ():
        if near not in clues:
            self.spread(near, depth + 1, clues, set_aside)


@pytest.mark.parametrize(("is_edited", "order"), [(False, "32145"), (True, "34521")])
def test_the_trace_and_the_film_follow_the_real_calls(monkeypatch, is_edited, order):
    if is_edited:
        monkeypatch.setattr(minesweeper.Boards, "spread", backwards)
    printed = say(drawn("....."), "trace", "1 3")
    assert "".join(re.findall(r"column (\d) shows", printed)) == order
    assert f"| | row 1, column {order[2]} shows 0" in printed

    player = Player(drawn("....."))
    player.send("i", "y")
    player.click((0, 2))
    called = []
    while not player.mode.has_ended:
        if "It finds" in player.text:
            called.append(str(player.mode.scene().focus[1] + 1))
        player.send("right")
    assert "".join(called) == order
    assert "You win" in player.send("enter")


def test_a_screen_reader_hears_the_depth_of_each_call(run, board_file):
    board = board_file("...*", "....")
    heard = run("--board", board, "--trace", "--screen-reader", typed="1 1\n")[1]
    assert "Depth 0: row 1, column 1 shows 0.\nDepth 1: row 1, column 2" in heard


def test_a_huge_flood_can_be_skipped_and_marks_what_is_set_aside(monkeypatch):
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 3)
    player = Player(classic(Level(255, 255, 1), seed=1))
    player.send("i", "enter")
    assert "is set aside" in player.send("right", "right", "right")
    assert player.send("enter").count("The flood") == 0


def test_the_cheat_offers_it_and_tells_of_mines_that_the_deal_moves():
    mode = classic(Level(5, 5, 15), seed=1)
    assert "Type trace" in say(mode, "cheat")
    assert "has moved some mines" in say(mode, "3 3")


# ---- What is shown, against a plain model --------------------------------------------

WINDING = ("......", ".....*", "......", "*.....")


def without_depth(self, cell, depth, clues, set_aside):
    """A learner's first flood, which passes the depth on unchanged."""
    clues[cell] = self.clue(cell)
    for near in self.neighbours[cell] if clues[cell] == 0 else ():
        if near not in clues:
            self.spread(near, depth, clues, set_aside)


def moments(rows, start, limit=None):
    """Each time that a call begins or returns: which it does, and the whole stack."""
    board = model.picture(*rows)
    opened = set()
    later = [start]
    found = []

    def visit(stack):
        row, col = stack[-1]
        found.append(("runs", stack))
        if len(stack) - 1 == limit:
            later.append((row, col))
        else:
            opened.add((row, col))
            block = [
                (r, c)
                for r in range(max(row - 1, 0), min(row + 2, board.height))
                for c in range(max(col - 1, 0), min(col + 2, board.width))
            ]
            for near in block if set(block).isdisjoint(board.mines) else ():
                if near not in opened:
                    visit([*stack, near])
        found.append(("returns", stack))

    while later:
        visit([later.pop()])
    return found


def tracing(rows, start, size=(80, 24)):
    player = Player(drawn(*rows), size)
    player.send("i", "y")
    player.ui.pane.view.cursor = start
    player.send("enter")
    return player


def shown_on(player, cell):
    x, y = player.at(cell)
    size = player.board.cell
    lines = player.text.split("\n")[y + 1 - size.height : y + 1]
    return "".join(line[x + 1 - size.width : x + 1] for line in lines).strip()


def check_table(player, state, stack):
    """Each depth is either listed with its cell, or in the range that is left out."""
    row = r"(\d+) +(?:row )?(\d+),(?: column )?(\d+) +[~>^]? ?(waits|runs|returns|ends)"
    listed = re.findall(row, player.text.replace(" ends", " returns"))
    states = ["waits"] * (len(stack) - 1) + [state]
    right = [
        (str(depth), str(r + 1), str(c + 1), states[depth])
        for depth, (r, c) in enumerate(stack)
    ]
    if left_out := re.search(r" 1 to (\d+) wait\b", player.text):
        del right[1 : int(left_out[1]) + 1]
    assert listed == right


def check_line(player, state, stack):
    line = re.search("Stack:(.*)", player.text)[1]
    signs = [f"~{depth}" for depth in range(len(stack) - 1)]
    signs.append(">" if state == "runs" else "^")
    right = [f"{signs[depth]} {r + 1},{c + 1}" for depth, (r, c) in enumerate(stack)]
    listed = re.findall(r"\S+ \d+,\d+", line)
    assert listed == (right[-len(listed) :] if "..." in line else right)


def check_cells(player, state, stack):
    for depth, cell in enumerate(stack[:-1]):
        is_narrow = player.board.cell.width == 2 and depth >= 10
        if player.board.shows(cell):
            assert shown_on(player, cell) == (str(depth) if is_narrow else f"~{depth}")
    assert player.board.shows(stack[-1])
    assert shown_on(player, stack[-1])[0] == (">" if state == "runs" else "^")


@pytest.mark.parametrize(
    ("rows", "size", "check_stack"),
    [
        (WINDING, (80, 24), check_table),
        (["." * 14 + "*" * 16] * 2 + ["*" * 30] * 14, (80, 24), check_table),
        (["." * 30], (80, 24), check_table),
        (["." * 30], (50, 12), check_table),
        (["." * 14], (30, 24), check_line),
        (WINDING, (80, 7), check_line),
    ],
)
def test_every_stack_and_depth_on_the_screen_is_the_models(rows, size, check_stack):
    player = tracing(rows, (0, 0), size)
    for state, stack in moments(rows, (0, 0)):
        check_stack(player, state, stack)
        check_cells(player, state, stack)
        player.send("right")
    assert "The flood is over" in player.words


@pytest.mark.parametrize("is_edited", [False, True])
def test_the_words_tell_each_step_and_the_next(monkeypatch, is_edited):
    """The edited flood goes past the limit, so nothing may be called set aside."""
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 3)
    if is_edited:
        monkeypatch.setattr(minesweeper.Boards, "spread", without_depth)
    limit = None if is_edited else 3
    right = moments(WINDING, (0, 0), limit)
    player = tracing(WINDING, (0, 0))
    for (state, stack), following in zip(right, [*right[1:], None], strict=True):
        check_table(player, state, stack)
        now, then = player.words.split("Next, ")
        depth = len(stack) - 1
        assert ("spread calls itself" in now) == (state == "runs" and depth > 0)
        assert ("set aside" in now) == (state == "runs" and depth == limit)
        if state == "returns":
            caller = f"the call at depth {depth - 1}." if depth else "flood."
            assert f"returns to {caller}" in now
        check_forecast(then.split(".")[0], state, following)
        player.send("right")


def check_forecast(said, state, following):
    if following is None:
        assert said == "the flood is over"
        return
    next_state, stack = following
    row, col = stack[-1]
    if next_state == "runs":
        assert f"row {row + 1}, column {col + 1}" in said
        goes_on = stack[:-1]
    else:
        assert "returns" in said
        goes_on = stack
    if state == "returns" and goes_on:
        assert said.startswith(f"depth {len(goes_on) - 1} ")


@pytest.mark.parametrize("way", ["typed", "basic"])
def test_a_flood_that_does_not_count_its_depth_is_printed_truly(
    monkeypatch, capsys, way
):
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 3)
    monkeypatch.setattr(minesweeper.Boards, "spread", without_depth)
    if way == "typed":
        printed = say(drawn(*WINDING), "trace", "1 1")
    else:
        game = minesweeper.TracedGame.from_mines(*model.picture(*WINDING))
        minesweeper.Console(game).run_command(["1", "1"])
        printed = capsys.readouterr().out
    stacks = [stack for state, stack in moments(WINDING, (0, 0)) if state == "runs"]
    assert re.findall(r"(?m)^([| ]*)row (\d), column (\d) shows \d", printed) == [
        ("| " * len(callers), str(row + 1), str(col + 1))
        for *callers, (row, col) in stacks
    ]


def test_a_call_that_notes_no_clue_is_not_said_to_show_one(monkeypatch):
    monkeypatch.setattr(minesweeper.Boards, "spread", lambda *_: None)
    game = minesweeper.TracedGame.from_mines(2, 1, [])
    game.reveal((0, 0))
    assert game.trace() == "row 1, column 1 shows nothing"


def test_a_cell_shows_that_it_is_set_aside_until_it_is_opened(monkeypatch):
    monkeypatch.setattr(minesweeper, "MAX_DEPTH", 2)
    player = tracing(["...*."], (0, 0))
    shown = []
    for _ in range(9):
        shown.append(shown_on(player, (0, 2)))
        player.send("right")
    assert shown[2:] == [">", "^", "#", "#", ">1", "^", "1"]


def test_all_of_expert_stands_beside_its_stack_on_the_usual_screen():
    player = Player(classic(minesweeper.EXPERT, seed=1))
    assert "The stack" in player.send("i", "enter")
    assert (len(player.board.rows), len(player.board.cols)) == (16, 30)


# ---- The pace ------------------------------------------------------------------------


def test_only_the_first_trace_of_a_run_waits_for_a_key():
    player = tracing(["..*...*."], (0, 0))
    assert player.mode.delay is None
    assert "Right step Left step back p run Enter skip" in player.words
    player.send("enter")
    player.click((0, 4))
    assert player.mode.delay == 0.5
    assert "spread calls itself" in player.words
    assert "p stop + faster - slower Enter skip" in player.words


def test_a_long_flood_starts_slowly_and_speeds_up():
    mode = classic(Level(30, 16, 0), seed=1)
    say(mode, "trace", "1 1")
    seconds = [shot.seconds for shot in shots_of(mode.game)]
    assert len(seconds) > 2 * 30 * 16
    assert seconds[:20] == [0.5] * 20
    assert seconds == sorted(seconds, reverse=True)
    assert sum(seconds) < 0.5 * len(seconds) / 10


def test_a_game_spends_no_time_on_noting_calls_while_the_trace_is_off():
    mode = drawn(*WINDING)
    say(mode, "1 1")
    assert mode.game.calls == []
