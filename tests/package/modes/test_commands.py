"""Which commands work when, and what each says where it cannot."""

import pytest
from playing import Player, classic, drawn, newest, opened, say, typist

from minesweeper import BEGINNER, EXPERT, Level, State
from sweeper.coach.marks import text_of
from sweeper.ghost import GhostGame
from sweeper.modes import timeline
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost
from sweeper.rules.setup import Setup


def after(mode, lines):
    """The mode on show once these lines, with commas between them, have been typed."""
    say(mode, "help", *filter(None, lines.split(", ")))
    return typist(mode).mode


def not_working(mode):
    return {command.word for command in mode.commands() if not command.works}


def hunt():
    """GhostSweeper, on boards that have no blank to flood."""
    layout = {(row, col) for row in (0, 3, 6) for col in (0, 3, 6)}
    return Ghost(GhostGame(layouts=[layout] * 3), Context(), Request("ghost"))


def lesson(name):
    return opened("learn", lesson=name, setup=Setup(seed=1))


def do_examples(mode):
    while mode.tasks:
        mode.move(mode.tasks[0].action, mode.tasks[0].cell)
    return mode


# ---- The classic game


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("", "undo again review"),
        ("f 1 1", "again review"),
        ("1 4", "review"),
        ("1 4, 1 1", "reveal flag chord hint answer"),
        ("1 4, answer", "reveal flag chord hint answer odds"),
        ("1 4, 1 1, undo", "review"),
    ],
)
def test_what_does_not_work_in_a_game(lines, words):
    assert not_working(after(drawn(), lines)) == set(words.split())


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("", "hint odds cheat trace answer"),
        ("1 4", "hint odds undo again cheat trace answer"),
        ("1 4, cheat", "answer"),
        ("1 4, 1 1", ""),
    ],
)
def test_what_asks_first(lines, words):
    commands = after(drawn(), lines).commands()
    assert {each.word for each in commands if each.warning()} == set(words.split())


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("undo", "There is no move to take back."),
        ("again", "This board has not been played yet."),
        ("review", "A game can be reviewed when it is over."),
        ("resume", "There is no other unfinished game"),
        ("1 4, undo", "Taken back."),
        ("1 4, 1 1, 2 1", "This game is over."),
        ("1 4, 1 1, hint", "This game is over."),
        ("1 4, answer, odds", "This game is over."),
        ("1 4, answer, answer", "This game is over."),
        ("1 4, 1 1, odds", "These were the odds before the last move."),
        ("cheat, cheat", "Cheat is off."),
        ("trace", "Trace is on."),
        ("trace, trace", "Trace is off."),
        ("logic", "brute force, is off"),
        ("logic, logic", "brute force, is on"),
        ("logic, new, logic", "brute force, is on"),
        ("1 4, logic, hint", "Counting finds no safe cell, but brute force would."),
        ("1 4, logic, hint", "Type logic to turn Algorithm 2 on.\nType answer to"),
        ("1 4, hint", "Hint (??)"),
        ("1 4, 3 1, hint", "Hint (?): "),
        ("3 3, hint", "No cell can be proved safe. The best guess is"),
        ("3 3, logic, hint", "No cell can be proved safe."),
    ],
)
def test_what_a_command_of_a_game_answers(lines, answer):
    assert answer in say(drawn(), *lines.split(", "))


@pytest.mark.parametrize("word", ["hint", "odds", "undo", "answer", "f 1 1"])
def test_a_move_or_an_assist_ends_a_pause(word):
    assert not after(drawn(), f"1 4, pause, {word}").scene().is_hidden


def test_an_undo_takes_back_the_ending_and_any_hint():
    mode = after(drawn(), "1 4, odds, hint, 1 1")
    assert mode.scene().odds is None
    scene = after(mode, "undo").scene()
    assert (scene.says, scene.marks, scene.odds) == ([], [], None)
    assert after(mode, "learn").scene().title == "Learn"
    assert after(drawn(), "1 4, 1 1, learn").scene().title.startswith("Lesson")


def test_there_are_no_odds_and_no_answer_before_the_deal():
    assert "There are odds after the first move" in say(classic(BEGINNER), "odds")
    assert "There are odds" not in say(classic(BEGINNER), "odds", "odds")
    assert "There are odds" not in say(drawn(), "odds")
    puzzle = classic(BEGINNER, no_guess=True)
    assert "has no answer until its first move" in say(puzzle, "answer")
    assert "%" not in say(puzzle, "odds")


