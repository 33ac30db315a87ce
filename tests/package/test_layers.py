"""Imports run one way, and need only the standard library."""

import ast
import re
import sys
from graphlib import TopologicalSorter
from typing import get_args

import pytest
from helpers import ROOT

from sweeper.modes.replies import Part

# Each may import from itself and from those after it.
LAYERS = [
    "sweeper.cli",
    "sweeper.launch",
    "sweeper.commands",
    "sweeper.reports",
    "sweeper.options",
    "sweeper.screen",
    "sweeper.typed",
    "sweeper.learn",
    "sweeper.modes",
    "sweeper.bench",
    "sweeper.bots",
    "sweeper.verify",
    "sweeper.store",
    "sweeper.formats",
    "sweeper.coach",
    "sweeper.ghost",
    "sweeper.guessing",
    "sweeper.rules",
    "sweeper.dealing",
    "sweeper.settling",
    "sweeper.processes",
    "sweeper.patience",
    "sweeper.english",
    "solver",
    "minesweeper",
    "sweeper.terminal",
    "sweeper.__version__",
]
MODULE_NAME = re.compile(r"sweeper(\.\w+)+")
CORE = [ROOT / "minesweeper.py", ROOT / "solver.py"]
PACKAGE = sorted(set(ROOT.glob("sweeper/**/*.py")) - {ROOT / "sweeper/__init__.py"})
CONSOLE_HEADINGS = {
    "minesweeper": "# ---- A small typed loop",
    "solver": "# WATCHING IT PLAY",
}


def dotted(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts)


def source(path):
    return path.read_text(encoding="utf-8")


def imports(text):
    """Every name that is imported, at the top, inside a function or by its name."""
    found = set()
    for node in ast.walk(ast.parse(text)):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            found |= {f"{node.module}.{alias.name}" for alias in node.names}
        elif isinstance(node, ast.Constant) and MODULE_NAME.fullmatch(str(node.value)):
            found.add(node.value)
    return found


def depth(name):
    (layer,) = [layer for layer in LAYERS if f"{name}.".startswith(f"{layer}.")]
    return LAYERS.index(layer)


def test_every_module_imports_only_from_below():
    for path in CORE + PACKAGE:
        above_the_guard = source(path).split('\nif __name__ == "__main__":')[0]
        for name in imports(above_the_guard):
            if name.split(".")[0] not in sys.stdlib_module_names:
                assert depth(name) >= depth(dotted(path)), f"{path} imports {name}"


def test_no_imports_go_round_in_a_circle():
    modules = {dotted(path).removesuffix(".__init__"): path for path in PACKAGE}
    graph = {}
    for module, path in modules.items():
        names = imports(source(path))
        homes = {name if name in modules else name.rpartition(".")[0] for name in names}
        graph[module] = homes & modules.keys()
    assert len(list(TopologicalSorter(graph).static_order())) == len(modules)


@pytest.mark.parametrize("front_end", ["screen", "typed"])
def test_each_front_end_has_a_case_for_every_part_of_a_reply(front_end):
    cases = set()
    for node in ast.walk(ast.parse(source(ROOT / f"sweeper/{front_end}/telling.py"))):
        if isinstance(node, ast.MatchClass):
            cases.add(ast.unparse(node.cls))
        elif isinstance(node, ast.Call) and ast.unparse(node.func) == "isinstance":
            cases.add(ast.unparse(node.args[1]))
    assert {part.__name__ for part in get_args(Part)} - cases == set()


def test_only_the_store_speaks_sql():
    for path in PACKAGE:
        speaks_sql = "sqlite3" in imports(source(path)) or ".query(" in source(path)
        assert not speaks_sql or path.parent.name == "store", path


@pytest.mark.parametrize("core", CONSOLE_HEADINGS)
def test_the_package_uses_nothing_of_a_core_files_console(core):
    """So an edit there shows with --basic alone, as the file tells its reader."""
    _, console = source(ROOT / f"{core}.py").split(CONSOLE_HEADINGS[core])
    nodes = ast.parse("#" + console).body
    names = {node.name for node in nodes if hasattr(node, "name")}
    names |= {node.targets[0].id for node in nodes if isinstance(node, ast.Assign)}
    private = {f"{core}.{name}" for name in names - {"main"}}
    for path in PACKAGE:
        tree = ast.parse(source(path))
        used = {ast.unparse(n) for n in ast.walk(tree) if isinstance(n, ast.Attribute)}
        assert not private & (used | imports(source(path))), path
