"""Everyone as the box runs it: the devices, their coming and going, and the host."""

from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from engine.everyone import seating
from engine.everyone.facts import Closed, Tried
from engine.everyone.round import EveryoneRounds, Marking, Writing
from engine.everyone.seating import Rewrite, Seats
from engine.everyone.setup import EveryoneSetup
from engine.facts import Fact, Undone
from engine.game.commands import Command, End, Flip, Skip
from engine.game.protocols import Crowd
from engine.game.setup import Setup
from engine.game.steps import FaceDown, Paused, Result, Waiting
from engine.timing.signals import Press, Signal
from engine.values import HOST_RIGHT, Button, Nanos, NotNow, Seat


class EveryoneGame(EveryoneRounds, Crowd):
    def __init__(self, setup: EveryoneSetup, facts: Sequence[Fact] = ()) -> None:
        super().__init__(setup, facts)
        self._to_tell: set[Button] = set()

    def start(self, now: Nanos) -> None:
        self.prepare_next_card()
        super().start(now)

    def take(self, signal: Signal) -> None:
        if signal.button == HOST_RIGHT and isinstance(self.step, Writing) and isinstance(signal, Press):
            self.call_time(signal.at)
            return
        if signal.button != HOST_RIGHT:
            self._to_tell.add(signal.button)
        if isinstance(signal, Press) and signal.words and signal.button in self.seats.at:
            self.unproven.discard(self.seats.at[signal.button])
        super().take(signal)

    def answered(self) -> list[Button]:
        buttons, self._to_tell = list(self._to_tell), set()
        return buttons

    def rivals(self) -> Collection[Button]:
        """Returns none, since a crowd is too large to keep awake and wait for."""
        return ()

    # Coming and going

    @property
    def has_room(self) -> bool:
        return super().has_room and self.setup.inputs == "devices"

    def join(self, name: str, button: Button, now: Nanos) -> None:
        self._to_tell.add(button)
        if button not in self.seats.at:
            self._take_seats(self.setup.with_player(name, button))
        super().join(name, button, now)

    def leave(self, button: Button, now: Nanos) -> None:
        self._to_tell.add(button)
        super().leave(button, now)

    def remove(self, seat: Seat, now: Nanos) -> None:
        self.revision += seat not in self.state.removed
        super().remove(seat, now)

    def mark_unavailable(self, buttons: frozenset[Button]) -> None:
        if buttons != self.unavailable:
            self.unavailable = buttons
            self.count_heads()

    def reseat(self, setup: Setup, away: tuple[Seat, ...], now: Nanos) -> None:
        self.revision += 1
        super().reseat(setup, away, now)

    def _after_seating(self, now: Nanos) -> None:
        self.now = now
        self.count_heads()

    def _after_new_setup(self) -> None:
        self._take_seats(self.setup)
        self.revision += 1

    def _take_seats(self, setup: Setup) -> None:
        """Takes other seats without telling the whole crowd, as each phone that comes would cost them all a view."""
        assert isinstance(setup, EveryoneSetup)
        self._setup, self.seats = setup, Seats(setup)
        self.buttons = self.seats.buttons

    # Picking seats

    def bind(self, seat: Seat, button: Button | None, now: Nanos) -> None:
        self.setup.check_seat("seat", seat)
        self._to_tell.update(one for one in (self.buttons[seat], button) if one is not None)
        buttons = [None if other == button else other for other in self.buttons]
        buttons[seat] = button
        self._take_seats(replace(self.setup, buttons=tuple(buttons)))
        self._after_seating(now)

    def move_answers(self, moves: Mapping[Seat, tuple[Seat, int]], from_card: int | None) -> None:
        self._rewrite(seating.moving(moves, from_card, self.seats.side_of), moves)
        self.forget_visits(moves)

    def has_answered(self, seat: Seat, since: int) -> bool:
        return any(isinstance(fact, Tried) and fact.seat == seat for fact in self.journal.facts[since:])

    def forget_visit(self, seat: Seat, since: int) -> bool:
        if has_cards := any(isinstance(fact, Closed) for fact in self.journal.facts[since:]):
            self._rewrite(seating.unseating(seat, since, self.seats.side_of), [seat])
        self.forget_visits([seat])
        return has_cards

    def hide_marks(self, seat: Seat, hidden: bool, since: int) -> None:
        self.held_since[seat] = min(since, len(self.journal.facts))  # a power cut may have taken the journal's end
        if hidden:
            self.unproven.add(seat)
            self.told.pop(seat, None)
        else:
            self.unproven.discard(seat)

    def forget_answers(self, seats: Collection[Seat]) -> None:
        self._rewrite(lambda _, fact: fact.without_answers(seats), seats)

    def _rewrite(self, change: Rewrite, changed: Collection[Seat]) -> None:
        """Reads the journal again with other facts in the same places. Words that were accepted stay so."""
        facts, sheets = self.journal.facts, self.state.sheets
        self.journal = self._read(())
        for fact in facts:
            self.journal.record(change(self.state, fact))
        for before, after in zip(sheets, self.state.sheets, strict=False):
            known = before.erased | before.accepted
            after.erased = {doubt: origin for doubt, origin in known.items() if doubt not in after.doubts}
        self.told = {seat: told for seat, told in self.told.items() if seat not in changed}
        self.revision += 1

    # The host

    def handle_command(self, command: Command, now: Nanos) -> None:
        leaves_last_result = isinstance(command, Flip) and self.state.ended
        super().handle_command(End(turn=command.turn, card=command.card) if leaves_last_result else command, now)
        self.revision += 1

    def _host_button_means(self, press: Press) -> Command | None:
        is_flip = isinstance(self.step, Result) and press.button == HOST_RIGHT
        return Flip() if is_flip else super()._host_button_means(press)

    def _carry_out(self, command: Command, now: Nanos) -> None:
        match command:
            case Skip() if isinstance(self.step, FaceDown | Waiting) or self.state.is_in_play:
                self.close("skip", now)
            case Skip():
                raise NotNow("there is no card to skip just now")
            case Flip() if isinstance(self.step, Result):
                self.open_race(now)
            case _:
                super()._carry_out(command, now)

    def _undo(self, now: Nanos) -> None:
        state, ruling = self.state, self.journal.last_ruling
        before = state.played, state.ended
        marks, pile = (ruling.marked, state.past[-1].pile) if isinstance(ruling, Closed) else (None, None)
        self.journal.record(Undone())
        if pile and pile != state.piles[-1]:  # a clue that was to come back has not been missed after all
            self.journal.record(pile)
        self.count_heads()
        if (state.played, state.ended) == before:
            return  # only the scores have changed, and the card carries on as it was
        self.forget_card()
        self.ticked = frozenset(marks or ())
        self.prepare_next_card()
        if isinstance(self.step, Paused):
            return
        if marks is None:
            self.resume(now)
        else:
            self._enter(Marking())
