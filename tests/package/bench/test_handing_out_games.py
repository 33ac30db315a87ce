"""Who gets which boards, and who is late, with processes that are only pretended."""

from types import SimpleNamespace

import pytest

from minesweeper import InputError, Level, Position
from sweeper.bench import boards, contest, worker
from sweeper.bench.contest import Contest, Entrant
from sweeper.bench.faults import Fault, LoadFault, TimeoutFault, position_lines
from sweeper.bench.players import Player
from sweeper.bench.worker import BETWEEN, LOADING, PLAYING, Notes, Played, Worker
from sweeper.rules.setup import Setup

WIN = Played(True, 1)
POSITION = Position(("1H",), 1)


class Pretended:
    """A worker with no process."""

    def __init__(self, player, boards, quiet):
        self.name = player.name
        self.unanswered = boards
        self.quiet = quiet
        self.is_killed = False

    def give(self, boards):
        self.unanswered = boards

    def kill(self):
        self.is_killed = True


@pytest.fixture
def contest_of(monkeypatch):
    monkeypatch.setattr(contest, "Worker", Pretended)
    return lambda names, games: Contest(
        [Player(name) for name in names], range(games), 10, lambda *_: None
    )


def work_in(held):
    return [(each.name, list(each.unanswered)) for each in held.workers]


def span(first, end):
    return list(range(first, end))


def finish_batch(held, process):
    while process.unanswered:
        held.finish_game(process, WIN)


def test_processes_are_shared_evenly_and_only_rivals_are_kept_quiet(contest_of):
    held = contest_of("ab", 50)
    assert held.hand_out(3)
    assert work_in(held) == [
        ("a", span(0, 20)),
        ("b", span(0, 20)),
        ("a", span(20, 40)),
    ]
    alone = contest_of("a", 5)
    assert alone.hand_out(3)
    assert work_in(alone) == [("a", span(0, 5))]
    assert [each.quiet for each in [*held.workers, *alone.workers]] == [1, 1, 1, 0]


def test_an_idle_process_is_used_again_until_all_is_done(contest_of):
    held = contest_of("a", 45)
    held.hand_out(1)
    [process] = held.workers
    for batch in span(20, 40), span(40, 45), []:
        finish_batch(held, process)
        assert held.hand_out(1) == bool(batch)
        assert (list(held.workers), work_in(held)) == ([process], [("a", batch)])
    held.report()
    assert (held.games, held.entrants[0].report.cpu_seconds) == (45, 45)


def test_one_process_passes_to_the_player_who_is_behind(contest_of):
    held = contest_of("ab", 50)
    held.hand_out(1)
    [process] = held.workers
    finish_batch(held, process)
    held.hand_out(1)
    held.report()
    assert (process.is_killed, work_in(held)) == (True, [("b", span(0, 20))])
    assert held.games == 0


def test_the_boards_of_a_killed_process_go_to_a_new_one(contest_of):
    held = contest_of("a", 3)
    held.hand_out(1)
    [process] = held.workers
    process.kill()
    held.finish_game(process, Played(False, 10, TimeoutFault()))
    assert (process in held.workers, work_in(held)) == (False, [("a", [1, 2])])


def test_a_player_who_is_out_loses_the_rest_at_once_and_in_no_time(contest_of):
    held = contest_of("a", 30)
    held.hand_out(1)
    [process] = held.workers
    held.finish_game(process, Played(False, 2, LoadFault()))
    [entrant] = held.entrants
    assert (process.is_killed, held.workers, entrant.games_scored) == (True, {}, 20)
    assert held.next_in_line() is None
    assert not held.hand_out(1)
    held.report()
    assert (entrant.report.results, entrant.faults) == ("0" * 30, 30)
    assert (entrant.report.cpu_seconds, entrant.first_loss) == (2, 0)


@pytest.mark.parametrize(("ahead", "may_go_on"), [(9999, True), (10_000, False)])
def test_nobody_gets_more_than_ten_thousand_boards_ahead(contest_of, ahead, may_go_on):
    held = contest_of("ab", 20_000)
    first = held.entrants[0]
    first.report.add("111", 0)
    first.take(3 + ahead)
    assert held.may_go_on(first) == may_go_on


def test_only_the_first_fault_is_told_and_the_first_loss_kept():
    entrant = Entrant(Player(), iter("wxyz"))
    first = Fault("first")
    games = [WIN, Played(False, 0), Played(False, 0, first), Played(False, 0, Fault())]
    for number, board in entrant.take(4).items():
        entrant.finished[number] = (board, games[number])
    told = []
    entrant.score(lambda *what: told.append(what))
    assert (told, entrant.first_loss) == ([(Player(), "y", first)], "x")


