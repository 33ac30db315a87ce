"""The figures and the refusals of the commands that print and exit."""

import json
import random
import re

import model
import pytest
from figures import bbbv_cells, drawing, named, percent, random_board
from looking import check_picture
from playing import classic, drawn, say

from minesweeper import BEGINNER
from sweeper.ghost import GhostGame
from sweeper.modes.base import Context, Request
from sweeper.modes.ghost import Ghost


def listed(cells):
    return " ".join(f"r{row + 1}c{col + 1}" for row, col in cells) or "none"


def as_cells(pairs):
    return [tuple(pair) for pair in pairs]


@pytest.mark.parametrize("seed", range(25))
def test_each_figure_of_analyse_is_the_models(run, board_file, seed):
    dice = random.Random(seed)
    board = random_board(dice, 4, 3, 3)
    rows = model.rows_of(board, model.flooded(board, dice.sample(board.safe, 3)))
    file = board_file("4x3x3", *rows)
    said = run("analyse", file)[1]
    data = json.loads(run("analyse", file, "--json")[1])
    odds = model.odds(rows, 3)
    safe = sorted(cell for cell in odds if odds[cell] == 0)
    mined = sorted(cell for cell in odds if odds[cell] == 1)
    assert f"Certainly safe: {listed(safe)}\nCertainly mines: {listed(mined)}\n" in said
    assert (as_cells(data["safe"]), as_cells(data["mined"])) == (safe, mined)
    if len(mined) == len(odds):
        assert ("No safe cell is left." in said, data["best"]) == (True, None)
        return

    wins = model.best_wins(rows, 3)
    chance = max(wins.values()) / len(model.layouts(rows, 3))
    assert data["win_chance"] == pytest.approx(chance)
    assert int(re.search(r"Perfect play wins (\d+)%", said)[1]) in percent(chance)
    best = tuple(data["best"])
    assert wins[best] == max(wins.values())
    assert f"Best move: {named(best)}: " in said
    hint = data["hint"]
    assert bool(hint) == bool(safe)
    if hint:
        cell = tuple(hint["cell"])
        assert odds[cell] == hint["mined"]
        assert hint["mined"] or best == cell
        assert f"Why {named(cell)} is {'a mine' if hint['mined'] else 'safe'}:" in said
        assert set(as_cells(hint["given"])) <= set(mined)
        assert set(as_cells(hint["numbers"])) <= model.open_cells(rows)
        for letter, cells in hint["groups"].items():
            assert re.search(rf"\b{letter}\b", hint["text"])
            assert set(as_cells(cells)) <= set(odds)


def test_a_hint_rests_on_its_own_numbers_and_the_mines_beside_them(run, board_file):
    file = board_file("4x3x2", "001H", "012H", "01HH")
    hint = json.loads(run("analyse", file, "--json")[1])["hint"]
    assert (hint["cell"], hint["pattern"]) == ([2, 3], "1-1")
    assert (hint["numbers"], hint["given"]) == ([[0, 2], [1, 2]], [[2, 2]])
    assert hint["groups"] == {"A": [[2, 2]], "B": [[0, 3], [1, 3]], "C": [[2, 3]]}
    said = run("analyse", file)[1]
    check_picture(
        said[said.index("        1") :],
        """
        :        1    2    3    4
        :  1|              1  50%
        :  2|         1    2  50%
        :  3|         1 100%   0%
        :Certainly safe: r3c4
        :Certainly mines: r3c3
        :Best move: row 3, column 4: it is certainly safe.
        :Perfect play wins 100% of the time.
        :
        :Why row 3, column 4 is safe:
        :     1   2   3   4
        :  1|         1   .
        :  2|    [1]  2   .
        :  3|     1   !   ?
        :The [1] touches only 1 hidden cell, so that cell, !, is a mine.
        :     2   3   4
        :  1|    [1]  A
        :  2| 1  (2)  A
        :  3| 1   !   +
        :The [1] needs 1 mine, in the A cells. That mine touches the (2) too, which
        :needs only 1 more mine. So its other cell, +, is safe. Take away the known
        :mines, and this is a 1-1.
        """,
    )


@pytest.mark.parametrize(("width", "ending"), [(12, "c12\n"), (13, "c12 and 1 more\n")])
def test_analyse_names_ten_certain_cells(run, board_file, width, ending):
    file = board_file(f"{width}x1x1", "1H".ljust(width, "H"))
    assert ending in run("analyse", file)[1]


@pytest.mark.parametrize("seed", range(4))
def test_the_3bv_of_a_layout(run, board_file, seed):
    board = random_board(random.Random(seed), 7, 5, 6)
    file = board_file(*drawing(board))
    said = run("analyse", file)[1]
    assert f"7x5 with 6 mines; 3BV {len(bbbv_cells(board))}." in said
    assert "Add --start" in said
    row, col = min(board.mines)
    said = run("analyse", file, "--start", f"{row + 1},{col + 1}")[1]
    assert f"From {named((row, col))}, it is lost: that is a mine." in said
    assert run("analyse", file, "--start", "6,1")[0] == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("generate --json --format kata", "each choose the output"),
        ("generate --count 2 --format mbf", "holds one board"),
        ("generate --start 10,1", "board"),
        ("generate --count 0", "from 1 to 1,000,000,000"),
        ("generate --count 1000000001", "from 1 to 1,000,000,000"),
        ("generate --count 3 --seed -1", "Seeds -1 and 1"),
        ("generate --logic 1 --grade medium", "Counting alone cannot win"),
        ("bench --jobs 257", "from 1 to 256"),
        ("bench --timeout 0", "above 0"),
        ("bench --timeout x", "above 0"),
        ("bench --boards x --start 1,1", "--boards fixes the board, so --start"),
        ("bench --boards x --mines 0", "--boards fixes the board, so --mines"),
        ("expert --board x", "--board fixes the board, so a level"),
        ("autoplay --delay 60.5", "use 0 to 60 seconds"),
        ("autoplay --delay -0.5", "use 0 to 60 seconds"),
        ("daily --date 20261224", "write a date as"),
        ("--size 9", "write a size as"),
        ("export", "There is no game to export."),
        ("replay", "There is no finished game"),
        ("resume", "There is no unfinished game"),
        ("resume 3", "There is no game 3."),
        ("learn mistakes", "No mistake is due. Play"),
        ("chess", "chess is no level"),
        ("--seed 1 stats", "invalid choice"),
    ],
)
def test_a_refusal_names_its_cause(run, line, cause):
    status, out, err = run(*line.split())
    assert (status, out) == (2, "")
    assert cause in err


