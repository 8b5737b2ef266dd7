"""Keeps the phones in a race awake, and calls the race once none of them can have been earlier."""

from collections import defaultdict
from collections.abc import Callable
from typing import NamedTuple

from appliance.clients.notices import LateTouch, send
from appliance.clients.pings import AWAKE, Pings
from appliance.clients.room import Phone, Room
from appliance.runtime import Runtime
from engine.game.base import Game
from engine.game.protocols import Joinable, is_crowd
from engine.game.race import RaceGame
from engine.timing.arbiter import Arbiter, Timed
from engine.timing.link import LONGEST_DELAY, LONGEST_WAIT, Patience
from engine.timing.race import LatePress, Race
from engine.timing.signals import Press, Release
from engine.values import MILLISECOND, SECOND, Button, Nanos

MOST_RIVALS = 40
"""In a larger race some link is always stalled, so each is waited for no longer than its usual delay."""
MOST_AWAKE = 12
"""The most phones that are kept awake. More pings would crowd the air, and one of so many links is slow anyway."""
CHECKING_AFTER = 250 * MILLISECOND
_UNTIL_RELEASED = 3 * LONGEST_WAIT
"""The longest wait for a held phone. A silent one is let go sooner, even if its first unanswered ping is late."""
_AWAKE_FOR = 120 * SECOND
"""Phones are kept awake this long after the last sign of play, so that an abandoned game drains no batteries."""


class _Finger(NamedTuple):
    """A phone's latest press: when it counted, and the phone's own stamp of it."""

    at: Nanos
    phone_time: Nanos


