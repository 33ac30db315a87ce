"""What is written for a game, and what is made of each row that is read back."""

import datetime
import json
from contextlib import closing
from dataclasses import replace
from types import SimpleNamespace

import pytest

from minesweeper import InputError, Level, Position
from sweeper.rules.figures import Figures
from sweeper.rules.moves import Action, TimedMove
from sweeper.rules.setup import Setup
from sweeper.store import clean, history, saving
from sweeper.store.learning import Learning, Progress, StoredMistake
from sweeper.store.saved import Damaged, Result, Saved, as_date, as_seconds
from sweeper.store.settings import Settings
from sweeper.store.store import Store

MINES = frozenset({(0, 1)})
OPEN = TimedMove(Action.REVEAL, (0, 0), 0.0)
FLAG = TimedMove(Action.MARK, (0, 1), 2.0)
WIN = TimedMove(Action.REVEAL, (0, 2), 3.0)
WON = Result("classic", True, 3.0, 3, 1, 1, "opening")
DAMAGE = "Some stored games are damaged, and are left out."


@pytest.fixture
def warnings():
    return []


@pytest.fixture
def store(warnings):
    with closing(Store(warnings.append)) as store:
        yield store


def game(*moves, seed=1, file=None, **fields):
    setup = Setup(Level(3, 1, 1), seed=seed, file=file).to_json()
    seconds = moves[-1].seconds if moves else 0.0
    usual = {"boards": [MINES], "moves": list(moves), "seconds": seconds}
    return Saved("classic", setup, **usual | fields)


def saved(store, *moves, **fields):
    return saving.save(store, game(*moves, **fields)).game


@pytest.mark.parametrize(
    ("check", "most"), [(as_seconds, 10**9), (as_date, 3 * 10**10)]
)
def test_the_times_that_make_sense(check, most):
    assert (check(0), check(most)) == (0, most)
    for senseless in -0.5, most + 0.5:
        with pytest.raises(ValueError, match="no sense"):
            check(senseless)


def test_a_game_is_stored_in_the_documented_rows(store, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 77.0)
    ended = game(OPEN, FLAG, WIN, over=True, id="a")
    written = saving.save(store, ended, WON)
    assert (written.is_first_ending, written.game.counted) == (True, True)
    assert (ended.counted, ended.number) == (False, None)
    columns = "number, turn, piped, assisted, over, seconds, touched, daily"
    assert store.query(f"SELECT {columns} FROM games") == [(1, 1, 0, 0, 1, 3, 77, None)]
    assert store.query("SELECT * FROM boards") == [("a", 1, "[[0, 1]]")]
    assert store.query("SELECT * FROM moves") == [
        ("a", 1, "reveal", 0, 0, 0),
        ("a", 2, "mark", 0, 1, 2),
        ("a", 3, "reveal", 0, 2, 3),
    ]
    assert store.query("SELECT * FROM results") == [
        ("a", 77, 0, "classic", 1, 3, 3, 1, 1, "opening", 0, 0, 0, 0, "", None)
    ]
    assert not saving.save(store, written.game, WON).is_first_ending
    loaded = store.load("a")
    assert (loaded.over, loaded.counted, loaded.piped) == (True, True, False)


def test_a_result_has_no_board_unless_it_is_given_one():
    assert Result("ghost", False, 2)[3:] == (0, 0, 0, "", 0, 0, 0, 0, "", None)


def test_a_new_game_has_not_begun():
    new = Saved("ghost", {"seed": 1})
    assert (new.piped, new.assisted, new.over, new.counted) == (False,) * 4
    assert (new.seconds, new.fingerprint(), len(new.id)) == (0, None, 16)


@pytest.mark.parametrize(
    ("moves", "seconds", "kept"),
    [([OPEN], 9, 2), ([OPEN, FLAG], 1.5, 2), ([OPEN, FLAG], 2.5, 2.5)],
)
def test_a_copy_that_is_behind_changes_only_whether_it_is_assisted(
    store, moves, seconds, kept
):
    first = saved(store, OPEN, FLAG)
    other = replace(first, moves=moves, seconds=seconds, assisted=True)
    assert not saving.save(store, other).is_first_ending
    stored = store.load(first.id)
    assert (stored.moves, stored.seconds, stored.assisted) == ([OPEN, FLAG], kept, True)


