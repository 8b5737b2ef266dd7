"""Lets each pupil pick their own name in a lesson on devices. The room remembers who did, and the seats follow."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from appliance.clients.notices import Names, PickEntry, PickState, Taken
from appliance.clients.room import Pick, Room, look_of
from appliance.runtime import Runtime
from appliance.storage.games import RunningGame
from engine.game.protocols import is_crowd
from engine.values import SECOND, Button, NotFound, NotNow, Refused, Seat
from engine.wording import say


def _is_short_for(shown: str, typed: str) -> bool:
    """Says whether one name is short for another, as "Ana" and "Ana L." are for "Ana Lopez"."""
    shown, typed = shown.casefold(), " ".join(typed.casefold().split())
    return typed.startswith(shown[:-1] if shown.endswith(".") else f"{shown} ")


class _Lesson:
    """A copy of one lesson's seats, which is made afresh when its pupils change."""

    def __init__(self, running: RunningGame, class_id: int, pupils: tuple[int | None, ...]) -> None:
        assert is_crowd(running.game)
        self.running, self.game, self.class_id, self.pupils = running, running.game, class_id, pupils
        self.names = running.game.setup.players
        self.seats = {pupil: seat for seat, pupil in enumerate(pupils) if pupil is not None}

    def present(self) -> list[Seat]:
        """Returns the seats of the pupils who are here, in the order of their names."""
        away = self.game.state.away
        return sorted((seat for seat in self.seats.values() if seat not in away), key=lambda s: look_of(self.names[s]))

    def seat_called(self, name: str) -> Seat | None:
        """Returns the seat of the one pupil who is here that this name can mean."""
        away, look = self.game.state.away, look_of(name)
        tests: tuple[Callable[[str], bool], ...] = (
            lambda shown: shown == name,
            lambda shown: look_of(shown) == look,
            lambda shown: _is_short_for(shown, name),
        )
        for test in tests:
            if found := [seat for seat in self.seats.values() if test(self.names[seat]) and seat not in away]:
                return found[0] if len(found) == 1 else None
        return None


