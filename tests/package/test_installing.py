"""What is installed is the checkout's own files, whatever earlier builds left there."""

import os
import shutil
import subprocess
import sys
import sysconfig
import tarfile
import zipfile
from importlib.metadata import distributions

import pytest
from helpers import ROOT

PROJECT_FILES = ["LICENSE", "README.md", "pyproject.toml", "setup.cfg", "setup.py"]
CORE_FILES = ["minesweeper.py", "solver.py"]
STALE = b"raise ImportError('This file is from an earlier build.')\n"
LEFT_BY_EARLIER_BUILDS = [
    "build/lib/sweeper/commands/__init__.py",  # a package that has become a module
    "build/lib/sweeper/store.py",  # a module that has become a package
    "build/lib/sweeper/cli.py",  # a copy that looks newer than its source
    "build/lib/removed.py",
    f"build/bdist.{sysconfig.get_platform()}/wheel/interrupted.py",
    "sweeper/commands/__pycache__/play.cpython-310.pyc",
]


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project that earlier releases have been built in."""
    folder = tmp_path / "checkout"
    compiled = shutil.ignore_patterns("__pycache__")
    shutil.copytree(ROOT / "sweeper", folder / "sweeper", ignore=compiled)
    for name in PROJECT_FILES + CORE_FILES:
        shutil.copy(ROOT / name, folder)
    far_future = 2**31 - 1
    for name in LEFT_BY_EARLIER_BUILDS:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(STALE)
        os.utime(folder / name, (far_future, far_future))
    metadata = folder / "minesweeper.egg-info"
    metadata.mkdir()
    (metadata / "SOURCES.txt").write_text("sweeper/store.py\n")
    (metadata / "entry_points.txt").write_text("[console_scripts]\nold = old:main\n")
    return folder


def build(kind, folder):
    """Build a wheel or an sdist by the call that pip makes, and return the file."""
    code = f"from setuptools import build_meta; build_meta.build_{kind}('dist')"
    done = subprocess.run([sys.executable, "-c", code], cwd=folder, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
    (built,) = (folder / "dist").iterdir()
    return built


def sources():
    """The content of each file that should be installed, by its name."""
    paths = [*(ROOT / name for name in CORE_FILES), *ROOT.glob("sweeper/**/*.py")]
    return {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in paths}


def installed_by(wheel):
    """The content of each file of a wheel but its metadata, by its name."""
    with zipfile.ZipFile(wheel) as archive:
        names = [name for name in archive.namelist() if ".dist-info/" not in name]
        return {name: archive.read(name) for name in names}


def test_installing_over_earlier_builds_gives_a_command_that_works(checkout, tmp_path):
    wheel = build("wheel", checkout)
    assert installed_by(wheel) == sources()

    site = tmp_path / "site"
    shutil.unpack_archive(wheel, site, "zip")
    (installed,) = distributions(path=[str(site)])
    (command,) = installed.entry_points
    assert command.name == "minesweeper"
    script = f"import {command.module} as it; raise SystemExit(it.{command.attr}())"
    words = [sys.executable, "-S", "-c", script, "--size", "3x3", "--mines", "0"]
    done = subprocess.run(words, cwd=site, input=b"1 1\n", capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert b"You win" in done.stdout


def test_a_wheel_from_an_sdist_has_the_same_files(checkout, tmp_path):
    with tarfile.open(build("sdist", checkout)) as archive:
        for member in filter(tarfile.TarInfo.isfile, archive):
            path = tmp_path / "unpacked" / member.name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(archive.extractfile(member).read())
    (unpacked,) = (tmp_path / "unpacked").iterdir()
    assert installed_by(build("wheel", unpacked)) == sources()
