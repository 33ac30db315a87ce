"""What has been released keeps working. Never change an expectation in this file.

Each expectation comes from a release and its docs. A new command, option, key, word or
JSON key fails no test here. Add it when it is released.
"""

import doctest
import importlib
import json
import shutil
import zlib
from functools import partial

import pytest
from helpers import ROOT, shown
from playing import Player, classic, drawn, opened, say

from minesweeper import BEGINNER, EXPERT, INTERMEDIATE, Level
from sweeper.commands import parse
from sweeper.ghost import GhostGame
from sweeper.rules.setup import Setup
from sweeper.terminal.keys import decode

# ---- Python

PUBLIC = {
    "minesweeper": "ADVANCED BEGINNER EXPERT INTERMEDIATE Game Level Position State",
    "solver": "Contradiction Move TooHard autoplay mine_odds",
    "sweeper.bench": "Report bench",
    "sweeper.cli": "main",
    "sweeper.ghost": "GhostGame",
    "sweeper.guessing": "best",
}


@pytest.mark.parametrize("module", PUBLIC)
def test_the_public_names(module):
    imported = importlib.import_module(module)
    for name in PUBLIC[module].split():
        assert name in imported.__all__
        assert hasattr(imported, name)


@pytest.mark.parametrize("page", ["ghost", "solver", "tour"])
def test_the_examples_of_the_released_docs(page):
    path = ROOT / f"tests/fixtures/released-docs/{page}.txt"
    failed, tried = doctest.testfile(str(path), module_relative=False, encoding="utf-8")
    assert failed == 0
    assert tried > 5


# ---- Boards


@pytest.mark.parametrize(
    ("options", "rows"),
    [
        ("", "...*..* ...**.. ....... *...*.."),
        ("--first safe", "...*..* ...**.. ....... *...*.."),
        ("--no-guess", "....*.. ....**. ...*..* ......*"),
        ("--no-guess --logic 1", "....*.. ....*.. ...**.* ......*"),
    ],
)
def test_a_seed_keeps_its_board(run, options, rows):
    size = ["--size", "7x4", "--mines", "6", "--seed", "7", "--start", "2,2"]
    out = run("generate", *size, *options.split(), "--format", "kata")[1]
    assert out.split() == rows.split()


def test_a_seed_keeps_its_ghosts():
    ghosts = [sorted(layout)[:3] for layout in GhostGame(seed=7).layouts()]
    assert ghosts == [
        [(0, 3), (0, 6), (1, 0)],
        [(0, 6), (1, 2), (1, 5)],
        [(0, 7), (0, 8), (0, 9)],
    ]


def checksum(boards):
    return zlib.crc32(" ".join(boards.split()).encode())


THREE_BOARDS = {  # The checksum is of the boards of this seed and the next two.
    "beginner --seed 1": 0x088EABC5,
    "beginner --first safe --seed 1": 0x77319949,
    "beginner --no-guess --seed 1": 0xC5AE4986,
    "beginner --no-guess --logic 1 --seed 1": 0x23599324,
    "beginner --grade easy --seed 1": 0x91B6DB72,
    "beginner --grade medium --seed 1": 0x18E65D78,
    "beginner --grade hard --seed 1": 0x5F5EE37D,
    "intermediate --seed 20": 0x7EF54F59,
    "intermediate --first safe --seed 20": 0xDF30663D,
    "intermediate --no-guess --seed 20": 0xCFEC2E3E,
    "intermediate --no-guess --logic 1 --seed 20": 0xA27B7A60,
    "intermediate --grade easy --seed 20": 0x17EBB563,
    "intermediate --grade medium --seed 20": 0x67C0B887,
    "intermediate --grade hard --seed 20": 0x1E2353F8,
    "expert --seed 300": 0x13617E0C,
    "expert --first safe --seed 300": 0x80989835,
    "expert --no-guess --seed 300": 0xA0FD6C97,
    "expert --no-guess --logic 1 --seed 300": 0x39222BE7,
    "expert --grade easy --seed 300": 0xD24ED876,
    "expert --grade medium --seed 300": 0x339CC47A,
    "expert --grade hard --seed 300": 0x5A3EB09B,
    "--size 12x7 --mines 20 --grade hard --seed 5 --start 1,1": 0x6FD369C7,
    "--size 40x20 --seed -4 --start 20,40": 0x2D8B8E40,
    "--size 9x9 --mines 35 --no-guess --seed 2 --start 5,5": 0x552D6373,
    "--size 5x5 --mines 23 --seed 2 --start 3,3": 0x384BEB59,
}


