"""Plant small faults in the package at random, and list those that no test finds.

    python tools/mutants.py --seed 1 --count 150

Run it with a Python that has the test tools, on a POSIX system. It works on a private
copy of the project. First it runs the tests once, to learn which of them reach each
mutant. Then each mutant meets only those, the nearest and quickest first.

A mutant's name depends on the seed, its file and the text of its line. So after
writing a test, try it on a survivor with `--only NAME --tests FILE`.
"""

import ast
import copy
import hashlib
import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser, Namespace
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import pytest

ROOT = Path(__file__).resolve().parents[1]
REPORTS = "reports.jsonl"  # in the private copy: the time and outcome of each test
VISITS = "visits.txt"  # and which test has run which statement
FAR = 5  # A test in another folder than the mutant's counts as so many times slower.
MOST_MEMORY = 2**31  # bytes, since a mutant may loop for ever and fill a list
SLOWDOWN = 4  # Tests that take so many times as long as usual are taken to hang,
SPARE_SECONDS = 30  # once they have had this much more.


# ---- Making mutants

OTHER_COMPARISONS: dict[type[ast.cmpop], list[ast.cmpop]] = {
    ast.Lt: [ast.LtE(), ast.Gt()],
    ast.LtE: [ast.Lt(), ast.GtE()],
    ast.Gt: [ast.GtE(), ast.Lt()],
    ast.GtE: [ast.Gt(), ast.LtE()],
    ast.Eq: [ast.NotEq()],
    ast.NotEq: [ast.Eq()],
    ast.Is: [ast.IsNot()],
    ast.IsNot: [ast.Is()],
    ast.In: [ast.NotIn()],
    ast.NotIn: [ast.In()],
}
OTHER_OPERATOR: dict[type[ast.operator], ast.operator] = {
    ast.Add: ast.Sub(),
    ast.Sub: ast.Add(),
    ast.Mult: ast.Add(),
    ast.Div: ast.Mult(),
    ast.FloorDiv: ast.Mult(),
    ast.Mod: ast.FloorDiv(),
    ast.BitAnd: ast.BitOr(),
    ast.BitOr: ast.BitAnd(),
}
OTHER_FUNCTION = {"min": "max", "max": "min", "any": "all", "all": "any"}


def changes(node: ast.AST) -> Iterator[ast.AST]:
    """Each thing that a slip of the hand might have put in this node's place."""
    match node:
        case ast.Compare(left, comparisons, others):
            for place, comparison in enumerate(comparisons):
                for other in OTHER_COMPARISONS[type(comparison)]:
                    changed = [*comparisons[:place], other, *comparisons[place + 1 :]]
                    yield ast.Compare(left, changed, others)
        case ast.BoolOp(operator, values):
            is_and = isinstance(operator, ast.And)
            yield ast.BoolOp(ast.Or() if is_and else ast.And(), values)
            for dropped in values:
                yield ast.BoolOp(operator, [it for it in values if it is not dropped])
        case ast.UnaryOp(ast.Not() | ast.USub(), operand):
            yield operand
        case ast.BinOp(left, operator, right) if type(operator) in OTHER_OPERATOR:
            yield ast.BinOp(left, OTHER_OPERATOR[type(operator)], right)
        case ast.Constant(bool(truth)):
            yield ast.Constant(not truth)
        case ast.Constant(int(number) | float(number)):
            yield ast.Constant(number + 1)
        case ast.Name(name) if name in OTHER_FUNCTION:
            yield ast.Name(OTHER_FUNCTION[name])
        case ast.AugAssign(target, operator, value):
            yield ast.Assign([target], value, lineno=node.lineno)
            if type(operator) in OTHER_OPERATOR:
                yield ast.AugAssign(target, OTHER_OPERATOR[type(operator)], value)
        # To remove a plain `name = value` would mostly give an easy NameError.
        case ast.Assign([ast.Attribute() | ast.Subscript()]):
            yield ast.Pass()
        case ast.Expr(ast.Call() | ast.Yield() | ast.YieldFrom()):
            yield ast.Pass()
        case ast.Raise() | ast.Break() | ast.Continue() | ast.Delete():
            yield ast.Pass()


