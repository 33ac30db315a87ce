"""The lists of the full screen, and the message and the keys under any of them."""

import re
import time

import pytest
from looking import check_picture, text_in_style
from playing import Player, classic, drawn, opened, say

from minesweeper import BEGINNER, EXPERT, Level
from sweeper.modes.base import Chooser, Context
from sweeper.modes.scene import ListLine
from sweeper.rules.setup import Setup
from sweeper.screen.canvas import Canvas
from sweeper.screen.footer import draw_footer
from sweeper.screen.keys import key_name
from sweeper.screen.settings import usual_setup
from sweeper.screen.text import Span
from sweeper.screen.theme import Theme
from sweeper.store.settings import Settings
from sweeper.terminal.keys import Mouse


def chosen_line(player):
    return text_in_style(player, "chosen")


def keys_line(player):
    return player.text.rstrip().split("\n")[-1].strip()


# ---- Lists


def test_the_menu():
    check_picture(
        Player(drawn(), (60, 24)).send("m"),
        """
        :                            Menu
        :
        :     1  Beginner          9 x 9, 10 mines
        :     2  Intermediate      16 x 16, 40 mines
        :     3  Expert            30 x 16, 99 mines
        :        Another size
        :        No guessing       Beginner
        :        No guessing       Intermediate
        :        No guessing       Expert
        :        Daily puzzle      the same for everyone
        :        GhostSweeper      three levels in three minutes
        :     w  Learn             lessons and drills
        :        Watch the solver  with its reasons
        :
        :     z  Resume            the last unfinished game
        :     v  Review            the last finished game
        :        History
        :        Records
        :        Settings
        :
        :
        :
        :         Enter choose   Esc back   ? help   q quit
        """,
    )


def test_the_keys_of_a_list_pass_over_a_blank_line_and_stop_at_the_ends():
    player = Player(drawn())
    player.send("m")
    for keys, line in [
        ("up", "Beginner"),
        ("down j", "Expert"),
        ("k", "Intermediate"),
        ("j " * 9, "Watch"),
        ("down", "Resume"),
        ("up", "Watch"),
        ("pgdn", "Settings"),
        ("down", "Settings"),
        ("pgup", "Beginner"),
        ("end", "Settings"),
        ("home", "Beginner"),
    ]:
        player.send(*keys.split())
        assert line in chosen_line(player), keys


def test_the_mouse_chooses_a_line_by_hovering_or_by_the_wheel():
    player = Player(drawn())
    lines = player.send("m").split("\n")
    y = next(y for y, line in enumerate(lines) if "Expert" in line)
    player.send(Mouse("move", "none", 40, y))
    assert "Expert" in chosen_line(player)
    player.send(Mouse("wheel", "up", 0, 0))
    assert "Intermediate" in chosen_line(player)
    player.send(Mouse("press", "right", 40, y), Mouse("release", "right", 40, y))
    assert "Menu" in player.text


def test_a_list_that_is_too_long_scrolls_with_the_choice():
    player = Player(drawn(), (60, 10))
    check_picture(
        player.send("m", *["down"] * 5),
        """
        :                            Menu
        :
        :     3  Expert            30 x 16, 99 mines
        :        Another size
        :        No guessing       Beginner
        :        No guessing       Intermediate
        :
        :
        :
        :   PgDn more   Enter choose   Esc back   ? help   q quit
        """,
    )
    assert "PgDn more" not in player.send("end")


def test_the_menu_starts_a_board_that_needs_no_guess_and_new_deals_another():
    player = Player(drawn())
    player.send("m")
    assert "Intermediate, no guess" in player.click_text("No guessing       Inter")
    assert "Intermediate, no guess" in player.send("n")
    assert "no guess" not in player.send("1")


def test_the_bar_keeps_off_lines_that_are_only_read_and_all_of_them_can_be_seen():
    chooser = Chooser(Context())
    chooser.known_lines = [
        ListLine(f"line {n:02}", list if n in (10, 12) else None) for n in range(30)
    ]
    player = Player(chooser, (60, 12))
    assert chosen_line(player) == "line 10"
    player.click_text("line 09")
    assert chosen_line(player) == "line 10"
    seen = ""
    for key in ["down"] * 25 + ["up"] * 30:
        seen += player.send(key)
        assert chosen_line(player) in ("", "line 10", "line 12")
    assert all(line.text in seen for line in chooser.known_lines)


