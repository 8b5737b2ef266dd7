"""Printing a figure beside its target, and the few sums that the benchmarks share."""

from pathlib import Path

missed: list[str] = []


def report(what: str, figure: str, target: str = "", met: bool = True) -> None:
    if not met:
        missed.append(what)
    print(f"{what}: {figure}" + (f"  [{'met' if met else 'MISSED'}: {target}]" if target else ""), flush=True)


def percentile(values, share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]


def spread(milliseconds) -> str:
    return f"median {percentile(milliseconds, 0.5):.2f} ms, p99 {percentile(milliseconds, 0.99):.2f} ms"


def proc_number(path: str | Path, name: str) -> int:
    return int(next(line for line in Path(path).read_text().splitlines() if line.startswith(name)).split()[1])


def resident_mb(pid: int) -> float:
    return proc_number(f"/proc/{pid}/status", "VmRSS") / 1024


def threads_of(pid: int) -> set[int]:
    return {int(task.name) for task in Path(f"/proc/{pid}/task").iterdir()}


def wake_ups(pid: int) -> int:
    """Each time that any of a process's threads has gone to sleep."""
    return sum(proc_number(f"/proc/{pid}/task/{thread}/status", "voluntary_ctxt") for thread in threads_of(pid))