@pytest.mark.parametrize("options", THREE_BOARDS)
def test_a_seed_keeps_its_board_at_each_level_and_grade(run, options):
    out = run("generate", *options.split(), "--count", 3, "--format", "kata")[1]
    assert checksum(out) == THREE_BOARDS[options]


RUNS_OF_PUZZLES = {  # Dense and small boards take the dealers' rarer paths.
    "beginner --grade hard --count 12": 0xEC613DE4,
    "beginner --grade medium --count 25": 0x8A8D04FE,
    "beginner --grade easy --count 20": 0x36DB3272,
    "expert --grade hard --count 4 --start 1,1": 0x4E34C694,
    "--size 16x16 --mines 34 --grade hard --count 2": 0xC3DB2135,
    "--size 16x16 --mines 50 --grade hard --count 2": 0x4DA5FC40,
    "--size 6x5 --mines 7 --grade hard --count 10": 0x614BABC9,
    "--size 10x10 --mines 30 --grade medium --count 5": 0x524119D0,
    "--size 10x10 --mines 28 --grade hard --count 4": 0x77F62913,
    "--size 8x8 --mines 28 --no-guess --count 15": 0x52D40BC9,
    "--size 8x8 --mines 24 --no-guess --logic 1 --count 15": 0xE1690804,
    "--size 30x16 --mines 170 --no-guess --count 2": 0x47692E6F,
}


@pytest.mark.parametrize("options", RUNS_OF_PUZZLES)
def test_a_run_of_seeds_keeps_its_puzzles(run, options):
    out = run("generate", *options.split(), "--seed", 40, "--format", "kata")[1]
    assert checksum(out) == RUNS_OF_PUZZLES[options]


NINE_DRILLS = {
    "counting": 0xB74793A3,
    "1-1": 0xD873B643,
    "1-2": 0xE0535004,
    "reduction": 0x10232FB0,
    "walls": 0xEE44119E,
}


@pytest.mark.parametrize("lesson", NINE_DRILLS)
def test_a_seed_keeps_its_drill(run, lesson):
    out = run("learn", lesson, "--seed", 0, "--count", 9, "--json")[1]
    drills = [json.loads(line) for line in out.splitlines()]
    keys = ["rows", "mines", "safe", "mined"]
    released = [json.dumps({key: drill[key] for key in keys}) for drill in drills]
    assert checksum(" ".join(released)) == NINE_DRILLS[lesson]


@pytest.mark.parametrize(
    ("level", "date", "seed", "start", "board"),
    [
        ("beginner", "2026-01-01", 1326092038, "6,5", 0x03570305),
        ("beginner", "2026-12-24", 579051349, "4,4", 0x0E6D51F7),
        ("beginner", "2028-02-29", 829272325, "5,6", 0x0ED2A821),
        ("intermediate", "2026-12-24", 4217704692, "3,3", 0x48A87491),
        ("intermediate", "2031-07-04", 3403716068, "13,11", 0x94342CB4),
        ("expert", "2026-12-24", 1876568772, "6,15", 0xCCE3D9B7),
        ("advanced", "2027-03-15", 274402544, "5,11", 0x12BDB6C6),
    ],
)
def test_a_date_keeps_its_seed_start_and_board(run, level, date, seed, start, board):
    out = run("daily", level, "--date", date, typed=start)[1]
    assert f"type {start.replace(',', ' ')}\n" in out
    assert checksum(run("export", "--layout", "--format", "kata")[1]) == board
    options = ["--grade", "medium", "--seed", seed, "--start", start]
    assert checksum(run("generate", level, *options, "--format", "kata")[1]) == board


# ---- Commands and options