def test_the_help_scrolls_at_the_first_key_and_a_page_at_a_time():
    player = Player(drawn(), (80, 12))
    player.send("?")
    lines = [line.text for line in player.mode.lines()]
    assert (chosen_line(player), "Enter choose" in player.text) == ("", False)
    assert text_in_style(player, "bold").startswith("Help")
    last_page = len(lines) - 6
    for key, first in [
        ("down", 1),
        ("pgdn", 7),
        ("up", 6),
        ("pgup", 0),
        ("end", last_page),
        ("up", last_page - 1),
        ("home", 0),
    ]:
        assert player.send(key).split("\n")[2].strip() == lines[first].strip()


def test_the_help_has_a_players_needs_first_and_debugging_last():
    player = Player(drawn())
    player.click((0, 3))
    first_page = player.send("?")
    for words in "Middle click", "Both buttons", "Right click", "new game", "leave":
        assert words in first_page
    assert "real board" not in first_page
    assert [line.text[0] for line in player.mode.lines()[-3:]] == ["c", "i", "b"]
    assert "PgDn more" not in player.send("pgdn")


def test_the_help_explains_the_figures_of_an_ending_when_they_are_on_show():
    player = Player(drawn(), (90, 70))
    player.click((0, 3))
    assert "3BV" not in player.send("?")
    assert "the fewest left clicks" in player.send("escape", "a", "y", "?")


@pytest.mark.parametrize("keys", ["a y v p", "i y d p", "m end" + " up" * 5 + " enter"])
def test_the_help_of_what_plays_by_itself_has_every_key_that_works(keys):
    player = Player(classic(BEGINNER))
    player.send("f", "f", *keys.split())
    assert "? help" in player.text
    working = [key for key, command in player.ui.bound.items() if command.works]
    rows = [line.text.split("  ")[0] for line in player.ui.help().lines()]
    listed = [name for row in rows for name in row.split(", ")]
    assert {"p", "right", "h"} <= set(working)
    assert {key for key in working if key_name(key) not in listed} <= {"?"}


@pytest.mark.parametrize(
    ("mode", "there", "not_there"),
    [
        ("play", ["Open every cell", "Enter, d ", "n, F2 ", "Left click", "chord"], []),
        ("ghost", ["Trap each ghost", "the ghost that ended"], ["chord", "take back"]),
        ("autoplay", ["Right, dot, l", "proved to be a mine"], ["Left click"]),
        ("learn", ["Up, Down"], ["Marks", "Left click"]),
    ],
)
def test_the_help_fits_the_mode(mode, there, not_there):
    text = Player(opened(mode, setup=Setup(seed=1)), (90, 70)).send("?")
    assert [words for words in there + not_there if words in text] == there


def test_the_menu_and_the_help_do_not_offer_the_key_that_closes_them():
    player = Player(drawn(), (90, 70))
    assert "? help" not in player.send("?")
    assert "other games" not in player.send("escape", "m", "?")


# ---- Another size, and the settings


def size_page():
    player = Player(drawn())
    player.send("m")
    player.click_text("Another size")
    return player


@pytest.mark.parametrize(
    ("keys", "typed"),
    [
        ("1 2 x 3 , 4", "12 3 4_"),
        ("1 2 3 tab 4 backspace", "123 _"),
        ("1 2 ctrl-u 3 a", "3_"),
        ("7 " * 20, "7" * 16 + "_"),
    ],
)
def test_typing_a_size(keys, typed):
    player = size_page()
    player.send(*keys.split())
    assert chosen_line(player) == typed


def test_a_size_needs_three_numbers_and_the_complaint_goes_at_the_next_key():
    player = size_page()
    assert "Type three numbers" in player.send("6", "space", "5", "enter")
    assert "Type three numbers" not in player.send("space", "4")
    player.send("enter")
    assert player.game.level == Level(6, 5, 4)


@pytest.mark.parametrize(
    ("label", "choices"),
    [
        (
            "Boards",
            "may need a guess/need no guess/need no guess: easy/"
            "need no guess: medium/need no guess: hard",
        ),
        ("First click", "finds a blank/is only safe"),
        ("Question marks", "off/on"),
        ("Flag by number", "off/flags the mines it forces"),
        ("Theme", "light/dark"),
        ("Cell size", "auto/small/medium/large"),
        ("Symbols", "Unicode/ASCII"),
        ("Finished numbers", "stay as they are/are dimmed"),
        ("Clock", "shown/hidden"),
    ],
)
def test_a_setting_goes_round_its_choices_and_each_is_remembered(label, choices):
    player = Player(drawn())
    context = player.mode.context
    player.send("m")
    player.click_text("Settings")
    first, *others = choices.split("/")
    assert f"{label} {first} " in player.words
    for choice in [*others, first]:
        player.click_text(label)
        assert chosen_line(player) == f"{label} {choice}"
        assert usual_setup(player.store.settings()) == context.usual_setup
        assert Settings.from_stored(player.store.settings()) == context.settings
    assert (context.usual_setup, context.settings) == (Setup(), Settings())