def test_a_copy_with_another_first_move_is_an_assisted_game_of_its_own(store, warnings):
    first = saved(store, OPEN)
    assert store.locks.held == {1}
    other = saving.save(store, replace(first, moves=[FLAG])).game
    assert (other.id, other.number, other.assisted) == (first.spare_id, 2, True)
    assert (store.locks.held, warnings) == ({2}, [clean.SEEN_ELSEWHERE])
    assert store.load(first.id).moves == [OPEN]


def test_a_second_try_keeps_the_mines_unless_a_first_move_must_deal_them():
    def second_try(first, moves):
        return first.second_try(moves, piped=False).saved

    assert second_try(game(OPEN), [FLAG]).boards == []
    assert second_try(game(OPEN, file="a.txt"), []).boards == [MINES]
    again = second_try(game(OPEN, FLAG, WIN), [OPEN, FLAG])
    assert (again.boards, again.seconds, again.assisted) == ([MINES], 2, True)
    hunt = Saved("ghost", {"seed": 1}, boards=[MINES] * 3)
    again = second_try(hunt, [])
    assert (again.boards, again.seconds) == ([MINES] * 3, 0)


def test_the_first_ending_leaves_out_what_came_after_an_undo():
    lose = TimedMove(Action.REVEAL, (0, 1), 1.0)
    undo = TimedMove(Action.UNDO, None, 1.0)
    assert game(OPEN, lose, undo, WIN).at_first_ending().moves == [OPEN, lose]


def test_each_figure_of_the_history(store, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 77.0)
    lost = game(OPEN, over=True)
    saving.save(store, lost, WON._replace(won=False, width=5, height=2))
    saving.add_figures(store, lost, Figures(solved=4, bbbv=6, clicks=9), 1)
    saving.save(store, replace(lost, over=False, assisted=True, seconds=8))
    saved(store, FLAG)
    saved(store, FLAG, over=True, assisted=True)
    assert history.newest_games(store, 9) == [
        (3, "classic", "3x1/1", "lost", True, 2, 77, 0, 0, 0, False),
        (2, "classic", "3x1/1", "unfinished", False, 2, 77, 0, 0, 0, True),
        (1, "classic", "3x1/1", "lost", False, 3, 77, 6, 4, 10, True),
    ]
    numbers = [1, 2, 3, 2**63]
    assert [n for n in numbers if history.could_set_record(store, n)] == [2]
    with pytest.raises(InputError, match=f"There is no game {2**63}"):
        store.game(2**63)


def test_damage_is_told_once_and_only_when_a_game_is_passed_over(store, warnings):
    sound = saved(store, OPEN).id
    assert store.first_sound([sound, "missing"]).saved.id == sound
    with pytest.raises(Damaged, match=r"\)\. Start a new one\."):
        store.first_sound(["missing"])
    assert warnings == []
    for _ in range(2):
        assert store.first_sound(["missing", sound]).saved.id == sound
        assert warnings == [DAMAGE]


def test_a_search_tries_two_hundred_games_and_one_for_mistakes_twenty(store):
    store.change("""
        WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 201)
        INSERT INTO games (id, kind, turn, piped) SELECT i, 'classic', i, 0 FROM n
    """)
    assert store.newest_first("classic") == [str(n) for n in range(201, 1, -1)]
    learning = Learning(store)
    assert learning.games_to_search() == [(str(n), n) for n in range(182, 202)]
    learning.note_searched(200)
    assert learning.games_to_search() == [("201", 201)]


def test_a_garbled_note_of_the_last_search_means_that_none_was_made(store):
    key = saved(store, OPEN).id
    Learning(store).note_searched("garbled")
    assert Learning(store).games_to_search() == [(key, 1)]


def test_a_store_is_new_until_something_is_learnt(store):
    assert (store.is_new(), Store.keeping_nothing().is_new()) == (True, False)
    Learning(store).note_progress("1-1", Progress())
    assert (store.is_new(), Learning(store).progress()) == (False, {"1-1": (0, False)})


