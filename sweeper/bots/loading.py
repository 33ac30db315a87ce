"""Finding and running a learner's file."""

import __future__

import ast
import importlib
import os
import re
import sys
from collections.abc import Callable
from importlib.machinery import ModuleSpec, SourceFileLoader
from importlib.util import find_spec, module_from_spec
from pathlib import Path
from types import ModuleType
from typing import Any

import solver
from minesweeper import Cell, Position
from sweeper.bots.asking import BotMove, move_of
from sweeper.bots.faults import Fault, LoadFault, cause_of, error_lines

OUR_MODULES = ("minesweeper", "solver", "sweeper")
IMPORTED_NAME = re.compile(rb"^[ \t]*(?:from|import) +(\w+)", re.MULTILINE)
BOT_DEFINITION = re.compile(
    rb"^(def move|class Bot|class MinesweeperAI)\b", re.MULTILINE
)


class BotFile:
    """A bot's file, which is run in two parts, in a process of its own.

    The part that ends with its last import is the same in every game, and can be slow,
    so it is run once. The rest is run in each game, after `random` has been seeded.
    """

    def __init__(self, name: str, path: Path) -> None:
        """Run the file's imports. `name` is how the user wrote the path."""
        self.name = name
        self.module = empty_module(importable_name(path), path)
        sys.modules["__main__"] = self.module  # It may unpickle what it saved as that.
        try:
            # Not ast.parse, which would put its own call in a SyntaxError's traceback.
            tree: Any = compile(path.read_bytes(), path, "exec", ast.PyCF_ONLY_AST)
            statements = tree.body
            count = count_up_to_last_import(statements)
            first_part = ast.Module(statements[:count], [])
            imports = compile(first_part, path, "exec")
            # `from __future__ import annotations` must hold for the second part too.
            future = imports.co_flags & __future__.annotations.compiler_flag
            second_part = ast.Module(statements[count:], [])
            self.rest = compile(second_part, path, "exec", future)
            exec(imports, vars(self.module))
        except BaseException as error:
            raise LoadFault(*self.failure_lines(error)) from None

    def new_bot(self) -> BotMove:
        """Run the rest of the file, and return its `move` for one game."""
        try:
            exec(self.rest, vars(self.module))
            move = move_of(self.module)
        except BaseException as error:
            raise Fault(*self.failure_lines(error)) from None
        if move is None:
            raise LoadFault(
                f"{self.name} is not a bot. Give it a function move(position), "
                "a class Bot with a method move, or a class MinesweeperAI."
            )
        return move

    def failure_lines(self, error: BaseException) -> list[str]:
        """The report of an exception in the file's own statements."""
        return [
            f"{self.name} cannot be loaded: {cause_of(error)}.",
            *error_lines(error),
        ]


def count_up_to_last_import(statements: list[ast.stmt]) -> int:
    """How many of a file's statements there are, up to the last that imports."""
    count = 0
    for number, statement in enumerate(statements, start=1):
        inner = statement.body if isinstance(statement, ast.Try) else [statement]
        if any(isinstance(each, ast.Import | ast.ImportFrom) for each in inner):
            count = number
    return count


def importable_name(path: Path) -> str:
    """A module name for a file, by which `pickle` can find the file's classes."""
    is_free = path.stem.isidentifier() and not is_passed_over(path)
    return path.stem if is_free else "learners_bot"


def is_passed_over(path: Path) -> bool:
    """Whether an import of this file's name would give some other module."""
    if path.stem == "__main__":
        return True
    spec = find_spec(path.stem)
    if spec is None or spec.origin is None:
        return not path.is_dir()  # A folder with no __init__.py has no origin.
    return not Path(spec.origin).resolve().is_relative_to(path.resolve())


def clashes_beside(path: Path, has_failed: bool) -> list[str]:
    """Warnings of the files beside a bot that it imports by name, but does not get.

    A file that is itself a bot is probably a classmate's. It is named only if the
    imports have failed.
    """
    loaded = [getattr(each, "__file__", None) for each in list(sys.modules.values())]
    files = {Path(file) for file in loaded if file and Path(file).parent == path.parent}
    names: set[str] = set()
    for file in files:
        imported = IMPORTED_NAME.findall(file.read_bytes())
        names.update(name.decode() for name in imported)
    warnings = []
    for name in sorted(names - {path.stem}):
        module = path.with_name(f"{name}.py")
        package = path.with_name(name)
        if module.is_file():
            own = module
            matters = has_failed or not BOT_DEFINITION.search(module.read_bytes())
        else:
            own = package
            matters = any(package.glob("*.py"))
        if matters and is_passed_over(own):
            whose = "this project's" if name in OUR_MODULES else "Python's"
            warnings.append(
                f"The {own.name} beside {path.name} is passed over, since "
                f"import {name} gives {whose}. To use it, rename it."
            )
    return warnings


def empty_module(name: str, path: Path) -> ModuleType:
    """A module for a file that has yet to be run."""
    module = module_from_spec(ModuleSpec(name, SourceFileLoader(name, str(path))))
    module.__file__ = str(path)
    sys.modules[name] = module  # A dataclass looks its module up.
    return module


# ---- Guessers ------------------------------------------------------------------------


def module_name_for(path: Path) -> str:
    """A name that no other module has, even if the file is called solver.py."""
    return f"<{path.resolve()}>"


def run_file(path: Path) -> ModuleType:
    """Run a guesser's file. It can import its neighbours, as a script can."""
    look_first_in(str(path.resolve().parent))
    name = module_name_for(path)
    module = empty_module(name, path)
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except BaseException:
        del sys.modules[name]
        raise
    return module


def look_first_in(folder: str) -> None:
    """Let imports find the files of a folder."""
    if folder not in sys.path:
        sys.path.insert(0, folder)


def load_guesser(name: str) -> Callable[[Position], Cell]:
    """The function that `module:function` or `path:function` names, or `own`."""
    if name == "own":
        return solver.my_guess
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
