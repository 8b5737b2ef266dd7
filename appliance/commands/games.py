"""deck, judge and replay."""

import secrets
import sys
from argparse import Namespace
from collections.abc import Iterator

from appliance.commands.printing import print_each, print_json
from appliance.files import MEGABYTE, read_limited, within
from engine.reading import parse_json, text_of
from engine.values import TooLarge
from engine.words.demand import Demand
from engine.words.judge import Judge
from engine.words.spelling import fold

LARGEST_SCENARIO = 8 * MEGABYTE
LONGEST_LINE = 8 * MEGABYTE


def deck(arguments: Namespace) -> None:
    from engine.penguin.game import PenguinGame
    from engine.penguin.setup import PenguinSetup

    seed = secrets.randbits(53) if arguments.seed is None else arguments.seed
    game = PenguinGame(PenguinSetup(game="penguin", players=("A", "B"), seed=seed))
    game.prepare()
    print_json({"deck": game.table.standing.pile, "ice": game.table.standing.ice})


def judge(arguments: Namespace) -> None:
    demand = Demand(arguments.starts, arguments.contains, arguments.card)
    dictionary, used = Judge(family=arguments.family), frozenset(map(fold, arguments.used))
    for word in _typed_words():
        found = dictionary.word(word, demand, used)
        print_json({"word": word, "verdict": found.verdict, "reason": found.reason})


def _typed_words() -> Iterator[str]:
    """A line at a time, so that a person or a program can wait for each verdict."""
    source = sys.stdin.buffer
    while line := source.readline(LONGEST_LINE + 1):
        try:
            # In UTF-16 a newline is more than one byte, so the text must be read whole.
            line = within(line + source.read(LONGEST_LINE) if b"\0" in line else line, LONGEST_LINE)
        except TooLarge as error:
            raise TooLarge(f"standard input: {error}") from None
        yield from filter(None, (text.strip() for text in text_of(line).split("\n")))


def replay(arguments: Namespace) -> int:
    from engine import games

    return print_each(arguments.files, lambda file: games.replay(parse_json(read_limited(file, LARGEST_SCENARIO))))
