"""Penguin Panic as the box runs it: signals go to the table, and views come from it."""

from collections.abc import Collection, Sequence
from typing import Any

from msgspec.structs import replace

from engine.game.base import Game
from engine.game.commands import Command, Verb
from engine.game.outcomes import Outcome
from engine.game.pause import Paused
from engine.game.setup import Setup
from engine.game.views import PauseCause, PhaseName, Summary
from engine.penguin import awards, coming_and_going, history, screens
from engine.penguin.commands import obey
from engine.penguin.facts import PenguinFact
from engine.penguin.phases import Answering, FaceDown, Listening, Racing, Result, Waiting, vote_of
from engine.penguin.practice import Practice
from engine.penguin.setup import PenguinSetup
from engine.penguin.standing import Standing
from engine.penguin.table import Table
from engine.penguin.typed import TypedAnswers
from engine.penguin.views import CardStory, News, PenguinHostView, PenguinView, RejectedAnswer
from engine.penguin.vote import Vote
from engine.penguin.writing import as_scenario
from engine.questions.cards import ClueCard
from engine.timing.facts import Raced
from engine.timing.race import HANDS_FALLING, Race, RaceView
from engine.timing.signals import Edge, Press, Signal
from engine.values import HOST_RIGHT, HOST_WRONG, Button, Nanos, Seat, earliest, is_phone
from engine.words.hearing import Hearing, Question
from engine.words.judge import YES, Verdict

_ENOUGH_TO_TELL = 200


