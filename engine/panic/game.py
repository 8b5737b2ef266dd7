"""Panic as the box runs it: the table, with its clocks and computer players."""

from collections.abc import Collection, Sequence
from typing import Any

from engine.game.awards import places_by
from engine.game.base import Game
from engine.game.commands import Command
from engine.game.pause import Paused
from engine.game.views import Cue, PauseCause, PhaseName, Summary
from engine.panic.awards import awards
from engine.panic.computer import Computer
from engine.panic.facts import Back, Dealt, Flipped, Left, PanicFact, Played, Removed, Undone
from engine.panic.freezes import Freezes
from engine.panic.practice import card_asked_for, is_learnt, practice_table
from engine.panic.setup import SUITS, PanicSetup
from engine.panic.table import Table
from engine.panic.views import BouncedCard, Flight, PanicHostView, PanicPlayer, PanicStory, PanicView
from engine.panic.wording import say
from engine.timing.hold import Holds
from engine.timing.signals import Move, Press, Signal
from engine.values import HOST_RIGHT, MILLISECOND, Button, Nanos, NotNow, Seat, Value, is_phone

_FLIGHTS_SHOWN = 6
_JUST_BEATEN = 1000 * MILLISECOND
"""A tap of a card that fitted this recently is slow, and not wrong."""


class Countdown(Value, frozen=True):
    """The cards are about to be turned up: at the start, after a pause, or after a redeal."""

    until: Nanos
    redealt: bool


class Playing(Value, frozen=True):
    """`moves` has when each hand next flips by itself or each computer acts; `played`, when each rank last was."""

    moves: dict[Seat, Nanos]
    freezes: Freezes
    played: dict[int, Nanos] = {}


class Practising(Value, frozen=True):
    """On a `table` of its own, with no clocks. A hold skips it."""

    table: Table
    holds: Holds


_PHASE_NAMES: dict[type, PhaseName] = {Countdown: "ready", Playing: "race", Practising: "race", Paused: "paused"}


