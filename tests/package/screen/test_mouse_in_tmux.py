"""No click is lost in tmux, and none is made up anywhere."""

from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playing import Player, drawn

from sweeper.screen import loop
from sweeper.screen.mouse import BOARD, Buttons
from sweeper.terminal.keys import Mouse, decode

FIRST_COLUMN = 5  # of the board; to its left is the margin


def commands(timed_reports):
    """The commands that reach the board, each with its column."""
    buttons = Buttons()
    found = []
    for now, event in timed_reports:
        for report in buttons.with_lost_press(event, now):
            target = BOARD if report.x >= FIRST_COLUMN else ""
            word = buttons.command(report, target)
            if word and target:
                found.append((word, report.x))
    return found


def timed(recording):
    """Read reports such as `0;20M`: a code, a column and an ending. `wait` is 2 s."""
    now = 0
    for word in recording.split():
        if word == "wait":
            now += 2
        else:
            (event,), _ = decode(f"\x1b[<{word[:-1]};5{word[-1]}".encode())
            yield now, event._replace(x=event.x + 1)


# These follow what tmux 3.3a in xterm, and urxvt 9.30, sent for a real pointer.
RIGHT_CLICK = "35;10M 2;10M 2;10m"
LEFT_CLICK = "35;10M 0;10M 0;10m"
GESTURES = {
    "right, left": (f"{RIGHT_CLICK} 35;20M 0;20m", "flag 10, reveal 20"),
    "left, right": (f"{LEFT_CLICK} 35;20M 2;20m", "reveal 10, flag 20"),
    "right, middle": (f"{RIGHT_CLICK} 35;20M 1;20m", "flag 10, chord 20"),
    "right, sliding left": (f"{RIGHT_CLICK} 35;20M 32;21M 0;21m", "flag 10, reveal 21"),
    "left, sliding right": (f"{LEFT_CLICK} 35;20M 34;30M 2;30m", "reveal 10, flag 20"),
    "1.5 click": ("35;10M 2;10M 34;20M 0;20m", "flag 10, chord 20"),
    "1.5 click, sliding": ("2;10M 34;12M 32;20M 2;20m 0;30m", "flag 10, chord 20"),
    "left, 1.5 click": (
        f"{LEFT_CLICK} 35;20M 34;30M 0;30M 0;30m",
        "reveal 10, flag 20, chord 30",
    ),
    "slow 1.5 click, right": (
        "2;10M wait 34;20M 0;20M 0;20m 35;30M 2;30m",
        "flag 10, chord 20, flag 30",
    ),
    "both, held for long": ("35;10M 0;10M wait 2;10m", "chord 10"),
    "the slower button slides": ("2;10M 2;10m 32;11M 0;11m", "flag 10"),
    "from another pane": ("35;20M 32;20M 0;20m", ""),
    "right, a drag from another pane": (
        f"{RIGHT_CLICK} 35;31M 32;20M 0;20m",
        "flag 10",
    ),
    "right, a jump from another pane": (f"{RIGHT_CLICK} 35;21M 0;20m", "flag 10"),
    "later, out and back": (f"{RIGHT_CLICK} wait 35;20M 0;20m", "flag 10"),
    "right, from the margin": (f"{RIGHT_CLICK} 35;4M 32;5M 0;5m", "flag 10"),
    "from the margin": ("0;4M 32;5M 0;5m", ""),
    "left, the wheel to the right": (f"{LEFT_CLICK} 35;20M 67;20M", "reveal 10"),
    "hovering in urxvt after both": (
        "2;10M 0;10M 0;10m 2;10m 34;11M 34;12M",
        "flag 10, chord 10",
    ),
}


@pytest.mark.parametrize("name", GESTURES)
def test_what_each_recorded_gesture_gives(name):
    recording, wanted = GESTURES[name]
    found = [f"{word} {x}" for word, x in commands(timed(recording))]
    assert ", ".join(found) == wanted


def through_tmux(timed_reports):
    """Drop what tmux 3.3a drops."""
    presses = []  # of a double or triple click that may go on
    last_action = None
    for now, report in timed_reports:
        is_dropped = report.action == last_action == "release"
        last_action = report.action
        if report.action == "press":
            if len(presses) == 3 or (presses and now - presses[-1][0] > 0.3):
                presses = []
            is_dropped = bool(presses) and presses[-1][1] != report.button
            presses = [] if is_dropped else [*presses, (now, report.button)]
        if not is_dropped:
            yield now, report


def acted_out(kind, x):
    """What the hand does for a gesture at a column, and what it means by that."""
    if kind == "1.5":
        steps = [("press", "right", x), ("move", "right", x + 2)]
        steps += [("press", "left", x + 2), ("release", "left", x + 2)]
        return [*steps, ("release", "right", x + 2)], [("flag", x), ("chord", x + 2)]
    if kind == "from the margin":
        steps = [("move", "none", 0), ("press", "left", 0), ("move", "left", x)]
        return [*steps, ("release", "left", x)], []
    word = {"left": "reveal", "middle": "chord", "right": "flag"}[kind]
    return [("press", kind, x), ("release", kind, x)], [(word, x)]


gestures = st.tuples(
    st.sampled_from(["left", "right", "middle", "1.5", "from the margin"]),
    st.integers(FIRST_COLUMN, 20),
    st.sampled_from([0.01, 0.08, 0.2, 0.5]),  # seconds for each step
)


@given(st.lists(gestures, max_size=8))
def test_every_gesture_gives_just_what_the_hand_meant(gestures):
    now = 0
    reports = []
    meant = []
    for kind, x, pace in gestures:
        steps, words = acted_out(kind, x)
        meant += words
        for action, button, column in [("move", "none", x), *steps]:
            now += pace
            reports.append((now, Mouse(action, button, column, 0)))
    assert commands(reports) == meant
    assert commands(through_tmux(reports)) == meant


@pytest.fixture
def player(monkeypatch):
    monkeypatch.setattr(loop, "time", SimpleNamespace(monotonic=lambda: 0))
    return Player(drawn())


def test_a_click_whose_press_was_dropped_reaches_the_game(player):
    player.click((0, 0), "right")
    player.mouse((0, 1), "move none", "release left")
    assert player.game.position().rows[0] == "F1HH"


def test_a_press_off_the_board_presses_and_opens_nothing(player):
    player.send(Mouse("press", "left", 0, 0))
    player.mouse((0, 1), "move left")
    assert player.ui.pane.view.pressed == set()
    player.mouse((0, 1), "release left")
    assert player.game.moves == []


def test_sliding_off_the_board_onto_the_name_of_a_key_does_not_press_it(player):
    mode = player.mode
    lines = player.text.split("\n")
    y = next(y for y, line in enumerate(lines) if "menu" in line)
    player.mouse((0, 1), "press left")
    player.send(Mouse("release", "left", lines[y].index("menu"), y))
    assert player.mode is mode


def test_a_forgotten_button_is_no_lost_press(player):
    player.mouse((0, 0), "press right")
    player.mouse((3, 3), "press left", "release left", "move none", "release right")
    assert player.game.cells_showing("F") == [(0, 0)]
