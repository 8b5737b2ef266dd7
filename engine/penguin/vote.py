"""The table's say on an answer, in the two ways that the setting `objections` offers."""

from collections import Counter
from collections.abc import Mapping
from typing import Literal, TypeAlias

from engine.penguin.setup import PenguinSetup
from engine.timing.hold import Holds
from engine.timing.signals import Press, Signal
from engine.values import MILLISECOND, Button, Nanos

LATE_SLAPS = 600 * MILLISECOND
"""A press this soon after the claim was meant for the race, however long the hand then rests there."""
OBJECTION_HOLD = 500 * MILLISECOND
LATE_START = 2000 * MILLISECOND
"""What it costs to be outvoted. If objecting were free, it would pay to object to everything."""
_REACHING_THE_SCREEN = 100 * MILLISECOND

Ruling: TypeAlias = Literal["right", "wrong"]
VoteStage: TypeAlias = Literal["early", "open", "voting"]


class Vote:
    """A vote in which what `stands` falls only if half hold their buttons down. The card is back at `reveals`."""

    needs_backing = False

    def __init__(
        self, stands: Ruling, voters: frozenset[Button], claimed: Nanos, closes: Nanos, reveals: Nanos | None
    ) -> None:
        self.stands = stands
        self.needed = max(1, (len(voters) + 1) // 2)
        self.objectors: set[Button] = set()
        self._voters = voters
        self._opens = claimed + LATE_SLAPS
        self._closes = closes
        self._reveals = closes if reveals is None else reveals
        self._holds = Holds(OBJECTION_HOLD)
        self._now = claimed

    @property
    def stage(self) -> VoteStage:
        return "open" if self._now >= self._opens else "early"

    @property
    def shows_card(self) -> bool:
        return self._now >= self._reveals

    @property
    def span(self) -> tuple[Nanos, Nanos] | None:
        """The time that people have to act, once the card is back."""
        return (self._reveals, self._closes) if self.shows_card else None

    def sides(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Returns those who back what stands, and those who object, where sides are counted."""
        return (), ()

    def outvoted(self) -> frozenset[Button]:
        """Gives those who lost a ballot, once the answer has stood."""
        return frozenset()

    def take(self, signal: Signal) -> None:
        if self._counts(signal):
            self._holds.take(signal)

    def due(self) -> Nanos:
        changes = (moment for moment in (self._opens, self._reveals) if moment > self._now)
        return min((self._holds.due() or self._closes, *changes))

    def outcome(self, now: Nanos) -> Ruling | None:
        """Returns the ruling, or None while the vote is open. A hold that began in time may finish."""
        self._now = max(self._now, now)
        self.objectors.update(self._holds.completed(now))
        if len(self.objectors) >= self.needed:
            return self._overturned
        return self.stands if now >= self._closes and not self._holds.down else None

    @property
    def _overturned(self) -> Ruling:
        return "wrong" if self.stands == "right" else "right"

    def _counts(self, signal: Signal) -> bool:
        in_time = not isinstance(signal, Press) or self._opens <= signal.at < self._closes
        return signal.button in self._voters and in_time


class Challenge(Vote):
    """A vote in which, from `asks`, one hold opens a ballot. Each side has one vote, and `side_of` has each voter's."""

    def __init__(
        self, stands: Ruling, side_of: Mapping[Button, int], claimed: Nanos, asks: Nanos, window: Nanos, ballot: Nanos
    ) -> None:
        self._asks = max(asks, claimed + LATE_SLAPS)
        super().__init__(stands, frozenset(side_of), claimed, self._asks + window + _REACHING_THE_SCREEN, asks)
        self.needed = 1
        self._side_of, self._ballot = side_of, ballot
        self._backers: set[Button] = set()
        self._is_voting = False

    @property
    def stage(self) -> VoteStage:
        return "voting" if self._is_voting else "open" if self._now >= self._asks else "early"

    def sides(self) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """Counts the sides. A team goes with most of its members who voted, and backs if they are split."""
        leaning = Counter(self._side_of[button] for button in self._backers)
        leaning.subtract(self._side_of[button] for button in self.objectors)
        order = sorted(leaning)
        return tuple(s for s in order if leaning[s] >= 0), tuple(s for s in order if leaning[s] < 0)

    def outvoted(self) -> frozenset[Button]:
        return frozenset(self.objectors if self.stands == "right" and not self.needs_backing else ())

    def take(self, signal: Signal) -> None:
        if self._counts(signal) and self._holds.take(signal) is not None and self._is_voting:
            self._backers.add(signal.button)
            self.objectors.discard(signal.button)

    def due(self) -> Nanos:
        if self._now < self._asks:
            return self._reveals if self._now < self._reveals else self._asks
        return self._holds.due() or self._closes

    def outcome(self, now: Nanos) -> Ruling | None:
        self._now = max(self._now, now)
        if now < self._asks:  # a hold that began early, and lasts until now, will count then
            return None
        if held := self._holds.completed(now):
            self.objectors.update(held)
            self._backers.difference_update(held)
            if not self._is_voting:
                self._is_voting, self._reveals, self._closes = True, now, now + self._ballot
        if now < self._closes or self._holds.down:
            return None
        backing, objecting = self.sides()
        return self.stands if len(backing) >= len(objecting) else self._overturned


class Doubt(Challenge):
    """A ballot that is open from the start, on an answer that scores only if somebody backs it."""

    needs_backing = True

    def __init__(self, side_of: Mapping[Button, int], claimed: Nanos, asks: Nanos, ballot: Nanos) -> None:
        super().__init__("right", side_of, claimed, asks, ballot, ballot)
        self._is_voting, self._opens = True, self._asks

    @property
    def stage(self) -> VoteStage:
        return "voting" if self._now >= self._asks else "early"

    def outcome(self, now: Nanos) -> Ruling | None:
        outcome = super().outcome(now)
        return "wrong" if outcome and not self.sides()[0] else outcome


def open_doubt(
    setup: PenguinSetup, voters: Mapping[Button, int], own: Button | None, claimed: Nanos, now: Nanos
) -> Doubt:
    """Opens the ballot on a doubtful answer. Someone alone is taken at their word."""
    return Doubt(voters or ({} if own is None else {own: 0}), claimed, now, setup.clocks.vote * MILLISECOND)


def open_vote(
    setup: PenguinSetup,
    stands: Ruling,
    voters: Mapping[Button, int],
    own: Button | None,
    times: tuple[Nanos, Nanos, Nanos],
) -> Vote:
    """Opens a vote. `times` are those of the claim, of the card's return, and before which it must not close."""
    claimed, reveals, closes = times
    if setup.objections == "half":
        return Vote(stands, frozenset(voters), claimed, closes, reveals)
    window = max(closes - reveals, setup.clocks.challenge * MILLISECOND)
    if not voters and own is not None:  # someone alone may own up, and needs no ballot for that
        return Challenge(stands, {own: 0}, claimed, reveals, window, ballot=0)
    ballot = setup.clocks.vote * MILLISECOND if len(voters) > 1 else 0  # nobody else could vote
    return Challenge(stands, voters, claimed, reveals, window, ballot)
