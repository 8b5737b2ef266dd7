"""Holds the code of each `panicbox` command, and prints results for scripts as one JSON value a line."""

import json
import sys
from collections.abc import Callable, Iterable

import msgspec

from engine.values import Refused


def print_json(value: object) -> None:
    print(json.dumps(msgspec.to_builtins(value)), flush=True)


def print_each(files: Iterable[str], result_of: Callable[[str], object]) -> int:
    """Prints each file's result, and returns the exit status. A bad file is reported, and the others still done."""
    status = 0
    for file in files:
        try:
            print_json(result_of(file))
        except Refused as error:
            print(f"panicbox: {file}: {error}", file=sys.stderr)
            status = 2
    return status
