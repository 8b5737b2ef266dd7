"""How a game stands. It is worked out from the journal alone, so an old game never comes out differently."""

from typing import TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from engine.penguin.facts import (
    Dealt,
    Ended,
    Excused,
    Given,
    Iced,
    Left,
    Lineup,
    Missed,
    PenguinFact,
    Picked,
    Removed,
    Replaced,
    Rescored,
    Returned,
    Seated,
    Settled,
    Shown,
    TimeUp,
    Undone,
)
from engine.questions.cards import Card, ClueCard, Colour, Ice
from engine.timing.facts import Raced, Trailed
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


class Standing(Struct, frozen=True):
    """`scores` and `tie_scores` are by side. `before_last` is how things stood before the last card was settled."""

    scores: tuple[int, ...]
    turns: tuple[int, ...]
    duel: tuple[Seat, Seat] | None
    piles: tuple[Dealt, ...] = ()
    turned: int = 0
    ice: tuple[Ice, ...] = ()
    ice_taken: int = 0
    tie_scores: tuple[int, ...] = ()
    used: frozenset[str] = frozenset()
    round: Round = Round()
    plays: tuple[Play, ...] = ()
    ended: Ended | None = None
    before_last: "Standing | None" = None
    rescored: tuple[tuple[int, Rescored], ...] = ()
    """Each with the number of cards played before it."""
    excused: frozenset[Seat] = frozenset()
    removed: tuple[tuple[int, Seat], ...] = ()
    """Each with the number of cards played before it. No undo brings anyone back."""

    @property
    def pile(self) -> tuple[Card, ...]:
        return self.piles[-1].cards[self.turned :] if self.piles else ()

    @property
    def card(self) -> Card:
        return self.piles[-1].cards[self.turned]

    @property
    def circle(self) -> Colour:
        """The back of the next card."""
        below = self.piles[-1].cards[self.turned + 1 : self.turned + 2]
        return below[0].back if below else self.piles[-1].last_circle

    @property
    def ice_breaker(self) -> Ice:
        return self.ice[self.ice_taken]

    @property
    def is_in_play(self) -> bool:
        """The present card has been turned, and has not been settled."""
        return not self.ended and (self.round.seen or bool(self.round.misses))

    @property
    def tied(self) -> tuple[int, ...]:
        return self.piles[-1].tied if self.piles else ()

    @property
    def played_ms(self) -> int:
        return self.plays[-1].settled.played_ms if self.plays else 0


class Ledger:
    """The journal and the standing that it leads to. Undo is one more fact, so nothing is ever rewritten."""

    def __init__(self, start: Standing) -> None:
        self.journal: list[PenguinFact] = []
        self.standing = start
        self.trails: dict[int, Trailed] = {}
        self.last_turn = 0
        self.excused: tuple[Seat, ...] = ()
        self.gone: frozenset[Seat] = frozenset()
        self._before_rulings: list[tuple[Standing, tuple[str, ...]]] = []

    @property
    def can_undo(self) -> bool:
        return bool(self._before_rulings)

    def record(self, fact: PenguinFact) -> None:
        self.journal.append(fact)
        if isinstance(fact, Shown | Raced):
            self.last_turn = max(self.last_turn, fact.turn)
        if isinstance(fact, Seated):
            self.gone -= {fact.seat}
        if isinstance(fact, Trailed):
            self.trails[fact.turn] = fact
        elif isinstance(fact, Left):
            self.gone |= {fact.seat}
        elif isinstance(fact, Removed):
            removed = (*self.standing.removed, (len(self.standing.plays), fact.seat))
            self.standing = replace(self.standing, removed=removed)
        elif isinstance(fact, Excused):
            self.excused = fact.seats
            self.standing = replace(self.standing, excused=frozenset(fact.seats))
        elif isinstance(fact, Undone):
            before, said = self._before_rulings.pop()
            self.standing = _with_people_of(self.standing, replace(before, round=replace(before.round, said=said)))
        else:
            if _is_ruling(fact) and not (isinstance(fact, Ended) and self.standing.ended):
                self._before_rulings.append((self.standing, fact.words if isinstance(fact, Missed | Settled) else ()))
            self.standing = _after(self.standing, fact)


def _is_ruling(fact: PenguinFact) -> bool:
    """The rest follow from a ruling, and are undone with it."""
    if isinstance(fact, Settled):
        return fact.how != "missed"
    return isinstance(fact, Missed | Given) or (isinstance(fact, Ended) and fact.by == "host")


