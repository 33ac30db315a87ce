"""Finding and running a learner's file."""

import importlib
import os
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import module_from_spec
from pathlib import Path
from types import ModuleType

from minesweeper import Cell, Position
from sweeper.bench.faults import LoadFault, cause_of, error_lines

BotMove = Callable[[Position], object]  # a bot's `move`, which may return anything


def module_name_for(path: Path) -> str:
    """A name that no other module has, even if the file is called solver.py."""
    return f"<{path.resolve()}>"


def run_file(path: Path) -> ModuleType:
    """Run a file afresh. It can import its neighbours, as a script can."""
    look_first_in(str(path.resolve().parent))
    name = module_name_for(path)
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[name] = module  # A dataclass looks its module up.
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def look_first_in(folder: str) -> None:
    if folder not in sys.path:
        sys.path.insert(0, folder)


def load_bot(path: str) -> BotMove:
    """A bot's `move`, for one game.

    The file is run again for each game. Otherwise a global variable would make a game
    depend on those that its process had played before, and it could not be repeated.
    """
    try:
        module = run_file(Path(path))
        bot = module.Bot() if hasattr(module, "Bot") else module
    except (Exception, SystemExit) as error:
        summary = f"{path} cannot be loaded: {cause_of(error)}."
        raise LoadFault(summary, *error_lines(error)) from None
    move: BotMove | None = getattr(bot, "move", None)
    if not callable(move):
        wanted = "a function move(position), or a class Bot with a method move"
        raise LoadFault(f"{path} is not a bot. Give it {wanted}.")
    return move


def load_guesser(name: str) -> Callable[[Position], Cell]:
    """The function that `module:function` or `path:function` names."""
    source, _, function = name.rpartition(":")
    try:
        guesser: Callable[[Position], Cell] = getattr(module_at(source), function)
    except (Exception, SystemExit) as error:
        raise LoadFault(
            f"Cannot load {name}: {cause_of(error)}. Check the module and the name."
        ) from None
    return guesser


def module_at(source: str) -> ModuleType:
    """A module, run only once. A file comes before an installed module of its name."""
    module_name = source.removesuffix(".py")
    path = Path(f"{module_name}.py")
    if not path.is_file():
        look_first_in(os.getcwd())
        return importlib.import_module(module_name)
    imported_from = getattr(sys.modules.get(module_name), "__file__", None)
    if imported_from and Path(imported_from).resolve() == path.resolve():
        return sys.modules[module_name]
    return sys.modules.get(module_name_for(path)) or run_file(path)
