"""How a game of Penguin Panic stands."""

from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from engine.facts import Fact, Removed, Seated
from engine.penguin.facts import Given, Lineup, Missed, Picked, Rescored, Settled, TimeUp
from engine.questions.cards import Card, ClueCard, Colour, Ice
from engine.questions.piles import Dealt, Piles, Replaced, Shown
from engine.timing.facts import Raced
from engine.values import Seat


class Round(Struct, frozen=True):
    """What has happened on one card so far. `earlier_…` were on cards that it replaced, and bar nobody from it."""

    seen: bool = False
    races: tuple[Raced, ...] = ()
    misses: tuple[Missed, ...] = ()
    heat: tuple[Seat, ...] = ()
    claim: Raced | None = None
    picks: tuple[Seat, ...] = ()
    lineup: tuple[Seat, ...] = ()
    earlier_races: tuple[Raced, ...] = ()
    earlier_misses: tuple[Missed, ...] = ()
    said: tuple[str, ...] = ()
    """The claimant's words, from a ruling that has been undone."""


class Play(Struct, frozen=True):
    """A card that has been settled."""

    card: Card
    circle: Colour
    ice: Ice
    tie_break: bool
    round: Round
    settled: Settled

    @property
    def earned_by(self) -> Seat | None:
        """Who won it at the table, whoever the host then gave it to."""
        claim = self.round.claim
        return claim.first[0] if claim and self.settled.how in ("right", "slap") else None


class Standing(Piles, kw_only=True):
    """A game so far. `turns` go by seat, and `before_last` is how things stood before the last card was settled."""

    turns: list[int]
    duel: tuple[Seat, Seat] | None
    tie_scores: list[int] = []
    used: frozenset[str] = frozenset()
    round: Round = Round()
    plays: tuple[Play, ...] = ()
    before_last: "Standing | None" = None
    rescored: tuple[tuple[int, Rescored], ...] = ()
    """Each change of penalties, with the number of cards played before it."""
    removals: tuple[tuple[int, Seat], ...] = ()
    """Each removed seat, with the number of cards played before it."""
    outlasts_undo = Piles.outlasts_undo | {"removals"}

    @property
    def played(self) -> int:
        return len(self.plays)

    @property
    def played_ms(self) -> int:
        return self.plays[-1].settled.played_ms if self.plays else 0

    @property
    def is_in_play(self) -> bool:
        """Says whether the present card has been turned, and has not been settled."""
        return not self.ended and (self.round.seen or bool(self.round.misses))

    @property
    def is_under_way(self) -> bool:
        """Says whether anyone has claimed the present card, or tied for it, so that its players are settled."""
        return bool(self.round.misses or self.round.heat or self.round.claim)

    @property
    def tied(self) -> tuple[int, ...]:
        return self.piles[-1].tied if self.piles else ()

    def apply(self, fact: Fact) -> None:
        super().apply(fact)
        so_far = self.round
        match fact:
            case Dealt():
                self.tie_scores = [0] * len(self.scores)
            case Shown():
                self.round = replace(so_far, seen=True, claim=None)
            case Replaced():
                self.round = replace(_begun_afresh(so_far) if fact.afresh else so_far, seen=False, claim=None)
            case Lineup():
                self.duel = (fact.seats[0], fact.seats[-1]) if self.duel and not self.tied else self.duel
                self.round = replace(so_far, lineup=fact.seats)
            case Seated():
                self.turns[fact.seat] = fact.turns
            case Removed():
                self.removals += ((self.played, fact.seat),)
            case Rescored():
                self.scores[fact.seat] = fact.score
                self.rescored += ((self.played, fact),)
            case Picked():
                self.round = replace(so_far, picks=(*so_far.picks, fact.seat))
            case Raced():
                heat, claim = (fact.first, None) if len(fact.first) > 1 else (so_far.heat, fact if fact.first else None)
                self.round = replace(so_far, races=(*so_far.races, fact), heat=heat, claim=claim, said=())
            case Missed():
                self.round = replace(so_far, misses=(*so_far.misses, fact), heat=(), claim=None)
            case Settled():
                self._settle(fact, self.snapshot())
            case Given() if before := self.before_last:
                super().undo(fact, before)
                self._settle(fact.instead, before)
            case TimeUp():
                self._change_pile(())
            case _:
                pass

    def undo(self, ruling: Fact, before: Self) -> None:
        super().undo(ruling, before)
        self.round = replace(self.round, said=ruling.words if isinstance(ruling, Missed | Settled) else ())
        self.removals = tuple((min(played, self.played), seat) for played, seat in self.removals)

    def _settle(self, fact: Settled, before: "Standing") -> None:
        card, circle, ice = self.card, self.circle, self.ice_breaker
        # A claim on Slap that was undone is no part of how the card ended.
        is_stale = card.demand(circle, ice, False) is None and fact.how != "slap"
        so_far = replace(self.round, claim=None) if is_stale else self.round
        self.plays += (Play(card, circle, ice, bool(self.tied), so_far, fact),)
        if fact.charged is not None:
            (self.tie_scores if self.tied else self.scores)[fact.charged] += fact.points
        for seat in set(fact.playing):
            self.turns[seat] += 1
        if fact.words and not isinstance(card, ClueCard):
            self.used = self.used.union(fact.words)
        self.ice_taken += fact.winner is not None and card.takes_ice
        self.turned, self.duel, self.round, self.before_last = self.turned + 1, fact.duel, Round(), before


def _begun_afresh(so_far: Round) -> Round:
    races, misses = so_far.earlier_races + so_far.races, so_far.earlier_misses + so_far.misses
    return Round(picks=so_far.picks, lineup=so_far.lineup, earlier_races=races, earlier_misses=misses)
