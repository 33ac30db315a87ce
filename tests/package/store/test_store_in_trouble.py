"""Where the store lies, and what it does while its file cannot be used."""

import errno
import os
import sqlite3
import sys
from contextlib import closing
from types import SimpleNamespace
from unittest.mock import Mock, call

import pytest

from sweeper.store import database, locks, rescue, schema
from sweeper.store.connection import connect, has_outside_cause
from sweeper.store.store import Store


@pytest.mark.parametrize(
    ("system", "variables", "folder"),
    [
        ("win32", {}, "~/AppData/Local"),
        ("win32", {"LOCALAPPDATA": "local"}, "local"),
        ("darwin", {"LOCALAPPDATA": "local"}, "~/Library/Application Support"),
        ("linux", {}, "~/.local/share"),
        ("linux", {"XDG_DATA_HOME": os.path.abspath("data")}, os.path.abspath("data")),
    ],
)
def test_the_folder_on_each_system(monkeypatch, system, variables, folder):
    monkeypatch.setattr(database, "sys", SimpleNamespace(platform=system))
    for name in "MINESWEEPER_HOME", "LOCALAPPDATA", "XDG_DATA_HOME":
        monkeypatch.setenv(name, variables.get(name, ""))
    path = os.path.join(os.path.expanduser(folder), "minesweeper", "store.sqlite3")
    assert database.usual_path() == path


@pytest.mark.parametrize(
    ("fault", "is_outside"),
    [
        (sqlite3.OperationalError("database or disk is full"), True),
        (sqlite3.OperationalError("no such table: games"), False),
        (sqlite3.DatabaseError("database disk image is malformed"), False),
        (PermissionError(), True),
        (MemoryError(), False),
    ],
)
def test_which_faults_are_not_damage(fault, is_outside):
    assert has_outside_cause(fault) == is_outside


def test_a_lock_is_waited_for_five_seconds_and_then_nothing_is_lost(monkeypatch):
    waits = []
    monkeypatch.setattr(database, "time", SimpleNamespace(sleep=waits.append))
    warnings = []
    with closing(Store(warnings.append)) as store:
        store.remember("before", 1)
        assert (waits, store.is_locked_out, store.catch_up()) == ([], False, False)
        with monkeypatch.context() as locked:
            locked.setattr(store.locks, "take", lambda _: False)
            for name, subject in zip(
                "abcdef", ["x", "x", "y", "x", "", ""], strict=True
            ):
                sql = f"INSERT INTO settings VALUES ('{name}', '1')"
                store.run_change(lambda db, sql=sql: db.execute(sql), subject)
            assert list(store.settings()) == ["before", *"abcdef"]
            assert (store.catch_up(), store.is_locked_out) == (False, True)
        assert sum(waits) == pytest.approx(5)
        assert (store.catch_up(), store.catch_up()) == (True, False)
        assert (store.is_saving, store.is_locked_out) == (True, False)
        assert list(store.settings()) == ["before", *"bcdef"]  # b took the place of a.
    assert warnings == [
        "Not saving: the store cannot be used (it is locked). "
        f"Its file is {store.path}",
        "Saving again. Nothing was lost.",
    ]
    assert (store.locks.descriptor, store.locks.held) == (None, set())


@pytest.mark.parametrize(
    ("version", "error", "cause"),
    [
        (-1, sqlite3.DatabaseError, "garbled"),
        (3, PermissionError, "format 3, from a newer release"),
        (255, PermissionError, "format 255, from a newer release"),
        (256, sqlite3.DatabaseError, "garbled"),
    ],
)
def test_a_format_is_newer_up_to_255_and_then_damage(version, error, cause):
    with closing(connect(":memory:")) as db:
        db.execute(f"PRAGMA user_version = {version}")
        with pytest.raises(error, match=cause):
            schema.upgrade(db)


def test_each_change_waits_for_the_disk_and_never_for_sqlite(store):
    store.remember("a", 1)
    assert store.column("PRAGMA synchronous") == [2]  # which is FULL
    assert store.column("PRAGMA busy_timeout") == [0]


@pytest.mark.parametrize(
    ("error", "may_go_on"),
    [
        (OSError(errno.EACCES, ""), False),
        (OSError(errno.EAGAIN, ""), False),
        (OSError(0, ""), False),
        (OSError(errno.ENOLCK, ""), True),
        (OverflowError(), True),
    ],
)
def test_only_a_lock_that_is_held_elsewhere_stops_a_game(
    tmp_path, monkeypatch, error, may_go_on
):
    def refuse(*_, **__):
        raise error

    with closing(locks.Locks(str(tmp_path / "lock"))) as held:
        assert held.take(1)
        with monkeypatch.context() as patch:
            patch.setattr(locks, "set_lock", refuse)
            assert (held.take(1), held.take(2), held.held) == (True, may_go_on, {1})
    with closing(locks.Locks(str(tmp_path / "lock"))) as held:
        monkeypatch.setattr(locks, "os", SimpleNamespace(**vars(os) | {"open": refuse}))
        assert held.take(1)  # There is no file to lock.


def test_each_lock_is_taken_once_and_dropped_once(tmp_path, monkeypatch):
    calls = []
    monkeypatch.setattr(
        locks, "set_lock", lambda _, byte, locked: calls.append((byte, locked))
    )
    with closing(locks.Locks(str(tmp_path / "lock"))) as held:
        for number in 3, 3, 4:
            held.take(number)
        for number in 3, 3, 5:
            held.release(number)
        descriptor = held.descriptor
    assert calls == [(3, True), (4, True), (3, False), (4, False)]
    with pytest.raises(OSError, match=r"descriptor|handle"):
        os.fstat(descriptor)


