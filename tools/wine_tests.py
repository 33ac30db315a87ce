"""Run the tests on Windows Python, under Wine. Other arguments go to pytest.

    python tools/wine_tests.py [--folder FOLDER] [-x] [tests/test_flood.py]

The first run puts conda-forge's Windows Python and a Wine prefix, about 1 GB, in the
folder. Wine tries the Windows calls, paths, pipes, encodings and line ends. Its console
is its own, so it says nothing about how Windows Terminal draws.
"""

import argparse
import configparser
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
USUAL_FOLDER = ROOT / ".venv" / "wine"
PYTHON_VERSION = "3.12"
# Building a package calls CopyFile2, which Wine 8 lacks.
BEYOND_WINE = "--ignore=tests/package/test_installing.py"
LINTERS = ("mypy", "ruff")  # Their verdict is the same on any system.


def require(program: str, source: str) -> None:
    if shutil.which(program) is None:
        sys.exit(f"{program} is missing. Install {source}.")


def set_up(*command: str | Path, env: dict[str, str] | None = None) -> None:
    """Run one step of the setup, and stop if it fails."""
    print("$", *command, flush=True)
    if subprocess.run(command, env=env).returncode != 0:
        sys.exit("That step of the setup failed. Fix what it reports, and run again.")


def install_python(winpy: Path) -> None:
    require("micromamba", "it from conda-forge")
    create = ["create", "--yes", "--quiet", "--platform", "win-64"]
    source = ["--override-channels", "--channel", "conda-forge"]
    set_up("micromamba", *create, *source, "-p", winpy, f"python={PYTHON_VERSION}")
    # On Linux, micromamba makes these two as well, and Wine would take lib for Lib.
    shutil.rmtree(winpy / "lib", ignore_errors=True)
    shutil.rmtree(winpy / "bin", ignore_errors=True)
    # Wine aborts when `platform` calls this module, which Python can do without.
    (winpy / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)


def install_test_tools(site_packages: Path) -> None:
    """Have this system's pip fetch the Windows builds of what setup.cfg lists."""
    config = configparser.ConfigParser()
    config.read(ROOT / "setup.cfg")
    listed = config["options.extras_require"]["test"].split()
    wanted = [tool for tool in listed if not tool.startswith(LINTERS)]
    wanted.append("colorama")  # pytest needs it on Windows, but pip sees Linux.
    install = ["-m", "pip", "install", "--quiet", "--target", str(site_packages)]
    windows = ["--platform", "win_amd64", "--python-version", PYTHON_VERSION]
    set_up(sys.executable, *install, *windows, "--only-binary", ":all:", *wanted)


def wine_environment(winpy: Path, prefix: Path) -> dict[str, str]:
    return {
        **os.environ,
        "WINEPREFIX": str(prefix),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "mscoree=;mshtml=",  # Do not offer to fetch Mono and Gecko.
        "WINEPATH": f"Z:{winpy / 'Library' / 'bin'}",  # SQLite's and libffi's DLLs
    }


def prepare(winpy: Path, prefix: Path) -> None:
    """Set up each part that is not there yet."""
    if not (winpy / "python.exe").exists():
        install_python(winpy)
    site_packages = winpy / "Lib" / "site-packages"
    if not (site_packages / "pytest").exists():
        install_test_tools(site_packages)
    if not prefix.exists():
        environment = wine_environment(winpy, prefix)
        set_up("wine", "wineboot", "--init", env=environment)
        set_up("wine", "winecfg", "-v", "win10", env=environment)


def run_pytest(winpy: Path, prefix: Path, arguments: list[str]) -> int:
    """Windows Python gets pipes, since Wine's console garbles what it is sent."""
    with subprocess.Popen(
        ["wine", str(winpy / "python.exe"), "-m", "pytest", BEYOND_WINE, *arguments],
        cwd=ROOT,
        env=wine_environment(winpy, prefix),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        bufsize=0,
    ) as tests:
        assert tests.stdout
        while output := tests.stdout.read(4096):
            print(output.decode("cp1252", errors="replace"), end="", flush=True)
    return tests.returncode


def main(argv: list[str]) -> int:
    """The status is pytest's."""
    parser = argparse.ArgumentParser(
        description=__doc__,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    parser.add_argument(
        "--folder",
        type=Path,
        default=USUAL_FOLDER,
        help="where Python and the Wine prefix are kept (default: .venv/wine)",
    )
    options, for_pytest = parser.parse_known_args(argv)
    require("wine", "the Debian packages wine and wine64")
    folder = options.folder.resolve()
    winpy = folder / "winpy"
    prefix = folder / "wine"
    prepare(winpy, prefix)
    return run_pytest(winpy, prefix, for_pytest)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
