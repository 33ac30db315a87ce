"""Other programs' replays, which are not read, but are known for what they are."""

from pathlib import PurePath

ENDINGS = (".avf", ".rmv", ".mvf", ".evf", ".rawvf")
REFUSAL = (
    "This is a replay, and replays are not read. "
    "Give a .mine, MBF or kata file, a pasted position, a game ID or a ZiNi link."
)


def is_in(data: bytes) -> bool:
    """Whether these bytes have the marks of a replay."""
    is_rmv_or_mvf = data.startswith((b"*rmv", b"\x11\x4d"))
    is_avf = b"Minesweeper Arbiter" in data and b"\x00" in data
    is_rawvf = b"RawVF_Version" in data
    return is_rmv_or_mvf or is_avf or is_rawvf


def is_named(path: str) -> bool:
    """Whether a file is named as replays are."""
    return PurePath(path).suffix.lower() in ENDINGS
