"""Short sequences across two features, each with its right result spelt out."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from user import NO_BUTTON, Clicker, mouse_report
from world import Copy, Keyboard, World

from sweeper import patience
from sweeper.rules.classic import ClassicGame
from sweeper.terminal import lines, streams

SLACK = 0.01  # seconds


@pytest.fixture
def world():
    with World() as world:
        yield world


def start(world, arguments="intermediate"):
    copy = Copy(world, arguments.split())
    copy.take_turn("")
    return copy


def send(copy, *inputs):
    """Returns the words that the last input has left to read."""
    for text in inputs:
        copy.take_turn(text if copy.display else text + "\n")
    return copy.words


def wait(copy, seconds):
    copy.world.wait(seconds)
    copy.take_turn(copy.nothing)
    return copy.words


def play(copy, word, cell):
    if copy.display:
        Clicker(copy, copy.world.dice, copy.take_turn).give(word, cell)
    else:
        send(copy, f"{word} {cell[0] + 1} {cell[1] + 1}")
    return copy.words


def win(copy):
    game = copy.mode.game
    for cell in game.player_board:
        if not game.dealt or not (game.is_open(cell) or cell in game.real_board):
            play(copy, "reveal", cell)
            copy.world.wait(1)


def history(world):
    entries = json.loads(world.report("history", "--json")[1])
    return [(entry["state"], entry["assisted"]) for entry in entries]


def stats(world):
    return json.loads(world.report("stats", "--json")[1])


# ---- Leaving and coming back ---------------------------------------------------------


@pytest.mark.parametrize("command", ["intermediate", "daily"])
def test_a_game_left_after_one_move_is_resumed_as_itself(world, command):
    send(start(world, command), "\r", "q")
    copy = start(world, "daily" if command == "daily" else "resume")
    assert "assisted" not in copy.words
    win(copy)
    assert history(world) == [("won", False)]


def test_a_new_game_and_then_resume_is_the_same_game(world):
    assert "assisted" not in send(start(world), "\r", "n", "z", "q")
    assert history(world) == [("unfinished", False)]


# ---- A store that another program holds ----------------------------------------------


@pytest.fixture
def reader(world):
    with closing(sqlite3.connect(world.store_file)) as db:
        yield db


def read_for_long(db):
    db.execute("BEGIN")
    db.execute("SELECT * FROM games").fetchall()


@pytest.mark.parametrize("front", ["", "--plain"])
def test_saving_catches_up_when_a_lock_has_gone(world, reader, front):
    copy = start(world, f"intermediate {front}")
    play(copy, "reveal", (8, 8))
    read_for_long(reader)
    for mine in sorted(copy.mode.game.real_board)[:3]:
        assert "Not saving" in play(copy, "flag", mine)
    win(copy)
    assert "Not saving" in copy.words
    assert "A new best time" in copy.words
    reader.rollback()
    words = wait(copy, 1)
    assert ("Saving again" in words, "Not saving" in words) == (True, False)
    assert history(world) == [("won", False)]
    (best,) = stats(world)["levels"][0]["best_times"]
    assert best["clicks"] == len(copy.mode.game.moves)


@pytest.mark.parametrize("front", ["", "--plain"])
@pytest.mark.parametrize("is_still_locked", [False, True])
def test_leaving_saves_or_says_that_it_cannot(world, reader, front, is_still_locked):
    copy = start(world, f"intermediate {front}")
    play(copy, "reveal", (8, 8))
    read_for_long(reader)
    play(copy, "flag", min(copy.mode.game.real_board))
    if not is_still_locked:
        reader.rollback()
    assert ("Not saving" in send(copy, "q")) == is_still_locked
    assert ("F" in world.report("export")[1]) != is_still_locked


def test_a_game_that_parts_from_its_copy_while_locked_out_is_stored_once(world, reader):
    first = start(world)
    play(first, "reveal", (8, 8))
    second = start(world, "resume")
    mines = sorted(first.mode.game.real_board)
    read_for_long(reader)
    play(first, "flag", mines[0])
    play(second, "flag", mines[1])
    play(second, "reveal", mines[2])
    reader.rollback()
    wait(first, 1)
    wait(second, 1)
    send(second, "q")
    assert history(world) == [("lost", True), ("unfinished", True)]


@pytest.mark.parametrize("command", ["export 1", "replay 1 --json"])
def test_a_lock_allows_no_unmarked_look_at_a_clean_game(world, reader, command):
    send(start(world), "\r", "q")
    read_for_long(reader)
    assert world.report(*command.split()) == (2, "")


def test_games_begun_during_a_lock_get_numbers_of_their_own(world, reader):
    send(start(world), "\r", "q")
    first = start(world)
    second = start(world)
    read_for_long(reader)
    assert "is saved" not in send(first, "\r", "n") + send(first, "z")
    send(second, "\r")
    reader.rollback()
    wait(second, 1)
    wait(first, 1)
    send(second, "q")
    assert "assisted" not in start(world, "resume 2").words
    assert history(world) == [("unfinished", False)] * 3


def test_a_game_left_during_a_lock_is_said_to_be_waiting(world, reader):
    copy = start(world)
    send(copy, "\r")
    read_for_long(reader)
    assert "The last game is waiting." in send(copy, "n")


def test_going_back_to_the_same_game_leaves_none_behind(world):
    assert "last game" not in send(
        start(world, "expert --plain"), "5 5", "history", "1"
    )


def test_a_power_cut_cannot_damage_the_store(store):
    store.remember("theme", "dark")
    full = 2
    assert store.column("PRAGMA synchronous") == [full]


# ---- No free time --------------------------------------------------------------------


@pytest.mark.parametrize("line", ["history", "new", "learn", "pause"])
def test_a_typed_board_leaves_the_terminal_when_its_clock_stops(world, line):
    copy = start(world, "intermediate --plain")
    copy.size = (80, 100)
    send(copy, "5 5", line)
    assert copy.printed.startswith(" \n" * 100)


def test_a_typed_board_leaves_a_terminal_that_shows_it_through_a_pipe(world):
    world.replace(streams, "is_terminal", lambda stream: isinstance(stream, Keyboard))
    copy = start(world, "intermediate --plain")
    send(copy, "5 5", "history")
    assert copy.printed.startswith(" \n" * 24)


@pytest.mark.parametrize("size", [(24, 24), (80, 4), (2, 24), (1, 1)])
def test_a_screen_that_is_too_small_is_a_pause(world, size):
    copy = start(world)
    send(copy, "\r")
    copy.size = size
    assert "Too small: enlarge, or q".startswith(wait(copy, 0))
    wait(copy, 30)
    send(copy, "\x1b[F", "\r", " ", "n")
    copy.size = (80, 24)
    wait(copy, 0)
    wait(copy, 2)
    assert len(copy.mode.game.moves) == 1
    assert copy.mode.game.watch.read() == pytest.approx(2, abs=SLACK)


@pytest.mark.parametrize("key", "m?w")
def test_a_list_on_a_screen_that_is_too_small_says_so(world, key):
    copy = start(world)
    send(copy, key)
    copy.size = (2, 24)
    assert wait(copy, 0) == "T"
    copy.size = (20, 24)
    assert wait(copy, 0).startswith("Too small")
    send(copy, "q")
    assert copy.status == 0


# ---- Signals and slow links ----------------------------------------------------------


@pytest.mark.parametrize("calls", [2**power for power in range(1, 13)])
def test_ctrl_c_as_the_lessons_open(world, calls):
    copy = start(world)
    send(copy, "\r")
    play(copy, "reveal", max(copy.mode.game.real_board))
    copy.interrupt_during("w", calls)
    assert copy.status == 130
    assert "This board again" in copy.display.stream.getvalue().split("\x1b[?1049l")[-1]


def test_a_slow_left_arrow_opens_nothing(world):
    copy = start(world)
    send(copy, "\x1b[C", "\x1b", "", "[D")
    assert (copy.mode.game.moves, copy.front.pane.view.cursor) == ([], (0, 0))


# ---- Endings -------------------------------------------------------------------------


def test_a_record_stands_after_an_undo(world):
    copy = start(world, "--plain")
    win(copy)
    before = (stats(world), world.report("history", "--json"))
    send(copy, "undo")
    play(copy, "flag", min(copy.mode.game.real_board))
    assert (stats(world), world.report("history", "--json")) == before
    assert history(world) == [("won", False)]
    assert world.report("replay", "--json")[0] == 0


def test_the_history_tells_how_far_the_first_loss_came(world):
    copy = start(world, "intermediate --plain")
    play(copy, "reveal", (8, 8))
    play(copy, "reveal", min(copy.mode.game.real_board))
    (before,) = re.findall(r"lost, \d+% done", world.report("history")[1])
    send(copy, "undo")
    win(copy)
    assert before in world.report("history")[1]


def test_giving_up_a_clean_game_ends_a_streak(world):
    copy = start(world)
    win(copy)
    assert "counts as lost" in send(copy, "n", "\r", "a")
    send(copy, "y", "n")
    win(copy)
    found = stats(world)
    assert (found["streak"], found["clean"]) == (1, {"played": 3, "won": 2})


@pytest.mark.parametrize(
    ("rows", "moves", "fault"),
    [
        (".*. ... ...", "3 1,f 1 1,c 2 1", "the flag on row 1, column 1 was wrong"),
        (
            "*.* ...",
            "2 1,2 2,f 1 1,f 1 2,c 2 2",
            "the flags round row 2, column 2 could not all be right",
        ),
    ],
)
def test_a_chord_that_is_sure_to_lose_is_no_guess(world, rows, moves, fault):
    board = world.home / "board.txt"
    board.write_text("\n".join(rows.split()))
    copy = start(world, "--board board.txt --plain")
    assert f"That chord was sure to lose: {fault}." in send(copy, *moves.split(","))
    assert f"sure to lose: {fault}." in send(copy, "review", "last")


def test_the_full_screen_says_how_a_board_file_was_read(world):
    board = world.home / "board.txt"
    board.write_text("My board\n#...\n....\n..#.\n")
    assert "line 1 is taken for a title" in start(world, "--board board.txt").words


def test_a_second_copy_of_a_lesson_does_not_undo_its_pass(world):
    idle = start(world, "learn counting --plain")
    busy = start(world, "learn counting --plain")
    for copy in idle, busy:
        send(copy, "f 1 3", "f 2 3", "f 2 2", "3 2")
    while not busy.mode.is_done:
        proof = busy.mode.judge.drill.proof
        play(busy, "flag" if proof.mined else "reveal", proof.cell)
    assert "4 of 5 points" in send(idle, "hint")
    assert json.loads(world.report("learn", "--json")[1])[1]["passed"]


# ---- The joker -----------------------------------------------------------------------


@pytest.mark.parametrize("inputs", [["\x1b", ""], ["m", "m"], ["p", "p"], ["x"]])
def test_a_joker_goes_back_when_its_prompt_goes(world, inputs):
    copy = start(world, "ghost --seed 3")
    play(copy, "reveal", (3, 3))
    assert "Choose the middle" in send(copy, "x")
    assert "Choose the middle" in play(copy, "flag", (7, 7))
    assert "Choose the middle" not in send(copy, *inputs)
    play(copy, "reveal", (3, 2))
    assert copy.mode.game.jokers == 2


# ---- Long work -----------------------------------------------------------------------


@pytest.fixture
def slow_dealer(world):
    """A deal of an ordinary board takes two seconds, in steps that can be stopped."""
    deal = ClassicGame.deal

    def deal_slowly(game, cell):
        for _ in range(2):
            world.wait(1)
            patience.still_working("Dealing the puzzle")
        return deal(game, cell)

    world.replace(patience, "QUIET_SECONDS", 0.1)
    world.replace(ClassicGame, "deal", deal_slowly)


def test_long_work_shows_itself_and_stops_at_a_key(world, slow_dealer):
    copy = start(world)
    assert "Dealing the puzzle... Press any key to stop." in send(copy, "\r", "")
    assert "Dealing the puzzle was stopped" in send(copy, "q")
    assert (copy.status, copy.mode.game.dealt, history(world)) == (None, False, [])


def test_a_stopped_search_for_mistakes_still_opens_the_lessons(world):
    copy = start(world)
    send(copy, "\r")
    world.replace(patience, "QUIET_SECONDS", 0)
    assert "Looking for your mistakes" in send(copy, "w", "")
    words = send(copy, "x")
    assert words.startswith("Learn")
    assert "Some games have still to be searched for mistakes, next time." in words


def test_long_work_keeps_what_was_typed_ahead_and_ignores_the_mouse(world, slow_dealer):
    copy = start(world)
    send(copy, "\r", "p", mouse_report(NO_BUTTON, 1, 1), "")
    assert (copy.mode.game.dealt, "Paused" in copy.words) == (True, True)


@pytest.mark.parametrize(
    ("has_input", "said"),
    [
        ([False, False, True], "Press Enter to stop. Dealing the puzzle was stopped"),
        ([True], "Press Ctrl-C to stop. 1 1 1"),
    ],
)
def test_long_work_in_typed_play(world, slow_dealer, has_input, said):
    answers = iter(has_input)
    world.replace(lines, "has_input_waiting", lambda: next(answers))
    world.replace(lines, "drop_waiting_input", list)
    assert said in send(start(world, "intermediate --plain"), "5 5")