def test_a_trace_is_only_of_a_flood_that_has_just_been_made():
    mode = drawn()
    assert "shows" not in say(mode, "trace", "1 2")
    assert "shows" in say(mode, "1 4")
    assert "shows" not in say(mode, "hint", "f 4 4")


def test_only_a_cheat_is_told_that_the_deal_has_moved_mines():
    assert "has moved" not in say(classic(Level(5, 5, 15), seed=1), "3 3")
    assert "has moved" not in say(drawn(), "cheat", "1 4")
    assert "has moved" not in say(classic(BEGINNER, no_guess=True), "cheat", "3 3")


def test_a_new_game_keeps_the_rules_and_a_file_keeps_its_board():
    rules = {"first": "safe", "question_marks": True}
    setup = after(classic(EXPERT, seed=1, **rules), "new").game.setup
    assert (setup.for_new_board(), setup.seed == 1) == (Setup(EXPERT, **rules), False)
    mines = drawn().game.real_board
    assert after(drawn(file="drawn"), "1 4, new").game.real_board == mines
    assert after(drawn(file="drawn"), "new expert").game.setup.for_new_board() == Setup(
        EXPERT
    )


def test_only_a_game_that_is_left_unfinished_is_said_to_be_saved(store):
    assert "saved" not in say(drawn(store=store), "new")
    assert "saved" not in say(drawn(store=store), "1 4", "1 1", "new")
    assert "The last game is saved." in say(drawn(store=store), "1 4", "new")


def test_the_line_to_share_after_a_daily_puzzle(store):
    mode = opened("daily", store, date="2026-12-24")
    assert "Open row 4, column 4: type 4 4" in say(mode, "board")
    assert "Hint (?): row 4, column 4. Start there." in say(mode, "hint")
    say(mode, "4 4")
    row, col = min(mode.game.real_board)
    line = say(mode, f"{row + 1} {col + 1}").splitlines()[-1]
    assert line.startswith("Minesweeper daily beginner 2026-12-24: lost after 0.0")
    assert line.endswith(" s, 1 slip, assisted")


# ---- GhostSweeper


@pytest.mark.parametrize(
    ("lines", "words"), [("1 2", "odds review"), ("1 2, 1 1", "reveal flag joker")]
)
def test_what_does_not_work_in_ghostsweeper(lines, words):
    assert not_working(after(hunt(), lines)) >= set(words.split())
    assert not not_working(after(hunt(), lines)) - {"j", *words.split()}


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("board", "Trap each ghost"),
        ("joker", "Choose the middle of a 3 x 3 area."),
        ("joker, joker", "The joker is back."),
        ("joker, f 1 1, 4 4", "Jokers: 1"),
        ("1 2, 1 2", "Nothing happened"),
        ("j 4 3, j 4 6, j 1 1", "You have no joker left on this level."),
        ("j 4 3, j 4 6, joker", "You have no joker to pick up."),
        ("1 2, 1 1, joker", "You have no joker to pick up."),
        ("1 2, 1 1, 2 2", "This game is over."),
        ("1 2, 1 1", "You lose: that was a ghost. Score: 10."),
        ("1 2, odds", "GhostSweeper has no odds until a ghost gets you."),
        ("1 2, 1 1, odds", "20%"),
        ("1 2, 1 1, review, last", "You lose: that was a ghost."),
        ("1 2, 1 1, review, new", "Level 1   Ghosts left: 10"),
    ],
)
def test_what_a_command_of_ghostsweeper_answers(lines, answer):
    mode = hunt()
    assert answer in say(mode, *lines.split(", "))


def test_a_joker_is_in_hand_until_it_is_played():
    mode = opened("ghost", setup=Setup(seed=3))
    assert after(mode, "joker, f 8 8").scene().is_aiming
    assert "saved you" not in say(mode, "4 4")
    assert not mode.scene().is_aiming
    assert mode.scene().says == []
    for word in "joker", "f 8 8":
        assert not after(mode, f"pause, {word}").scene().is_hidden


