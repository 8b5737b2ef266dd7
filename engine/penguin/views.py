"""What the outside sees of a game of Penguin Panic: one view for everybody, and one for the host alone."""

from typing import Literal, Self, TypeAlias, TypedDict

from msgspec import Struct
from msgspec.structs import replace

from engine.game.awards import best_of
from engine.game.base import buttons_at
from engine.game.steps import FaceDown, Over, Paused, Racing, Result
from engine.game.views import ClockView, Record, Side, SidePlayer
from engine.penguin import awards, variants
from engine.penguin.game import PenguinGame
from engine.penguin.state import Standing
from engine.penguin.steps import (
    PRACTICE_CARD,
    PRACTICE_CIRCLE,
    PRACTICE_DEMAND,
    Answering,
    Listening,
    Practice,
    vote_of,
)
from engine.penguin.typed import RejectedAnswer
from engine.penguin.vote import VoteStage
from engine.questions.cards import Card, ClueCard, Colour, Ice
from engine.questions.views import CardHostView, CardView, card_fields
from engine.values import SECOND, Button, Nanos, Seat
from engine.words.demand import Demand

PlayerState: TypeAlias = Literal["playing", "watching", "missed", "early", "outvoted", "out", "away"]


class PenguinPlayer(SidePlayer, frozen=True, kw_only=True, omit_defaults=True):
    """A player. A team member `waits` for so many cards to be up. One who is `away` has left, or is passed over."""

    state: PlayerState
    role: Literal["head", "challenger"] | None = None
    handicap_ms: int = 0
    waits: int = 0
    computer: str | None = None


class SideView(Side, frozen=True):
    """A team or a lone player, with whoever is `up` for it. Its `streak` is the cards that it has just won in a row."""

    up: Seat | None
    tie_score: int | None
    streak: int = 0


class AnswerView(Struct, frozen=True):
    """An answer that is being judged. What `stands` does so unless `needed` buttons are held; `objections` have been.

    Nobody is asked while the `stage` is early. In `voting`, the sides `backing` what stands must be at least as many as
    those `objecting`. A claimant who is `alone` has only their own button to object with. An answer that
    `needs_backing` scores only if some side backs it.
    """

    words: tuple[str, ...]
    verdict: str | None
    reason: str | None
    listening: bool
    stands: Literal["right", "wrong"] | None
    objections: int
    needed: int
    stage: VoteStage = "open"
    backing: tuple[int, ...] = ()
    objecting: tuple[int, ...] = ()
    alone: bool = False
    needs_backing: bool = False


class PenguinView(CardView, frozen=True, kw_only=True):
    players: tuple[PenguinPlayer, ...]
    sides: tuple[SideView, ...]
    new_kind: bool
    penalty_limit: int | None
    tie_break: bool
    answer: AnswerView | None
    used: tuple[str, ...]
    objections: str
    teaches: bool
    """Whether the players are new to the game."""
    time_left: ClockView | None
    """What is left of a run against the clock."""
    impersonal = CardView.impersonal | {"new_kind", "penalty_limit", "tie_break", "objections", "teaches", "time_left"}

    def seen_from(self, seat: Seat) -> Self:
        view = super().seen_from(seat)
        return replace(view, sides=(replace(view.sides[0], up=None),))


class GivableCard(TypedDict):
    """A card that the host can give away. `number` names it in a command, and `winner` has it now."""

    number: int
    card: Card
    face: str | None
    in_play: bool
    winner: Seat | None
    playing: tuple[Seat, ...]


class PenguinHostView(CardHostView):
    """What the host sees. `givable` has the card in play, if there is one, and then the last one that was settled."""

    used: list[str]
    givable: list[GivableCard]


