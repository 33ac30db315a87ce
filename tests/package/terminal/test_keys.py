import re
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sweeper.terminal.keys import LONGEST, Decoder, Mouse, decode
from sweeper.terminal.streams import is_utf8

KNOWN = {
    b"q": ["q"],
    b"\r": ["enter"],
    b"\n": ["enter"],
    b"\x1b[A": ["up"],
    b"\x1bOB": ["down"],
    b"\x1b[1;5C": ["right"],
    b"\x1b[H": ["home"],
    b"\x1b[4~": ["end"],
    b"\x1b[5;2~": ["pgup"],
    b"\x1b[<0;230;7M": [Mouse("press", "left", 229, 6)],
    b"\x1b[<18;1;1m": [Mouse("release", "right", 0, 0)],
    b"\x1b[<35;2;3M": [Mouse("move", "none", 1, 2)],
    b"\x1b[<64;2;3M": [Mouse("wheel", "up", 1, 2)],
    b"\x1b[<69;2;3M": [Mouse("wheel", "right", 1, 2)],
    b"\x1b[<128;2;3M": [],
    b"\x1b[<0;-2;3M": [],
    b"\x1b[M q!": [],  # The old mouse report: column 81 is the byte for q.
    b"\x1b[M \xff\x1b": [],
    b"\x1b[15~": [],
    b"\x1b[12~": ["f2"],
    b"\x1bOQ": ["f2"],
    b"\x1b[[B": ["f2"],
    b"\x1b[<31;2;3M": [Mouse("move", "none", 1, 2)],
    b"\x1b[<3;2;3M": [Mouse("move", "none", 1, 2)],
    b"\x1b[[A": [],
    b"\x1bOP": [],
    b"\x1b[?1;2c": [],
    b"\x1b[" + b"1;" * 40 + b"q": [],
    b"\x1bq": [],
    b"\x1b[1\x1b[D": ["left"],
    b"\x1b\x1b[D": ["escape", "left"],
    "é".encode(): ["foreign"],
}
streams = st.lists(
    st.sampled_from([*KNOWN, b"\x1b", b"[", b"O", b"M", b"1"]) | st.binary(max_size=3)
)


@pytest.mark.parametrize("data", KNOWN)
def test_known_input(data):
    assert decode(data) == (KNOWN[data], b"")


@settings(max_examples=400)
@given(streams.map(b"".join), st.lists(st.integers(0, 120), max_size=8))
def test_cutting_a_stream_anywhere_gives_the_same_events(data, cuts):
    events = []
    tail = b""
    places = [0, *sorted(cuts), len(data) + 120]
    for start, end in pairwise(places):
        more, tail = decode(tail + data[start:end])
        events += more
        assert len(tail) <= LONGEST
    assert events == decode(data)[0]


@given(st.binary())
def test_any_bytes_give_events_and_a_tail_that_starts_a_sequence(data):
    events, tail = decode(data)
    assert len(events) <= len(data)
    assert tail[:1] in (b"", b"\x1b")


def events_from(*pieces):
    """The events of a stream that has a long pause after each piece."""
    decoder = Decoder()
    events = []
    for piece in pieces:
        events += decoder.feed(piece)
        if decoder.may_hold_a_key:
            events += decoder.time_out()
    return events


# Not the Linux console's, which has no slow link, and whose [[ a player may type.
SEQUENCES = [data for data in KNOWN if re.match(rb"\x1b[\[O][^\[]", data)]


@given(st.sampled_from([*SEQUENCES, b"\x1b[d", b"\x1bOd"]), st.sets(st.integers(1, 8)))
def test_no_part_of_a_slow_sequence_is_taken_for_a_move(data, cuts):
    places = [0, *sorted(cuts), 100]
    pieces = [data[start:end] for start, end in pairwise(places)]
    events = events_from(*pieces, b"q")
    harmless = ("escape", "[", "O")
    assert [e for e in events if e not in harmless] == [*decode(data)[0], "q"]


@pytest.mark.parametrize(
    ("pieces", "keys"),
    [
        ([b"\x1b", b"[D"], ["escape", "left"]),
        ([b"\x1b", b"d"], ["escape", "d"]),
        ([b"\x1b", b"\x1b", b"q"], ["escape", "escape", "q"]),
        ([b"\x1b", b"[", b"t"], ["escape", "[", "t"]),
        ([b"\x1b", b"[", b"[", b"["], ["escape", "[", "[", "["]),
        ([b"\x1b", b"O", b"Y"], ["escape", "O", "Y"]),
        ([b"\x1b", b"[[B"], ["escape", "f2"]),
        ([b"\x1b", b"\x1b[A", b"["], ["escape", "up", "["]),
    ],
)
def test_keys_that_follow_escape_are_still_keys(pieces, keys):
    assert events_from(*pieces) == keys


def test_a_burst_loses_nothing():
    assert decode(b"\x1b[Cf" * 250) == (["right", "f"] * 250, b"")


def test_urxvts_shift_home_does_not_swallow_the_next_key():
    assert decode(b"\x1b[7$") == (["home"], b"")
    assert decode(b"\x1b[7$t") == (["home", "t"], b"")


@pytest.mark.parametrize(
    ("locale", "expected"),
    [("en_US.ISO-8859-1", False), ("de_DE.utf8@euro", True), ("C", True)],
)
def test_the_locale_can_rule_unicode_out(monkeypatch, locale, expected):
    monkeypatch.setenv("LC_ALL", locale)
    assert is_utf8() == expected