LEVELS = ["beginner", "intermediate", "expert", "advanced"]
DEAL = [
    *LEVELS,
    *["--size 40x20", "--mines 15", "--seed 7", "--start 3,4"],
    *["--first opening", "--first safe", "--no-guess", "--logic 1", "--logic 2"],
    *["--grade easy", "--grade medium", "--grade hard"],
]
GAME = ["--board FILE", "--question-marks", "--cheat", "--basic"]
LOOK = [
    *["--plain", "--screen-reader", "--ascii"],
    *["--theme light", "--theme dark", "--color always", "--color never"],
]
PLAYERS = ["--bot FILE", "--bot FILE OTHER", "--strategy best"]
OUTPUT = ["--format mine", "--format mbf", "--format kata", "--output FILE"]
OPTIONS = {
    "": [*DEAL, *GAME, *LOOK, "--trace"],
    "play": [*DEAL, *GAME, *LOOK, "--trace"],
    "autoplay": [*DEAL, *GAME, *LOOK, *PLAYERS, "--delay 0.5"],
    "daily": [*LEVELS, *LOOK, "--date 2026-12-24", "--question-marks"],
    "ghost": [*LOOK, "--seed 7", "--start 3,4", "--autoplay", "--delay 0.5"],
    "resume": [*LOOK, "12", "--cheat"],
    "replay": [*LOOK, "12", "--json"],
    "learn": [*LOOK, "1-2", "--seed 7", "--count 3", "--json"],
    "export": [*OUTPUT, "12", "--layout"],
    "history": ["--count 3", "--json", "--screen-reader"],
    "stats": ["--json", "--screen-reader"],
    "analyse FILE": [
        *["--mines 10", "--symbols zero=.,hidden=x,flag=!", "--trust-flags"],
        *["--start 3,4", "--json"],
    ],
    "analyze -": ["--json"],
    "generate": [*DEAL, *OUTPUT, "--count 3", "--json"],
    "bench": [
        *[*DEAL, *PLAYERS, "--games 20", "--boards FILE"],
        *["--timeout 2.5", "--jobs 2", "--json"],
    ],
}


@pytest.mark.parametrize("command", OPTIONS)
def test_each_command_takes_its_options(command):
    without = parse(command.split())
    for option in OPTIONS[command]:
        assert parse([*command.split(), *option.split()]) != without, option


@pytest.mark.parametrize("name", ["best", "safest", "own", "random"])
def test_the_names_of_the_strategies(run, name):
    status, out, _ = run("autoplay", "--seed", 1, "--strategy", name)
    assert status == 0
    assert "You win" in out or "You lose" in out


def test_the_names_of_the_lessons(run):
    names = "rules counting 1-1 1-2 reduction walls chains counter guessing mistakes"
    lessons = json.loads(run("learn", "--json")[1])
    assert {entry["lesson"] for entry in lessons} >= set(names.split())


# ---- Keys and typed words


def a_game():
    mode = drawn()
    say(mode, "1 4")
    return mode


def a_lost_game():
    mode = drawn()
    say(mode, "1 4", "1 1")
    return mode


def a_review():
    mode = a_lost_game()
    say(mode, "review")
    return mode.typist.mode


def a_drill():
    mode = opened("learn", lesson="1-1", setup=Setup(seed=1))
    while mode.tasks:
        mode.move(mode.tasks[0].action, mode.tasks[0].cell)
    return mode


a_ghost_game = partial(opened, "ghost", setup=Setup(seed=3))
a_demo = partial(opened, "autoplay", setup=Setup(seed=1))


def a_trace():
    player = Player(drawn())
    player.send("i", "y")
    player.click((0, 3))
    return player.mode


def spy_on(mode):
    """From now on, each command of a mode only adds its word to the list returned."""
    given = []

    def note(word, *_):
        given.append(word)
        return []

    spies = [
        command._replace(run=partial(note, command.word), warning=lambda *_: "")
        for command in mode.commands()
    ]
    mode.commands = lambda: spies
    return given


KEYS = {  # Each typed word, with the keys that do the same.
    a_game: {
        "reveal": "enter d",
        "flag": "space f",
        "hint": "t",
        "odds": "o",
        "answer": "a",
        "logic": "b",
        "learn": "w",
        "undo": "u",
        "pause": "p",
        "cheat": "c",
        "trace": "i",
        "new": "n f2",
        "again": "r",
        "resume": "z",
        "history": "",
    },
    a_lost_game: {"review": "v", "odds": "o", "undo": "u", "new": "n"},
    a_ghost_game: {
        "reveal": "enter d",
        "flag": "space f",
        "joker": "x",
        "pause": "p",
        "new": "n",
    },
    a_review: {
        "next": "right .",
        "back": "left ,",
        "first": "home",
        "last": "end",
        "slip": "tab",
        "earlier": "[",
        "why": "t",
        "odds": "o",
        "play": "p",
        "go": "g",
        "new": "n",
    },
    a_drill: {
        "reveal": "enter",
        "flag": "space",
        "hint": "t",
        "example": "r x",
        "next": "n",
        "learn": "w",
        "play": "g",
    },
    a_demo: {
        "pause": "p space",
        "next": "right s",
        "back": "left",
        "guess": "tab",
        "faster": "+",
        "slower": "-",
        "odds": "o",
        "go": "g",
        "new": "n",
    },
    a_trace: {"pause": "p", "next": "right", "back": "left", "skip": "enter"},
}


