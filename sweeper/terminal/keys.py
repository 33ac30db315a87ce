r"""Terminal input: bytes in, keys and mouse reports out. It does no I/O.

Most keys arrive as one byte. The others, and the mouse, arrive as a sequence that
starts with ESC: Up is \x1b[A, and a left click at column 5, row 2 is \x1b[<0;5;2M.
"""

import re
from typing import NamedTuple

ESC = b"\x1b"
FIRST_BYTE_BEYOND_ASCII = b"\xc2"  # of a character in UTF-8
FOREIGN = "foreign"  # the name of any such key

LONGEST = 32  # bytes; no sequence that we know is longer, so no longer tail is kept
ENDLESS = ESC + b"[!"  # stands in for a longer tail: however it ends, it is no key

# All that belongs to one key or report. Unknown ones must be skipped whole.
SEQUENCE = re.compile(
    rb"""
      (?P<unfinished>                       # a start, at the very end of the input
        \x1b (?: \[M.{0,2} | \[\[ | [\[O] (?![0-9]+\$) [ -?]* )? \Z
      )
    | \x1b\[M...                            # the old mouse report, with 3 raw bytes
    | \x1b\[[0-9]+\$                        # Shift with a key, in urxvt
    | \x1b\[\[[A-E]                         # a function key on the Linux console
    | \x1b(?:\[(?![M\[])|O) [ -?]* [@-~]?   # ESC [ or ESC O, whole or broken off
    | \x1b\[\[                              # a Linux function key, broken off
    | \x1b[^\x1b]                           # Alt with a key
    | .                                     # a plain byte
    """,
    re.DOTALL | re.VERBOSE,
)
SPECIAL_KEY = re.compile(
    rb"""
    \x1b[\[O]
    (?: [0-9;]{0,6} (?P<letter>[A-Z])         # Shift, Ctrl or Alt may come first,
      | (?P<number>[0-9]{1,2}) (?:;[0-9]{1,2})? [~$^]  # or second; they are ignored
    )
    """,
    re.VERBOSE,
)
MOUSE_REPORT = re.compile(
    rb"\x1b\[<(?P<code>[0-9]{1,3});(?P<x>[0-9]{1,5});(?P<y>[0-9]{1,5})(?P<end>[Mm])"
)

# How the sequences that terminals send begin. Other bytes after an ESC are keys.
START_OF_SEQUENCE = re.compile(
    rb"""
    \x1b (?: \[ (?: [0-9<?A-Za-d] | \[[A-E] | \Z )
           | O  (?: [0-9A-FHMP-Sa-d] | \Z )
         )
    """,
    re.VERBOSE,
)

SPECIAL_NAMES = {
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
    b"M": "enter",  # on the keypad
    b"Q": "f2",
    b"12": "f2",  # in urxvt and PuTTY
}
KEY_NAMES = {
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
    b"\x1b[[B": "f2",  # on the Linux console
}

# The bits of a mouse report's code.
BUTTON_BITS = 0b11  # a place in BUTTONS or in WHEEL_DIRECTIONS
SIDEWAYS_BIT = 0b10  # of those two, the one that makes the wheel go left or right
SHIFT_BIT = 4
MOTION_BIT = 32
WHEEL_BIT = 64
FIRST_EXTRA_BUTTON = 128  # Codes from here on are for buttons such as Back.

BUTTONS = ("left", "middle", "right", "none")
WHEEL_DIRECTIONS = ("up", "down", "left", "right")


class Mouse(NamedTuple):
    """What the mouse did, and where on the screen."""

    action: str  # "press", "release", "move" or "wheel"
    button: str  # one of BUTTONS or, for the wheel, of WHEEL_DIRECTIONS
    x: int  # from 0
    y: int


Event = str | Mouse  # A key is its character or its name.


class Decoder:
    """Turns a stream of bytes into events, wherever and however long it pauses.

    An ESC that nothing follows for a while is taken for the Esc key. But a slow link
    may yet bring the rest of a sequence, which must not be taken for more keys. So the
    ESC is remembered, and so is a [ or an O that comes alone after it.
    """

    def __init__(self) -> None:
        self.tail = b""  # the start of a sequence whose end has not come yet
        self.reported = b""  # as much of the tail as has been reported as keys

    @property
    def may_hold_a_key(self) -> bool:
        """Whether the last byte is a key, if nothing follows it soon."""
        is_short = len(self.tail) <= len(b"\x1b[")
        has_one_new_byte = len(self.tail) == len(self.reported) + 1
        return is_short and has_one_new_byte

    def time_out(self) -> list[Event]:
        """Take the last byte for a key, because nothing has followed it in time."""
        self.reported = self.tail
        key = event_for(self.tail[-1:])
        return [key] if key else []

    def feed(self, data: bytes) -> list[Event]:
        """The events that these bytes complete."""
        if not data:
            return []
        data = self.tail + data
        # If the tail began no sequence, what was reported as keys must not come twice.
        if not START_OF_SEQUENCE.match(data):
            data = data.removeprefix(self.reported)
            self.reported = b""
        events, self.tail = decode(data)
        if self.tail != data:  # The sequence that the tail began has ended.
            self.reported = b""
        return events


def decode(data: bytes) -> tuple[list[Event], bytes]:
    """The events in `data`, and the tail that must wait for more bytes."""
    events: list[Event] = []
    for sequence in SEQUENCE.finditer(data):
        if tail := sequence["unfinished"]:
            if len(tail) > LONGEST:
                tail = ENDLESS
            return events, tail
        if event := event_for(sequence[0]):
            events.append(event)
    return events, b""


def event_for(sequence: bytes) -> Event | None:
    """What one byte or one whole sequence means, if it is one that we know."""
    first_byte = sequence[:1]
    if first_byte >= FIRST_BYTE_BEYOND_ASCII:
        return FOREIGN
    if b"!" <= first_byte <= b"~":  # a visible character
        return sequence.decode()
    if key := SPECIAL_KEY.fullmatch(sequence):
        return SPECIAL_NAMES.get(key["letter"] or key["number"])
    if report := MOUSE_REPORT.fullmatch(sequence):
        return mouse_event(report)
    return KEY_NAMES.get(sequence)


def mouse_event(report: re.Match[bytes]) -> Mouse | None:
    """What a mouse report means, unless it is about an extra button."""
    code = int(report["code"])
    x = int(report["x"]) - 1  # The terminal counts from 1.
    y = int(report["y"]) - 1
    if code >= FIRST_EXTRA_BUTTON:
        return None
    button = code & BUTTON_BITS
    if code & WHEEL_BIT:
        if code & SHIFT_BIT:
            # With Shift, up and down become left and right.
            button |= SIDEWAYS_BIT
        return Mouse("wheel", WHEEL_DIRECTIONS[button], x, y)
    if code & MOTION_BIT:
        action = "move"
    elif report["end"] == b"m":
        action = "release"
    elif BUTTONS[button] == "none":  # urxvt and PyCharm leave the motion bit out.
        action = "move"
    else:
        action = "press"
    return Mouse(action, BUTTONS[button], x, y)