class Statement(NamedTuple):
    """A statement of the package."""

    file: str
    node: ast.stmt
    owner: ast.AST  # the function, class or module that it belongs to

    @property
    def place(self) -> str:
        return f"{self.file}:{self.node.lineno}"

    @property
    def runs_at_import(self) -> bool:
        return not isinstance(self.owner, ast.FunctionDef)

    def names_used(self) -> set[str]:
        parts = list(parts_of(self.node))
        variables = {part.id for part in parts if isinstance(part, ast.Name)}
        fields = {part.attr for part in parts if isinstance(part, ast.Attribute)}
        return variables | fields

    def names_defined(self) -> set[str]:
        """The names by which other code can come to depend on it."""
        definitions = ast.FunctionDef | ast.ClassDef
        around = [self.node, self.owner]
        names = {node.name for node in around if isinstance(node, definitions)}
        for part in parts_of(self.node):
            if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                names.add(part.id)
        return names


class Mutant(NamedTuple):
    """One change to one statement."""

    name: str
    statement: Statement
    old: ast.AST
    new: ast.AST

    def describe(self) -> str:
        change = f"{ast.unparse(self.old)}  ->  {ast.unparse(self.new)}"
        line = getattr(self.old, "lineno", 0)
        return f"{self.name} {self.statement.file}:{line}  {change}"


def parts_of(node: ast.AST) -> Iterator[ast.AST]:
    """A node and all that is in it, but for annotations and other statements."""
    yield node
    annotations = [getattr(node, field, None) for field in ("annotation", "returns")]
    for child in ast.iter_child_nodes(node):
        if not isinstance(child, ast.stmt) and child not in annotations:
            yield from parts_of(child)


def statements_in(file: str, node: ast.AST, owner: ast.AST) -> Iterator[Statement]:
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        owner = node
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            yield Statement(file, child, owner)
        yield from statements_in(file, child, owner)


class Package:
    """The source of the package in the private copy, which can be rewritten."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.texts: dict[str, str] = {}
        self.trees: dict[str, ast.Module] = {}
        self.statements: list[Statement] = []
        for path in sorted(folder.glob("sweeper/**/*.py")):
            file = path.relative_to(folder).as_posix()
            self.texts[file] = path.read_text(encoding="utf-8")
            tree = self.trees[file] = ast.parse(self.texts[file])
            self.statements += statements_in(file, tree, tree)

    def mutants(self, seed: int) -> list[Mutant]:
        """Every mutant, in an order that the seed shuffles."""
        found = []
        lines = {file: text.split("\n") for file, text in self.texts.items()}
        times_seen: Counter[str] = Counter()
        for statement in self.statements:
            line = lines[statement.file][statement.node.lineno - 1].strip()
            key = f"{seed} {statement.file} {line}"
            for old in parts_of(statement.node):
                for new in changes(old):
                    times_seen[key] += 1
                    digest = hashlib.sha256(f"{key} {times_seen[key]}".encode())
                    found.append(Mutant(digest.hexdigest()[:8], statement, old, new))
        return sorted(found, key=lambda mutant: mutant.name)

    def statements_using(
        self, statement: Statement
    ) -> tuple[list[Statement], set[str]]:
        """The statements that a test must run to feel this one, and their names for it.

        A constant is set just once, so it is felt wherever its name is used.
        """
        if not statement.runs_at_import:
            return [statement], set()
        names = statement.names_defined()
        while True:
            users = [each for each in self.statements if each.names_used() & names]
            derived = [each.names_defined() for each in users if each.runs_at_import]
            if names.issuperset(set().union(*derived)):
                return [each for each in users if not each.runs_at_import], names
            names = names.union(*derived)

    def rewrite(self, file: str, replacements: dict[ast.AST, list[ast.AST]]) -> None:
        """Write a file with other nodes in the place of some."""
        self.write(file, ast.unparse(replaced(self.trees[file], replacements)))

    def restore(self, file: str) -> None:
        self.write(file, self.texts[file])

    def write(self, file: str, text: str) -> None:
        path = self.folder / file
        path.write_text(text, encoding="utf-8")
        # Python would miss a change that keeps the size and the second of the file.
        for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):
            compiled.unlink()


def replaced(node: ast.AST, replacements: dict[ast.AST, list[ast.AST]]) -> ast.AST:
    """A copy of a tree, with other nodes in the place of some."""

    def stand_ins(child: object) -> list[object]:
        if not isinstance(child, ast.AST):
            return [child]
        nodes = replacements.get(child, [child])
        return [replaced(it, replacements) if it is child else it for it in nodes]

    result = copy.copy(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, list):
            setattr(result, field, [it for child in value for it in stand_ins(child)])
        else:
            setattr(result, field, stand_ins(value)[0])
    return result


# ---- Learning which tests reach a mutant

# This goes into the copy's sweeper/__init__.py, so that it also works in the processes
# that a test starts. They inherit the variable in which pytest names the test.
NOTE_VISIT = """
import os
visits = set()
def note_visit(place, open=open):
    visit = place, os.environ.get("PYTEST_CURRENT_TEST", "")
    if visit not in visits:
        visits.add(visit)
        try:
            with open({log!r}, "a", encoding="utf-8") as log:
                log.write(" ".join(visit) + "\\n")
        except OSError:
            pass
