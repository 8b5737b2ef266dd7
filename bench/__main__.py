"""`make bench`. ARGS may name some of the parts. The status is 1 if a target was missed."""

import importlib
import sys

from bench.figures import missed

PARTS = ("daemon", "storage", "imports", "phones", "kiosk")
for part in sys.argv[1:] or PARTS:
    if part not in PARTS:
        sys.exit(f"The parts are: {' '.join(PARTS)}")
    print(f"\n== {part}")
    importlib.import_module(f"bench.{part}").main()
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
