"""Starting other processes so that none of them outlives this one."""

import os
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

from sweeper.terminal import signals

Process = subprocess.Popen[bytes]

OUR_FOLDER = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
TAG = "MINESWEEPER_RUN"  # a variable of the environment, by which a process is found
TAG_BYTES = 16  # Its value is random, and so long that no two processes share one.


def python_running(module: str) -> list[str]:
    """The command for a new Python that calls `main` of one of our modules.

    The working folder is left off its path, as any file there could hide a module.
    """
    others = "[each for each in sys.path if each not in ('', os.getcwd())]"
    start = f"import os, sys; sys.path = [{OUR_FOLDER!r}, *{others}]"
    return [sys.executable, "-c", f"{start}; from {module} import main; main()"]


@contextmanager
def started(
    command: str | list[str], variables: dict[str, str] | None = None, **options: Any
) -> Iterator[Process]:
    """Run a command until the block ends. Then kill it, and all that it has started.

    The same happens if this program is killed. `variables` are added to its
    environment, and the options are those of `Popen`.
    """
    tag = os.urandom(TAG_BYTES).hex()
    environment = {**os.environ, **(variables or {}), TAG: tag}
    with ExitStack() as stack:
        with signals.held_back():  # Ctrl-C must not come between these steps.
            process = subprocess.Popen(command, env=environment, **DETACHED, **options)
            stack.callback(process.wait)
            stack.enter_context(guarding(process, tag))
        yield process


if sys.platform != "win32":
    # In a session of its own, a process leads a group, and cannot read the terminal.
    DETACHED: dict[str, Any] = {"start_new_session": True}

    # A guard is a shell that waits on a pipe, and then kills. The system closes the
    # pipe even if this program has no chance to.
    KILL_GROUP = "kill -s KILL -- -{pid}"
    # On Linux, a process that has left the group still shows its tag.
    KILL_TAGGED = """
        for file in $(grep -lsa {tag} /proc/[0-9]*/environ); do
            folder=${{file%/environ}}
            kill -s KILL ${{folder#/proc/}}
        done
    """

    def guard(script: str) -> Process:
        """Start a guard. It does its work when its `with` block ends."""
        pipes: dict[str, Any] = {"stdin": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        return subprocess.Popen(f"read line; {script}", shell=True, **pipes, **DETACHED)

    @contextmanager
    def guarding(process: Process, tag: str) -> Iterator[None]:
        """Have a process and all its descendants killed when the block ends."""
        script = KILL_GROUP.format(pid=process.pid) + KILL_TAGGED.format(tag=tag)
        with guard(script):
            yield

    @contextmanager
    def forked(work: Callable[[], object]) -> Iterator[None]:
        """Do some work in a copy of this process, and kill it when the block ends."""
        with ExitStack() as stack:
            with signals.held_back():
                pid = os.fork()
                if pid == 0:
                    try:
                        os.setpgid(0, 0)
                        work()
                    finally:
                        os._exit(0)
                stack.callback(os.waitpid, pid, 0)
                with suppress(OSError):  # The copy may have done so already.
                    os.setpgid(pid, pid)
                stack.enter_context(guard(KILL_GROUP.format(pid=pid)))
            yield

else:
    import ctypes
    from ctypes import wintypes

    CREATE_SUSPENDED = 0x4  # It must start no process before it is in the job.
    DETACHED = {"creationflags": CREATE_SUSPENDED | subprocess.CREATE_NEW_PROCESS_GROUP}
    EXTENDED_LIMITS = 9  # JobObjectExtendedLimitInformation
    KILL_ON_JOB_CLOSE = 0x2000

    class JobLimits(ctypes.Structure):
        """Windows's JOBOBJECT_EXTENDED_LIMIT_INFORMATION. Only `flags` is used."""

        _fields_ = (
            ("time_limits", ctypes.c_int64 * 2),
            ("flags", wintypes.DWORD),
            ("working_set_sizes", ctypes.c_size_t * 2),
            ("process_limit", wintypes.DWORD),
            ("affinity", ctypes.c_size_t),
            ("priority_and_scheduling", wintypes.DWORD * 2),
            ("io_counters", ctypes.c_uint64 * 6),
            ("memory_limits", ctypes.c_size_t * 4),
        )

    @contextmanager
    def guarding(process: Process, tag: str) -> Iterator[None]:
        """Put the process in a job. Closing the job kills every process in it."""
        kernel = ctypes.WinDLL("kernel32")
        kernel.CreateJobObjectW.restype = wintypes.HANDLE
        job = wintypes.HANDLE(kernel.CreateJobObjectW(None, None))
        limits = JobLimits(flags=KILL_ON_JOB_CLOSE)
        size = ctypes.sizeof(limits)
        kernel.SetInformationJobObject(job, EXTENDED_LIMITS, ctypes.byref(limits), size)
        handle = wintypes.HANDLE(process._handle)  # type: ignore[attr-defined]
        kernel.AssignProcessToJobObject(job, handle)
        ctypes.WinDLL("ntdll").NtResumeProcess(handle)
        try:
            yield
        finally:
            kernel.CloseHandle(job)
