"""The moments of a round."""

from typing import TypeAlias

from engine.game.pause import Paused
from engine.penguin.practice import Practice
from engine.penguin.vote import Vote
from engine.timing.race import Race
from engine.timing.signals import Press
from engine.values import Nanos, Seat, Value
from engine.words.judge import Verdict


class FaceDown(Value, frozen=True):
    """A person is to turn the card: this seat, or with None the host."""

    flipper: Seat | None


class Waiting(Value, frozen=True):
    """The random wait before the card. A press in its first moments, which it `forgives`, was meant for a vote."""

    race: Race
    forgives: Nanos = 0


class Racing(Value, frozen=True):
    """`robots` has when each computer will slap. `doubtful` typed answers wait in case a known word comes.

    Those who were outvoted `start_late`, and words that were typed during a penalty are `delayed` until it is over.
    """

    race: Race
    robots: dict[Seat, Nanos] = {}
    doubtful: dict[Seat, Press] = {}
    start_late: dict[Seat, Nanos] = {}
    delayed: dict[Seat, Press] = {}


class Listening(Value, frozen=True):
    """The microphone has the answer, until it gives up."""

    until: Nanos


class Answering(Value, frozen=True):
    """The card is covered while the claimant speaks. With no `ruler`, only the host ends the turn."""

    claimant: Seat
    began: Nanos
    deadline: Nanos
    ruler: Vote | Listening | None
    words: tuple[str, ...] = ()
    verdict: Verdict | None = None
    needs_backing: bool = False


class Result(Value, frozen=True):
    """With a `vote`, it lasts until the table has checked what it heard against a clue's answer."""

    until: Nanos
    vote: Vote | None = None


class Over(Value, frozen=True):
    pass


Phase: TypeAlias = Practice | FaceDown | Waiting | Racing | Answering | Result | Paused | Over


def vote_of(phase: Phase) -> Vote | None:
    if isinstance(phase, Result):
        return phase.vote
    return phase.ruler if isinstance(phase, Answering) and isinstance(phase.ruler, Vote) else None
