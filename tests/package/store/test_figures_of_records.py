"""The JSON of the records, from results that a test makes up."""

import time
from contextlib import closing

import pytest

from sweeper.store.records import Key, Record, Records, smallest_first
from sweeper.store.saved import Result, Saved
from sweeper.store.store import Store

WON = Result("classic", True, 10.0, 9, 9, 10, "opening", bbbv=20, clicks=30)
HUNT = Result("ghost", False, 5.0)
KEY = Key("classic", 9, 9, 10, "opening")


def add(store, *results):
    """Clean results, a second apart. Their games are called 0, 1 and so on."""
    rows = [(str(n), n, 0, *result) for n, result in enumerate(results)]
    places = f"({', '.join('?' * len(rows[0]))})"
    values = [value for row in rows for value in row]
    store.change(
        f"INSERT INTO results VALUES {', '.join([places] * len(rows))}", *values
    )


def test_five_best_times_and_twenty_recent_ones_are_kept(store, monkeypatch):
    monkeypatch.setattr(time, "localtime", time.gmtime)
    add(store, *(WON._replace(seconds=n, slips=n % 2) for n in range(1, 23)))
    [level] = Records(store).summary()["levels"]
    best = {"3bv": 20, "clicks": 30, "date": "1970-01-01", "game": None}
    assert level == {
        "name": "Beginner",
        "width": 9,
        "height": 9,
        "mines": 10,
        "first": "opening",
        "logic": 0,
        "grade": None,
        "played": 22,
        "won": 22,
        "win_rate": 1,
        "unfinished": 0,
        "assisted": 0,
        "streak": 22,
        "best_streak": 22,
        "clean": {"played": 22, "won": 22},
        "best_times": [{"seconds": n, **best, "no_flags": False} for n in range(1, 6)],
        "recent_average": 17.5,
        "best_3bv_per_second": 20,
        "recent_times": list(range(3, 23)),
        "recent_slips": [1, 0] * 10,
    }


@pytest.mark.parametrize(
    ("before", "result", "record"),
    [
        ([], WON, Record(None)),
        ([], WON._replace(won=False), None),
        ([WON._replace(seconds=10.5)], WON, Record(0.5)),
        ([WON], WON, None),
        ([WON._replace(seconds=9)], WON, None),
        ([], HUNT, None),
        ([], HUNT._replace(score=4), Record(None)),
        ([HUNT._replace(score=3)], HUNT._replace(score=4, won=True), Record(1)),
        ([HUNT._replace(score=4)], HUNT._replace(score=4), None),
    ],
)
def test_a_record_must_beat_the_one_before(store, before, result, record):
    add(store, result, *before)
    records = Records(store)
    assert records.lead(Saved(result.kind, {}, id="0"), result) == record
    assert records.lead(Saved(result.kind, {}, assisted=True, id="0"), result) is None


@pytest.mark.parametrize(
    "damage",
    [{"kind": "chess"}, {"first": "x"}, {"logic": 7}, {"grade": "x"}, {"width": 9.5}],
)
def test_a_result_under_senseless_rules_is_left_out(damage):
    warnings = []
    with closing(Store(warnings.append)) as store:
        add(store, WON, WON._replace(**damage))
        levels = Records(store).summary()["levels"]
    assert [(level["name"], level["played"]) for level in levels] == [("Beginner", 1)]
    assert warnings == ["Some stored games are damaged, and are left out."]


def test_levels_go_by_area_and_then_by_difficulty():
    keys = [
        KEY._replace(width=30, height=2),
        KEY,
        KEY._replace(grade="easy"),
        KEY._replace(grade="medium"),
        KEY._replace(grade="hard"),
        KEY._replace(mines=11),
    ]
    assert sorted(reversed(keys), key=smallest_first) == keys
