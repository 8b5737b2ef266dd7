"""Runs the commands deck, judge and replay."""

import io
import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from appliance.commands import print_each, print_json
from appliance.files import MEGABYTE, read_limited
from engine import games
from engine.decoding import encoding_of, parse_json
from engine.penguin.game import PenguinGame
from engine.penguin.setup import PenguinSetup
from engine.values import TooLarge
from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.spelling import spelt

LARGEST_SCENARIO = 8 * MEGABYTE
LONGEST_LINE = 8 * MEGABYTE


def deck(arguments: Namespace) -> None:
    seed = secrets.randbits(53) if arguments.seed is None else arguments.seed
    game = PenguinGame(PenguinSetup(game="penguin", players=("A", "B"), seed=seed))
    print_json({"deck": game.state.pile, "ice": game.state.ice})


def demand_of(arguments: Namespace) -> Demand:
    return Demand(arguments.starts, arguments.contains, arguments.card, ends=arguments.ends, rhymes=arguments.rhymes)


def judge(arguments: Namespace) -> None:
    demand = demand_of(arguments)
    dictionary, used = Judge(family=arguments.family), frozenset(map(spelt, arguments.used))
    for word in _typed_words():
        found = dictionary.word(word, demand, used)
        print_json({"word": word, "verdict": found.verdict, "reason": found.reason})


def _typed_words() -> Iterator[str]:
    """Yields standard input a line at a time, so that a person or a program can wait for each verdict."""
    with open(sys.stdin.fileno(), "rb", buffering=LONGEST_LINE, closefd=False) as source:
        assert isinstance(source, io.BufferedReader)
        lines = io.TextIOWrapper(source, encoding_of(source.peek()), errors="replace")
        while line := lines.readline(LONGEST_LINE + 1):
            if len(line) > LONGEST_LINE:
                raise TooLarge(f"standard input: it is larger than the limit of {LONGEST_LINE // MEGABYTE} MB")
            if line.strip():
                yield line.strip()


def replay(arguments: Namespace) -> int:
    return print_each(arguments.files, lambda file: games.replay(parse_json(read_limited(file, LARGEST_SCENARIO))))
