"""The POSIX terminal, on a pseudo-terminal of the test's own."""

import os
import select
import signal
from types import SimpleNamespace

import pytest

from sweeper.terminal import signals

termios = pytest.importorskip("termios")

INPUT_FLAGS = 0  # places in a terminal's modes
LOCAL_FLAGS = 3


@pytest.fixture
def pty(monkeypatch):
    """A terminal on a pseudo-terminal, and the keyboard at its other end."""
    from sweeper.terminal import posix

    keyboard, device = os.openpty()
    with (
        open(device) as stream,
        open(keyboard, "wb", buffering=0) as keys,
        open(os.devnull, "w") as output,
    ):
        monkeypatch.setattr(posix, "sys", SimpleNamespace(stdin=stream, stdout=output))
        screen = posix.PosixTerminal()
        screen.stream = output
        yield SimpleNamespace(screen=screen, keys=keys, device=device, output=output)


def test_keys_come_at_once_with_no_echo_and_ctrl_s_freezes_nothing(pty):
    before = termios.tcgetattr(pty.device)
    with pty.screen.taken_over():
        modes = termios.tcgetattr(pty.device)
    assert modes[LOCAL_FLAGS] & (termios.ECHO | termios.ICANON) == 0
    assert modes[LOCAL_FLAGS] & termios.ISIG
    changed = modes[INPUT_FLAGS] ^ before[INPUT_FLAGS]
    assert changed & ~termios.ICRNL == termios.IXON  # Pythons differ over ICRNL.
    assert termios.tcgetattr(pty.device) == before


def test_a_signal_ends_one_wait_and_leaves_nothing_behind(pty):
    with pty.screen.taken_over():
        signal.raise_signal(signal.SIGWINCH)
        assert pty.screen.read(60) == b""
        assert select.select([pty.screen.wakeup_reader], [], [], 0)[0] == []
        pty.keys.write(b"q")
        assert pty.screen.read(60) == b"q"


def test_the_pipe_for_signals_is_closed_and_forgotten_afterwards(pty, monkeypatch):
    pipe = os.pipe()
    monkeypatch.setattr(os, "pipe", lambda: pipe)
    with pty.screen.taken_over():
        pass
    assert signal.set_wakeup_fd(-1) == -1
    for end in pipe:
        with pytest.raises(OSError, match="Bad file descriptor"):
            os.fstat(end)


def test_a_terminal_that_has_gone_is_a_hang_up_and_takes_no_more_output(pty):
    reader, writer = os.pipe()
    os.dup2(writer, pty.output.fileno())
    os.close(writer)
    with signals.handling("SIGHUP", print), pty.screen.taken_over():
        pty.keys.close()
        with pytest.raises(signals.Signalled) as ending:
            pty.screen.read(60)
        assert signal.getsignal(signal.SIGHUP) is signal.SIG_IGN
    assert ending.value.status == 129
    assert os.path.samestat(os.fstat(pty.output.fileno()), os.stat(os.devnull))
    os.close(reader)


def test_a_terminal_whose_modes_cannot_be_set_is_refused(pty, monkeypatch):
    def refuse(*_):
        raise termios.error(5, "Input/output error")

    monkeypatch.setattr(termios, "tcsetattr", refuse)
    with pytest.raises(OSError, match="Input/output error"):
        type(pty.screen)()


def test_a_forked_worker_leaves_a_signal_to_its_parent(monkeypatch):
    earlier = signal.getsignal(signal.SIGTERM)
    with signals.ending_at_once():
        handler = signal.getsignal(signal.SIGTERM)
        monkeypatch.setattr(signals, "os", SimpleNamespace(getpid=lambda: -1))
        handler(signal.SIGTERM, None)
    assert signal.getsignal(signal.SIGTERM) is earlier
