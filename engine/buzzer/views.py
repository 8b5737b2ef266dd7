"""What the outside sees of a game of Buzzer."""

from typing import Literal

from engine.buzzer.game import BuzzerGame
from engine.game.awards import best_of
from engine.game.base import buttons_at, removed_sides
from engine.game.judged import Answering
from engine.game.read_aloud import Place, Reading
from engine.game.steps import Racing
from engine.game.views import ClockView, RaceGameView, RaceHostView, Record, Side, SidePlayer
from engine.timing.race import RaceView
from engine.values import MILLISECOND, Nanos, Seat

PlayerState = Literal["playing", "early", "missed", "watching", "away"]


class BuzzerPlayer(SidePlayer, frozen=True, kw_only=True):
    """A player. In a team, `score` is what their own answers have added. They are `watching` others' slap-off."""

    state: PlayerState
    handicap_ms: int


class BuzzerSide(Side, frozen=True):
    """A side. With a `shared` button, the box cannot tell which member pressed."""

    shared: bool
    removed: bool = False


class BuzzerView(RaceGameView, frozen=True, kw_only=True):
    """A game of Buzzer. `question` counts from 1, and `points` and `penalty` are its own. `order` is the last claim's.

    In the phase `ready`, the host is to open the buttons if `waits_for_host`; otherwise the box is about to.
    """

    judge: Literal["table", "host"]
    card: None = None
    players: tuple[BuzzerPlayer, ...]
    sides: tuple[BuzzerSide, ...]
    teams: bool
    question: int
    points: int
    penalty: int
    waits_for_host: bool
    order: tuple[Place, ...]
    impersonal = RaceGameView.impersonal | {"judge", "teams", "question", "points", "penalty", "waits_for_host"}


class BuzzerHostView(RaceHostView):
    order: tuple[Place, ...]


class BuzzerWithViews(BuzzerGame):
    def view(self, now: Nanos) -> BuzzerView:
        setup, race, common = self.setup, self._latest_claim(), self._common_fields()
        claimant = self.state.claimant if isinstance(self.step, Answering) else None
        winning = [seat for side in common["winners"] for seat in setup.sides[side]]
        return BuzzerView(
            **common,
            claimant=claimant,
            lit=buttons_at(self.buttons, self._racing() or winning if claimant is None else [claimant]),
            lesson=setup.class_id is not None,
            judge=setup.judge,
            players=self._players(),
            sides=self.sides(),
            teams=bool(setup.teams),
            question=self.state.played + 1,
            points=self.worth.points,
            penalty=self.worth.penalty,
            waits_for_host=isinstance(self.step, Reading),
            order=self._order(race, with_times=not setup.calm),
            clock=self._clock(now),
            news=self.news,
            race=None if setup.calm else race,
            records=self._records() if self.state.ended and not setup.calm else (),
        )

    def host_view(self) -> BuzzerHostView:
        race, can_undo = self._latest_claim(), self.journal.last_ruling is not None
        return BuzzerHostView(can_undo=can_undo, order=self._order(race, with_times=True), race=race)

    def sides(self) -> tuple[BuzzerSide, ...]:
        setup, removed = self.setup, removed_sides(self.setup, self.state)
        return tuple(
            BuzzerSide(
                name, self.state.scores[side], len({self.buttons[s] for s in seats}) < len(seats), side in removed
            )
            for side, (name, seats) in enumerate(zip(setup.side_names, setup.sides, strict=True))
        )

    def _records(self) -> tuple[Record, ...]:
        """Counts only right answers, and only where the box can tell who gave them."""
        asked = self.state.asked
        known = {seat for seat, one in enumerate(self.buttons) if self.buttons.count(one) == 1} - self.state.removed
        won = [self.photo_finish(question.attempts[-1].raced) for question in asked if question.winner in known]
        return best_of(won, [question.winner if question.winner in known else None for question in asked])

    def _latest_claim(self) -> RaceView | None:
        """Returns the race on show. The last question's stays until the buttons open for the next."""
        attempts = self.state.question.attempts
        if not attempts and self.state.played and not isinstance(self.step, Racing):
            attempts = self.state.earlier[self.state.played - 1].attempts
        return self.photo_finish(attempts[-1].raced) if attempts and attempts[-1].claimant is not None else None

    def _players(self) -> tuple[BuzzerPlayer, ...]:
        setup, standing = self.setup, self.state
        sides_in, missed = standing.sides_in(), standing.question.wrong_sides
        here = {seat for seats in standing.here for seat in seats}
        early = buttons_at(self.buttons, self.too_early())
        sides = {seat: side for side, seats in enumerate(setup.sides) for seat in seats}

        def state(seat: Seat) -> PlayerState:
            if seat not in here:
                return "away"
            if sides[seat] not in sides_in:
                return "missed" if sides[seat] in missed else "watching"
            return "early" if self.buttons[seat] in early else "playing"

        return tuple(
            BuzzerPlayer(
                name=name,
                score=standing.earned[seat] if setup.teams else standing.scores[seat],
                button=self.buttons[seat],
                side=sides[seat],
                state=state(seat),
                handicap_ms=setup.handicap_ms[seat] if setup.handicap_ms else 0,
            )
            for seat, name in enumerate(setup.players)
        )

    def _clock(self, now: Nanos) -> ClockView | None:
        if isinstance(step := self.step, Answering) and (length := self.setup.clocks.answer):
            return ClockView.between(step.began, step.began + length * MILLISECOND, now)
        return self._race_clock(now)