def test_a_high_score_says_by_how_much_and_is_listed(run, store):
    endings = []
    for lone, cells in ((7, 7), ["1 2"]), ((7, 6), ["1 2", "2 1"]), ((7, 5), ["2 1"]):
        game = GhostGame(layouts=[{(0, 0), lone}] * 3)
        endings.append(
            say(Ghost(game, Context(store), Request("ghost")), *cells, "1 1")
        )
    assert ["A new high score!" in each for each in endings] == [True, True, False]
    assert ["It is up by 10." in each for each in endings] == [False, True, False]
    lines = run("stats")[1].split("GhostSweeper:\n")[1].splitlines()
    scores = [line.split() for line in lines if "points" in line]
    assert [(each[0], each[1], each[-1]) for each in scores] == [
        ("1.", "20", "2"),
        ("2.", "10", "3"),
        ("3.", "10", "1"),
    ]


def test_start_makes_the_first_move_of_ghostsweeper():
    mode = opened("ghost", setup=Setup(seed=3), start=(2, 2))
    assert [move.cell for move in mode.game.moves] == [(2, 2)]


# ---- Review


@pytest.mark.parametrize(
    ("lines", "answer"),
    [
        ("why", "Step to a move that opens a cell or plants a flag."),
        ("next", "The first move is always safe."),
        ("next, back", "The start of the game."),
        ("last, first", "The start of the game."),
        ("back, next", "Move 1 of 5"),
        ("last, next, back", "Move 4 of 5"),
        ("next, next", "That flag was wrong: the cell could have been proved safe."),
        ("next, next, next, why", "That was certainly safe."),
        ("next, next, next, why", "This is the 1-1 pattern."),
        ("last, back", "Move 4 of 5: mark row 3, column 1."),
        ("last, why", "to practise this."),
        ("last, why, learn", "An example."),
        ("last, 2 1", "Try a hidden cell, before the end of the game."),
        ("next, 1 4", "Try a hidden cell"),
        ("next, 9 9", "board"),
        ("last, odds", "75%"),
        ("last, odds", "4/5"),
    ],
)
def test_what_a_command_of_a_review_answers(lines, answer):
    mode = after(drawn(), "1 4, f 3 1, 3 2, f 3 1, 1 1, review, first")
    assert answer in say(mode, *lines.split(", "))


def test_a_second_try_from_the_end_of_a_review_starts_before_the_last_move(clock):
    mode = after(drawn(clock=clock), "1 4")
    clock.now += 3
    after(mode, "3 2")
    clock.now += 4
    game = after(mode, "1 1, review, last, go").game
    assert (game.state, len(game.moves)) == (State.PLAYING, 2)
    assert game.watch.read() == pytest.approx(3, abs=0.1)


# ---- History


def test_the_history_with_no_games():
    mode = opened("history")
    assert not_working(mode) == {"open", "review", "resume", "again"}
    assert "No game has been stored yet. Play one first." in say(mode, "review")


def test_the_history_turns_fifteen_games_at_a_time(store):
    for _ in range(50):
        say(drawn(store=store), "f 1 1")
    mode = opened("history", store)
    for word, first, last in [
        ("older", 35, 21),
        ("older", 20, 6),
        ("older", 5, 1),
        ("newer", 20, 6),
    ]:
        lines = say(mode, word).splitlines()[:-1]
        assert [int(line[:3]) for line in lines] == list(range(first, last - 1, -1))


def test_each_way_from_the_history_to_a_game(store):
    say(drawn(store=store), "f 4 4", "1 4", "3 2", "1 1")
    say(drawn("*..", "...", store=store, file="drawn"), "1 2")

    def history():
        return opened("history", store)

    assert not_working(history()) == set()
    assert "Type a game's number" in say(history(), "review ²")
    assert "Game 1 is over." in say(history(), "resume 1")
    assert after(history(), "1").scene().title.endswith("review")
    assert after(history(), "2").game.position().rows == ("H1H", "HHH")
    assert after(history(), "again 2").game.moves == []
    assert after(history(), "again 1").game.moves == [("reveal", (0, 3), 0)]


# ---- Watching


def test_the_speed_doubles_and_halves_within_bounds():
    mode = opened("autoplay", setup=Setup(seed=1))
    usual = mode.delay
    for word, times, speed in (
        ("faster", 1, 2),
        ("faster", 9, 64),
        ("slower", 20, 1 / 16),
    ):
        for _ in range(times):
            next(each for each in mode.commands() if each.word == word).run()
        assert mode.delay == usual / speed
        assert mode.scene().title.endswith(f", at {speed:g} times the speed")


