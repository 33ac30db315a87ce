"""The player's choices of look and feel, which hold in every mode."""

from dataclasses import dataclass, fields
from typing import Any

THEMES = ("light", "dark")
CELL_SIZES = ("auto", "small", "medium", "large")


@dataclass
class Settings:
    """The fields' names are their names in the store."""

    theme: str = THEMES[0]
    cell_size: str = CELL_SIZES[0]
    ascii: bool = False
    dim_finished: bool = False  # numbers with nothing left to open or flag round them
    hide_clock: bool = False
    flag_by_number: bool = False  # Flagging a number flags the mines that it forces.

    @classmethod
    def from_stored(cls, stored: dict[str, Any]) -> "Settings":
        """What was stored and makes no sense is passed over."""
        choices = {"theme": THEMES, "cell_size": CELL_SIZES}
        sound = {}
        for field in fields(cls):
            if stored.get(field.name) in choices.get(field.name, (False, True)):
                sound[field.name] = stored[field.name]
        return cls(**sound)
