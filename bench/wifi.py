"""Measures races between phones on modelled Wi-Fi, beside a first-arrival judge, on a virtual clock."""

from concurrent.futures import ProcessPoolExecutor

from bench.figures import percentile, report
from tests.support.wifi_link import Conditions
from tests.support.wifi_races import Tally, races

MOST_WRONG, MOST_DEAD_HEATS = 0.002, 0.04
VERDICT_MS = {4: 50, 10: 150}
WITH_TARGETS = {f"dozing after {ms} ms": Conditions(doze_ms=ms) for ms in (100, 200)}
HARDER = {
    "1% lost each way": Conditions(loss=0.01),
    "half are 10 ms slower up": Conditions(slower_up_ms=10),
    "half are 40 ms slower up": Conditions(slower_up_ms=40),
    "clocks 100 ppm fast and slow": Conditions(drift_ppm=100),
}


def summary(tally: Tally) -> str:
    count, verdicts = len(tally.verdicts_ms), [f"{percentile(tally.verdicts_ms, p):.0f}" for p in (0.5, 0.9, 0.99)]
    return f"{tally.wrong} wrong, {tally.dead_heats / count:.1%} dead heats, verdict {' / '.join(verdicts)} ms"


def report_races(name: str, players: int, ours: Tally) -> None:
    count = len(ours.verdicts_ms)
    what = f"{players} phones, {name}, {count} races"
    figure = f"{summary(ours)}; first arrival {ours.first_arrival_wrong} wrong"
    if name in HARDER:
        return report(what, figure)
    is_fair = ours.wrong < count * MOST_WRONG and ours.dead_heats < count * MOST_DEAD_HEATS
    is_quick = percentile(ours.verdicts_ms, 0.5) <= VERDICT_MS[players]
    target = f"{MOST_WRONG:.1%}, {MOST_DEAD_HEATS:.0%} and {VERDICT_MS[players]} ms"
    return report(what, figure, target, is_fair and is_quick)


def main() -> None:
    print("A verdict's time is from the first touch: median / p90 / p99.")
    rows = [(name, 1500, players, link) for players in VERDICT_MS for name, link in WITH_TARGETS.items()]
    rows += [(name, 500, 4, link) for name, link in HARDER.items()]
    # The clock is virtual, so the runs cannot disturb each other.
    with ProcessPoolExecutor() as pool:
        runs = [pool.submit(races, *row[1:]) for row in rows]
        for (name, _, players, _), run in zip(rows, runs, strict=True):
            report_races(name, players, run.result())