"""


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    """Note a test's time and outcome. Pytest calls this, with this file as a plugin."""
    with open(Path(__file__).parents[1] / REPORTS, "a", encoding="utf-8") as log:
        print(json.dumps([report.nodeid, report.duration, report.failed]), file=log)


def function_of(test: str) -> str:
    """A test's name, without its parameters or its stage."""
    return test.split("[")[0].split(" ")[0]


class Run(NamedTuple):
    """How one run of pytest went."""

    status: int | None  # None if it was stopped for taking too long
    seconds: dict[str, float]  # that each test took
    failed: set[str]


def run_pytest(folder: Path, words: list[str], most_seconds: float | None) -> Run:
    (folder / REPORTS).write_text("")
    options = ["-p", "mutants", "--tb=no", "--hypothesis-profile=mutants"]
    options.append("tests/conftest.py")  # It has that profile, which the docs lack.
    command = [sys.executable, "-m", "pytest", f"--basetemp={folder}-tests"]
    status = run_quietly([*command, *options, *words], folder, most_seconds)
    run = Run(status, defaultdict(float), set())
    for line in (folder / REPORTS).read_text(encoding="utf-8").splitlines():
        test, seconds, has_failed = json.loads(line)
        run.seconds[function_of(test)] += seconds
        if has_failed:
            run.failed.add(function_of(test))
    return run


def run_quietly(command: list[str], folder: Path, seconds: float | None) -> int | None:
    """The exit status, or None if it takes too long. It leaves no process behind."""
    # A mutant might look for the player's own store, so it gets a home of its own.
    home = str(folder / "home")
    tools = str(folder / "tools")
    process = subprocess.Popen(
        command,
        cwd=folder,
        env=os.environ | {"HOME": home, "XDG_DATA_HOME": home, "PYTHONPATH": tools},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
    )
    try:
        return process.wait(seconds)
    except subprocess.TimeoutExpired:
        return None
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


class Survey:
    """One run of the tests: how long each takes, and which mutants it reaches."""

    def __init__(self, package: Package, mutants: list[Mutant], tests: list[str]):
        self.package = package
        self.users = {it: package.statements_using(it.statement) for it in mutants}
        self.note_visits({each for users, _ in self.users.values() for each in users})
        run = run_pytest(package.folder, tests, most_seconds=None)
        if run.status not in (pytest.ExitCode.OK, pytest.ExitCode.TESTS_FAILED):
            sys.exit("The tests cannot be run. Run pytest on them to see why.")
        for file in package.texts:
            package.restore(file)
        self.seconds = run.seconds
        self.leave_out(run.failed)
        self.visitors: dict[str, set[str]] = defaultdict(set)  # the tests at each place
        for line in (package.folder / VISITS).read_text(encoding="utf-8").splitlines():
            place, _, test = line.partition(" ")
            self.visitors[place].add(function_of(test))

    def note_visits(self, statements: set[Statement]) -> None:
        """Make each of these statements note the tests that run it."""
        replacements: dict[ast.AST, list[ast.AST]] = {}
        for each in statements:
            note = ast.parse(f"__import__('sweeper').note_visit({each.place!r})")
            replacements[each.node] = [note.body[0], each.node]
        for file in {each.file for each in statements}:
            self.package.rewrite(file, replacements)
        log = self.package.folder / VISITS
        log.touch()
        top = "sweeper/__init__.py"
        helper = NOTE_VISIT.format(log=str(log))
        self.package.write(top, self.package.texts[top] + helper)

    def leave_out(self, failing: set[str]) -> None:
        for test in sorted(failing):
            print("Left out, since it fails without a mutant:", test, flush=True)
            del self.seconds[test]

    def tests_reaching(self, mutant: Mutant) -> list[str]:
        """The tests that could find a mutant, the nearest and quickest first."""
        users, names = self.users[mutant]
        visitors = set().union(*(self.visitors[each.place] for each in users))
        constants = [name for name in names if name.isupper()]
        part = Path(mutant.statement.file).parent.name

        def reads_it_directly(test: str) -> bool:
            path = self.package.folder / test.split("::")[0]
            return any(name in path.read_text(encoding="utf-8") for name in constants)

        def cost(test: str) -> float:
            is_near = f"/{part}/" in test
            return self.seconds[test] * (1 if is_near else FAR)

        tests = [it for it in self.seconds if it in visitors or reads_it_directly(it)]
        if mutant.statement.runs_at_import and not tests:
            tests = list(self.seconds)  # Any test that imports it might fail.
        return sorted(tests, key=cost)


