"""The course of a card in Penguin Panic: the wait, the race, the answer, the table's vote and the result."""

from collections.abc import Sequence
from typing import Literal

from msgspec.structs import replace

from engine.facts import Ended, Fact
from engine.game.base import removed_sides
from engine.game.journal import Journal
from engine.game.steps import FaceDown, Paused, Result, Waiting
from engine.game.views import News, PauseCause
from engine.penguin import awards, seating, variants
from engine.penguin.facts import Given, Missed, Rescored, Settled, TimeUp
from engine.penguin.setup import PenguinSetup
from engine.penguin.state import Standing
from engine.penguin.steps import Answering, Checking, Listening
from engine.penguin.vote import Challenge, Ruling, Vote, open_doubt, open_vote
from engine.questions.cards import ClueCard, SoundCard
from engine.questions.game import CardGame
from engine.questions.judging import as_recorded
from engine.questions.piles import Replaced
from engine.timing.facts import Raced
from engine.timing.race import Race
from engine.values import MILLISECOND, SECOND, Button, Nanos, Seat
from engine.words.demand import Demand
from engine.words.judge import Verdict

LONGEST_LISTEN = 8 * SECOND
MOST_PLAYS = 2000
"""Elimination deals for as long as nobody wins a card, so it needs an end of its own."""
_LATE_VOTES = 400 * MILLISECOND


