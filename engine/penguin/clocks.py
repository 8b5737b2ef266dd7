"""How long each part of a round lasts."""

from engine.timing.race import Millis, RaceClocks, RaceMillis


class Clocks(RaceClocks, frozen=True, omit_defaults=True):
    """Every length of time in the rules, in milliseconds."""

    race: RaceMillis = 15_000
    answer: Millis = 2000
    two_part_answer: Millis = 3000
    three_words: Millis = 5000
    objection: Millis = 3000
    overrule: Millis = 2000
    typing_penalty: Millis = 1000
    result: Millis = 2000
    challenge: Millis = 1500
    vote: Millis = 3000
    unknown_word: Millis = 3000
