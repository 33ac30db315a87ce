"""Run ruff, mypy and pytest from a venv of their own.

With arguments, such as a test file, it runs only pytest, and passes them on.
"""

import configparser
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
VENV = ROOT / ".venv" / f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "installed.txt"  # the list of tools, as it was when last installed
IN_PARALLEL = ["--numprocesses=auto", "--maxprocesses=4"]


def run(*words: str) -> int:
    """Run a module in the venv, and return its exit status."""
    print("$", *words, flush=True)
    return subprocess.run([PYTHON, "-m", *words], cwd=ROOT).returncode


def install_tools() -> None:
    """Install the tools that setup.cfg lists: once, and again if the list changes."""
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    wanted = config["options.extras_require"]["test"]
    if PYTHON.exists() and RECEIPT.exists() and RECEIPT.read_text() == wanted:
        return
    venv.create(VENV, clear=True, with_pip=True)
    quietly = ["--quiet", "--disable-pip-version-check"]
    status = run("pip", "install", *quietly, *wanted.split())
    if status != 0:
        problem = "The test tools could not be installed."
        sys.exit(f"{problem} Check that pip can reach its index.")
    RECEIPT.write_text(wanted)


def main(argv: list[str]) -> int:
    """Run every check, even after one has failed. The status is 1 if any did."""
    install_tools()
    if argv:
        return run("pytest", "--tb=short", *argv)
    statuses = [
        run("ruff", "check"),
        run("ruff", "format", "--check"),
        run("mypy"),
        run("pytest", *IN_PARALLEL),
    ]
    return 1 if any(statuses) else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
