"""Runs `make bench-usb`. ARGS may give the races for each of the three conditions: "2100 500 500"."""

import json
import sys
from collections import Counter, defaultdict

from bench.figures import missed, p99, report
from engine.buzzer.setup import BuzzerSetup
from engine.timing.race import Race
from engine.timing.signals import Press
from engine.values import MILLISECOND, SECOND
from tests.kernel.qemu import PROJECT, run_in_guest

OUT = PROJECT / ".cache/bench-usb"
WINDOW, LEAST_RACES = 9 * MILLISECOND, 2000
SETUP = BuzzerSetup(game="buzzer", players=("first", "second"))
VERDICTS = {(0,): "right", (1,): "wrong", (0, 1): "dead heat"}


def verdict(presses):
    """Rules on a race with the games' own referee, whichever reader saw it."""
    reveal = min(press.at for press in presses) - SECOND
    race = Race(SETUP, 1, (0, 1), reveal, at_once=True)
    race.shown(1, reveal)
    for seat, press in sorted(enumerate(presses), key=lambda pair: pair[1].at):
        race.add(seat, press)
    return VERDICTS[race.result().first]


def judged(slaps, presses, least_gap):
    """Counts how races ended, and gives each stamp's error in µs. A race that was played too close is left out."""
    seen, endings, errors = defaultdict(list), Counter(), []
    for button, at, window in presses:
        seen[button].append(Press(button, at, window))
    for race in zip(slaps[::2], slaps[1::2], strict=True):
        if race[1][1] - race[0][1] > least_gap:
            found = [next((one for one in seen[b] if -2000 < one.at - told < 4 * WINDOW), None) for b, _, told in race]
            endings[verdict(found) if all(found) else "lost"] += 1
            if all(found):
                errors += [abs(press.at - told) / 1000 for press, (_, _, told) in zip(found, race, strict=True)]
                endings["wrong with no window"] += found[1].at < found[0].at
    return endings, errors


def summarise(results):
    columns, ours = ("right", "dead heat", "wrong", "lost", "wrong with no window"), {}
    print(f"\n| Presses | Reader | {' | '.join(columns)} | stamp error, p99 |")
    for condition in results["panicbox"]:
        for name, found in results.items():
            endings, errors = judged(**found[condition], least_gap=0 if condition == "inside" else WINDOW + 20_000)
            print(f"| {condition} | {name} | {' | '.join(str(endings[c]) for c in columns)} | {p99(errors):,.0f} µs |")
            ours.setdefault(condition, endings)
    for condition, endings in ours.items():
        bad, races = endings["wrong"] + endings["lost"], sum(endings[column] for column in columns[:4])
        least = LEAST_RACES if condition == "outside" else 1
        report(f"Wrong or lost, {condition}", f"{bad} in {races}", f"0 in {least} or more", not bad and races >= least)
    heats = ours["reports outside"]["dead heat"]
    report("Dead heats, reports outside", str(heats), "0", heats == 0)


if __name__ == "__main__":
    counts = map(int, sys.argv[1:] or (2100, 500, 500))
    if not run_in_guest(f"bench.usb_guest {' '.join(map(str, counts))}", OUT, seconds=3600):
        sys.exit("The guest failed.")
    summarise(json.loads((OUT / "results.json").read_text()))
    sys.exit(bool(missed))
