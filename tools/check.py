"""Run ruff, mypy and pytest from a venv of their own. Any arguments go to pytest."""

import configparser
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
HOME = ROOT / ".venv" / f"python{sys.version_info.major}.{sys.version_info.minor}"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def run(*words: str) -> int:
    print("$", *words, flush=True)
    return subprocess.run([PYTHON, "-m", *words], cwd=ROOT).returncode


def install_tools() -> None:
    """The list in setup.cfg is installed once, and again whenever it changes."""
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    wanted, receipt = config["options.extras_require"]["test"], HOME / "installed.txt"
    if PYTHON.exists() and receipt.exists() and receipt.read_text() == wanted:
        return
    venv.create(HOME, clear=True, with_pip=True)
    if run("pip", "install", "--quiet", "--disable-pip-version-check", *wanted.split()):
        sys.exit(
            "The test tools could not be installed. Check that pip can reach its index."
        )
    receipt.write_text(wanted)


if __name__ == "__main__":
    install_tools()
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["mypy"],
        ["pytest", *sys.argv[1:]],
    ]
    statuses = [run(*words) for words in checks]
    sys.exit(any(statuses))