@pytest.mark.parametrize("begin", KEYS)
def test_each_key_gives_its_command(begin):
    mode = begin()
    given = spy_on(mode)
    player = Player(mode)
    for word, keys in KEYS[begin].items():
        for key in keys.split():
            given.clear()
            player.send(key)
            assert given == [word], key


@pytest.mark.parametrize(
    "begin", [a_game, a_lost_game, a_ghost_game, a_review, a_drill]
)
def test_each_typed_word_gives_its_command(begin):
    mode = begin()
    given = spy_on(mode)
    lines = {"reveal": "3 4", "flag": "f 3 4"}
    for word in KEYS[begin]:
        given.clear()
        say(mode, lines.get(word, word))
        assert given == [word]


def test_the_bytes_of_the_keys():
    data = b"\r \t\x1b[A\x1b[B\x1b[C\x1b[D\x1b[H\x1b[F\x1b[5~\x1b[6~\x1bOQ"
    names = "enter space tab up down right left home end pgup pgdn f2"
    assert decode(data)[0] == names.split()


@pytest.mark.parametrize(
    ("keys", "cell"),
    [
        ("up k", (2, 4)),
        ("down j", (6, 4)),
        ("left h", (4, 2)),
        ("right l", (4, 6)),
        ("home", (4, 0)),
        ("end", (4, 8)),
        ("pgup", (0, 4)),
        ("pgdn", (8, 4)),
    ],
)
def test_the_keys_that_move_the_cursor(keys, cell):
    player = Player(classic(BEGINNER))
    player.mouse((4, 4), "move none")
    player.send(*keys.split(), "f")
    assert player.game.cells_showing("F") == [cell]


def test_tab_goes_to_the_next_unfinished_number():
    player = Player(drawn("*...", "....", "...*", "..*."))
    player.click((0, 3))
    player.mouse((0, 0), "move none")
    given = []
    for _ in range(3):
        player.send("tab", "d")
        given.append(player.game.moves[-1].cell)
    assert given == [(0, 1), (1, 1), (1, 2)]


@pytest.mark.parametrize(
    "chord",
    [
        ["press left", "release left"],
        ["press middle", "release middle"],
        ["press left", "press right", "release left"],
        ["press right", "press left", "release right"],
    ],
)
def test_the_buttons_of_the_mouse(chord):
    player = Player(drawn())
    player.click((0, 1))
    player.mouse((0, 0), "press right")
    assert shown(player.game) == ["F1HH", "HHHH", "HHHH", "HHHH"]
    player.mouse((0, 0), "release right")
    player.mouse((0, 1), *chord)
    assert shown(player.game) == ["F100", "1111", "HHHH", "HHHH"]


@pytest.mark.parametrize(
    ("key", "level"), [("1", BEGINNER), ("2", INTERMEDIATE), ("3", EXPERT)]
)
def test_the_keys_of_the_levels(key, level):
    player = Player(drawn())
    player.send(key)
    assert player.game.level == level


@pytest.mark.parametrize(
    ("keys", "title"),
    [
        ("m", "Menu"),
        ("?", "Help"),
        ("e", "The whole message"),
        ("m d", "Daily beginner"),
        ("m h", "History"),
    ],
)
def test_the_keys_that_open_a_page_and_come_back(keys, title):
    player = Player(drawn())
    game = player.mode
    player.send(*keys.split())
    assert player.mode.scene().title.startswith(title)
    player.send(*["escape" for _ in keys.split()])
    assert player.mode is game


def test_r_in_the_menu_resumes_the_last_unfinished_game(store):
    player = Player(classic(Level(4, 2, 1), store))
    player.click((1, 1), "right")
    player.send("2", "m", "r")
    assert shown(player.game) == ["HHHH", "HFHH"]


def test_q_and_quit_leave():
    with pytest.raises(SystemExit):
        Player(drawn()).send("q")
    with pytest.raises(SystemExit):
        say(drawn(), "quit")


