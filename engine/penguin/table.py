"""The course of a round: wait, race, answer, result."""

from collections.abc import Collection, Sequence
from typing import Literal

from msgspec.structs import replace

from engine.game.pause import Paused
from engine.game.views import Cue, PauseCause
from engine.penguin import between_cards, late_entries, presence, robots, variants
from engine.penguin.awards import took_the_lead
from engine.penguin.facts import Given, Missed, PenguinFact, Settled, Shown
from engine.penguin.phases import Answering, FaceDown, Listening, Over, Phase, Racing, Result, Waiting
from engine.penguin.practice import Practice
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Ledger, Standing
from engine.penguin.views import News
from engine.penguin.vote import LATE_START, Challenge, Ruling, Vote, open_doubt, open_vote
from engine.questions.cards import ClueCard
from engine.questions.dealer import Dealer
from engine.questions.judging import as_recorded, judge_for
from engine.timing.facts import Raced
from engine.timing.hold import Holds
from engine.timing.race import Race
from engine.timing.signals import WIRED_WINDOW
from engine.values import MILLISECOND, SECOND, Button, Nanos, Seat, earliest
from engine.words.demand import Demand
from engine.words.judge import Verdict

TRAIL = 1 * SECOND
"""How long after a race its late presses are still noted, for the margin and the photo finish."""
LONGEST_LISTEN = 8 * SECOND
_HOST_PATIENCE = 60 * SECOND
"""A host who steps into the table's game, and then does not rule, is not waited for any longer."""
_LATE_VOTES = 400 * MILLISECOND


