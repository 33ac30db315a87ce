"""What every system's terminal does, on one that is only a list of bytes."""

import io
import os
import signal
import sys
import threading

import pytest

from sweeper.terminal import lines, signals, streams, terminal
from sweeper.terminal.keys import Mouse, decode

CTRL_Z = "a signal in place of bytes"


class Scripted(terminal.Terminal):
    """It reads what it has been given, and notes all that is done to it."""

    def __init__(self, *bursts):
        super().__init__()
        self.bursts = list(bursts)
        self.stream = io.StringIO()
        self.waits = []

    def set_modes(self):
        self.stream.write("<set>")

    def restore_modes(self):
        self.stream.write("<restore>")

    def read(self, timeout):
        self.waits.append(timeout)
        burst = self.bursts.pop(0)
        if burst == CTRL_Z:
            self.notice_ctrl_z()
            return b""
        return burst

    def written(self):
        """What has come since this was last asked."""
        text = self.stream.getvalue()
        self.stream = io.StringIO()
        return text


CLEAR = "\x1b[0m\x1b[2J"


def line(number, text):
    return f"\x1b[{number};1H{text}\x1b[0m\x1b[K"


def test_only_the_lines_that_change_are_written():
    screen = Scripted(b"\x0c")
    screen.show(["a", "", "c"], (9, 3))
    assert screen.written() == CLEAR + line(1, "a") + line(3, "c")
    screen.show(["a", "b", ""], (9, 3))
    assert screen.written() == line(2, "b") + line(3, "")
    screen.show(["a", "b", ""], (9, 3))
    assert screen.written() == ""
    screen.show(["a", "b"], (9, 2))
    assert screen.written() == CLEAR + line(1, "a") + line(2, "b")
    assert list(screen.events(None)) == []  # Ctrl-L
    screen.show(["a", "b"], (9, 2))
    assert screen.written() == CLEAR + line(1, "a") + line(2, "b")


def test_the_screen_is_given_back_once_however_the_block_ends():
    screen = Scripted()
    with pytest.raises(KeyError), screen.taken_over():
        raise KeyError
    assert screen.written() == f"<set>{terminal.ENTER}{terminal.LEAVE}<restore>"


def test_the_screen_is_given_back_though_a_signal_cuts_that_short():
    screen = Scripted()

    def interrupted():
        del screen.restore_modes
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt), screen.taken_over():
        screen.restore_modes = interrupted
    assert screen.written().endswith("<restore>")


def test_ctrl_z_waits_for_a_read_but_not_for_long_work(monkeypatch):
    screen = Scripted(CTRL_Z, b"")
    monkeypatch.setattr(signals, "stop", lambda: screen.stream.write("<stop>"))
    with screen.taken_over():
        screen.show(["a"], (9, 1))
        screen.written()
        assert list(screen.events(None)) == ["suspend"]
        assert (list(screen.events(None)), screen.written()) == ([], "")
        screen.notice_ctrl_z()
        away = f"{terminal.LEAVE}<restore><stop><set>{terminal.ENTER}"
        assert screen.written() == away + CLEAR + line(1, "a")


def test_a_lone_escape_is_the_key_after_a_short_wait():
    screen = Scripted(b"a\x1b", b"", b"")
    assert [list(screen.events(7)) for _ in range(3)] == [["a"], ["escape"], []]
    assert screen.waits[0] == 7
    assert 0 < screen.waits[1] < 1


@pytest.mark.parametrize(
    ("told", "size"), [((90, 30), (90, 30)), ((0, 0), (80, 24)), (None, (80, 24))]
)
def test_a_terminal_that_does_not_tell_its_size_has_the_usual_one(
    monkeypatch, told, size
):
    screen = Scripted()
    if told:
        screen.stream.fileno = lambda: 1
        monkeypatch.setattr(os, "get_terminal_size", lambda _: told)
    assert screen.size() == size
    monkeypatch.undo()  # Pytest asks for the size too.