@pytest.mark.parametrize(
    ("lines", "rows"),
    [
        (["1 2"], "H1HH HHHH"),
        (["1,2"], "H1HH HHHH"),
        (["(1, 2)"], "H1HH HHHH"),
        (["r1c2"], "H1HH HHHH"),
        (["f 1 2"], "HFHH HHHH"),
        (["1 2", "f 1 1", "c 1 2"], "F100 1111"),
        (["1 2", "f 1 1", "1 2"], "F100 1111"),
    ],
)
def test_the_ways_to_type_a_move(lines, rows):
    mode = drawn()
    say(mode, *lines)
    assert shown(mode.game)[:2] == rows.split()


def test_a_typed_joker_and_a_typed_level():
    ghosts = a_ghost_game()
    say(ghosts, "j 3 4")
    assert [(move.action, move.cell) for move in ghosts.game.moves] == [
        ("joker", (2, 3))
    ]
    mode = drawn()
    say(mode, "new expert")
    assert mode.typist.mode.game.level == EXPERT


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("board", "  1 | . 1"),
        ("status", "Mines left: 3"),
        ("look 1 2", "row 1, column 2"),
        ("row 2", "Row 2"),
        ("column 4", "Column 4"),
        ("frontier", "The 1 at row 2, column 4"),
        ("more", "The 1 at row 2, column 4"),
        ("help", "undo"),
    ],
)
def test_the_words_that_only_answer(line, answer):
    assert answer in say(a_game(), line)


# ---- JSON

TALLY = "played won win_rate unfinished assisted streak best_streak clean"
BENCH = "games wins win_rate interval cpu_seconds results faults"
POSITION = "4x3x2\n001H\n012H\n01FH\n"
JSON_KEYS = {  # For each command, the way to each object, and the keys of that.
    "generate": {"": "width height first mines"},
    "analyse stuck.mine": {
        "": "kind width height mines reading rows exact odds safe mined best "
        "win_chance hint",
        "hint": "cell mined pattern numbers given groups text",
    },
    "analyse 5x3:4,2,m2072": {"": "kind width height mines rows 3bv first grade"},
    "bench --games 1 --jobs 1": {"": BENCH},
    "bench --games 1 --jobs 1 --strategy best --strategy safest": {
        "": "games players",
        "players 0": f"name {BENCH}",
    },
    "stats": {
        "": f"{TALLY} levels ghost",
        "clean": "played won",
        "levels 0": f"{TALLY} name width height mines first logic grade best_times "
        "recent_average best_3bv_per_second recent_times recent_slips",
        "levels 0 clean": "played won",
        "levels 0 best_times 0": "seconds 3bv clicks date game no_flags",
        "ghost": f"{TALLY} high_scores recent_slips",
        "ghost clean": "played won",
        "ghost high_scores 0": "score won date game",
    },
    "history": {"0": "number kind state assisted seconds"},
    "replay": {"": "moves risks", "risks 0": "move cell risk least slip poor"},
    "learn": {"0": "lesson passed"},
    "learn 1-2 --seed 1": {"": "rows mines safe mined"},
}


@pytest.fixture
def printed_json(run, home, monkeypatch):
    """What a command prints, with a store that has games of every kind."""
    home.mkdir()
    shutil.copy(ROOT / "tests/fixtures/store-2.sqlite3", home / "store.sqlite3")
    (home / "stuck.mine").write_text(POSITION)
    monkeypatch.chdir(home)
    return lambda line: json.loads(run(*line.split(), "--json")[1])


@pytest.mark.parametrize("command", JSON_KEYS)
def test_the_keys_of_the_json(printed_json, command):
    whole = printed_json(command)
    for way, keys in JSON_KEYS[command].items():
        part = whole
        for step in way.split():
            part = part[int(step) if step.isdigit() else step]
        assert set(part) >= set(keys.split()), way


def test_the_words_and_the_cells_of_the_json(printed_json):
    games = printed_json("history")
    assert {game["kind"] for game in games} == {"classic", "ghost"}
    assert {game["state"] for game in games} == {"won", "lost", "unfinished"}
    due = {each["lesson"]: each.get("due") for each in printed_json("learn")}
    assert due["mistakes"] == 1
    position = printed_json("analyse stuck.mine")
    assert (position["kind"], position["mined"]) == ("position", [[2, 2]])
    assert position["odds"][0] == [None, None, None, 0.5]
    layout = printed_json("analyse 5x3:4,2,m2072")
    assert (layout["kind"], layout["grade"]) == ("layout", "medium")
    assert layout["first"] == [2, 4]