def test_a_change_of_rules_holds_from_the_next_game_on_at_the_same_level():
    player = Player(classic(EXPERT))
    assert "puzzle" not in player.change_setting("Boards", turns=2)
    assert "Expert, easy puzzle" in player.send("n")
    assert "Beginner, easy puzzle" in player.send("1")


def test_stored_settings_that_make_no_sense_are_passed_over():
    stored = {"level": [9], "first": "last", "grade": 3, "theme": "red", "ascii": "x"}
    assert usual_setup(stored) == Setup(BEGINNER)
    assert Settings.from_stored(stored) == Settings()
    assert usual_setup({"logic": 1, "no_guess": True}) == Setup(no_guess=True, logic=1)


# ---- The footer

KEYS = [
    Span("open", key="enter"),
    Span("hint", key="t"),
    Span("menu", key="m"),
    Span("help", key="?"),
    Span("quit", key="q"),
]


def footer(width, message, lines=3):
    canvas = Canvas((width + 1, lines), Theme())
    draw_footer(canvas, range(lines), message, KEYS)
    return [re.sub("\x1b.*?m", "", line).strip() for line in canvas.lines()]


@pytest.mark.parametrize(
    ("width", "keys"),
    [
        (46, "Enter open   t hint   m menu   ? help   q quit"),
        (45, "Enter open   m menu   ? help   q quit"),
        (36, "Enter open   ? help   q quit"),
        (23, "Enter open   ? help"),
        (14, "Enter open"),
        (4, "Ente"),
    ],
)
def test_the_main_key_and_the_help_are_the_last_to_go(width, keys):
    assert footer(width, []) == ["", "", keys]


def test_a_message_is_broken_evenly_and_what_does_not_fit_can_be_read():
    words = "one two three four five six seven eight nine ten eleven"
    assert footer(50, [words])[:2] == [
        "one two three four five six seven",
        "eight nine ten eleven",
    ]
    assert "read all" not in footer(50, [words])[2]
    assert footer(50, [words, "twelve"])[2].startswith("e read all")
    assert footer(200, ["x" * 49 + " " + "x" * 50])[1] == ""
    assert footer(200, ["x" * 50 + " " + "x" * 50])[1] == "x" * 50


def test_a_click_counts_on_just_the_characters_of_a_key():
    canvas = Canvas((20, 2), Theme())
    canvas.put(2, 0, Span("ab", key="x"), Span("c"), Span("d", key="y"))
    canvas.put(0, 1, Span("e", key="z"))
    assert [canvas.key_at(x, 0) for x in range(1, 7)] == ["", "x", "x", "", "y", ""]
    assert [canvas.key_at(0, y) for y in range(-1, 3)] == ["", "", "z", ""]


# ---- The keys on offer, and the pages of a message


def test_the_keys_on_offer_follow_the_game():
    player = Player(drawn(seed=1), (120, 24))
    assert "Click a cell to open it." in player.text
    assert "Click a cell" not in player.click((0, 3))
    ways_out = "m menu   ? help   q quit"
    playing = "Enter open   Space flag   t hint"
    player.send("c", "o")
    assert keys_line(player) == f"{playing}   c cheat   o odds   {ways_out}"
    player.click((0, 0))
    offers = "v review   w learn 1-1   n new"
    assert re.sub(r"learn \S+", "learn 1-1", keys_line(player)) == (
        f"t why   {offers}   {ways_out}"
    )
    player.send("o")
    assert keys_line(player) == f"o odds   {ways_out}"
    player.send("v")
    assert keys_line(player).startswith("t why   Left step back   Tab next risk")
    player.send("home")
    review = "Tab next risk   Right step   Left step back"
    assert keys_line(player) == f"{review}   p run   Esc back   ? help   q quit"
    player.send("right")
    assert keys_line(player).startswith(f"{review}   t why")
    player.send("tab")
    assert keys_line(player).startswith("t why   Enter try   Tab next risk")


