"""The steps that only Penguin Panic has."""

from msgspec import field

from engine.game.steps import Racing, Result, Step
from engine.game.views import PhaseName
from engine.penguin.vote import Vote
from engine.penguin.wording import say
from engine.questions.cards import Colour, Ice, WordCard
from engine.timing.hold import Holds
from engine.timing.signals import Press
from engine.values import MILLISECOND, Nanos, Seat, Value, earliest
from engine.words.judge import Verdict

PRACTICE_CIRCLE: Colour = "blue"
PRACTICE_CARD = WordCard(back="red", word=say("practice.word"), red=0, blue=3)
PRACTICE_DEMAND = PRACTICE_CARD.demand(PRACTICE_CIRCLE, Ice("s", "t"), False)
_PRACTICE_MS: dict[PhaseName, int] = {"ready": 2500, "answer": 2500, "result": 4000}


class CardRace(Racing):
    """A race for a card. `robots` has when each computer will slap.

    Typed words that the box does not know are `doubtful`, and wait in case a known word comes. Those who were outvoted
    `start_late`, and words that were typed during a penalty are `delayed` until it is over.
    """

    robots: dict[Seat, Nanos] = {}
    doubtful: dict[Seat, Press] = {}
    start_late: dict[Seat, Nanos] = {}
    delayed: dict[Seat, Press] = {}


class Listening(Value, frozen=True):
    """The microphone has the answer, until it gives up."""

    until: Nanos


class Answering(Step):
    """The card is covered while the claimant speaks. With no `ruler`, only the host ends the turn."""

    phase = "answer"
    claimant: Seat
    began: Nanos
    deadline: Nanos
    ruler: Vote | Listening | None
    words: tuple[str, ...] = ()
    verdict: Verdict | None = None
    needs_backing: bool = False


class Checking(Result):
    """A result that lasts until the table has checked what it heard against a clue's answer."""

    vote: Vote


class Practice(Step):
    """The practice card, which scores nothing, is not written down, and waits until someone has done it.

    Its `part` goes through the phases of a real card. "ready" is time to look, in which eager slaps do nothing.
    """

    began: Nanos
    part: PhaseName = "ready"
    claimant: Seat | None = None
    words: tuple[str, ...] = ()
    holds: Holds = field(default_factory=Holds)

    @property
    def ends(self) -> Nanos | None:
        return self.began + _PRACTICE_MS[self.part] * MILLISECOND if self.part in _PRACTICE_MS else None

    def claim(self, seat: Seat, words: tuple[str, ...], now: Nanos) -> None:
        self.claimant, self.words, self.part, self.began = seat, words, "result" if words else "answer", now

    def due(self) -> Nanos | None:
        return earliest(self.ends, self.holds.due())

    def is_over(self, now: Nanos) -> bool:
        """Moves it on to `now`, and says whether that ends it. A hold skips the rest."""
        if self.ends is not None and now >= self.ends:
            if self.part == "result":
                return True
            self.part, self.began = "race" if self.part == "ready" else "result", now
        return bool(self.holds.completed(now))


def vote_of(step: Step) -> Vote | None:
    if isinstance(step, Checking):
        return step.vote
    return step.ruler if isinstance(step, Answering) and isinstance(step.ruler, Vote) else None
