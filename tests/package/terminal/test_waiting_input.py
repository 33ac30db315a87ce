"""Typed lines: noticing one that waits, dropping it, and the prompt for the next."""

import io
import os
import select
import sys
from types import SimpleNamespace

import pytest

from sweeper.terminal import lines, signals, streams

posix_only = pytest.mark.skipif(os.name != "posix", reason="It needs a pty.")


@pytest.fixture
def type_in(monkeypatch):
    """Make the input a pseudo-terminal. Returns a function that types at it."""
    keyboard, device = os.openpty()
    with open(device) as stream, open(keyboard, "wb", buffering=0) as keys:
        monkeypatch.setattr(sys, "stdin", stream)

        def type_in(data):
            keys.write(data)
            if data.endswith(b"\n"):
                select.select([stream], [], [], 60)  # The system has passed it on.

        yield type_in


@posix_only
def test_only_a_whole_line_is_waiting_and_only_that_line_is_dropped(type_in):
    assert lines.has_input_waiting() is False
    type_in(b"sto")
    assert lines.has_input_waiting() is False
    type_in(b"p\n")
    assert lines.has_input_waiting() is True
    lines.drop_waiting_input()
    assert lines.has_input_waiting() is False
    type_in(b"1 2\n")
    assert sys.stdin.readline() == "1 2\n"


@posix_only
def test_looking_for_a_line_does_not_wait_for_one(monkeypatch):
    waits = []

    def look(readers, writers, errors, timeout):
        waits.append(timeout)
        return [], [], []

    monkeypatch.setattr(select, "select", look)
    assert (lines.has_input_waiting(), waits) == (False, [0])


def test_on_windows_any_key_is_waiting_and_all_of_them_are_dropped(monkeypatch):
    keys = []
    looks = iter(range(20))  # A loop that takes no key runs out of these.

    def has_key():
        next(looks)
        return bool(keys)

    msvcrt = SimpleNamespace(kbhit=has_key, getwch=keys.pop)
    monkeypatch.setitem(sys.modules, "msvcrt", msvcrt)
    monkeypatch.setattr(lines, "sys", SimpleNamespace(platform="win32"))
    assert not lines.has_input_waiting()
    keys += "abc"
    assert lines.has_input_waiting()
    lines.drop_waiting_input()
    assert keys == []


@pytest.mark.parametrize(
    ("terminals", "source"),
    [("in out", "edited"), ("in", "plain"), ("out", "plain"), ("", "plain")],
)
def test_lines_are_edited_only_with_a_terminal_at_both_ends(
    monkeypatch, terminals, source
):
    monkeypatch.setattr(lines, "sys", SimpleNamespace(stdin="in", stdout="out"))
    monkeypatch.setattr(lines, "is_terminal", lambda end: end in terminals.split())
    monkeypatch.setattr(lines, "edited_lines", lambda _: "edited")
    monkeypatch.setattr(lines, "plain_lines", lambda *_: "plain")
    assert lines.typed_lines(9) == source


def test_an_edited_line_may_hold_bytes_that_are_no_text(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "readline", None)  # as on Windows
    stream = io.TextIOWrapper(io.BytesIO(b"1 \xff\n2 2\n"), encoding="utf-8")
    monkeypatch.setattr(sys, "stdin", stream)
    assert list(lines.edited_lines()) == ["1 \ufffd", "2 2"]
    assert capsys.readouterr().out == "> > > "


def test_someone_who_types_into_a_pipe_sees_the_prompt_at_once(monkeypatch):
    keyboard = io.StringIO("1 2\n")
    keyboard.isatty = lambda: True
    pipe = io.BytesIO()
    monkeypatch.setattr(sys, "stdin", keyboard)
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(pipe, encoding="utf-8"))
    assert next(lines.plain_lines(9)) == "1 2"
    assert pipe.getvalue() == b"> "


@posix_only
@pytest.mark.parametrize(
    ("platform", "is_terminal", "has_modes"),
    [("linux", True, True), ("linux", False, False), ("win32", True, False)],
)
def test_ctrl_z_stops_the_program_with_or_without_modes_to_put_back(
    monkeypatch, type_in, platform, is_terminal, has_modes
):
    stops = []
    monkeypatch.setattr(signals, "stop", lambda: stops.append("stop"))
    monkeypatch.setattr(lines, "sys", SimpleNamespace(platform=platform, stdin=None))
    monkeypatch.setattr(lines, "is_terminal", lambda _: is_terminal)
    suspender = lines.Suspender()
    suspender.suspend()
    assert (bool(suspender.terminal), stops) == (has_modes, ["stop"])


@pytest.mark.parametrize(
    ("encoding", "variables", "is_utf8"),
    [
        ("utf-8", "", True),
        ("UTF8", "LANG=C", True),
        ("ascii", "LANG=en_GB.UTF-8", False),
        (None, "", False),
        ("utf-8", "LANG=de_DE.ISO-8859-15", False),
        ("utf-8", "LANG=de_DE.UTF-8@euro", True),
        ("utf-8", "LANG=de_DE.ISO-8859-15@euro", False),
        ("utf-8", "LC_CTYPE=C.latin1 LANG=C.utf8", False),
        ("utf-8", "LC_CTYPE=C.utf8 LANG=C.latin1", True),
        ("utf-8", "LC_ALL=C.latin1 LC_CTYPE=C.utf8", False),
        ("utf-8", "LC_ALL=C.utf8 LC_CTYPE=C.latin1", True),
    ],
)
def test_both_the_output_and_the_locale_must_be_utf8(
    monkeypatch, encoding, variables, is_utf8
):
    for name in "LC_ALL", "LC_CTYPE", "LANG":
        monkeypatch.delenv(name, raising=False)
    for variable in variables.split():
        monkeypatch.setenv(*variable.split("="))
    output = SimpleNamespace(encoding=encoding)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(stdout=output))
    assert streams.is_utf8() is is_utf8


@pytest.mark.parametrize(
    ("is_terminal", "name", "can_draw"),
    [(True, "xterm", True), (True, "dumb", False), (False, "xterm", False)],
)
def test_a_dumb_terminal_or_a_pipe_is_not_drawn_on(
    monkeypatch, is_terminal, name, can_draw
):
    monkeypatch.setattr(streams, "is_terminal", lambda _: is_terminal)
    monkeypatch.setenv("TERM", name)
    assert streams.can_draw() is can_draw


@pytest.mark.parametrize(
    ("platform", "is_device", "is_console", "is_terminal"),
    [
        ("win32", True, True, True),
        ("win32", True, False, False),
        ("win32", False, True, False),
        ("linux", True, False, True),
    ],
)
def test_on_windows_only_a_console_is_a_terminal(
    monkeypatch, platform, is_device, is_console, is_terminal
):
    monkeypatch.setattr("sweeper.terminal.windows.is_console", lambda _: is_console)
    monkeypatch.setattr(streams, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(streams, "os", SimpleNamespace(isatty=lambda _: is_device))
    assert streams.is_terminal(SimpleNamespace(fileno=lambda: 0)) is is_terminal