class Picks:
    """Tracks which pupil each phone is.

    A pick outlasts its lesson, so that the next one needs none. Answers belong to seats, and so to names.
    """

    def __init__(
        self, runtime: Runtime, room: Room, running: Callable[[], RunningGame | None], has_host: Callable[[], bool]
    ) -> None:
        self._runtime, self._room, self._running, self._has_host = runtime, room, running, has_host
        self._members = room.register.members
        self._known: _Lesson | None = None
        self._has_looked = False
        """A lesson that is on at the first look has come through a restart, and carries on as it was."""

    @property
    def are_open(self) -> bool:
        lesson = self.follow()
        return lesson is not None and lesson.game.phase != "over"

    def follow(self) -> _Lesson | None:
        """Returns the running lesson. If it is new, or its pupils have changed, the phones are seated in it first."""
        running, known = self._running(), self._known
        if not (running and running.class_id and running.game.setup.inputs == "devices"):
            self._known = None
        elif whose := running.game.setup.lesson:
            names = running.game.setup.players
            is_new = not (known and known.running is running)
            if is_new or not (known and known.pupils is whose.pupils and known.names is names):
                self._known = _Lesson(running, whose.class_id, whose.pupils)
                if is_new and self._has_looked:
                    self._begin_sitting(self._known)
                self._seat_the_room(self._known)
                if is_new:
                    for button in self._members:
                        self._guard_marks(self._known, button)
        self._has_looked = True
        return self._known

    # What phones do

    def check_is_free(self, name: str, button: Button | None = None) -> Seat:
        """Returns the seat with that name, or refuses if this phone or a new one may not have it."""
        lesson = self._open()
        if (seat := lesson.seat_called(name)) is None:
            raise Refused(say("room.pick-unknown"))
        if lesson.game.buttons[seat] != button and self._is_taken(lesson, seat):
            raise Refused(say("room.pick-taken", name=lesson.names[seat]))
        return seat

    def pick(self, button: Button, name: str | None) -> None:
        """Gives a phone a pupil's name. With no name, the pupil takes back a slip of the finger."""
        lesson = self._open()
        if self.state_of(button) == "settled" or self._has_answered(lesson, button):
            raise Refused(say("room.pick-settled", name=self._members[button].name))
        seat = None if name is None else self.check_is_free(name, button)
        if seat == self._seat_of(lesson, button):
            return
        self.free(button)
        if seat is not None:
            self._give(lesson, seat, button)
            self._room.save()

    def welcome(self, button: Button) -> None:
        """Seats a phone that has come back, perhaps from before the lesson, if it has a pupil's name."""
        if (lesson := self.follow()) and self._take_by_name(lesson, button):
            self._room.save()

    def note_answer(self, button: Button) -> None:
        if (lesson := self._known) and self.state_of(button) == "open" and (pick := self._members[button].pick):
            self._members[button].pick = replace(pick, lesson=lesson.running.id, has_answered=True)
            timers = self._runtime.timers  # one write for a whole class's answers
            timers.at(self._runtime.clock() + SECOND, "picks", self._room.save, keep_earlier=True)

    # What the teacher does

    def free(self, button: Button) -> None:
        """Makes a phone pick again. What it has answered stays with the name.

        If it has answered nothing, it may never have been that pupil's, so they have missed none of its cards.
        """
        self._room.member(button)
        lesson = self._known if self.are_open else None
        seat = self._seat_of(lesson, button) if lesson and not self._has_answered(lesson, button) else None
        since = self._since(button)
        self._release(button)
        if lesson and seat is not None and lesson.game.forget_visit(seat, since):
            lesson.running.save_again()
        self._room.save()

    def _has_answered(self, lesson: _Lesson, button: Button) -> bool:
        """Says whether a phone has answered since its pick. A slap that won its card is an answer too."""
        seat = self._seat_of(lesson, button)
        return seat is not None and lesson.game.has_answered(seat, self._since(button))

    def put_right(self, button: Button, pupil: int, from_card: int | None = None) -> None:
        """Gives a phone to that pupil, with what it has answered since its pick, or from that card on.

        A phone that is here under that pupil's name gets the other name in the same way.
        """
        if (lesson := self.follow()) is None:
            raise NotNow("no lesson on devices is running")
        self._room.member(button)
        if (right := lesson.seats.get(pupil)) is None or right in lesson.game.state.away:
            raise NotFound("pupil: they are not in this lesson; if they are here, mark them present first")
        game, wrong = lesson.game, self._seat_of(lesson, button)
        if wrong is None:
            self._give(lesson, right, button)
        elif wrong != right:
            other, since = game.buttons[right], self._since(button)
            # A phone that is away may be the pupil's own from another day, and its answers then are truly theirs.
            its_since = self._since(other) if other in self._room.online else max(since, self._since(other))
            game.move_answers({wrong: (right, since), right: (wrong, its_since)}, from_card)
            self._swap(lesson, button, other, wrong, right)
            lesson.running.save_again()
        self._room.save()

    def _since(self, button: Button | None) -> int:
        return pick.since if button is not None and (pick := self._members[button].pick) else 0

    def _swap(self, lesson: _Lesson, button: Button, other: Button | None, wrong: Seat, right: Seat) -> None:
        """Swaps two phones' seats. Each pick keeps its age, so that a second correction moves the same answers."""
        moves = [(b, seat, self._members[b].pick) for b, seat in ((button, right), (other, wrong)) if b is not None]
        for phone, _, _ in moves:
            self._release(phone)
        for phone, seat, pick in moves:
            self._give(lesson, seat, phone)
            self._members[phone].pick = pick and replace(pick, pupil=lesson.pupils[seat], lesson=lesson.running.id)
            self._guard_marks(lesson, phone)

    def rename(self, names: Mapping[int, str]) -> None:
        """Gives the phones of these pupils their new screen names."""
        for button, member in self._members.items():
            if member.pick and member.pick.pupil in names:
                self._call(button, names[member.pick.pupil])
        self._room.save()

    # What is shown

    def state_of(self, button: Button) -> PickState | None:
        """Returns how a phone's pick stands. Until it has answered, the pick is `open` to second thoughts."""
        if (lesson := self._known) is None:
            return "between-lessons" if self.waits_for_teacher(button) else None
        pick = self._members[button].pick
        if pick is None or pick.pupil not in lesson.seats:
            return "needed"
        return "settled" if pick.has_answered and pick.lesson == lesson.running.id else "open"

    def waits_for_teacher(self, button: Button) -> bool:
        """Says whether this is a pupil's phone between lessons, which cannot work the lobby while /admin is open."""
        return self._members[button].pick is not None and self._running() is None and self._has_host()

    def choices(self) -> tuple[Names, Taken]:
        lesson = self._open()
        present = lesson.present()
        taken = [place for place, seat in enumerate(present) if self._is_taken(lesson, seat)]
        return Names(type="names", names=[lesson.names[seat] for seat in present]), Taken(type="taken", places=taken)

    def for_host(self) -> list[PickEntry] | None:
        if (lesson := self.follow()) is None:
            return None
        seats = ((lesson.pupils[seat], lesson.names[seat], lesson.game.buttons[seat]) for seat in lesson.present())
        return [PickEntry(pupil=pupil or 0, name=name, button=button) for pupil, name, button in seats]

    def _open(self) -> _Lesson:
        if not (self.are_open and self._known):
            raise NotNow(say("room.no-picks"))
        return self._known

    def _seat_of(self, lesson: _Lesson, button: Button) -> Seat | None:
        pick = self._members[button].pick
        return lesson.seats.get(pick.pupil) if pick else None

    def _is_taken(self, lesson: _Lesson, seat: Seat) -> bool:
        """Says whether a phone has this seat.

        A pick from an earlier lesson keeps a name only while its phone is here: the pupil may have another today.
        """
        if (holder := lesson.game.buttons[seat]) is None:
            return False
        member = self._members[holder]
        is_todays = member.pick is not None and member.pick.lesson == lesson.running.id
        return bool(member.digest) and (is_todays or holder in self._room.online)

    def _begin_sitting(self, lesson: _Lesson) -> None:
        """Reopens the picks as a lesson is started or taken up, because the phones may have changed hands."""
        game = lesson.game
        for member in self._members.values():
            if member.pick:
                member.pick = Pick(member.pick.class_id, member.pick.pupil, 0, since=len(game.journal.facts))
        # A request may start a lesson with phones in its seats. Those of a stored one, which is paused, are stale.
        for seat, button in enumerate(() if game.phase in ("paused", "over") else game.buttons):
            if button is not None and button in self._members:
                for other in [b for b in self._members if b != button and self._seat_of(lesson, b) == seat]:
                    self._release(other)
                self._give(lesson, seat, button)

    def _seat_the_room(self, lesson: _Lesson) -> None:
        game, members = lesson.game, self._members
        holders = {seat: button for button in members if (seat := self._seat_of(lesson, button)) is not None}
        for seat, given in enumerate(game.buttons):
            holder = holders.get(seat)
            if holder is not None:
                self._call(holder, lesson.names[seat])
            if given != holder:
                game.bind(seat, holder, self._runtime.clock())
        for button in self._room.online:
            self._take_by_name(lesson, button)
        self._room.save()

    def _take_by_name(self, lesson: _Lesson, button: Button) -> bool:
        """Seats someone who typed their own name before the lesson, so that they need not pick it too."""
        member = self._members[button]
        if member.pick or (seat := lesson.seat_called(member.name)) is None or self._is_taken(lesson, seat):
            return False
        self._give(lesson, seat, button)
        return True

    def _give(self, lesson: _Lesson, seat: Seat, button: Button) -> None:
        if (holder := lesson.game.buttons[seat]) is not None and holder != button:
            self._release(holder)
        self._members[button].pick = Pick(
            lesson.class_id, lesson.pupils[seat] or 0, lesson.running.id, since=len(lesson.game.journal.facts)
        )
        self._call(button, lesson.names[seat])
        lesson.game.bind(seat, button, self._runtime.clock())
        self._guard_marks(lesson, button)
        self._runtime.redraw()

    def _guard_marks(self, lesson: _Lesson, button: Button) -> None:
        """Hides a pick's marks while it can be taken back, or one device could read every free name's in turn."""
        if (pick := self._members[button].pick) and (seat := self._seat_of(lesson, button)) is not None:
            is_todays = pick.lesson == lesson.running.id
            lesson.game.hide_marks(seat, is_todays and not pick.has_answered, pick.since if is_todays else 0)

    def _release(self, button: Button) -> None:
        member = self._room.member(button)
        if member.pick:
            member.pick, member.name = None, self._room.stand_in(button)
        if (lesson := self._known) and button in lesson.game.buttons:
            lesson.game.bind(lesson.game.buttons.index(button), None, self._runtime.clock())
        self._runtime.redraw()

    def _call(self, button: Button, name: str) -> None:
        """Gives a phone a name. A guest or another class's pupil who has that name gives it up."""
        if self._members[button].name != name:
            other = self._room.called(name)
            if other is not None and other != button and self.state_of(other) not in ("open", "settled"):
                self._members[other].name = self._room.stand_in(other)
            self._members[button].name = name