def _with_people_of(now: Standing, other: Standing) -> Standing:
    """Taking a ruling back does not change who is here."""
    removed = tuple((min(played, len(other.plays)), seat) for played, seat in now.removed)
    return replace(other, excused=now.excused, removed=removed)


def _with(values: tuple[int, ...], place: int, value: int) -> tuple[int, ...]:
    return (*values[:place], value, *values[place + 1 :])


_OfTheCards: TypeAlias = Dealt | Iced | Shown | Replaced | Returned | Raced | Missed | Settled | Given | TimeUp | Ended
_OfThePlayers: TypeAlias = Picked | Lineup | Seated | Rescored


def _after(now: Standing, fact: _OfTheCards | _OfThePlayers) -> Standing:
    so_far = now.round
    match fact:
        case Dealt():
            return replace(now, piles=(*now.piles, fact), turned=0, tie_scores=(0,) * len(now.scores))
        case Iced():
            return replace(now, ice=now.ice + fact.ice)
        case Shown():
            return replace(now, round=replace(so_far, seen=True, claim=None))
        case Replaced():
            cards = (*now.piles[-1].cards[: now.turned], fact.card, *now.pile[1:])
            kept = _begun_afresh(so_far) if fact.afresh else so_far
            return replace(_with_cards(now, cards), round=replace(kept, seen=False, claim=None))
        case Returned():
            cards, place = now.piles[-1].cards, now.turned + fact.depth
            return _with_cards(now, (*cards[:place], fact.card, *cards[place:]))
        case Lineup():
            duel = (fact.seats[0], fact.seats[-1]) if now.duel and not now.tied else now.duel
            return replace(now, duel=duel, round=replace(so_far, lineup=fact.seats))
        case Seated():
            return replace(now, turns=_with(now.turns, fact.seat, fact.turns))
        case Rescored():
            rescored = (*now.rescored, (len(now.plays), fact))
            return replace(now, scores=_with(now.scores, fact.seat, fact.score), rescored=rescored)
        case Picked():
            return replace(now, round=replace(so_far, picks=(*so_far.picks, fact.seat)))
        case Raced():
            heat, claim = (fact.first, None) if len(fact.first) > 1 else (so_far.heat, fact if fact.first else None)
            return replace(now, round=replace(so_far, races=(*so_far.races, fact), heat=heat, claim=claim, said=()))
        case Missed():
            return replace(now, round=replace(so_far, misses=(*so_far.misses, fact), heat=(), claim=None))
        case Settled():
            return _settle(now, fact)
        case Given():
            return _with_people_of(now, _settle(now.before_last or now, fact.instead))
        case TimeUp():
            return _with_cards(now, now.piles[-1].cards[: now.turned])
        case Ended():
            return replace(now, ended=fact)


def _begun_afresh(so_far: Round) -> Round:
    races, misses = so_far.earlier_races + so_far.races, so_far.earlier_misses + so_far.misses
    return Round(picks=so_far.picks, lineup=so_far.lineup, earlier_races=races, earlier_misses=misses)


def _with_cards(now: Standing, cards: tuple[Card, ...]) -> Standing:
    return replace(now, piles=(*now.piles[:-1], replace(now.piles[-1], cards=cards)))


def _settle(now: Standing, fact: Settled) -> Standing:
    def credited(scores: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(score + fact.points * (side == fact.charged) for side, score in enumerate(scores))

    # A claim on Slap that was undone is no part of how the card ended.
    stale = now.card.demand(now.circle, now.ice_breaker, False) is None and fact.how != "slap"
    so_far = replace(now.round, claim=None) if stale else now.round
    return replace(
        now,
        scores=now.scores if now.tied else credited(now.scores),
        tie_scores=credited(now.tie_scores) if now.tied else now.tie_scores,
        turns=tuple(count + (seat in fact.playing) for seat, count in enumerate(now.turns)),
        duel=fact.duel,
        turned=now.turned + 1,
        ice_taken=now.ice_taken + (fact.winner is not None and now.card.takes_ice),
        used=now.used.union(fact.words) if fact.words and not isinstance(now.card, ClueCard) else now.used,
        round=Round(),
        plays=(*now.plays, Play(now.card, now.circle, now.ice_breaker, bool(now.tied), so_far, fact)),
        before_last=now,
    )
