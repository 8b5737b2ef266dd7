"""Reads what Linux says of a running process."""

from pathlib import Path


def proc_number(path: str | Path, name: str) -> int:
    return int(next(line for line in Path(path).read_text().splitlines() if line.startswith(name)).split()[1])


def resident_mb(pid: int) -> float:
    return proc_number(f"/proc/{pid}/status", "VmRSS") / 1024


def threads_of(pid: int) -> set[int]:
    return {int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()}


def wake_ups(pid: int) -> int:
    """Counts the times that any of a process's threads has gone to sleep."""
    return sum(proc_number(f"/proc/{pid}/task/{thread}/status", "voluntary_ctxt") for thread in threads_of(pid))