# ---- Trying them


class Fate(NamedTuple):
    """What became of a mutant."""

    is_killed: bool
    reason: str


def try_mutant(mutant: Mutant, survey: Survey, most_seconds: float) -> Fate:
    """A test that fails kills a mutant only if it passes again without it."""
    reaching = survey.tests_reaching(mutant)
    if not reaching:
        return Fate(False, "no test runs it")
    tests = []
    seconds = 0.0
    for test in reaching:
        if seconds < most_seconds:
            tests.append(test)
            seconds += survey.seconds[test]
    package = survey.package
    limit = SLOWDOWN * seconds + SPARE_SECONDS
    package.rewrite(mutant.statement.file, {mutant.old: [mutant.new]})
    run = run_pytest(package.folder, ["--exitfirst", *tests], limit)
    package.restore(mutant.statement.file)
    if run.status == pytest.ExitCode.OK:
        return Fate(
            False, f"it passes {len(tests)} of {len(reaching)} tests that run it"
        )
    if run.status is None:
        return Fate(True, "the tests hang")
    if not run.failed:
        return Fate(True, f"pytest stops with status {run.status}")
    (killer,) = run.failed
    if run_pytest(package.folder, [killer], limit).status != pytest.ExitCode.OK:
        survey.leave_out({killer})
        return try_mutant(mutant, survey, most_seconds)
    return Fate(True, killer)


def draw(package: Package, options: Namespace) -> list[Mutant]:
    def is_wanted(mutant: Mutant) -> bool:
        file = mutant.statement.file
        if options.only:
            return mutant.name in options.only
        is_skipped = file.startswith(tuple(options.skip))
        return file.startswith(tuple(options.files)) and not is_skipped

    return list(filter(is_wanted, package.mutants(options.seed)))[: options.count]


def read_options() -> Namespace:
    parser = ArgumentParser(description=__doc__.splitlines()[0])
    add = parser.add_argument
    add("--seed", type=int, default=1)
    add("--count", type=int, default=150, help="how many mutants to draw")
    add("--files", nargs="+", default=["sweeper"], help="draw from these paths")
    add("--skip", nargs="+", default=[], help="but not from these")
    add("--only", nargs="+", metavar="NAME", help="try just these mutants of the seed")
    add("--tests", nargs="+", default=["tests/package", "docs"], help="run these")
    add("--seconds", type=float, default=60, help="of tests for one mutant, at most")
    return parser.parse_args()


def main() -> None:
    options = read_options()
    started = time.monotonic()
    # Some tests send these signals, and would hang if they inherited them as ignored.
    for number in signal.SIGINT, signal.SIGHUP, signal.SIGQUIT, signal.SIGTERM:
        signal.signal(number, signal.default_int_handler)
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary).resolve() / "project"
        leftovers = shutil.ignore_patterns(".*", "__pycache__", "build", "mutants")
        shutil.copytree(ROOT, folder, ignore=leftovers)
        package = Package(folder)
        mutants = draw(package, options)
        survey = Survey(package, mutants, options.tests)
        killed = 0
        for mutant in mutants:
            fate = try_mutant(mutant, survey, options.seconds)
            outcome = "killed" if fate.is_killed else "SURVIVED"
            print(f"{outcome:8} {mutant.describe()}  ({fate.reason})", flush=True)
            if fate.is_killed:
                killed += 1
    minutes = (time.monotonic() - started) / 60
    print(f"The tests killed {killed} of {len(mutants)}, in {minutes:.1f} minutes.")


if __name__ == "__main__":
    main()
