"""Runs `make bench-gpio`. ARGS may give the races for each condition, and for panicbox's long run: "300 10500"."""

import json
import math
import sys
from collections import Counter
from pathlib import Path

from bench.figures import missed, percentile, report
from tests.kernel.qemu import PROJECT, run_in_guest

OUT = PROJECT / ".cache/bench-gpio"
CONDITIONS = ("idle, clean", "idle, bouncing", "loaded, clean", "loaded, bouncing")
CHI_SQUARED_LIMIT = 16.92
"""This is the limit for nine degrees of freedom, at 5%."""
INKS = ("#1255d6", "#d9600b", "#8a5a00", "#0b7a57")


def judged(races):
    return [race for race in races if race[2] >= 150]


def wrong(races):
    return sum(first != winner for first, _, _, winner, _, _ in judged(races))


def column(races, index):
    return [race[index] for race in races if race[3] is not None]


def p99(races, index):
    return percentile(column(races, index), 0.99)


def chi_squared(races):
    """Measures how far the seats are from each winning half of the races that it is in."""
    entered, won = Counter(seat for race in races for seat in race[:2]), Counter(race[3] for race in races)
    # Each race is a coin toss between two seats, so a seat's wins vary by a quarter of its races.
    return 0.9 * sum((won[seat] - count / 2) ** 2 / (count / 4) for seat, count in entered.items())


def plot(results, path: Path):
    """Draws each reader's stamp errors under load, as a cumulative share on a logarithmic axis."""

    def x(us):
        return 60 + 112 * math.log10(min(100_000, max(1, us)))

    parts = [
        '<rect width="660" height="330" fill="#fff"/>',
        '<text x="60" y="20">Timestamp error: bouncing switches, under load</text>',
    ]
    for power, label in enumerate(("1 µs", "10 µs", "100 µs", "1 ms", "10 ms", "100 ms")):
        parts.append(
            f'<path d="M{x(10**power)} 35V255" stroke="#ddd"/>'
            f'<text x="{x(10**power)}" y="274" text-anchor="middle">{label}</text>'
        )
    parts += [f'<text x="52" y="{259 - 2.2 * share}" text-anchor="end">{share}%</text>' for share in (0, 50, 100)]
    for n, (name, found) in enumerate(results.items()):
        errors = column(found["loaded, bouncing"], 4)
        points = " ".join(f"{x(percentile(errors, share / 100)):.0f},{255 - 2.2 * share:.0f}" for share in range(101))
        pen = f'stroke="{INKS[n]}" stroke-width="2.5" stroke-dasharray="{("none", "8 3", "2 3", "10 3 2 3")[n]}"'
        left = (60, 185, 310, 520)[n]
        parts.append(
            f'<polyline fill="none" {pen} points="{points}"/><path d="M{left} 303h30" {pen}/>'
            f'<text x="{left + 36}" y="308">{name}</text>'
        )
    head = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 660 330" font-family="sans-serif" font-size="14">'
    path.write_text("\n".join([head, *parts, "</svg>\n"]))


def summarise(results, shared):
    print(f"\n| Reader | Condition | Wrong winners in {shared} | Stamp error p99 | Press to verdict, median | p99 |")
    for condition in CONDITIONS:
        for name, found in results.items():
            races = found[condition]
            delays = f"{percentile(column(races, 5), 0.5) / 1000:.1f} ms | {p99(races, 5) / 1000:.1f} ms"
            print(f"| {name} | {condition} | {wrong(races)} | {p99(races, 4):,.0f} µs | {delays} |")
    ours, plain, debounced, _ = results.values()
    long_run = ours["long run"]
    report("Wrong winners under load", f"{wrong(long_run)} in {len(judged(long_run))}", "0", wrong(long_run) == 0)
    for condition in CONDITIONS:
        error, delay = (p99(ours[condition], index) for index in (4, 5))
        ratio = p99(plain[condition], 4) / error
        report(f"Stamp error, {condition}", f"1/{ratio:.0f} of gpiozero's", "1/100", ratio >= 100)
        share, behind = delay / p99(debounced[condition], 5), (delay - p99(plain[condition], 5)) / 1000
        report(f"Verdict against debounced, {condition}", f"{share:.2f}", "0.25", share <= 0.25)
        report(f"Verdict against undebounced, {condition}", f"{behind:+.2f} ms", "+2.5 ms", behind <= 2.5)
    bias = chi_squared(long_run)
    report("Bias by seat", f"chi-squared {bias:.1f}", f"under {CHI_SQUARED_LIMIT}", bias < CHI_SQUARED_LIMIT)
    wakes = {name: found["wake-ups"] for name, found in results.items()}
    report("Wake-ups a second", str(wakes), "1/100 of lgpio's", wakes["panicbox"] * 100 <= wakes["gpiozero"])


if __name__ == "__main__":
    each, long_count = map(int, sys.argv[1:] or (300, 10_500))
    if not run_in_guest(f"bench.gpio_guest {each} {long_count}", OUT, seconds=7200):
        sys.exit("The guest failed.")
    measured = json.loads((OUT / "results.json").read_text())
    plot(measured, OUT / "timing.svg")
    summarise(measured, each)
    sys.exit(bool(missed))