def test_a_step_stops_the_demo_and_tab_runs_on_to_a_guess():
    viewer = Player(opened("autoplay", setup=Setup(Level(6, 6, 9), seed=1)))
    assert "p stop   + faster   - slower   Tab next guess" in viewer.text
    start = viewer.send("left")
    assert "the solver, stopped" in start
    assert "p run   Right step   Left step back" in start
    assert viewer.send("right", "left", "left") == start
    viewer.send("tab")
    while not viewer.mode.paused:
        assert viewer.mode.delay == 0
        viewer.send()
    assert "so it must guess" in viewer.words
    viewer.send("p")
    assert viewer.mode.delay == 8.5


def test_the_demo_shows_odds_on_request():
    viewer = Player(opened("autoplay", setup=Setup(seed=1)))
    assert "chance of a mine" not in viewer.send("right", "right")
    assert "Counting: one number" not in viewer.text
    assert "A number counts the mines" in viewer.send("p")
    assert "chance of a mine" in viewer.send("p", "o")


def test_the_demo_counts_its_wins_and_deals_another_board():
    mode = opened("autoplay", setup=Setup(Level(3, 3, 0)))
    for _ in range(12):
        mode.advance()
    won, _, games = mode.scene().progress.removeprefix("won ").split()
    assert won == games != "0"
    seeded = opened("autoplay", setup=Setup(seed=1))
    seeded.new()
    assert seeded.mode.game.seed != 1


def test_the_demo_shows_one_player(run):
    status, _, err = run("autoplay", "--strategy", "best", "--strategy", "own")
    assert (status, "For a contest, use bench." in err) == (2, True)


# ---- Lessons


def test_what_does_not_work_in_a_lesson():
    mode = lesson("1-1")
    assert not_working(mode) == {"hint", "why", "example"}
    assert "There is no question to answer here." in say(mode, "hint")
    assert not_working(do_examples(mode)) == {"why"}
    rules = do_examples(lesson("rules"))
    assert not_working(rules) == {"reveal", "flag", "chord", "hint", "why"}
    assert not_working(after(rules, "example")) == {"hint", "why", "example"}


def test_a_drill_waits_while_the_example_is_seen_again():
    mode = after(do_examples(lesson("1-2")), "hint")
    position = mode.scene().boards.position()
    assert after(mode, "example").scene().progress == "example"
    assert "no question" in say(mode, "hint")
    assert do_examples(mode).scene().boards.position() == position


def test_an_example_takes_only_the_move_that_it_asks_for():
    mode = lesson("rules")
    said = set()
    while mode.tasks:
        task = mode.tasks[0]
        row, col = task.cell
        wrong_way = "" if task.letter == "f" else "f "
        said.update(say(mode, f"{wrong_way}{row + 1} {col + 1}").splitlines())
        mode.move(task.action, task.cell)
    assert said >= {"That one is to be flagged.", "That one needs no flag."}


def test_what_is_no_answer_to_a_drill_costs_nothing():
    mode = do_examples(lesson("reduction"))
    boards = mode.scene().boards
    for face, start, answer in [
        ("F", "", "That flag is right already."),
        (1, "f ", "Choose a hidden cell, or a number with all its flags."),
    ]:
        row, col = boards.cells_showing(face)[0]
        assert answer in say(mode, f"{start}{row + 1} {col + 1}")
    assert "board" in say(mode, "99 99")
    assert not mode.has_missed
    guessing = do_examples(lesson("guessing"))
    row, col = guessing.scene().boards.cells_showing(".")[0]
    assert "Here you have to open a cell." in say(guessing, f"f {row + 1} {col + 1}")


def test_the_drills_grow_a_column_for_each_two_points(store):
    mode = do_examples(opened("learn", store, lesson="1-1", setup=Setup(seed=1)))
    widths = []
    for _ in range(4):
        proof = mode.judge.drill.proof
        row, col = proof.cell
        say(mode, f"{'f ' if proof.mined else ''}{row + 1} {col + 1}")
        widths.append(mode.scene().boards.level.width)
    assert [widths[-1] - width for width in widths] == [2, 1, 1, 0]


def test_a_lesson_is_opened_by_its_name_or_its_number():
    for typed in "3", "1-1", "learn 1-1":
        assert after(opened("learn"), typed).scene().title == "Lesson: 1-1"
    assert "There is no lesson 11." in say(opened("learn"), "11")


