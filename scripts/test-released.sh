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
"$project/.venv/bin/python" -m pytest -n auto --maxprocesses 4 --ignore tests/browser "$@"
