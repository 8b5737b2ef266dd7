"""What the outside sees of a game of Panic: face-up cards, and only the number of the others."""

from itertools import groupby
from typing import TypedDict

from msgspec import Struct

from engine.game.awards import best_comeback
from engine.game.base import buttons_at
from engine.game.steps import Over
from engine.game.views import Award, GameView, PlayerView, Record
from engine.panic.facts import Played
from engine.panic.game import Countdown, PanicGame, Playing, Practising
from engine.values import Button, Nanos, Seat

_FLIGHTS_SHOWN = 6


class PanicPlayer(PlayerView, frozen=True, kw_only=True):
    """One player's cards. A card is its rank times four, plus its suit. `score` counts the cards played."""

    row: tuple[int, ...]
    waste_top: int | None
    waste: int
    hand: int
    reserve: int
    left: int
    computer: str | None
    frozen: bool


class Flight(Struct, frozen=True):
    """The `number`th card to be played, on its way from a slot of the row, or from the waste, to its stack."""

    number: int
    seat: Seat
    slot: int | None
    card: int
    place: int


class PanicView(GameView, frozen=True, kw_only=True):
    """A game of Panic. `stacks` has the top card at each place in the centre."""

    card: None = None
    cards: str
    follow_suit: bool
    players: tuple[PanicPlayer, ...]
    stacks: tuple[int | None, ...]
    flights: tuple[Flight, ...]
    redealt: bool
    records: tuple[Record, ...] = ()


class PanicHostView(TypedDict):
    can_undo: bool


class BouncedCard(TypedDict):
    """What a phone is told whose card fitted no stack by the time that it arrived."""

    bounced: int | None
    at: int


class PanicStory(TypedDict):
    plays: list[Played]
    redeals: int
    left: tuple[int, ...]


def history(game: PanicGame) -> PanicStory:
    return PanicStory(plays=game.state.plays, redeals=game.state.deals - 1, left=game.state.left)


class PanicWithViews(PanicGame):
    def player_view(self, button: Button) -> BouncedCard | None:
        move = self.bounced.get(button)
        return {"bounced": move.card, "at": move.at} if move else None

    def view(self, now: Nanos) -> PanicView:
        step, common = self.step, self._common_fields()
        practice = step.moves.state if isinstance(step, Practising) else None
        cards, face_up = practice or self.state, isinstance(step, Playing | Practising | Over)
        frozen = step.freezes.thaws if isinstance(step, Playing) else {}
        lit = common["winners"] or [seat for seat in range(len(self.buttons)) if face_up and seat not in frozen]
        first_flight = max(0, len(cards.plays) - _FLIGHTS_SHOWN)
        return PanicView(
            **common,
            claimant=None,
            lit=buttons_at(self.buttons, lit),
            cards=self.setup.cards,
            follow_suit=self.setup.follow_suit,
            players=tuple(
                PanicPlayer(
                    name=self.setup.players[seat],
                    score=score,
                    button=self.buttons[seat],
                    row=tuple(spread.row) if face_up else (),
                    waste_top=spread.waste[-1] if face_up and spread.waste else None,
                    waste=len(spread.waste),
                    hand=len(spread.hand),
                    reserve=len(spread.reserve),
                    left=left,
                    computer=self.setup.speed_of(seat) or ("slow" if seat in self.computers else None),
                    frozen=seat in frozen,
                )
                for seat, (spread, left, score) in enumerate(
                    zip(cards.spreads, cards.left, self.state.scores, strict=True)
                )
            ),
            stacks=tuple(stack[-1] if stack else None for stack in cards.centre.places),
            flights=tuple(
                Flight(number, play.seat, play.slot, play.card, play.place)
                for number, play in enumerate(cards.plays[first_flight:], first_flight + 1)
            ),
            redealt=isinstance(step, Countdown) and step.redealt,
            practice=practice is not None,
            awards=self._awards() if cards.ended and not self.setup.calm else (),
        )

    def _awards(self) -> tuple[Award, ...]:
        names, seats = (
            self.setup.players,
            [play.seat for play in self.state.plays if play.seat not in self.state.removed],
        )
        runs = (Award("run", names[seat], len(list(run))) for seat, run in groupby(seats))
        longest = max((run for run in runs if run.amount > 1), key=lambda run: run.amount, default=None)
        return tuple(award for award in (best_comeback(((seat, 1) for seat in seats), names), longest) if award)
