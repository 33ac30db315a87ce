"""What the player sees of long work, and how a key stops it, in both front ends."""

import io
import sys
from collections import deque
from types import SimpleNamespace

import pytest
from playing import Paper

from sweeper import patience
from sweeper.patience import Stopped, still_working
from sweeper.screen.working import Working
from sweeper.terminal import lines, streams
from sweeper.terminal.keys import Mouse
from sweeper.typed import working

HOVER = Mouse("move", "none", 1, 1)


@pytest.fixture
def work_at(monkeypatch):
    """Returns a function that does some work at a time, on a clock that starts at 0."""
    time = SimpleNamespace(monotonic=lambda: 0)
    monkeypatch.setattr(patience, "time", time)

    def work_at(seconds, what="Dealing"):
        time.monotonic = lambda: seconds
        still_working(what)

    return work_at


def test_work_is_announced_after_a_tenth_of_a_second_and_keys_are_polled(work_at):
    done = []
    with patience.stoppable(done.append, lambda: done.append("look")):
        for seconds, what, expected in [
            (0.099, "Dealing", []),
            (0.1, "Dealing", ["Dealing", "look"]),
            (0.119, "Dealing", []),
            (0.121, "Dealing", ["look"]),
            (0.142, "Grading", ["Grading", "look"]),
        ]:
            work_at(seconds, what)
            assert done == expected, seconds
            done.clear()
    work_at(9)
    assert done == []


def test_a_key_stops_the_work_only_inside_the_block(work_at):
    stopped = pytest.raises(Stopped, match=r"^Dealing was stopped\.$")
    with stopped, patience.stoppable(print, lambda: True):
        work_at(1)
    assert patience.current_wait.get() is None


# ---- Typed play


@pytest.fixture
def typed(monkeypatch):
    """The lines that are waiting at a terminal."""
    waiting = []
    monkeypatch.setattr(streams, "is_terminal", lambda _: True)
    monkeypatch.setattr(lines, "has_input_waiting", lambda: bool(waiting))
    monkeypatch.setattr(lines, "drop_waiting_input", waiting.pop)
    return waiting


def test_enter_stops_typed_work_and_is_used_up(monkeypatch, work_at, typed):
    output = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "utf-8", newline=""))
    with working.stoppable():
        work_at(1)
        assert output.getvalue() == b"Dealing... Press Enter to stop.\n"
        typed.append("")
        with pytest.raises(Stopped):
            work_at(2)
    assert typed == []


def test_a_line_that_was_typed_ahead_is_kept_and_stops_nothing(work_at, typed):
    said = []
    typed.append("3 4")
    with working.stoppable(said.append):
        work_at(1)
        work_at(2)
    assert (said, typed) == (["Dealing... Press Ctrl-C to stop."], ["3 4"])


@pytest.mark.parametrize("pipe", ["stdin", "stdout"])
def test_a_pipe_at_either_end_just_waits(monkeypatch, work_at, typed, pipe):
    said = []
    monkeypatch.setattr(streams, "is_terminal", lambda it: it is not getattr(sys, pipe))
    with working.stoppable(said.append):
        work_at(1)
    assert said == []


# ---- The full screen


def screen_with(events, size=(36, 5)):
    """A terminal that shows a small game, and at which these events have come."""

    def without_waiting(timeout):
        assert timeout == 0
        return events

    screen = Paper(size)
    screen.show(["title", "board", "", "keys", ""], (36, 5))
    screen.events = without_waiting
    return screen


NOTICE = " Dealing... Press any key to stop. "


@pytest.mark.parametrize(
    ("size", "hides_board", "shown"),
    [
        ((36, 5), False, ["title", "board", "", NOTICE, ""]),
        ((36, 5), True, ["", "", NOTICE, "", ""]),
        ((36, 6), False, ["", "", "", NOTICE, "", ""]),
        ((17, 2), False, ["", "Dealing... Press"]),
    ],
)
def test_the_notice_takes_the_place_of_the_keys(size, hides_board, shown):
    screen = screen_with(["f"], size)
    events = deque(["d"])
    Working(screen, events, hides_board).announce("Dealing")
    assert screen.shown == shown
    assert list(events) == ["d", "f"]


@pytest.mark.parametrize(
    ("new", "stops", "left"),
    [
        ([], False, ["d"]),
        ([HOVER], False, ["d", HOVER]),
        (["suspend"], False, ["d", "suspend"]),
        ([HOVER, "x"], True, []),
    ],
)
def test_only_a_key_stops_the_work_and_it_drops_what_was_typed_ahead(new, stops, left):
    events = deque(["d"])
    assert Working(screen_with(new), events, False).key_was_pressed() is stops
    assert list(events) == left