class Rivals:
    """Waits for the phones in a race. A socket keeps its order, so a pong proves that no earlier touch is on its way.

    When a game waits for a moment to be settled, each rival is pinged for that proof. `checking` is true while a slow
    one keeps a press waiting for long enough to be noticed. Between races, the same proof is asked of a phone whose
    finger is down, so that a tap whose end is still on its way is never taken for a hold.
    """

    def __init__(
        self, runtime: Runtime, room: Room, arbiter: Arbiter, pings: Pings, game: Callable[[], Game | None]
    ) -> None:
        self.checking = False
        self._runtime, self._room, self._arbiter, self._pings, self._game = runtime, room, arbiter, pings, game
        self._phones: list[Phone] = []
        self._down: dict[Phone, _Finger] = {}
        self._holders: list[Phone] = []
        # By button, so that a phone cannot start afresh by connecting again.
        self._patience: defaultdict[Button, Patience] = defaultdict(Patience)
        self._race: Race | None = None
        self._awaited: list[Phone] = []
        self._awaited_since: Nanos = 0
        self._sleep_at: Nanos = 0

    def gather(self) -> None:
        """Sees who is in the race, or with none in sight who is in the game. Nobody else is waited for."""
        game, online = self._game(), self._room.online
        rivals = game.rivals() if isinstance(game, Joinable) and online else ()
        playing = [online[b] for b in rivals or (game.buttons if game and online else ()) if b in online]
        self._phones = playing if rivals and len(playing) <= MOST_RIVALS else []
        delay = 0 if self._phones else max((phone.link.delay for phone in playing), default=0)
        self._arbiter.allow_for_links(delay, max((phone.link.window for phone in playing), default=0))
        is_at_rest = bool(self._down) and (game is None or game.phase in ("paused", "over"))
        self._holders = [
            p for p in self._down if is_at_rest or (game and not (rivals or is_crowd(game)) and p in playing)
        ]
        for phone in self._holders:
            phone.link.wait = _UNTIL_RELEASED if phone.link.is_measured else phone.link.delay
        self._arbiter.links = [phone.link for phone in (*self._phones, *self._holders)]
        active = playing if self._runtime.clock() < self._sleep_at else []
        self._pings.pace(
            awake=active if rivals and len(active) <= MOST_AWAKE else [], playing=[*active, *self._holders]
        )

    def stay_awake(self) -> None:
        now = self._runtime.clock()
        was_asleep, self._sleep_at = now >= self._sleep_at, now + _AWAKE_FOR
        if was_asleep:
            self.gather()

    def review(self, timed: Timed, now: Nanos) -> None:
        """Pings the phones that the game is waiting for. The box calls this after each run of the arbiter."""
        if self._runtime.stale and (self._room.online or self._phones):
            self.gather()
        if not (self._phones or self._race or self._holders):
            return
        for phone in self._awaited:
            self._patience[phone.button].held_up(now - self._awaited_since)
        self._follow_race()
        for phone in self._phones:
            phone.link.wait = self._wait_for(phone, now)
        wanted, awaited = self._arbiter.wanted(timed), (*self._phones, *self._holders)
        unheard = [] if wanted is None else [p for p in awaited if p.link.heard_to < wanted and p.link.wait]
        if wanted is not None:
            self._pings.ask(unheard, wanted + self._arbiter.tie_window)
        if self._race and unheard and wanted is not None and wanted < now:
            self._race.held_until = now - LONGEST_DELAY
        self._note_wait(unheard, now)

    def press(self, phone: Phone, phone_time: Nanos, words: tuple[str, ...] = ()) -> Press:
        """Times a touch. One that took longer than its link explains may be a lie, so at best it forces a slap-off."""
        link, now, settled = phone.link, self._runtime.clock(), self._arbiter.settled
        self.stay_awake()
        at = latest = link.when(phone_time, now)
        if self._race and phone in self._phones:
            claimed, latest = link.span(phone_time, now)
            if claimed < latest:
                patience = self._patience[phone.button]
                patience.claimed_late()
                at = claimed if patience.hears_late_claims else latest
        at = max(at, settled)
        if phone not in self._phones:
            at = latest = max(at, phone.released_at)
        link.pressed(at)
        if not words:
            self._down[phone] = _Finger(at, phone_time)
            self._follow_finger(phone)
        self._tell_if_late(phone, link.claimed(phone_time, now), at)
        if at < latest:
            return LatePress(phone.button, at, link.window, words, latest=latest)
        return Press(phone.button, at, link.window, words)

    def release(self, phone: Phone, phone_time: Nanos | None = None) -> None:
        """Ends a press after as long as its own stamps say. With no stamp, it ends when it was last known to be on."""
        if (finger := self._down.pop(phone, None)) is None:
            return
        # Only a race cannot wait for the end of a hold whose beginning came late.
        latest = self._runtime.clock() + (0 if phone in self._phones else LONGEST_WAIT)
        ends = phone.link.heard_to if phone_time is None else finger.at + phone_time - finger.phone_time
        phone.released_at = max(finger.at, min(ends, latest))
        self._arbiter.add(Release(phone.button, phone.released_at))
        self._follow_finger(phone)

    def release_silent(self) -> None:
        """Takes it that a phone has been let go, if it has stopped answering."""
        now = self._runtime.clock()
        for phone in [p for p in self._down if p.link.is_measured and p.unanswered_for(now) >= LONGEST_WAIT]:
            self.release(phone)

    def _follow_finger(self, phone: Phone) -> None:
        if phone not in self._phones:  # a rival is waited for already, and its press must not wait for this
            self.gather()

    def _tell_if_late(self, phone: Phone, touched: Nanos, counted: Nanos) -> None:
        held_up = self._runtime.clock() - touched
        if held_up > LONGEST_DELAY and counted > touched + phone.link.window and self._game():
            send(phone.peer, LateTouch(type="late", ms=held_up // MILLISECOND))

    def _follow_race(self) -> None:
        game = self._game()
        race = game.race if isinstance(game, RaceGame) and game.phase == "race" and self._phones else None
        if race is not self._race:
            for patience in self._patience.values() if self._race else ():
                patience.end_race()
            self._race = race

    def _wait_for(self, phone: Phone, now: Nanos) -> Nanos:
        if phone.unanswered_for(now) > LONGEST_WAIT + AWAKE:
            return 0
        return self._patience[phone.button].wait if self._race and phone.link.is_measured else phone.link.delay

    def _note_wait(self, unheard: list[Phone], now: Nanos) -> None:
        since = self._first_press() if unheard else None
        self._awaited, self._awaited_since = ([], 0) if since is None else (unheard, since)
        checking = since is not None and now >= since + CHECKING_AFTER
        if since is None or checking:
            self._runtime.timers.cancel("checking")
        else:
            self._runtime.timers.at(since + CHECKING_AFTER, "checking", lambda: None)  # a step is all that it needs
        if checking != self.checking:
            self.checking = checking
            self._runtime.redraw()

    def _first_press(self) -> Nanos | None:
        """Returns when the open race's first press was, whether the game has had it yet or not."""
        return (self._race.first_press or self._arbiter.first_press) if self._race else None