def test_a_mistake_is_due_until_it_is_put_off_and_a_garbled_one_never(store, warnings):
    learning = Learning(store)
    position = Position(("1H", "HH"), 1)
    learning.add_mistake(game(), position, "1-1")
    [mistake] = learning.due_mistakes(0)
    assert mistake == StoredMistake(1, position, 0)
    learning.note_solved(mistake, 50)
    learning.add_mistake(game(), Position(("1H", "H"), 1), "1-2")
    assert (learning.due_mistakes(49), warnings) == ([], [DAMAGE])
    assert learning.due_mistakes(50) == [StoredMistake(1, position, 1)]


def test_a_setting_that_makes_no_sense_is_passed_over(store):
    stored = {"theme": "dark", "cell_size": True, "ascii": True, "hide_clock": "dark"}
    assert Settings.from_stored({}) == ("light", "auto", False, False, False, False)
    assert Settings.from_stored(stored) == Settings(theme="dark", ascii=True)
    assert Settings.from_stored({"ascii": False}) == Settings()
    rows = "('a', '{'), ('b', NULL), ('c', ?)"
    store.change(f"INSERT INTO settings VALUES {rows}", json.dumps([1]))
    assert store.settings() == {"c": [1]}


@pytest.mark.parametrize(
    ("fields", "seed_was_given", "assisted"),
    [
        ({}, False, False),
        ({}, True, True),
        ({"piped": True}, False, True),
        ({"file": "a.txt"}, False, True),
    ],
)
def test_which_games_are_assisted_from_the_start(
    store, fields, seed_was_given, assisted
):
    assert clean.begin(store, game(**fields), seed_was_given).assisted == assisted


def test_a_board_from_a_file_spoils_the_game_on_the_same_mines(store, warnings):
    first = saved(store, OPEN)
    clean.begin(store, game(seed=2, file="a.txt"), seed_was_given=False)
    assert store.load(first.id).assisted
    assert warnings == [
        "Game 1 is now assisted, and can set no record: "
        "its board is being played again."
    ]


@pytest.mark.parametrize(
    ("piped", "is_free", "why"),
    [
        (False, True, None),
        (True, True, "its moves are piped in"),
        (False, False, "it is open in two places"),
    ],
)
def test_what_spoils_a_game_that_is_resumed(store, warnings, piped, is_free, why):
    first = saved(store, OPEN)
    store.locks.take = lambda number: is_free or number != first.number
    assert clean.resume(store, first, piped).assisted == bool(why)
    told = f"Game 1 is now assisted, and can set no record: {why}."
    assert warnings == ([told] if why else [])


@pytest.mark.parametrize(
    ("date", "fields", "has_twin", "assisted"),
    [
        ("2026-01-02", {}, False, False),
        ("2026-01-01", {}, False, True),
        ("2026-01-02", {}, True, True),
        ("2026-01-02", {"piped": True}, False, True),
        ("2026-01-02", {"assisted": True}, False, True),
    ],
)
def test_only_a_first_try_at_todays_puzzle_is_clean(
    store, monkeypatch, date, fields, has_twin, assisted
):
    calendar = SimpleNamespace(today=lambda: datetime.date(2026, 1, 2))
    monkeypatch.setattr(clean, "datetime", SimpleNamespace(date=calendar))
    if has_twin:
        saved(store, OPEN, over=True)
    daily = game(**fields)
    daily.setup["daily"] = date
    assert clean.begin(store, daily, seed_was_given=True).assisted == assisted


def test_a_look_that_leaves_no_trace_is_refused_only_while_the_store_is_locked(
    store, warnings
):
    keys = [saved(store, OPEN).id for _ in range(3)]
    clean.spoil(store, keys[0], "one", must_be_saved=True)
    store.is_locked_out = True
    clean.spoil(store, keys[1], "two")
    with pytest.raises(InputError, match="Game 3 must first be marked as assisted"):
        clean.spoil(store, keys[2], "three", must_be_saved=True)
    assert [warning[-4:] for warning in warnings] == ["one.", "two."]
