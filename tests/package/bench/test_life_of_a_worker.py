"""What a worker asks of the system, which is pretended, from its start to its end."""

import signal
import sys
from unittest.mock import Mock, call

import pytest

from minesweeper import InputError
from sweeper.bench import worker
from sweeper.bench.players import Player
from sweeper.bench.worker import BETWEEN, PLAYING, Notes, Worker

on_posix = pytest.mark.skipif(sys.platform == "win32", reason="It needs SIGKILL.")


@pytest.fixture
def system(monkeypatch):
    """It stands in for every module by which a worker reaches outside itself."""
    system = Mock()
    for name in "os", "sys", "signals", "multiprocessing", "threading", "time":
        monkeypatch.setattr(worker, name, getattr(system, name))
    monkeypatch.setattr(worker, "signal", Mock(**vars_of_signal(system)))
    system.multiprocessing.Pipe.return_value = (system.pipe, system.far_end)
    system.pipe.closed = False
    return system


def vars_of_signal(system):
    constants = {name: getattr(signal, name) for name in dir(signal) if name.isupper()}
    return {**constants, "signal": system.handle}


@pytest.mark.parametrize("platform", ["linux", "win32"])
@pytest.mark.parametrize("quiet", [False, True])
def test_a_worker_leaves_signals_and_output_to_its_parent(system, platform, quiet):
    system.sys.platform = platform
    worker.detach(quiet)
    assert system.os.setpgid.mock_calls == ([call(0, 0)] if platform == "linux" else [])
    assert system.handle.mock_calls == [
        call(signal.SIGINT, signal.SIG_IGN),
        call(signal.SIGTERM, signal.SIG_DFL),
    ]
    assert system.signals.let_through.called
    silence = [call(system.os.open.return_value, 2)] if quiet else []
    assert system.os.dup2.mock_calls == [*silence, call(2, 1)]
    assert system.sys.stdout is system.sys.stderr


def test_a_worker_answers_for_each_board_until_its_parent_has_gone(system, monkeypatch):
    monkeypatch.setattr(worker, "play", lambda player, board, notes: board.upper())
    system.pipe.recv.side_effect = [["c"], EOFError]
    worker.serve(Player(), ["a", "b"], False, system.pipe, "notes")
    assert system.pipe.send.mock_calls == [call("A"), call("B"), call("C")]
    assert system.signals.let_through.called
    assert system.threading.Thread.mock_calls == [
        call(target=worker.watch, args=["notes"], daemon=True),
        call().start(),
    ]


@pytest.mark.parametrize(("stage", "noted"), [(BETWEEN, b""), (PLAYING, b"e\nlast")])
def test_the_watcher_keeps_the_end_of_a_traceback_and_leaves_with_the_parent(
    system, monkeypatch, stage, noted
):
    monkeypatch.setattr(worker, "TRACEBACK_BYTES", 6)
    monkeypatch.setattr(worker, "traceback_lines", lambda _: ["one", "last"])
    system.multiprocessing.parent_process().is_alive.side_effect = [True, True, False]
    system.threading.main_thread().ident = 7
    system.sys._current_frames.return_value = {7: sys._getframe()}
    notes = Notes(stage=stage)
    worker.watch(notes)
    assert notes.traceback == noted
    assert system.time.sleep.mock_calls == [call(0.05)] * 2
    assert system.os._exit.mock_calls == [call(1)]


@on_posix
@pytest.mark.parametrize(
    ("platform", "pid", "has_group"),
    [("linux", "pid", True), ("linux", None, False), ("win32", "pid", False)],
)
def test_a_kill_ends_the_whole_group_once(system, platform, pid, has_group):
    system.sys.platform = platform
    made = Worker(Player(), {}, quiet=False)
    assert (system.far_end.close.called, system.pipe.close.called) == (True, False)
    made.process.pid = pid
    made.kill()
    assert system.pipe.close.called
    system.pipe.closed = True
    made.kill()
    assert made.process.mock_calls == [call.start(), call.kill(), call.join()]
    assert system.os.killpg.mock_calls == [call(pid, signal.SIGKILL)] * has_group


def test_more_boards_are_sent_and_a_bad_one_is_the_commands_error(system):
    made = Worker(Player(), {}, quiet=False)
    made.give({4: "d", 5: "e"})
    assert made.unanswered == {4: "d", 5: "e"}
    assert system.pipe.send.mock_calls == [call(["d", "e"])]
    system.pipe.recv.return_value = InputError("A bad board.")
    with pytest.raises(InputError, match="A bad board"):
        made.answer()
