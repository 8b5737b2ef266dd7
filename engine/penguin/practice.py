"""The practice card. It scores nothing, is not written down, and waits until someone has done it."""

from engine.game.views import PhaseName
from engine.penguin.wording import say
from engine.questions.cards import Colour, Ice, WordCard
from engine.timing.hold import Holds
from engine.values import MILLISECOND, Nanos, Seat, earliest

CIRCLE: Colour = "blue"
_LASTS: dict[PhaseName, Nanos] = {
    "ready": 2500 * MILLISECOND,
    "answer": 2500 * MILLISECOND,
    "result": 4000 * MILLISECOND,
}


class Practice:
    """It goes through the phases of a real card. `ready` is time to look, in which eager slaps do nothing."""

    def __init__(self, now: Nanos) -> None:
        self.card = WordCard(back="red", word=say("practice.word"), red=0, blue=3)
        self.demand = self.card.demand(CIRCLE, Ice("s", "t"), False)
        self.claimant: Seat | None = None
        self.words: tuple[str, ...] = ()
        self.holds = Holds()
        self._enter("ready", now)

    def claim(self, seat: Seat, words: tuple[str, ...], now: Nanos) -> None:
        self.claimant, self.words = seat, words
        self._enter("result" if words else "answer", now)

    def due(self) -> Nanos | None:
        return earliest(self.ends, self.holds.due())

    def is_over(self, now: Nanos) -> bool:
        """Moves it on to `now`. A hold skips the rest."""
        if self.ends is not None and now >= self.ends:
            if self.step == "result":
                return True
            self._enter("race" if self.step == "ready" else "result", now)
        return bool(self.holds.completed(now))

    def _enter(self, step: PhaseName, now: Nanos) -> None:
        self.step, self.began = step, now
        self.ends = now + _LASTS[step] if step in _LASTS else None
