"""Prints a figure beside its target, and does the few sums that the benchmarks share."""

from statistics import median

missed: list[str] = []


def report(what: str, figure: str, target: str = "", met: bool = True) -> None:
    if not met:
        missed.append(what)
    print(f"{what}: {figure}" + (f"  [{'met' if met else 'MISSED'}: {target}]" if target else ""), flush=True)


def report_ratio(what: str, ours: float, baseline: float, against: str, most: float, unit: str = "ms") -> None:
    """Prints a ratio to something measured in the same run, so that its target means the same on any machine."""
    report_turns(what, [ours], [baseline], against, most, unit)


def report_turns(what: str, ours: list, baseline: list, against: str, most: float, unit: str = "ms") -> None:
    """Prints two medians, and the median of each turn's own ratio, which holds when the machine's speed varies."""
    ratio = median(one / other for one, other in zip(ours, baseline, strict=True))
    figure = f"{median(ours):.2f} {unit}; {against} {median(baseline):.2f} {unit}; {ratio:.2f} times"
    report(what, figure, f"{most} times", ratio <= most)


def p99(values) -> float:
    return percentile(values, 0.99)


def percentile(values, share: float) -> float:
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(len(ordered) * share))]


def spread(milliseconds) -> str:
    return f"median {percentile(milliseconds, 0.5):.2f} ms, p99 {p99(milliseconds):.2f} ms"