def test_the_proof_of_a_loss_can_be_gone_through_again_and_again():
    player = Player(drawn())
    player.click((0, 3))
    verdict = player.click((0, 0))
    labels = []
    while player.send("t") != verdict:
        assert "You lose" not in player.text
        labels.append(keys_line(player).split("   ")[0])
    last = len(labels) + 1
    pages = [f"t next ({page}/{last})" for page in range(2, last)]
    assert labels == [*pages, f"t back to the start ({last}/{last})"]


@pytest.mark.parametrize("key", ["enter", "space", "t", "d", "f", "tab"])
def test_the_result_of_a_last_hint_waits_until_its_proof_has_been_read(key):
    player = Player(drawn("..*.", seed=1))
    player.click((0, 0))
    player.click((0, 2), "right")
    player.send("t", "t")
    assert keys_line(player).startswith("Enter the result")
    assert "You win" not in player.send("left") + player.click((0, 0))
    assert "You win" in player.send(key)


def test_a_question_takes_only_y_for_a_yes_and_no_click_on_the_board():
    player = Player(drawn())
    player.click((0, 3))
    player.send("c")
    assert "assisted, so it can set no record. Go on?" in player.words
    player.click((0, 0))
    assert len(player.game.moves) == 1
    assert "The real board" in player.click_text("yes")
    player.send("a")
    with pytest.raises(SystemExit):
        player.send("q")


@pytest.mark.parametrize(
    ("key", "deed"),
    [("r", "start this board again"), ("u", "take back"), ("o", "show the odds")],
)
def test_a_question_says_what_will_happen(key, deed):
    player = Player(drawn())
    player.click((0, 3))
    assert f"That will {deed}" in player.send(key)


def test_capital_letters_are_keys_too():
    assert "Menu" in Player(drawn()).send("M")


def test_a_warning_of_the_store_is_shown_until_the_next_key_or_click():
    player = Player(drawn())
    for act in lambda: player.send("right"), lambda: player.click((3, 3), "right"):
        player.ui.warnings.append("Take \x1bcare.")
        assert "Take ?care." in player.send()
        assert "care" not in act()


def test_the_last_words_say_that_an_unfinished_game_is_saved(store):
    player = Player(drawn(store=store))
    assert player.ui.last_words() == []
    player.click((0, 3))
    player.send("m")
    assert player.ui.last_words() == [
        "The game is saved. The resume command goes on with it."
    ]


def test_the_screen_wakes_as_its_clock_comes_to_the_next_second(clock):
    player = Player(drawn(clock=clock))
    assert player.ui.wait() is None
    player.click((0, 3))
    clock.now += 7.25
    player.send()
    assert player.ui.wait() == pytest.approx(0.75, abs=0.01)
    player.send("m")
    assert player.ui.wait() is None


def test_the_menu_leads_to_the_last_finished_game_and_the_records(store):
    say(drawn("..*.", store=store), "1 1", "1 4")
    say(drawn(store=store), "1 4", "1 1")
    player = Player(classic(BEGINNER, store))
    assert "4x4/3, review" in player.send("m", "v")
    assert "Records" in player.send("m", "s")
    assert chosen_line(player).startswith("4x1/1 1 of 1 100% 1")


def test_a_question_on_a_list_takes_no_click_on_a_line(store):
    say(drawn(store=store), "1 4")
    player = Player(opened("history", store))
    player.send("v")
    assert "Go on?" in player.words
    assert "History" in player.click_text("unfinished")


def test_only_a_left_click_presses_a_key_and_a_plain_error_is_all_there_is():
    player = Player(drawn())
    lines = player.text.split("\n")
    y = next(y for y, line in enumerate(lines) if "m menu" in line)
    x = lines[y].index("m menu")
    player.send(Mouse("press", "right", x, y), Mouse("release", "right", x, y))
    assert "Menu" not in player.text
    assert "A game can be reviewed when it is over." in player.send("v")
    assert "Quit to see" not in player.text


def test_a_message_keeps_a_column_clear():
    assert footer(20, ["x" * 9 + " " + "x" * 9])[1] == ""
    assert footer(20, ["x" * 9 + " " + "x" * 10])[1] == "x" * 10


def test_the_demo_waits_its_time(monkeypatch, clock):
    monkeypatch.setattr(time, "monotonic", clock)
    viewer = Player(opened("autoplay", setup=Setup(seed=1), delay=2))
    first_move = viewer.send()
    clock.now += 1.5
    assert viewer.send() == first_move
    assert viewer.ui.wait() == pytest.approx(0.5, abs=0.1)
    clock.now += 1
    assert viewer.send() != first_move