class PanicGame(Game):
    setup: PanicSetup

    def __init__(self, setup: PanicSetup, facts: Sequence[PanicFact]) -> None:
        super().__init__(setup, facts)
        self.table = Table(setup, facts)
        self.journal = self.table.journal
        self._phase: Countdown | Playing | Practising | Paused = Paused("restart", Holds())
        self._is_new = not facts
        self._cue = Cue()
        self._turn = 0
        self._bounced: dict[Button, Move] = {}
        self._computers = {
            seat: Computer(speed, setup.chance("computer", seat, len(facts)))
            for seat, speed in enumerate(setup.computers)
            if speed
        }
        for seat in self.table.gone:
            self._stand_in(seat)

    @property
    def phase(self) -> PhaseName:
        return "over" if self.table.ended else _PHASE_NAMES[type(self._phase)]

    def prepare(self) -> None:
        if not self.journal:
            self.table.deal()

    def start(self, now: Nanos) -> None:
        self.prepare()
        if self._is_new and self.setup.practice and any(button is not None for button in self.buttons):
            self._phase = Practising(practice_table(self.setup), Holds())
        elif self._is_new:
            self._count_down(now)

    @property
    def asks_for_holds(self) -> bool:
        return isinstance(self._phase, Paused | Practising)

    def join(self, name: str, button: Button, now: Nanos) -> None:
        if (seat := self.buttons.index(button)) in self.table.gone - self.table.removed:
            self.table.record(Back(seat))
            del self._computers[seat]

    def leave(self, button: Button, now: Nanos) -> None:
        if (seat := self.buttons.index(button)) not in self.table.gone:
            self.table.record(Left(seat))
            self._stand_in(seat)

    def remove(self, seat: Seat, now: Nanos) -> None:
        if seat not in self.table.removed:
            self.table.remove(seat)
            self._stand_in(seat)

    def gone(self) -> frozenset[Button]:
        return frozenset(button for seat in self.table.gone if (button := self.buttons[seat]) is not None)

    def rivals(self) -> Collection[Button]:
        is_on = isinstance(self._phase, Countdown | Playing) and not self.table.ended
        return {button for button in self.buttons if button is not None} - self.gone() if is_on else ()

    def due(self) -> Nanos | None:
        if self.table.ended:
            return None
        match self._phase:
            case Countdown(until):
                return until
            case Playing(moves, freezes):
                return min((*moves.values(), *freezes.thaws.values()), default=None)
            case Paused(holds=holds) | Practising(holds=holds):
                return holds.due()

    def advance(self, now: Nanos, tie_window: Nanos) -> None:
        while (due := self.due()) is not None and due <= now:
            match self._phase:
                case Countdown():
                    self._turn, self._cue = self._turn + 1, self._cue.then("turn")
                    moves = {seat: due + self._plan(seat) for seat in range(len(self.buttons))}
                    self._phase = Playing(moves, Freezes(self.setup.freeze_ms))
                case Playing() as playing:
                    self._act(playing, due)
                case Paused() | Practising():
                    self._count_down(due)

    def take(self, signal: Signal) -> None:
        phase = self._phase
        if isinstance(phase, Paused) and isinstance(signal, Press) and signal.button == HOST_RIGHT:
            self._count_down(signal.at)
        if signal.button not in self.buttons or self.table.ended:
            return
        seat = self.buttons.index(signal.button)
        if isinstance(phase, Paused):
            phase.take(signal)
        elif isinstance(phase, Practising):
            self._practise(phase, seat, signal)
        elif isinstance(phase, Playing) and seat not in self._computers and isinstance(signal, Press | Move):
            self._move(phase, seat, signal)

    def command(self, command: Command, now: Nanos) -> None:
        ended = self.table.ended
        if command.do == "undo" and ended and ended.by_host:
            self.table.record(Undone())
            self.pause("host", now)
        elif ended:
            raise NotNow("the game is over")
        elif command.do == "end":
            self.table.end()
            self._cue = self._cue.then("win")
        elif command.do == "pause":
            self.pause("host", now)
        elif command.do == "skip" and isinstance(self._phase, Practising):
            self._count_down(now)
        elif command.do != "resume":
            raise NotNow(f'Panic has no rulings, so "{command.do}" does nothing in it')
        elif isinstance(self._phase, Paused):
            self._count_down(now)
        else:
            raise NotNow("the game is not paused")

    def pause(self, cause: PauseCause, now: Nanos) -> None:
        self._phase = Paused(cause, Holds())

    def host_view(self) -> PanicHostView:
        return {"can_undo": bool(self.table.ended and self.table.ended.by_host)}

    def player_view(self, button: Button) -> BouncedCard | None:
        move = self._bounced.get(button)
        return {"bounced": move.card, "at": move.at} if move else None

    def view(self, now: Nanos) -> PanicView:
        phase = self._phase
        practice = phase.table if isinstance(phase, Practising) and not self.table.ended else None
        table, face_up = practice or self.table, isinstance(phase, Playing | Practising)
        frozen = phase.freezes.thaws if isinstance(phase, Playing) else {}
        winners = table.ended.winners if table.ended else ()
        lit = winners or [seat for seat in range(len(self.buttons)) if face_up and seat not in frozen]
        first_flight = max(0, len(table.plays) - _FLIGHTS_SHOWN)
        return PanicView(
            game="panic",
            title=say("title"),
            phase=self.phase,
            turn=self._turn,
            claimant=None,
            winners=winners,
            lit=tuple(button for seat in lit if (button := self.buttons[seat]) is not None),
            cue=self._cue,
            paused_by=phase.cause if isinstance(phase, Paused) and not table.ended else None,
            calm=self.setup.calm,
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
                    computer=self.setup.speed_of(seat) or ("slow" if seat in self._computers else None),
                    frozen=seat in frozen,
                )
                for seat, (spread, left, score) in enumerate(
                    zip(table.spreads, table.left, self._scores(), strict=True)
                )
            ),
            stacks=tuple(stack[-1] if stack else None for stack in table.centre.places),
            flights=tuple(
                Flight(number, play.seat, play.slot, play.card, play.place)
                for number, play in enumerate(table.plays[first_flight:], first_flight + 1)
            ),
            redealt=isinstance(phase, Countdown) and phase.redealt,
            practice=practice is not None,
            awards=awards(table) if table.ended and not self.setup.calm else (),
        )

    def places(self) -> tuple[int, ...]:
        table = self.table
        return places_by([(seat in table.removed, left) for seat, left in enumerate(table.left)])

    def summary(self) -> Summary:
        ended = self.table.ended
        return Summary(say("title"), self.setup.players, self._scores(), ended.winners if ended else (), bool(ended))

    def story(self) -> PanicStory:
        return {"plays": self.table.plays, "redeals": self.table.deals - 1, "left": self.table.left}

    def scenario(self) -> dict[str, Any]:
        setup, dealt = self.setup, self.journal[0]
        assert isinstance(dealt, Dealt)
        moves: list[list[int | str]] = []
        for fact in self.journal:
            if isinstance(fact, Flipped):
                moves.append([fact.seat, "flip"])
            elif isinstance(fact, Played):
                moves.append([fact.seat, "waste"] if fact.slot is None else [fact.seat, "row", fact.slot])
            elif isinstance(fact, Removed):
                moves.append([fact.seat, "remove"])
        return {
            "game": "panic",
            "cards": setup.cards,
            "follow_suit": setup.follow_suit,
            "players": list(setup.players),
            "seed": setup.seed,
            "decks": [[card // SUITS for card in deck] for deck in dealt.decks],
            "suits": [[card % SUITS for card in deck] for deck in dealt.decks],
            "moves": moves,
            "ended": bool(self.table.ended and self.table.ended.by_host),
        }

    def _scores(self) -> tuple[int, ...]:
        whole = len(self.setup.whole_deck())
        return tuple(whole - left for left in self.table.left)

    def _count_down(self, now: Nanos, redealt: bool = False) -> None:
        self._phase = Countdown(now + self.setup.countdown_ms * MILLISECOND, redealt)

    def _stand_in(self, seat: Seat) -> None:
        """The others need that player's cards on the stacks, so the box plays them."""
        self._computers[seat] = Computer("slow", self.setup.chance("stand-in", seat, len(self.journal)))

    def _move(self, playing: Playing, seat: Seat, move: Press | Move) -> None:
        is_frozen = seat in playing.freezes.thaws
        if isinstance(move, Move) and move.source == "flip":
            if not is_frozen:
                self.table.flip(seat)
        elif is_frozen:
            playing.freezes.freeze(seat, move.at)
        elif not (self._slap(playing, seat, move) if isinstance(move, Press) else self._tap(playing, seat, move)):
            playing.freezes.freeze(seat, move.at)
            self._cue = self._cue.then("false-start")

    def _slap(self, playing: Playing, seat: Seat, press: Press) -> bool:
        """Plays the first card that fits, and says whether there was one."""
        found = self.table.playable(seat)
        return found is not None and self._play(playing, seat, *found, press.at)

    def _tap(self, playing: Playing, seat: Seat, move: Move) -> bool:
        """Plays or bounces the card, and says whether it was a fair try."""
        slot = move.slot if move.source == "row" else None
        card = dict(self.table.spreads[seat].face_up()).get(slot) if move.card is None else move.card
        if self._play(playing, seat, slot, move.card, move.at):
            return True
        self._bounced[move.button] = move
        last = None if card is None else playing.played.get(card // SUITS)
        return last is not None and move.at - last < _JUST_BEATEN

    def _practise(self, practising: Practising, seat: Seat, signal: Signal) -> None:
        table, played = practising.table, len(practising.table.plays)
        practising.holds.take(signal)
        if isinstance(signal, Press):
            table.play(seat, None, card_asked_for(table))
        elif isinstance(signal, Move) and signal.source == "row" and not table.play(seat, signal.slot, signal.card):
            self._bounced[signal.button] = signal
        if is_learnt(table):
            self._cue = self._cue.then("right")
            self._count_down(signal.at)
        elif len(table.plays) > played:
            self._cue = self._cue.then("play")

    def _plan(self, seat: Seat) -> Nanos:
        if computer := self._computers.get(seat):
            centre = self.table.centre
            return computer.look(self.table.spreads[seat].face_up(), lambda card: centre.place_for(card) is not None)
        return self.setup.flip_ms * MILLISECOND

    def _act(self, playing: Playing, now: Nanos) -> None:
        playing.freezes.thaw(now)
        for seat in [seat for seat, due in playing.moves.items() if due <= now]:
            computer, button = self._computers.get(seat), self.buttons[seat]
            if self._phase is not playing:
                return
            if computer and computer.plan:
                self._play(playing, seat, *computer.plan, now)
            elif computer or not is_phone(button):
                self.table.flip(seat)
            playing.moves[seat] = now + self._plan(seat)

    def _play(self, playing: Playing, seat: Seat, slot: int | None, card: int | None, now: Nanos) -> bool:
        deals = self.table.deals
        if not self.table.play(seat, slot, card):
            return False
        self._cue = self._cue.then("win" if self.table.ended else "play")
        playing.played[self.table.plays[-1].card // SUITS] = now
        if self.table.deals > deals:
            self._count_down(now, redealt=True)
        return True
