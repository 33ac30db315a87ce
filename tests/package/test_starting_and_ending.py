"""From the options to a first request and a front end, and from errors to a status."""

import io
import sys
from types import SimpleNamespace

import pytest
from playing import Paper

from minesweeper import EXPERT, InputError
from sweeper import cli, launch
from sweeper.commands import parse
from sweeper.modes.base import Context, Request
from sweeper.rules.setup import Setup
from sweeper.terminal import signals, streams


@pytest.fixture
def front_end(monkeypatch, store):
    """Returns a function that launches a line, and says which front end was chosen."""
    chosen = []
    monkeypatch.setattr(launch, "play_typed", lambda *_: chosen.append("typed"))
    monkeypatch.setattr(launch, "play_full_screen", lambda *_: chosen.append("full"))
    monkeypatch.setattr(launch, "find_terminal", lambda: Paper((80, 24)))

    def front_end(line):
        launch.run(parse(line.split()), store)
        return chosen.pop()

    return front_end


def test_either_option_turns_the_full_screen_down(front_end):
    chosen = [front_end(line) for line in ("", "--plain", "--screen-reader")]
    assert chosen == ["full", "typed", "typed"]


@pytest.mark.parametrize(
    ("line", "is_piped", "is_watched", "as_log"),
    [
        ("autoplay", True, True, False),
        ("autoplay", False, False, True),
        ("autoplay --delay 0", False, True, True),
        ("autoplay --delay 1", False, True, False),
        ("replay", True, True, True),
        ("replay", False, False, False),
    ],
)
def test_when_a_game_is_gone_through_at_once(
    monkeypatch, line, is_piped, is_watched, as_log
):
    def follow(request):
        raise LookupError(request.as_log)

    monkeypatch.setattr(streams, "is_terminal", lambda _: is_watched)
    navigator = SimpleNamespace(context=Context(piped=is_piped), follow=follow)
    with pytest.raises(LookupError, match=str(as_log)):
        launch.play_typed(parse(line.split()), navigator)


def test_a_plain_game_asks_for_nothing_more(store):
    assert launch.request_from(parse([]), Setup(), store) == Request("play")


@pytest.mark.parametrize(
    ("line", "level"), [("expert --seed 1", EXPERT), ("daily expert", Setup().level)]
)
def test_the_menu_keeps_the_level_of_the_options_but_no_seed_or_day(line, level):
    context = Context()
    assert launch.full_screen_setup(parse(line.split()), context).level == EXPERT
    assert context.usual_setup == Setup(level)


def test_a_board_file_is_played_as_it_is_whatever_the_settings(store, board_file):
    options = parse(["--board", str(board_file("*..", "...")), "--start", "2,3"])
    request = launch.request_from(options, Setup(no_guess=True, grade="easy"), store)
    assert (request.setup.no_guess, request.setup.grade) == (False, "")
    assert (request.layout, request.start, request.setup.rows) == ({(0, 0)}, (1, 2), ())


def test_warnings_that_the_screen_has_not_cleared_are_given_after_it():
    given = []
    store = SimpleNamespace(warn=given.append)
    with launch.warnings_held_back(store) as warnings:
        store.warn("One.")
        assert (warnings, given) == (["One."], [])
    store.warn("Two.")
    assert given == ["One.", "Two."]


def test_windows_gets_its_console(monkeypatch):
    monkeypatch.setattr(streams, "is_terminal", lambda _: True)
    monkeypatch.setattr(streams, "can_draw", lambda: True)
    monkeypatch.setattr(launch, "sys", SimpleNamespace(platform="win32", stdin=None))
    attach = "sweeper.terminal.windows.WindowsTerminal.attach"
    monkeypatch.setattr(attach, lambda: "a console")
    assert launch.find_terminal() == "a console"


@pytest.mark.parametrize(
    ("error", "status", "said"),
    [
        (InputError("One.", "Two."), 2, "One.\nTwo.\n"),
        (KeyboardInterrupt(), 130, ""),
        (signals.Signalled(15), 143, ""),
    ],
)
def test_each_ending_has_its_status(run, monkeypatch, error, status, said):
    def fail(_):
        raise error

    monkeypatch.setattr(cli, "run", fail)
    assert run() == (status, "", said)


def test_a_program_with_no_output_says_so(capsys, monkeypatch):
    monkeypatch.setattr(sys, "stdout", None)
    assert cli.main([]) == 2
    said = "There is no standard output to write to. Leave it open.\n"
    assert capsys.readouterr().err == said


def test_the_arguments_come_from_the_shell_and_any_letter_is_written(monkeypatch):
    output = io.BytesIO()
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(output, "ascii", newline=""))
    monkeypatch.setattr(sys, "argv", ["minesweeper", "café", "two"])
    monkeypatch.setattr(cli, "run", lambda argv: print(*argv) or 0)
    assert (cli.main(), output.getvalue()) == (0, b"caf? two\n")