def test_a_long_gap_between_looks_is_not_held_against_a_bot(contest_of, monkeypatch):
    readings = iter([0, 0.05, 0.125, 1, 61, 61])
    monkeypatch.setattr(contest, "time", SimpleNamespace(monotonic=readings.__next__))
    held = contest_of("a", 1)
    held.hand_out(1)
    rounds = iter([True, True, True, False])
    held.hand_out = lambda _: next(rounds)
    held.collect = lambda: None
    events = []
    held.stop_the_late = events.append
    held.report = lambda: events.append("report")
    held.play(1, lambda: events.append("show"))
    assert events == [0.125, "report", "show", 0.2, "report", "show", "report"]
    assert [each.is_killed for each in held.workers] == [True]


@pytest.fixture
def watched(monkeypatch):
    """A real worker, whose process is never started."""
    process = SimpleNamespace(start=list, kill=list, join=list, pid=None, exitcode=3)
    monkeypatch.setattr(worker.multiprocessing, "Process", lambda **_: process)
    made = Worker(Player("bot.py"), {}, quiet=True)
    yield made
    made.kill()


def test_each_stage_has_the_whole_timeout_and_the_programs_own_has_none(watched):
    for stage, late in (BETWEEN, "....."), (LOADING, "...!!"), (PLAYING, "...!!"):
        watched.notes.begin(stage)
        assert "".join("!" if watched.is_late(1, 2) else "." for _ in late) == late


def test_each_game_has_the_whole_timeout(watched, monkeypatch):
    monkeypatch.setattr(type(watched.pipe), "recv", lambda _: WIN)
    watched.notes.begin(PLAYING)
    assert [watched.is_late(2, 2) for _ in range(2)] == [False, False]
    assert watched.answer() == WIN
    assert [watched.is_late(2, 2) for _ in range(2)] == [False, True]


@pytest.mark.parametrize(
    ("stage", "kind", "lines"),
    [
        (BETWEEN, TimeoutFault, ["bot.py took more than 2 s.", "here"]),
        (
            LOADING,
            LoadFault,
            ["bot.py cannot be loaded: it took more than 2 s.", "here"],
        ),
        (
            PLAYING,
            TimeoutFault,
            ["bot.py took more than 2 s.", "here", *position_lines(POSITION)],
        ),
    ],
)
def test_a_timeout_says_where_the_bot_was(watched, stage, kind, lines):
    watched.notes.keep_position(POSITION)
    watched.notes.begin(stage)
    watched.notes.traceback = b"here"
    won, seconds, fault = watched.time_out(2.0)
    assert (won, seconds, type(fault), list(fault.args)) == (False, 2, kind, lines)
    assert watched.is_killed


def test_a_process_that_ends_loses_its_game(watched):
    won, seconds, fault = watched.answer()
    assert (won, seconds, watched.is_killed) == (False, 0, True)
    assert str(fault) == "bot.py ended its process, with status 3."


def test_a_new_position_starts_the_timing_and_drops_the_old_traceback():
    notes = Notes(traceback=b"old")
    notes.keep_position(POSITION)
    assert (notes.stage, notes.traceback) == (PLAYING, b"")


@pytest.mark.parametrize("fault", [None, Fault("Oh.")])
def test_a_game_is_timed_from_its_start_and_its_stages_are_noted(monkeypatch, fault):
    clock = SimpleNamespace(thread_time=iter([5, 7]).__next__)
    monkeypatch.setattr(worker, "time", clock)
    notes = Notes()
    stages = []

    def moves(game, listener):
        stages.append(notes.stage)
        return play(listener)

    def play(listener):
        stages.append(notes.stage)
        listener(POSITION)
        yield
        if fault:
            raise fault

    board = boards.SeededBoard(Setup(Level(2, 2, 0), seed=1), (0, 0))
    played = worker.play(SimpleNamespace(moves=moves), board, notes)
    assert played == (not fault, 2, fault)
    assert [*stages, notes.stage] == [LOADING, BETWEEN, BETWEEN]


def test_a_board_that_cannot_be_read_is_not_the_players_fault():
    error = worker.play(Player(), boards.ListedBoard("{}", 4), Notes())
    assert type(error) is InputError
    assert str(error).startswith("Board 5 of the file cannot be read. Write each line")