class Table:
    """The state of one game, and the steps between its phases."""

    def __init__(self, setup: PenguinSetup, facts: Sequence[PenguinFact]) -> None:
        self.seat(setup, facts)
        self.now: Nanos = 0
        self.phase: Phase = Over() if self.standing.ended else Paused("restart", Holds())
        self.judge = judge_for(setup)
        self.dealer = Dealer(setup)
        self.cue = Cue()
        self.news: News | None = None
        self.last_race: Raced | None = None
        self.trailing: Race | None = None
        self.absent: frozenset[Button] = frozenset()
        self.outvoted: frozenset[Button] = frozenset()
        self.turn = self.ledger.last_turn
        self._trail_ends: Nanos = 0
        self._tie_window = WIRED_WINDOW
        self._played: Nanos = self.standing.played_ms * MILLISECOND
        self._running_since: Nanos | None = None
        self._interrupted: Answering | None = None
        self._interrupted_claim: Raced | None = None

    def seat(self, setup: PenguinSetup, facts: Sequence[PenguinFact]) -> None:
        """A journal reads the same with more seats than it was written with."""
        self.setup, self.buttons = setup, setup.seat_buttons()
        self.ledger = Ledger(variants.opening(setup))
        for fact in facts:
            self.ledger.record(fact)

    def forget_answers(self, seats: Collection[Seat]) -> None:
        self.seat(self.setup, [fact.without_answers(seats) for fact in self.ledger.journal])
        self.news = self.news and replace(self.news, words=())  # a card that was given away may have anyone's
        if isinstance(self.phase, Answering) and self.phase.claimant in seats:
            self.phase = replace(self.phase, words=())
        if self._interrupted and self._interrupted.claimant in seats:
            self._interrupted = None

    @property
    def standing(self) -> Standing:
        return self.ledger.standing

    @property
    def demand(self) -> Demand | None:
        standing = self.standing
        return standing.card.demand(standing.circle, standing.ice_breaker, self.setup.repeat_begins)

    def away(self) -> frozenset[Seat]:
        """Gives those who cannot press. Nobody is away merely because they have not pressed."""
        return self._out_of_reach().union(self.ledger.excused)

    def voters(self, claimant: Seat) -> dict[Button, int]:
        return presence.voters(self.setup, self.buttons, claimant, self._out_of_reach())

    def _out_of_reach(self) -> frozenset[Seat]:
        return self.ledger.gone.union(seat for seat, button in enumerate(self.buttons) if button in self.absent)

    def too_early(self) -> dict[Seat, Nanos]:
        """Who is paying for a false start, and until when."""
        if not isinstance(self.phase, Waiting | Racing):
            return {}
        return {seat: end for seat, end in self.phase.race.lockouts().items() if end > self.now}

    def starting_late(self) -> dict[Seat, Nanos]:
        """Gives those who are paying for having been outvoted, and until when."""
        match self.phase:
            case Waiting(race):
                return {seat: race.flip + LATE_START for seat in race.playing if self.buttons[seat] in self.outvoted}
            case Racing(start_late=starts):
                return {seat: start for seat, start in starts.items() if start > self.now}
            case _:
                return {}

    def played(self, now: Nanos) -> Nanos:
        """Time at the table, without pauses."""
        return self._played + (0 if self._running_since is None else now - self._running_since)

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        self.now, self._tie_window = now, tie_window
        if self.trailing and now >= self._trail_ends:
            self.close_trail()
        match self.phase:
            case Practice() as practice if practice.is_over(now):
                self.carry_on(now)
            case Waiting(race) if now >= race.flip:
                moments = robots.moments(self.setup, race, self.demand) if self.setup.computers else {}
                self.phase = Racing(race, moments, start_late=(late := self.starting_late()))
                self.outvoted -= {self.buttons[seat] for seat in late}
                self.news, self.cue = None, self.cue.then("turn")
                self.ledger.record(Shown(race.turn))
            case Racing(race) as racing:
                if racing.robots:
                    late_entries.enter_robots(racing, self.setup, self.judge, self.demand, self.standing.used, now)
                late_entries.enter_doubtful(racing, self.setup, now, tie_window)
                if race.is_decided(now, tie_window):
                    self._finish(race, race.called_at(now))
            case Answering(ruler=Vote() as vote) as answering if outcome := vote.outcome(now):
                self._count_votes(answering, vote, outcome, now)
                self._after_vote(vote, now)
            case Answering(ruler=Listening(until)) as answering if now >= until:
                self.put_to_table(answering, (), Verdict("ask", "unsure"), now)
            case Answering(ruler=None) if self.setup.judge != "host" and now >= self.phase.began + _HOST_PATIENCE:
                self.carry_on(now)
            case Result(vote=Vote() as vote) if outcome := vote.outcome(now):
                self._after_check(vote, outcome, now)
            case Result(until, None) if now >= until:
                self.news = None
                self.carry_on(now)
            case Paused(holds=holds) if holds.completed(now):
                self.carry_on(now)
            case _:
                pass

    def due(self) -> Nanos | None:
        due: Nanos | None
        match self.phase:
            case Practice() as practice:
                due = practice.due()
            case Waiting(race):
                due = race.flip
            case Racing(race) as racing:
                entry = late_entries.due(racing, self.setup, self._tie_window)
                due = earliest(
                    race.due(self._tie_window), entry, *self.too_early().values(), *self.starting_late().values()
                )
            case Answering(ruler=Vote() as vote) | Result(vote=Vote() as vote):
                due = vote.due()
            case Answering(ruler=Listening(until)):
                due = until
            case Answering(began=began):
                due = None if self.setup.judge == "host" else began + _HOST_PATIENCE
            case Result(until):
                due = until
            case Paused(holds=holds):
                due = holds.due()
            case FaceDown() | Over():
                due = None
        return earliest(due, self._trail_ends if self.trailing else None)

    def tidy(self) -> None:
        while step := between_cards.next_step(self.setup, self.standing, self.dealer, self.ledger.gone):
            self.ledger.record(step)

    def replace_card(self) -> None:
        self.ledger.record(between_cards.replacement(self.setup, self.standing, self.dealer, self.turn))

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        if self.standing.ended:
            self.carry_on(now)
        else:
            self.close_trail()
            self._played, self._running_since = self.played(now), None
            if isinstance(self.phase, Answering):
                self._interrupted, self._interrupted_claim = self.phase, self.standing.round.claim
            self.phase = Paused(cause, Holds())

    def carry_on(self, now: Nanos, host_rules: bool = False) -> None:
        """Takes the game up from how it stands."""
        standing, setup = self.standing, self.setup
        if self._running_since is None:
            self._running_since = now
        if standing.ended:
            self.close_trail()
            self.phase, self.cue = Over(), self.cue.then("win")
        elif standing.round.claim and self.demand is not None:
            self._resume_answer(standing.round.claim, now, host_rules)
        elif setup.flip == "box" or standing.round.seen:
            self.open_race(now)
        else:
            self.phase = FaceDown(self._flipper())

    def open_race(self, now: Nanos) -> None:
        self.line_up()
        self.turn += 1
        self.phase = Waiting(Race(self.setup, self.turn, variants.eligible(self.setup, self.standing), now))

    def line_up(self) -> None:
        """Settles who plays the present card, unless it is under way."""
        setup, so_far = self.setup, self.standing.round
        if so_far.misses or so_far.heat or so_far.claim:
            return
        away = self.away()
        for picked in list(presence.stand_ins(setup, self.standing, away)):
            self.ledger.record(picked)
        gone = self.ledger.gone
        if setup.is_hosted and not gone:  # a host decides about those who are merely away
            return
        if changed := presence.lineup(setup, self.standing, gone if setup.is_hosted else away, gone):
            self.ledger.record(changed)

    def close_trail(self) -> None:
        if self.trailing:
            self.ledger.record(self.trailing.trail())
            self.trailing = None

    def rule(
        self, ruling: Ruling, words: Sequence[str], reason: str | None, now: Nanos, disputed: bool = False
    ) -> None:
        """Ends the claimant's turn. A `disputed` card does not come back for the others."""
        claim = self.standing.round.claim
        assert claim is not None
        seat, said = claim.first[0], as_recorded(words, self.standing.card, self.judge)
        if ruling == "right":
            self.settle("right", seat, now, said)
            return
        self.ledger.record(Missed(claim.turn, seat, said, reason))
        if not variants.eligible(self.setup, self.standing):
            self.settle("missed", None, now)
        elif disputed:
            self.settle("missed", None, now, unraced=True)
            self.news = News("disputed", words=said, reason=reason)
        else:
            self.news, self.cue = News("miss", (seat,), said, reason), self.cue.then("wrong")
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
        setup, standing, claim = self.setup, self.standing, self.standing.round.claim
        races = standing.round.races if how != "right" or claim else ()  # or it is given unclaimed
        ending = Settled(
            how=how,
            playing=variants.playing(setup, standing),
            played_ms=self.played(now) // MILLISECOND,
            demand=self.demand,
            turn=races[-1].turn if races and how != "skip" and not unraced else None,
            words=words,
            said_by=claim.first[0] if words and claim and claim.first[0] != winner else None,
        )
        self.ledger.record(variants.awarded(setup, standing, ending, winner))
        self.show_result(now)

    def show_result(self, now: Nanos) -> None:
        play = self.standing.plays[-1]
        ending = play.settled
        seats = () if ending.winner is None else (ending.winner,)
        what = ending.how if ending.winner == play.earned_by else "given"
        last_miss = play.round.misses[-1] if what == "missed" else None
        words, reason = (last_miss.words, last_miss.reason) if last_miss else (ending.words, None)
        self.news = News(
            what, seats, words, reason, ending.points, ending.charged, took_the_lead(self.setup, self.standing)
        )
        self.cue = (
            self.cue.then("slap", ending.winner) if what == "slap" else self.cue.then("right" if seats else "wrong")
        )
        self.tidy()
        if not isinstance(self.phase, Paused) or self.standing.ended:
            self.phase = Result(now + self.setup.clocks.result * MILLISECOND)

    def put_to_table(self, answering: Answering, words: tuple[str, ...], verdict: Verdict, now: Nanos) -> None:
        """Shows what the box makes of an answer, which stands unless the others overrule it, or it `needs_backing`."""
        if verdict.verdict == "yes" and isinstance(self.standing.card, ClueCard):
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
        self.phase = replace(answering, ruler=vote, words=() if verdict.reason == "rude" else words, verdict=verdict)

    def _count_votes(self, answering: Answering, vote: Vote, outcome: Ruling, now: Nanos) -> None:
        """With only one other side it is their word against the claimant's, so they cannot win the card by it."""
        overruled = outcome != vote.stands
        boxes_reason = answering.verdict.reason if answering.verdict else None
        reason = "objection" if overruled and not vote.needs_backing else boxes_reason
        disputed = overruled and len(set(self.voters(answering.claimant).values())) == 1
        if not overruled:
            self.outvoted |= vote.outvoted()
        self.rule(outcome, answering.words, reason, now, disputed)

    def _after_vote(self, vote: Vote, now: Nanos) -> None:
        """People have just seen the card, so its result can show during the next one's wait."""
        unopposed = vote.stage != "voting" and vote.stands == "right" and not vote.objectors
        if isinstance(self.phase, Result) and isinstance((play := self.standing.plays[-1]).card, ClueCard):
            self._open_check(play.settled.winner, now)
        elif self.setup.result_in_wait and unopposed and isinstance(self.phase, Result) and not self.standing.ended:
            self.carry_on(now)
        self._forgive_late_votes(vote)

    def _open_check(self, winner: Seat | None, now: Nanos) -> None:
        """The table sees a clue's answer only once the card has ended, so it gets a second chance to object."""
        if winner is not None:
            closes = now + self.setup.clocks.objection * MILLISECOND
            self.phase = Result(closes, self._vote("right", winner, now, now, closes))

    def _after_check(self, vote: Vote, outcome: Ruling, now: Nanos) -> None:
        """Everyone has seen the answer, so a card that is taken back goes to nobody."""
        before, settled = self.standing.before_last, self.standing.plays[-1].settled
        if outcome == "wrong" and before:
            self.ledger.record(Given(variants.awarded(self.setup, before, settled, None)))
            self.show_result(now)
            self.news = News("missed", reason="objection")
        else:
            self.news, self.outvoted = None, self.outvoted | vote.outvoted()
            self.carry_on(now)
            self._forgive_late_votes(vote)

    def _forgive_late_votes(self, vote: Vote) -> None:
        if isinstance(vote, Challenge) and isinstance(self.phase, Waiting):
            self.phase = replace(self.phase, forgives=_LATE_VOTES)

    def _finish(self, race: Race, now: Nanos) -> None:
        self.close_trail()
        raced = race.result()
        self.ledger.record(raced)
        self.last_race, self.trailing, self._trail_ends = raced, race, now + TRAIL
        demand = self.demand
        if not raced.first:
            self.settle("nobody", None, now)
        elif len(raced.first) > 1:
            self.news, self.cue = News("heat", raced.first), self.cue.then("heat")
            self.open_race(now)
        elif demand is None:
            self.settle("slap", raced.first[0], now)
        else:
            self.cue = self.cue.then("slap", raced.first[0])
            answering = self._begin_answer(raced.first[0], now, host_rules=False)
            if words := race.typed.get(raced.first[0]):
                verdict = self.judge.answer(words, demand, self.standing.used)
                if verdict.verdict == "yes":
                    self.rule("right", words, None, now)
                else:
                    self.put_to_table(answering, words, verdict, now)

    def _begin_answer(self, claimant: Seat, now: Nanos, host_rules: bool) -> Answering:
        clocks = self.setup.clocks
        deadline = now + self.standing.card.answer_ms(clocks) * MILLISECOND
        ruler: Vote | Listening | None
        if host_rules or self.setup.judge == "host":
            ruler = None
        elif self.setup.judge == "voice":
            ruler = Listening(deadline + LONGEST_LISTEN)
        else:
            closes = deadline if self.setup.objections == "any" else max(deadline, now + clocks.objection * MILLISECOND)
            ruler = self._vote("right", claimant, now, deadline, closes)
        self.phase = answering = Answering(claimant, now, deadline, ruler, self.standing.round.said)
        return answering

    def _resume_answer(self, claim: Raced, now: Nanos, host_rules: bool) -> None:
        """What the box had made of the answer outlasts a pause. Any vote on it begins again."""
        answering = self._begin_answer(claim.first[0], now, host_rules)
        before = self._interrupted if self._interrupted_claim == claim else None
        self._interrupted = None
        if before is None or before.verdict is None:
            return
        answering = replace(answering, needs_backing=before.needs_backing)
        if host_rules or before.ruler is None:
            self.phase = replace(answering, ruler=None, words=before.words, verdict=before.verdict)
        else:
            self.put_to_table(answering, before.words, before.verdict, now)

    def _vote(self, stands: Ruling, claimant: Seat, *times: *tuple[Nanos, Nanos, Nanos]) -> Vote:
        return open_vote(self.setup, stands, self.voters(claimant), self.buttons[claimant], times)

    def _flipper(self) -> Seat | None:
        """Each player in turn, passing over anyone who is out or has no working button."""
        setup, away = self.setup, self.away().difference(self.ledger.excused)
        sides_in = variants.still_in(setup, self.standing.scores)
        order = [(setup.starter + step) % len(self.buttons) for step in range(len(self.buttons))]
        able = [s for s in order if setup.side_of(s) in sides_in and self.buttons[s] is not None and s not in away]
        return able[len(self.standing.plays) % len(able)] if able and setup.flip == "players" else None