@pytest.mark.parametrize(
    ("code", "action", "button"),
    [
        (3, "move", "none"),
        (4, "press", "left"),
        (33, "move", "middle"),
        (65, "wheel", "down"),
        (66, "wheel", "left"),
        (68, "wheel", "left"),
        (69, "wheel", "right"),
        (70, "wheel", "left"),
        (127, "wheel", "right"),
    ],
)
def test_the_codes_of_the_mouse(code, action, button):
    assert decode(b"\x1b[<%d;5;2M" % code) == ([Mouse(action, button, 4, 1)], b"")


def test_the_edges_of_what_is_a_key():
    assert decode(b"!~\xc2\xa3\x1b[<128;5;2M") == (["!", "~", "foreign"], b"")


@pytest.mark.parametrize(
    ("variables", "wish", "colours"),
    [
        ("TERM=xterm", None, 16),
        ("TERM=screen-256color", None, 256),
        ("TERM=xterm XTERM_VERSION=1", None, 256),
        ("TERM=screen XTERM_VERSION=1", None, 16),
        ("TERM=xterm COLORTERM=truecolor", None, 256),
        ("TERM=xterm NO_COLOR=1", None, 0),
        ("TERM=xterm NO_COLOR=1", "always", 16),
        ("TERM=xterm-256color", "never", 0),
    ],
)
def test_how_many_colours_are_used(monkeypatch, variables, wish, colours):
    for name in "NO_COLOR", "COLORTERM":
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    assert streams.colours(wish) == colours
    assert streams.colours(wish, is_rich=True) == (256 if colours else 0)


def test_a_long_line_is_cut_just_past_the_limit_and_the_next_is_whole(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.StringIO("abc\nabcdefghijk\nd\nabcdef"))
    assert list(lines.typed_lines(3)) == ["abc", "abcd", "d", "abcd"]
    monkeypatch.setattr(sys, "stdin", None)
    assert list(lines.typed_lines(3)) == []


@pytest.fixture
def handlers_put_back():
    numbers = signals.numbers_of(signals.ENDING_SIGNALS)
    earlier = {number: signal.getsignal(number) for number in numbers}
    yield
    for number, handler in earlier.items():
        signal.signal(number, handler)


def test_a_second_signal_is_passed_over_for_a_second(
    monkeypatch, clock, handlers_put_back
):
    monkeypatch.setattr(signals.time, "monotonic", clock)
    statuses = []
    with signals.ending_at_once():
        for seconds in 100.0, 100.9, 101.1, 102.0:
            clock.now = seconds
            try:
                signal.raise_signal(signal.SIGTERM)
                statuses.append(None)
            except signals.Signalled as signalled:
                statuses.append(signalled.status)
    assert statuses == [143, None, 143, None]
    assert callable(signal.getsignal(signal.SIGTERM))  # It stays, for the cleanup.


def test_only_ctrl_c_is_handled_where_it_was_ignored(handlers_put_back):
    ignored = [signal.SIGINT, signal.SIGTERM]
    for number in ignored:
        signal.signal(number, signal.SIG_IGN)
    with signals.ending_at_once():
        assert [callable(signal.getsignal(each)) for each in ignored] == [True, False]
    assert signal.getsignal(signal.SIGINT) is signal.SIG_IGN


@pytest.mark.skipif(os.name != "posix", reason="Windows cannot hold a signal back.")
def test_a_signal_that_is_held_back_comes_after_the_block():
    came = []
    with signals.handling("SIGTERM", lambda *_: came.append("signal")):
        with signals.held_back():
            signal.raise_signal(signal.SIGTERM)
            came.append("end of the block")
        assert came == ["end of the block", "signal"]


def test_the_program_runs_in_any_thread(run):
    results = []
    thread = threading.Thread(target=lambda: results.append(run("stats")[0]))
    thread.start()
    thread.join()
    assert results == [0]
