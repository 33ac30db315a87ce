"""Starting somebody else's program so that none of its processes outlives this one."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from sweeper.terminal import signals

Process = subprocess.Popen[bytes]


@contextmanager
def started(command: str | list[str], **options: Any) -> Iterator[Process]:
    """Run a command until the block ends. Then kill it, and all that it has started.

    The same happens if this program is killed. The options are those of `Popen`.
    """
    with ExitStack() as stack:
        with signals.held_back():  # Ctrl-C must not come between these two steps.
            process = subprocess.Popen(command, **DETACHED, **options)
            stack.callback(process.wait)
            stack.enter_context(guarding(process))
        yield process


if sys.platform != "win32":
    # In a session of its own, a process leads a group, and cannot read the terminal.
    DETACHED: dict[str, Any] = {"start_new_session": True}

    @contextmanager
    def guarding(process: Process) -> Iterator[None]:
        """Keep a shell waiting on a pipe. When that closes, it kills the group.

        The system closes the pipe even if this program has no chance to.
        """
        script = f"read line; kill -s KILL -- -{process.pid} 2>/dev/null"
        with subprocess.Popen(script, shell=True, stdin=subprocess.PIPE, **DETACHED):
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
    def guarding(process: Process) -> Iterator[None]:
        """Put the process in a job. When that is closed, Windows kills all in it."""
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