class PenguinWithViews(PenguinGame):
    def view(self, now: Nanos) -> PenguinView:
        setup, standing, step, common = self.setup, self.state, self.step, self._common_fields()
        card, circle, demand, ice = self._on_show()
        claimant = step.claimant if isinstance(step, Answering | Practice) else None
        if isinstance(step, Result):
            claimant = standing.plays[-1].settled.winner
        players, secret, has_drama = self._players(), self._keeps_a_secret(), isinstance(step, Over) and not setup.calm
        recent = () if secret else standing.plays[-12:]
        return PenguinView(
            **common,
            **card_fields(self, card, circle, ice, now),
            claimant=claimant,
            lit=buttons_at(self.buttons, self._lit(players, claimant, common["winners"])),
            variant=setup.variant,
            demand=demand,
            new_kind=isinstance(step, Racing) and all(type(play.card) is not type(card) for play in standing.plays),
            players=players,
            sides=self._sides(),
            penalty_limit=setup.penalty_limit if setup.variant == "elimination" else None,
            left=len(standing.pile),
            tie_break=bool(standing.tied),
            clock=self._clock(now),
            answer=self._answer(secret),
            news=replace(self.news, words=()) if secret and self.news else self.news,
            race=None if setup.calm else self._last_finish(),
            records=self._records() if has_drama else (),
            awards=awards.awards(setup, standing) if has_drama else (),
            practice=isinstance(step, Practice),
            teaches=setup.practice,
            objections=setup.objections,
            time_left=self._time_left(now),
            used=tuple(word for play in recent for word in play.settled.words if word in standing.used),
        )

    def host_view(self) -> PenguinHostView:
        standing = self.state
        turned = isinstance(self.step, Racing | Answering) or (standing.round.seen and not standing.ended)
        demand = self.demand if turned else None
        return PenguinHostView(
            card=standing.card if turned else None,
            demand=demand,
            examples=self.judge.examples(demand, standing.used) if demand else [],
            race=self._last_finish(),
            can_undo=self.journal.last_ruling is not None,
            teams=self.setup.teams,
            used=sorted(standing.used),
            givable=self._givable(),
        )

    def player_view(self, button: Button) -> RejectedAnswer | None:
        return self.typed.told(button, self.turn)

    def _records(self) -> tuple[Record, ...]:
        """Counts only claims that won their card, so a blind slap sets no record. Nor does a computer."""
        plays = self.state.plays
        barred = self.state.removed.union(seat for seat, speed in enumerate(self.setup.computers) if speed)
        won = [self.photo_finish(p.round.claim) for p in plays if p.round.claim and p.earned_by not in (None, *barred)]
        return best_of(won, [None if play.settled.winner in barred else play.settled.winner for play in plays])

    def _lit(self, players: tuple[PenguinPlayer, ...], claimant: Seat | None, winners: tuple[int, ...]) -> list[Seat]:
        if race := self.race:
            return [seat for seat in race.playing if players[seat].state == "playing"]
        if claimant is not None:
            return [claimant]
        if isinstance(self.step, Practice):
            return list(range(len(players))) if self.step.part == "race" else []
        if isinstance(self.step, FaceDown):
            return [] if self.step.flipper is None else [self.step.flipper]
        return [seat for side in winners for seat in self.setup.sides[side]]

    def _sides(self) -> tuple[SideView, ...]:
        setup, standing, shown = self.setup, self.state, self._as_played()
        on_a_streak, streak = (None, 0) if setup.calm else awards.streak(setup, standing)
        return tuple(
            SideView(
                name,
                standing.scores[side],
                variants.up_for(seats, shown) if setup.teams else side,
                standing.tie_scores[side] if side in standing.tied else None,
                streak if side == on_a_streak else 0,
            )
            for side, (name, seats) in enumerate(zip(setup.side_names, setup.sides, strict=True))
        )

    def _keeps_a_secret(self) -> bool:
        """Says whether a clue is in play, when any word that someone has given could be its answer, or nearly."""
        standing = self.state
        if isinstance(self.step, Result | Practice) or standing.ended:
            return False
        return isinstance(standing.card, ClueCard)

    def _givable(self) -> list[GivableCard]:
        standing, played = self.state, len(self.state.plays)
        cards: list[tuple[int, Card, Seat | None, tuple[Seat, ...]]] = []
        if standing.is_in_play:
            cards.append((played, standing.card, None, variants.playing(self.setup, standing)))
        for play in standing.plays[-1:]:
            cards.append((played - 1, play.card, play.settled.winner, play.settled.playing))
        return [
            GivableCard(number=n, card=card, face=card.text, in_play=n == played, winner=winner, playing=playing)
            for n, card, winner, playing in cards
        ]

    def _on_show(self) -> tuple[Card | None, Colour | None, Demand | None, Ice | None]:
        standing = self.state
        if isinstance(self.step, Result):
            play = standing.plays[-1]
            return play.card, play.circle, play.settled.demand, play.ice
        if isinstance(self.step, Practice):
            return PRACTICE_CARD, PRACTICE_CIRCLE, PRACTICE_DEMAND, standing.ice_breaker
        if (vote := vote_of(self.step)) and vote.shows_card:
            demand = self.demand
        elif isinstance(self.step, Racing):
            demand = self.demand if self.setup.hints else None
        else:
            return None, None, None, None if standing.ended else standing.ice_breaker
        return standing.card.covered(), standing.circle, demand and demand.public(), standing.ice_breaker

    def _as_played(self) -> Standing:
        """Returns the standing whose seats are shown. During a result, that is its card's and not the next's."""
        standing = self.state
        if isinstance(self.step, Result) and standing.before_last:
            return replace(standing.before_last, excused=standing.excused)
        return standing

    def _waits(self, shown: Standing, away: frozenset[Seat]) -> dict[Seat, int]:
        waits = {}
        for team in self.setup.teams:
            up = variants.up_for(team, shown)
            queue = sorted((seat for seat in team if seat != up and seat not in away), key=shown.turns.__getitem__)
            waits.update({seat: place for place, seat in enumerate(queue, 1)})
        return waits

    def _players(self) -> tuple[PenguinPlayer, ...]:
        setup, standing, shown = self.setup, self.state, self._as_played()
        sides_in, practising = variants.still_in(setup, standing.scores), isinstance(self.step, Practice)
        passes_over = setup.teams or (setup.variant == "head-to-head" and not setup.is_hosted)
        away = self.absent() if passes_over else standing.excused
        states: dict[Seat, PlayerState] = dict.fromkeys(away, "away")
        states.update(
            dict.fromkeys(range(len(setup.players)) if practising else variants.eligible(setup, shown), "playing")
        )
        for miss in shown.round.misses:
            states[miss.seat] = "missed"
        states.update(dict.fromkeys(self.starting_late(), "outvoted"))
        states.update(dict.fromkeys(self.too_early(), "early"))
        states.update(dict.fromkeys(self.state.gone, "away"))
        waits = self._waits(shown, away) if setup.teams else {}
        roles: dict[Seat, Literal["head", "challenger"]] = {}
        if standing.duel and not standing.tied and not practising:
            roles = {standing.duel[1]: "challenger", standing.duel[0]: "head"}
        sides = {seat: side for side, seats in enumerate(setup.teams) for seat in seats}
        scores, handicaps, computers = list(standing.scores), setup.handicap_ms, setup.computers
        if setup.teams:
            scores = [0] * len(setup.players)
            for play in standing.plays:
                if play.settled.winner is not None and not play.tie_break:
                    scores[play.settled.winner] += play.settled.points
        players = [
            PenguinPlayer(
                name=name,
                score=scores[seat],
                button=self.buttons[seat],
                side=sides.get(seat, seat),
                state=states.get(seat, "watching") if setup.teams or seat in sides_in else "out",
                role=roles.get(seat),
                handicap_ms=handicaps[seat] if handicaps else 0,
                waits=waits.get(seat, 0),
                computer=computers[seat] if computers else None,
            )
            for seat, name in enumerate(setup.players)
        ]
        return tuple(players)

    def _clock(self, now: Nanos) -> ClockView | None:
        step = self.step
        if (vote := vote_of(self.step)) and vote.span:
            began, ends = vote.span
        elif isinstance(step, Practice) and step.part == "answer" and step.ends:
            began, ends = step.began, step.ends
        elif isinstance(step, Answering):
            began, ends = step.began, step.deadline
        else:
            return self._race_clock(now)
        return ClockView.between(began, ends, now)

    def _time_left(self, now: Nanos) -> ClockView | None:
        minutes = self.setup.minutes
        if minutes is None or len(self.buttons) > 1 or isinstance(self.step, Practice | Paused | Over):
            return None
        return ClockView.between(0, minutes * 60 * SECOND, self.time_played(now))

    def _answer(self, secret: bool) -> AnswerView | None:
        step, vote = self.step, vote_of(self.step)
        if isinstance(step, Practice) and step.claimant is not None:
            return AnswerView(step.words, None, None, False, None, 0, 0)
        if isinstance(step, Result) and vote and (winner := self.state.plays[-1].settled.winner) is not None:
            step = Answering(winner, step.until, step.until, vote)
        if not isinstance(step, Answering):
            return None
        backing, objecting = vote.sides() if vote else ((), ())
        return AnswerView(
            words=() if secret else step.words,
            verdict=step.verdict.verdict if step.verdict else None,
            reason=step.verdict.reason if step.verdict else None,
            listening=isinstance(step.ruler, Listening),
            stands=vote.stands if vote else None,
            objections=len(vote.objectors) if vote else 0,
            needed=vote.needed if vote else 0,
            stage=vote.stage if vote else "early",
            backing=backing,
            objecting=objecting,
            alone=vote is not None and not self.voters(step.claimant),
            needs_backing=vote is not None and vote.needs_backing,
        )
