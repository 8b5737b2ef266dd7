#!/usr/bin/env bash
# Runs the latest release's own tests, unchanged, on today's code. Those of its pages are left out.
set -euo pipefail
cd "$(dirname "$0")/.."
release=f431f78
project=$PWD
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
cp -r appliance engine hardware web systemd pyproject.toml README.md LICENSE "$copy"
git archive "$release" tests | tar -x -C "$copy"
ln -s "$project/.cache" "$copy/.cache"
cd "$copy"
# These assert faults: that a miss bars a player from the card dealt after a restart, that LEDs show no name on sitting,
# and that a word cannot be asked to start with two letters.
faulty=(
  --deselect 'tests/appliance/test_commands.py::test_a_bad_option_is_named[arguments0]'
  --deselect tests/appliance/test_kill.py::test_nothing_that_got_a_2xx_is_lost_or_doubled
  --deselect tests/hardware/test_matrix.py::test_a_whole_game_can_be_followed_on_it
)
"$project/.venv/bin/python" -m pytest -n auto --maxprocesses 4 --ignore tests/browser "${faulty[@]}" "$@"