def test_a_finished_lesson_has_no_question_and_mistakes_have_no_example(store):
    assert do_examples(lesson("rules")).scene().takes_cells is False
    assert "no question" in say(do_examples(lesson("rules")), "hint")
    say(drawn(store=store), "1 4", "1 1")
    mode = opened("learn", store, lesson="mistakes")
    assert "Your own mistakes have no example." in say(mode, "example")


def test_the_list_of_lessons_offers_no_way_to_itself():
    assert not_working(opened("learn")) == {"learn"}


# ---- Hints that stay


def marks_of(mode):
    return {(mark.text, cell) for mark in mode.scene().marks for cell in mark.cells}


def test_what_a_proof_has_settled_stays_marked_until_it_is_played():
    mode = after(drawn(), "1 4, hint, hint")
    settled = {("+", (2, 0)), ("+", (2, 1))}
    assert marks_of(mode) == settled
    assert (
        marks_of(after(mode, "f 3 2")) == settled
    )  # A flag does not play a safe cell.
    assert "look again at your flag on row 3, column 2" in say(mode, "hint")
    assert marks_of(mode) > settled
    assert marks_of(after(mode, "undo")) == set()


def test_the_mines_of_a_proof_are_marked_only_until_they_are_flagged():
    mode = classic(EXPERT, seed=1, grade="hard", no_guess=True)
    while "Flagged" not in say(mode, "hint"):
        assert not mode.game.over
    flags = set(mode.game.cells_showing("F"))
    assert not flags & {cell for _, cell in marks_of(mode)}


def test_counting_is_not_blamed_where_brute_force_is_on():
    assert "Counting finds" not in say(drawn(), "3 3", "hint")


# ---- Long games, and other games


def test_a_review_of_a_long_game_shows_each_move_from_either_side(monkeypatch):
    monkeypatch.setattr(timeline, "CELLS_BETWEEN_COPIES", 2)
    mode = drawn()
    boards = [mode.game.position()]
    for line in "1 4", "f 1 1", "3 1", "undo", "undo", "3 3", "f 4 3", "1 1":
        boards.append(after(mode, line).game.position())
    review = after(mode, "review")
    for _ in range(2):
        assert after(review, "last").game.position() == boards[-1]
        for board in reversed(boards[:-1]):
            assert after(review, "back").game.position() == board
        for board in boards[1:]:
            assert after(review, "next").game.position() == board


def test_a_review_proves_a_flag_and_its_odds_put_the_remark_away():
    review = after(drawn(), "1 4, f 3 4, 1 1, review, first, next, next")
    assert "is a mine" in say(review, "why")
    assert after(review, "odds").scene().says == []


def test_each_page_is_once_on_the_way_back():
    player = Player(drawn())
    game = player.mode
    player.send("m", "h", "m")
    assert "History" in player.send("escape")
    player.send("escape")
    assert player.mode is game


def test_a_pause_is_saved_at_once(store, clock):
    mode = after(drawn(store=store, clock=clock), "1 4")
    clock.now += 7
    say(mode, "pause")
    assert newest(store).saved.seconds == pytest.approx(7, abs=0.5)


def test_a_game_that_has_had_its_ending_no_longer_asks(store):
    mode = after(drawn(store=store), "1 4, 1 1, undo")
    assert [each.word for each in mode.commands() if each.warning()] == ["answer"]


def test_ghostsweeper_refuses_a_tile_off_the_board_and_stops_its_clock(clock):
    mode = hunt()
    for line in "9 9", "f 9 9", "j 9 9":
        assert "board" in say(mode, line)
    assert mode.game.state is State.READY
    assert after(mode, "1 2").game.state is State.PLAYING
    clock.now += 200
    assert "You lose: time ran out. Score: 10." in say(mode, "board")
    assert not mode.game.watch.running


def test_the_ghost_demo_names_its_jokers():
    mode = opened("autoplay", setup=Setup(seed=1), hunts_ghosts=True)
    said = []
    while not said or "joker on" not in said[-1]:
        mode.advance()
        assert not mode.paused
        words = getattr(mode.scene().says[0], "words", ())
        said.append(text_of(words))
    assert said[0].startswith("Open >: a ghost on the first turn")
    assert said[-1].startswith("Play a joker on >: any guess risks")