@pytest.mark.parametrize(
    ("pages", "length", "count"),
    [(1, 1024, 1), (2, 1024, 2), (3, 1536, 0), (9, 2024, 0)],
)
def test_a_short_file_is_padded_within_reason(
    tmp_path, monkeypatch, pages, length, count
):
    monkeypatch.setattr(rescue, "MOST_PADDING", 1000)
    data = bytearray(b"\x07" * 1024)
    data[16:18] = (512).to_bytes(2, "big")
    data[28:32] = pages.to_bytes(4, "big")
    (tmp_path / "short").write_bytes(data)
    with open(tmp_path / "short", "r+b") as file:
        rescue.restore_length(file)
    data[28:32] = count.to_bytes(4, "big")
    assert (tmp_path / "short").read_bytes() == data.ljust(length, b"\0")


def test_a_rescue_numbers_games_that_lost_their_numbers_after_the_rest():
    with closing(connect(":memory:")) as old, closing(connect(":memory:")) as new:
        schema.upgrade(old)
        old.execute("INSERT INTO games (id, number) VALUES ('a', 7), ('b', 'x')")
        rescue.rebuild(old, new)
        numbers = dict(new.execute("SELECT id, number FROM games"))
    assert numbers["b"] > numbers["a"] == 7


class Scratched:
    """A table with good rows at some places. Reading fails on the way to any other."""

    def __init__(self, good):
        self.good = good

    def execute(self, sql, values):
        [place] = values
        if "rowid = ?" in sql:
            yield from [[place]] if place in self.good else []
            return
        for rowid in range(place + 1, max(self.good) + 1):
            if rowid not in self.good:
                raise sqlite3.DatabaseError("malformed")
            yield rowid, rowid


@pytest.mark.parametrize("good", [[1, 2], [2, 4, 5], [1, 7, 13, 19], [6]])
def test_each_good_row_between_short_runs_of_bad_ones_is_read(monkeypatch, good):
    monkeypatch.setattr(rescue, "SINGLE_STEPS", 5)
    monkeypatch.setattr(rescue, "MOST_FAILURES", 8)
    assert [row for [row] in rescue.rows_of(Scratched(good), "games")] == good


def test_a_long_run_of_bad_rows_is_crossed_in_doubling_steps(monkeypatch):
    monkeypatch.setattr(rescue, "SINGLE_STEPS", 2)
    monkeypatch.setattr(rescue, "MOST_FAILURES", 6)
    # The steps are 1, 1, 1, 2, 4 and 8, and then it gives up.
    assert list(rescue.rows_of(Scratched([9, 17, 33, 99]), "games")) == [[9], [17]]


@pytest.mark.parametrize(
    ("fault", "tries"), [(OSError("disk"), 3), (sqlite3.DatabaseError("malformed"), 1)]
)
def test_the_file_is_tried_again_only_if_the_trouble_may_pass(fault, tries):
    with closing(Store([].append)) as store:
        store.run_patiently = Mock(side_effect=fault)
        store.remember("a", 1)
        store.remember("b", 2)
        assert store.settings() == {"a": 1, "b": 2}
        assert (store.run_patiently.call_count, store.is_locked_out) == (tries, False)
        memory = store.memory
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        memory.execute("SELECT 1")


def test_a_passing_trouble_that_turns_to_damage_ends_the_tries():
    with closing(Store([].append)) as store:
        store.run_patiently = Mock(side_effect=[OSError(), sqlite3.DatabaseError()])
        for name in "abc":
            store.remember(name, 1)
        assert store.run_patiently.call_args_list[1].kwargs == {"spells": 0}
        assert (store.run_patiently.call_count, len(store.unsaved)) == (2, 3)


@pytest.mark.parametrize(
    ("words", "error", "waits"),
    [
        ("database is locked", TimeoutError, 2),
        ("disk is full", sqlite3.OperationalError, 0),
    ],
)
def test_only_a_lock_is_waited_for(store, monkeypatch, words, error, waits):
    monkeypatch.setattr(database, "time", Mock())
    job = Mock(side_effect=sqlite3.OperationalError(words))
    with pytest.raises(error):
        store.run_patiently(job, spells=2)
    assert (database.time.sleep.call_count, job.call_count) == (waits, waits + 1)
    assert store.locks.held == set()


def test_on_windows_a_lock_is_on_one_byte_at_the_games_number(monkeypatch):
    system = Mock()
    monkeypatch.setitem(sys.modules, "msvcrt", system)
    monkeypatch.setattr(locks, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(locks, "os", system)
    for locked, how in (True, system.LK_NBLCK), (False, system.LK_UNLCK):
        system.reset_mock()
        locks.set_lock("file", 7, locked)
        assert system.mock_calls == [
            call.lseek("file", 7, system.SEEK_SET),
            call.locking("file", how, 1),
        ]


def test_elsewhere_a_lock_is_on_one_byte_too_and_never_waits(monkeypatch):
    system = Mock(LOCK_EX=2, LOCK_NB=4, LOCK_UN=8)
    monkeypatch.setitem(sys.modules, "fcntl", system)
    monkeypatch.setattr(locks, "sys", SimpleNamespace(platform="linux"))
    for locked in True, False:
        locks.set_lock("file", 7, locked)
    assert system.lockf.mock_calls == [call("file", 2 | 4, 1, 7), call("file", 8, 1, 7)]