@pytest.mark.parametrize(
    "line",
    [
        "generate --count 2 --seed -1",
        "generate --count 1 --format kata --logic 1 --grade easy",
        "autoplay --delay 60",
        "autoplay --delay 0",
        "bench --games 1 --jobs 256 --timeout 0.5",
        "--json STATS",
        "EXPERT",
    ],
)
def test_the_edge_of_what_is_allowed(run, line):
    assert run(*line.split())[0] == 0


def test_the_help_lists_the_commands_and_each_has_its_own(run):
    general = run("help")[1]
    assert "  stats     show records" in general
    assert max(map(len, general.splitlines())) <= 80
    assert "\nShow records, win rates and progress.\n" in run("help", "stats")[1]


def test_generate_writes_one_board_bare_and_several_with_headers(run):
    options = ["--size", "3x2", "--mines", 0, "--format", "kata"]
    assert run("generate", *options)[1:] == ("...\n...\n", "")
    assert run("generate", *options, "--count", 2)[1] == "2 3\n...\n...\n" * 2 + "0 0\n"
    puzzle = ["generate", "--no-guess", "--start", "3,4"]
    assert run(*puzzle)[2] == "No guess is needed from --start 3,4.\n"
    assert run(*puzzle, "--json")[2] == ""


def test_what_export_cannot_print(run, store):
    say(classic(BEGINNER, store), "f 1 1")
    assert "has no mines until its first move" in run("export", "--layout")[2]
    assert "holds only mines" in run("export", "--format", "kata")[2]
    assert run("export")[::2] == (
        0,
        "",
    )  # It gives nothing away, and so spoils nothing.


def test_replay_prefers_a_classic_game_to_a_later_ghost_game(run, store):
    hunt = GhostGame(layouts=[{(0, 0), (7, 7)}] * 3)
    say(Ghost(hunt, Context(store), Request("ghost")), "1 2", "f 5 5", "1 1")
    assert json.loads(run("replay", "--json")[1])["moves"] == 3
    say(drawn(store=store), "1 4", "1 1")
    hunt = GhostGame(layouts=[{(0, 0), (7, 6)}] * 3)
    say(Ghost(hunt, Context(store), Request("ghost")), "1 2", "f 5 5", "1 1")
    assert json.loads(run("replay", "--json")[1])["moves"] == 2


@pytest.mark.parametrize(
    ("options", "title"),
    [
        ("--first safe", "Beginner, safe start"),
        ("--no-guess", "Beginner, no guess"),
        ("--no-guess --logic 1", "Beginner, counting only"),
        ("--grade easy", "Beginner, easy puzzle"),
        ("--size 8x7 --mines 9", "8x7/9"),
    ],
)
def test_each_set_of_rules_has_its_title_and_its_options(run, options, title):
    said = run(*options.split(), "--seed", 5, typed="3 4\nanswer\n")[1]
    level = "" if "--size" in options else "beginner "
    assert f"This board again: {level}{options} --seed 5 --start 3,4\n" in said
    assert re.search(f" {title} +lost", run("history")[1])
    assert f"\n{title}:\n  Only assisted" in run("stats")[1]


def test_the_records_go_from_the_smallest_board_to_the_largest(run):
    for size in "9x8", "3x20", "20x3", "8x8":
        run("--size", size, "--mines", 0, "--start", "1,1")
    levels = json.loads(run("stats", "--json")[1])["levels"]
    assert [level["name"] for level in levels] == ["3x20/0", "20x3/0", "8x8/0", "9x8/0"]


def test_an_empty_store_says_so_and_is_not_made(run, home):
    assert run("stats")[1].startswith("No game has been finished yet.")
    assert run("history")[1] == "No game has been stored yet.\n"
    assert not home.exists()


def test_the_json_of_the_records_has_the_grade_and_the_rate(run):
    for last_move in "answer", "answer", "f 1 1":
        run("--grade", "easy", "--start", "5,5", "--seed", 1, typed=last_move)
    run("--size", "3x3", "--mines", 0, "--start", "1,1")
    stats = json.loads(run("stats", "--json")[1])
    assert [level["grade"] for level in stats["levels"]] == [None, "easy"]
    assert stats["win_rate"] == pytest.approx(1 / 3)


def test_a_folder_is_no_bot(run, tmp_path):
    status, _, err = run("bench", "--bot", tmp_path)
    assert (status, "is a folder. Name its files" in err) == (2, True)


def test_a_run_of_seeds_may_end_at_zero(run):
    assert run("generate", "--seed", -2, "--count", 3)[0] == 0
    assert run("generate", "--seed", -2, "--count", 4)[0] == 2
