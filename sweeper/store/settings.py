"""The player's choices of look and feel, which hold in every mode."""

from typing import Any, NamedTuple

THEMES = ("light", "dark")
CELL_SIZES = ("auto", "small", "medium", "large")


class Settings(NamedTuple):
    """The player's choices. Each is stored under the name of its field."""

    theme: str = THEMES[0]
    cell_size: str = CELL_SIZES[0]
    ascii: bool = False
    dim_finished: bool = False  # numbers with nothing left to open or flag round them
    hide_clock: bool = False
    flag_by_number: bool = False  # Flagging a number flags the mines that it forces.

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Settings":
        """Build the settings from stored values, leaving out any that make no sense."""
        choices = {"theme": THEMES, "cell_size": CELL_SIZES}
        sound = {}
        for field in cls._fields:
            allowed = choices.get(field, (False, True))  # The others are on or off.
            if stored.get(field) in allowed:
                sound[field] = stored[field]
        return cls(**sound)