class PenguinGame(Game):
    setup: PenguinSetup

    def __init__(self, setup: PenguinSetup, facts: Sequence[PenguinFact] = ()) -> None:
        super().__init__(setup, facts)
        self.table = Table(setup, facts)
        self.journal = self.table.ledger.journal
        self._is_new = not facts
        self._typed = TypedAnswers(self.table.judge, setup.clocks.typing_penalty)

    @property
    def phase(self) -> PhaseName:
        return screens.phase_name(self.table.phase)

    def prepare(self) -> None:
        self.table.tidy()

    def start(self, now: Nanos) -> None:
        table = self.table
        self.prepare()
        if self._is_new and self.setup.practice and not self.setup.is_hosted:
            table.phase = Practice(now)
        elif self._is_new:
            table.carry_on(now)
        elif table.standing.round.seen and not table.standing.ended:
            table.replace_card()

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        if isinstance(racing := self.table.phase, Racing) and racing.delayed:
            for seat, press in sorted(racing.delayed.items(), key=lambda entry: entry[1].at):
                if press.at <= now:
                    self._race(racing, racing.delayed.pop(seat))
        self.table.advance(now, tie_window)

    def due(self) -> Nanos | None:
        delayed = phase.delayed.values() if isinstance(phase := self.table.phase, Racing) else ()
        return earliest(self.table.due(), *(press.at for press in delayed))

    def command(self, command: Command, now: Nanos) -> None:
        obey(self.table, command, now)

    def excuse(self, seats: tuple[Seat, ...], now: Nanos) -> None:
        if not self.table.standing.ended:
            self.command(Command("excuse", seats=seats), now)

    def places(self) -> tuple[int, ...]:
        return awards.places(self.setup, self.table.standing)

    @property
    def has_room(self) -> bool:
        return self.setup.has_room and not self.table.standing.ended

    @property
    def asks_for_holds(self) -> bool:
        phase = self.table.phase
        return isinstance(phase, Paused | Practice) or vote_of(phase) is not None

    def join(self, name: str, button: Button, now: Nanos) -> None:
        coming_and_going.join(self.table, name, button, now)
        self._follow_table()

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        assert isinstance(setup, PenguinSetup)
        coming_and_going.reseat(self.table, setup, away, now)
        self._follow_table()

    def forget_answers(self, seats: Collection[Seat]) -> None:
        self.table.forget_answers(seats)
        self._follow_table()

    def leave(self, button: Button, now: Nanos) -> None:
        coming_and_going.leave(self.table, button, now)

    def remove(self, seat: Seat, now: Nanos) -> None:
        coming_and_going.remove(self.table, seat, now)

    def gone(self) -> frozenset[Button]:
        return frozenset(button for seat in self.table.ledger.gone if (button := self.buttons[seat]) is not None)

    def change_setup(self, setup: Setup) -> None:
        super().change_setup(setup)
        self.table.setup = self.setup

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        self.table.pause(cause, now)

    def take(self, signal: Signal) -> None:
        table, phase = self.table, self.table.phase
        if signal.button in (HOST_RIGHT, HOST_WRONG):
            if isinstance(signal, Press):
                self._host_pressed(signal)
            return
        if isinstance(signal, Press) and table.trailing and not signal.words:
            self._enter(table.trailing, signal)
        match phase:
            case Practice() if signal.button in table.buttons:
                self._practise(phase, signal)
            case Paused() if signal.button in table.buttons:
                phase.take(signal)
            case Answering(ruler=Vote() as vote) | Result(vote=Vote() as vote):
                vote.take(signal)
            case FaceDown(int(flipper)) if isinstance(signal, Press) and signal.button == table.buttons[flipper]:
                table.open_race(signal.at)
            case Waiting(race, forgives) if isinstance(signal, Press) and not signal.words:
                late = signal.at - race.opened < (forgives or (HANDS_FALLING if table.trailing else 0))
                if not late and self._enter(race, signal):
                    table.cue = table.cue.then("false-start")
            case Racing() if isinstance(signal, Press):
                self._race(phase, signal)
            case _:
                pass

    def rivals(self) -> Collection[Button]:
        seats = phase.race.playing if isinstance(phase := self.table.phase, Waiting | Racing) else ()
        return {button for seat in seats if (button := self.table.buttons[seat]) is not None}

    def open_race(self) -> Race | None:
        return phase.race if isinstance(phase := self.table.phase, Racing) else None

    def trace(self, edge: Edge) -> None:
        phase = self.table.phase
        for race in (self.table.trailing, phase.race if isinstance(phase, Waiting | Racing) else None):
            if race and (seat := self._seat_at(edge.button, race)) is not None:
                race.trace(seat, edge)

    def shown(self, turn: int, at: Nanos) -> None:
        if isinstance(self.table.phase, Racing):
            self.table.phase.race.shown(turn, at)

    def lost_events(self, now: Nanos) -> None:
        if isinstance(self.table.phase, Waiting | Racing):
            self.table.news = News("rerun")
            self.table.open_race(now)

    def mark_unavailable(self, buttons: frozenset[Button]) -> None:
        self.table.absent = buttons

    def question(self) -> Question | None:
        table, phase = self.table, self.table.phase
        if isinstance(phase, Answering) and isinstance(phase.ruler, Listening) and (demand := table.demand):
            clock = table.standing.card.answer_ms(self.setup.clocks)
            return Question(table.turn, demand, table.standing.used, table.judge, clock, _other_answers(table.standing))
        return None

    def heard(self, turn: int, hearing: Hearing, now: Nanos) -> None:
        phase = self.table.phase
        if isinstance(phase, Answering) and isinstance(phase.ruler, Listening) and turn == self.table.turn:
            answering = replace(phase, needs_backing=hearing.needs_backing)
            self.table.put_to_table(answering, hearing.heard, Verdict(hearing.verdict, hearing.reason), now)

    def view(self, now: Nanos) -> PenguinView:
        return screens.shared_view(self.table, now)

    def host_view(self) -> PenguinHostView:
        return screens.host_view(self.table)

    def player_view(self, button: Button) -> RejectedAnswer | None:
        return self._typed.told(button, self.table.turn)

    def summary(self) -> Summary:
        return history.summary(self.setup, self.table.ledger)

    def story(self) -> list[CardStory]:
        return history.cards_told(self.setup, self.table.ledger)

    def outcomes(self) -> list[Outcome]:
        return [history.outcome(play, self.setup, self.table.ledger) for play in self.table.standing.plays]

    def race(self, turn: int) -> RaceView | None:
        raced = next((fact for fact in self.journal if isinstance(fact, Raced) and fact.turn == turn), None)
        return history.race_told(raced, self.setup, self.table.ledger) if raced else None

    def scenario(self) -> dict[str, Any]:
        return as_scenario(self.setup, self.table.ledger)

    def _follow_table(self) -> None:
        table = self.table
        self.setup, self.buttons, self.journal = table.setup, table.buttons, table.ledger.journal

    def _seat_at(self, button: Button, race: Race) -> Seat | None:
        """A team's shared button belongs to whoever is up."""
        return next((seat for seat in race.playing if self.table.buttons[seat] == button), None)

    def _enter(self, race: Race, press: Press) -> bool:
        if (seat := self._seat_at(press.button, race)) is not None:
            race.add(seat, press)
        return seat is not None

    def _types(self, button: Button) -> bool:
        return self.setup.judge == "typed" and is_phone(button)

    def _race(self, racing: Racing, press: Press) -> None:
        """Under the typed judge, a phone claims a card that needs words only by sending good ones."""
        table, race = self.table, racing.race
        if (seat := self._seat_at(press.button, race)) is None:
            return
        demand = table.demand if self._types(press.button) else None
        starts = racing.start_late.get(seat, press.at)
        if demand is None and not press.words and press.at >= starts:
            race.add(seat, press)
        elif demand is None or not press.words:
            return
        elif press.at < (counts := max(starts, self._typed.penalty_ends(press, race.turn))):
            racing.delayed[seat] = Press(press.button, counts, press.window, press.words)
        elif (verdict := self._typed.judged(press, race.turn, demand, table.standing.used)).verdict == "yes":
            race.add(seat, press)
        elif verdict.verdict == "ask":
            racing.doubtful.setdefault(seat, press)

    def _practise(self, practice: Practice, signal: Signal) -> None:
        table = self.table
        if not (isinstance(signal, Press) and signal.words):  # a typed word has no release
            practice.holds.take(signal)
        if not isinstance(signal, Press) or practice.step != "race" or self._types(signal.button) != bool(signal.words):
            return
        if not signal.words or self._typed.judged(signal, table.turn, practice.demand, frozenset()) == YES:
            practice.claim(seat := table.buttons.index(signal.button), signal.words, signal.at)
            table.cue = table.cue.then("slap", seat)

    def _host_pressed(self, press: Press) -> None:
        phase, right = self.table.phase, press.button == HOST_RIGHT
        verb: Verb
        if isinstance(phase, Answering):
            verb = "right" if right else "wrong"
        elif right and isinstance(phase, FaceDown | Paused):
            verb = "flip" if isinstance(phase, FaceDown) else "resume"
        else:
            return
        obey(self.table, Command(verb), press.at)


def _other_answers(standing: Standing) -> tuple[str, ...]:
    """Those of clues that are asked the same way round, which show what language the card's own is in."""
    if not isinstance(card := standing.card, ClueCard):
        return ()
    dealt = standing.piles[-1].cards[:_ENOUGH_TO_TELL]
    return tuple(other.answer for other in dealt if isinstance(other, ClueCard) and other.reverse == card.reverse)
