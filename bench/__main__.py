"""Runs `make bench`. ARGS may name some of the parts. The status is 1 if a target was missed."""

import argparse
import importlib
import os
import sys

from bench.figures import missed

PARTS = ("daemon", "storage", "imports", "phones", "wifi", "pressure", "tls", "everyone", "wear", "reports", "kiosk")

parser = argparse.ArgumentParser(prog="python -m bench")
parser.add_argument("parts", nargs="*", metavar="PART")
parts = parser.parse_args().parts or PARTS
if not set(parts) <= set(PARTS):
    parser.error(f"the parts are: {' '.join(PARTS)}")
for part in parts:
    print(f"\n== {part} (load {os.getloadavg()[0]:.1f})")
    importlib.import_module(f"bench.{part}").main()
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