class PenguinRounds(CardGame):
    """The rules of Penguin Panic. Those who were `outvoted` start their next race late."""

    setup: PenguinSetup
    state: Standing
    outvoted: frozenset[Button] = frozenset()
    _interrupted: tuple[Answering, Raced | None] | None = None

    @property
    def demand(self) -> Demand | None:
        return self.state.card.demand(self.state.circle, self.state.ice_breaker, self.setup.repeat_begins)

    def absent(self) -> frozenset[Seat]:
        """Returns those who cannot press. Nobody is absent merely because they have not pressed."""
        return self._out_of_reach() | self.state.excused

    def voters(self, claimant: Seat) -> dict[Button, int]:
        return seating.voters(self.setup, self.buttons, claimant, self._out_of_reach())

    def _out_of_reach(self) -> frozenset[Seat]:
        return self.state.gone.union(seat for seat, button in enumerate(self.buttons) if button in self.unavailable)

    def _read(self, facts: Sequence[Fact]) -> Journal:
        return Journal(variants.opening(self.setup), facts)

    # Between cards

    def _deal(self) -> None:
        self.prepare_next_card()

    def prepare_next_card(self) -> None:
        """Deals what has run out, starts a tie-break, or ends the game."""
        while fact := self._next_preparation():
            self.journal.record(fact)

    def _next_preparation(self) -> Fact | None:
        setup, state = self.setup, self.state
        if state.ended:
            return self._ending_without_removed(state.ended)
        if not state.piles:
            return self._next_pile()
        time_up, elimination = self.is_out_of_time and not state.tied, setup.variant == "elimination"
        if (elimination or state.removed) and len(variants.contenders(setup, state)) < 2:
            return Ended(self._leaders(), "rules")
        if elimination and not state.is_in_play and (left := state.gone & {*variants.still_in(setup, state.scores)}):
            return Rescored(min(left), setup.penalty_limit)  # or sitting out would be the way to last
        if state.played >= MOST_PLAYS or (time_up and elimination):
            return Ended(self._leaders(), "limit")
        if not state.pile and elimination:
            return self._next_pile()
        if not state.pile:
            is_settled = len(best := self._leaders()) == 1 or (state.tied and not any(state.tie_scores))
            return Ended(best, "rules") if is_settled else self._next_pile(best, setup.tie_cards)
        if time_up:
            return TimeUp()
        if state.ice_taken == len(state.ice):
            return self._more_ice()
        if isinstance(card := state.card, SoundCard) and not state.is_in_play:
            other = self.dealer.instead_of_spent(card, state.circle, [state.used], state.played)
            if other:
                return Replaced(other)
        last = state.plays[-1] if state.plays and not state.tied else None
        return (
            self._comeback(last.card) if last and last.settled.winner is None and last.settled.how != "skip" else None
        )

    def _ending_without_removed(self, ended: Ended) -> Ended | None:
        """Gives the game to the best of the rest, if a winner has been removed on the podium."""
        if (removed := removed_sides(self.setup, self.state)).isdisjoint(ended.winners):
            return None
        best = (side for side, place in enumerate(self._places()) if place == 1 and side not in removed)
        return replace(ended, winners=tuple(best))

    def _leaders(self) -> tuple[int, ...]:
        return variants.leaders(self.setup, self.state)

    def _places(self) -> tuple[int, ...]:
        return awards.places(self.setup, self.state)

    def replace_card(self) -> None:
        """Swaps the present card for one of the same worth, because people have seen it."""
        state, chance = self.state, self.setup.chance("replace", self.turn)
        taken = {card.text for card in state.piles[-1].cards if card.text}
        self.journal.record(Replaced(self.dealer.replacement(state.card, state.circle, chance, taken), afresh=True))

    # A card

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        if isinstance(self.step, Answering):
            self._interrupted = self.step, self.state.round.claim
        super().pause(cause, now)

    def _go_on(self, now: Nanos, host_rules: bool = False) -> None:
        so_far = self.state.round
        self._start_clock(now)
        if so_far.claim and self.demand is not None:
            self._resume_answer(so_far.claim, now, host_rules)
        elif self.setup.flip == "box" or so_far.seen:
            self.open_race(now)
        else:
            self.step = FaceDown(self._flipper())

    def open_race(self, now: Nanos) -> None:
        self._line_up()
        super().open_race(now)

    def _racers(self) -> tuple[Seat, ...]:
        return variants.eligible(self.setup, self.state)

    def _line_up(self) -> None:
        """Settles who plays the present card, unless it is under way."""
        setup, state, absent = self.setup, self.state, self.absent()
        if state.is_under_way:
            return
        for picked in list(seating.stand_ins(setup, state, absent)):
            self.journal.record(picked)
        if setup.is_hosted and not state.gone:  # a host decides about those who are merely absent
            return
        if changed := seating.lineup(setup, state, state.gone if setup.is_hosted else absent, state.gone):
            self.journal.record(changed)

    def rule(
        self, ruling: Ruling, words: Sequence[str], reason: str | None, now: Nanos, disputed: bool = False
    ) -> None:
        """Ends the claimant's turn. A `disputed` card does not come back for the others."""
        claim = self.state.round.claim
        assert claim is not None
        seat, said = claim.first[0], as_recorded(words, self.state.card, self.judge)
        if ruling == "right":
            self.settle("right", seat, now, said)
            return
        self.journal.record(Missed(claim.turn, seat, said, reason))
        self.events.post("wrong", seat)
        if not self._racers():
            self.settle("missed", None, now)
        elif disputed:
            self.settle("missed", None, now, unraced=True)
            self.news = News("disputed", words=said, reason=reason)
        else:
            self.news = News("miss", (seat,), said, reason)
            self.open_race(now)

    def settle(
        self,
        how: Literal["right", "slap", "missed", "nobody", "skip"],
        winner: Seat | None,
        now: Nanos,
        words: tuple[str, ...] = (),
        unraced: bool = False,
    ) -> None:
        """Ends the card. If it is `unraced`, someone could still have played for it, so no race settled it."""
        setup, standing, claim = self.setup, self.state, self.state.round.claim
        races = standing.round.races if how != "right" or claim else ()  # or it is given unclaimed
        ending = Settled(
            how=how,
            playing=variants.playing(setup, standing),
            played_ms=self.time_played(now) // MILLISECOND,
            demand=self.demand,
            turn=races[-1].turn if races and how != "skip" and not unraced else None,
            words=words,
            said_by=claim.first[0] if words and claim and claim.first[0] != winner else None,
        )
        self.journal.record(variants.awarded(setup, standing, ending, winner))
        self.show_result(now)

    def show_result(self, now: Nanos) -> None:
        play = self.state.plays[-1]
        ending = play.settled
        seats = () if ending.winner is None else (ending.winner,)
        what = ending.how if ending.winner == play.earned_by else "given"
        last_miss = play.round.misses[-1] if what == "missed" else None
        words, reason = (last_miss.words, last_miss.reason) if last_miss else (ending.words, None)
        self.news = News(
            what, seats, words, reason, ending.points, ending.charged, awards.took_the_lead(self.setup, self.state)
        )
        if what == "given":
            self.events.post("given", ending.winner, sound="right" if seats else "wrong")
        else:  # on Slap the claim is the win, so the claimant's own call is heard
            self.events.post("right" if seats else "nobody", ending.winner, silent=what == "slap")
        self.prepare_next_card()
        if not isinstance(self.step, Paused) or self.state.ended:
            self.step = Result(now + self.setup.clocks.result * MILLISECOND)

    def put_to_table(self, answering: Answering, words: tuple[str, ...], verdict: Verdict, now: Nanos) -> None:
        """Shows what the box makes of an answer, which stands unless the others overrule it, or it `needs_backing`."""
        if verdict.verdict == "yes" and isinstance(self.state.card, ClueCard):
            self.rule("right", words, None, now)  # the table could not be shown what it would be voting on
            return
        clocks = self.setup.clocks
        closes = now + clocks.overrule * MILLISECOND
        if verdict.verdict == "ask":
            closes = max(now + clocks.objection * MILLISECOND, answering.deadline)
        stands: Ruling = "wrong" if verdict.verdict == "no" else "right"
        claimant = answering.claimant
        if answering.needs_backing:
            vote: Vote = open_doubt(self.setup, self.voters(claimant), self.buttons[claimant], answering.began, now)
        else:
            vote = self._vote(stands, claimant, answering.began, now, closes)
        self.step = replace(answering, ruler=vote, words=() if verdict.reason == "rude" else words, verdict=verdict)

    def _count_votes(self, answering: Answering, vote: Vote, outcome: Ruling, now: Nanos) -> None:
        """Rules as the table voted. One other side alone cannot win the card so, as it is their word against one."""
        overruled = outcome != vote.stands
        boxes_reason = answering.verdict.reason if answering.verdict else None
        reason = "objection" if overruled and not vote.needs_backing else boxes_reason
        disputed = overruled and len(set(self.voters(answering.claimant).values())) == 1
        if not overruled:
            self.outvoted |= vote.outvoted()
        self.rule(outcome, answering.words, reason, now, disputed)

    def _after_vote(self, vote: Vote, now: Nanos) -> None:
        """Goes on from a vote. People have just seen the card, so its result can show during the next one's wait."""
        unopposed = vote.stage != "voting" and vote.stands == "right" and not vote.objectors
        if isinstance(self.step, Result) and isinstance((play := self.state.plays[-1]).card, ClueCard):
            self._open_check(play.settled.winner, now)
        elif self.setup.result_in_wait and unopposed and isinstance(self.step, Result) and not self.state.ended:
            self.resume(now)
        self._forgive_late_votes(vote)

    def _open_check(self, winner: Seat | None, now: Nanos) -> None:
        """Gives the table a second chance to object, since it sees a clue's answer only once the card has ended."""
        if winner is not None:
            closes = now + self.setup.clocks.objection * MILLISECOND
            self.step = Checking(closes, self._vote("right", winner, now, now, closes))

    def _after_check(self, vote: Vote, outcome: Ruling, now: Nanos) -> None:
        """Goes on from that check. Everyone has seen the answer, so a card that is taken back goes to nobody."""
        before, settled = self.state.before_last, self.state.plays[-1].settled
        if outcome == "wrong" and before:
            self.journal.record(Given(variants.awarded(self.setup, before, settled, None)))
            self.show_result(now)
            self.news = News("missed", reason="objection")
        else:
            self.news, self.outvoted = None, self.outvoted | vote.outvoted()
            self.resume(now)
            self._forgive_late_votes(vote)

    def _forgive_late_votes(self, vote: Vote) -> None:
        if isinstance(vote, Challenge) and isinstance(self.step, Waiting):
            self.step = replace(self.step, forgives=_LATE_VOTES)

    def _claimed(self, seat: Seat, race: Race, now: Nanos) -> None:
        if (demand := self.demand) is None:
            self.settle("slap", seat, now)
            return
        answering = self._begin_answer(seat, now, host_rules=False)
        if words := race.typed.get(seat):
            verdict = self.judge.answer(words, demand, self.state.used)
            if verdict.verdict == "yes":
                self.rule("right", words, None, now)
            else:
                self.put_to_table(answering, words, verdict, now)

    def _unclaimed(self, now: Nanos) -> None:
        self.settle("nobody", None, now)

    def _begin_answer(self, claimant: Seat, now: Nanos, host_rules: bool) -> Answering:
        clocks = self.setup.clocks
        deadline = now + self.state.card.answer_ms(clocks) * MILLISECOND
        ruler: Vote | Listening | None
        if host_rules or self.setup.judge == "host":
            ruler = None
        elif self.setup.judge == "voice":
            ruler = Listening(deadline + LONGEST_LISTEN)
        else:
            closes = deadline if self.setup.objections == "any" else max(deadline, now + clocks.objection * MILLISECOND)
            ruler = self._vote("right", claimant, now, deadline, closes)
        self.step = answering = Answering(claimant, now, deadline, ruler, self.state.round.said)
        return answering

    def _resume_answer(self, claim: Raced, now: Nanos, host_rules: bool) -> None:
        """Goes back to a claim. What the box had made of the answer outlasts a pause, and any vote begins again."""
        answering = self._begin_answer(claim.first[0], now, host_rules)
        (before, its_claim), self._interrupted = self._interrupted or (None, None), None
        if before is None or before.verdict is None or its_claim != claim:
            return
        answering = replace(answering, needs_backing=before.needs_backing)
        if host_rules or before.ruler is None:
            self.step = replace(answering, ruler=None, words=before.words, verdict=before.verdict)
        else:
            self.put_to_table(answering, before.words, before.verdict, now)

    def _vote(self, stands: Ruling, claimant: Seat, *times: *tuple[Nanos, Nanos, Nanos]) -> Vote:
        return open_vote(self.setup, stands, self.voters(claimant), self.buttons[claimant], times)

    def _flipper(self) -> Seat | None:
        """Returns each player in turn, passing over anyone who is out or has no working button."""
        setup, away = self.setup, self.absent() - self.state.excused
        sides_in = variants.still_in(setup, self.state.scores)
        order = [(setup.starter + step) % len(self.buttons) for step in range(len(self.buttons))]
        able = [s for s in order if setup.side_of(s) in sides_in and self.buttons[s] is not None and s not in away]
        return able[len(self.state.plays) % len(able)] if able and setup.flip == "players" else None
