"""Terminal input: bytes in, keys and mouse reports out. It does no I/O."""

import re
from typing import NamedTuple

ESC = b"\x1b"
LONGEST = (
    32  # No sequence that we know is longer; an unfinished tail is never kept longer.
)

SEQUENCE = re.compile(
    rb"\x1b\[M...|\x1b\[\[[A-E]"  # the old mouse report, with raw bytes; Linux function keys
    rb"|\x1b(?:\[(?![M\[])|O)[ -?]*[@-~]?"  # CSI or SS3, whole or broken off
    rb"|\x1b\[\[|\x1b[^\x1b]|.",  # Alt with a key; a plain byte
    re.DOTALL,
)
UNFINISHED = re.compile(rb"\x1b(?:\[M.{0,2}|\[\[|[\[O][ -?]*)?\Z", re.DOTALL)
MOUSE = re.compile(rb"\x1b\[<([0-9]{1,3});([0-9]{1,5});([0-9]{1,5})([Mm])")
SPECIAL = re.compile(rb"\x1b[\[O](?:[0-9;]{0,6}([A-Z])|([0-9])(?:;[0-9]{1,2})?~)")
NAMES = {
    b"A": "up",
    b"B": "down",
    b"C": "right",
    b"D": "left",
    b"H": "home",
    b"F": "end",
    b"1": "home",
    b"7": "home",
    b"4": "end",
    b"8": "end",
    b"5": "pgup",
    b"6": "pgdn",
    b"M": "enter",
}
PLAIN = {
    b"\r": "enter",
    b"\n": "enter",
    b"\t": "tab",
    b" ": "space",
    ESC: "escape",
    b"\x7f": "backspace",
    b"\x08": "backspace",
    b"\x03": "ctrl-c",
    b"\x0c": "ctrl-l",
    b"\x15": "ctrl-u",
}


class Mouse(NamedTuple):
    action: str  # "press", "release", "move" or "wheel"
    button: str  # "left", "middle", "right" or "none"; for the wheel, a direction
    x: int  # from 0
    y: int


Event = str | Mouse  # A key is its character or its name.


def decode(data: bytes) -> tuple[list[Event], bytes]:
    """The events in `data`, and the tail that must wait for more bytes."""
    events: list[Event] = []
    at = 0
    while at < len(data):
        if UNFINISHED.match(data, at):
            # "ESC [ !" can end in no key, so it stands in for the start of an endless sequence.
            return events, data[at:] if len(data) - at <= LONGEST else ESC + b"[!"
        found = SEQUENCE.match(data, at)
        assert found
        if event := meaning(found[0]):
            events.append(event)
        at = found.end()
    return events, b""


def meaning(sequence: bytes) -> Event | None:
    if len(sequence) == 1:
        return sequence.decode() if b"!" <= sequence <= b"~" else PLAIN.get(sequence)
    if special := SPECIAL.fullmatch(sequence):
        return NAMES.get(special[1] or special[2])
    if not (report := MOUSE.fullmatch(sequence)):
        return None
    code, x, y = int(report[1]), int(report[2]) - 1, int(report[3]) - 1
    if code >= 128:
        return None
    if code >= 64:
        turn = code & 3 | (2 if code & 4 else 0)  # With Shift, the wheel goes sideways.
        return Mouse("wheel", ("up", "down", "left", "right")[turn], x, y)
    action = "move" if code & 32 else "press" if report[4] == b"M" else "release"
    return Mouse(action, ("left", "middle", "right", "none")[code & 3], x, y)
