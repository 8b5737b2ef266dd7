"""Pings each phone often enough for what it is doing, and a few at a time, so that no answer waits."""

from collections.abc import Callable, Collection

from appliance.clients.notices import LinkQuality, Ping, send
from appliance.clients.room import Phone
from appliance.runtime import Runtime
from engine.values import MILLISECOND, SECOND, Button, Nanos

SILENCE = 10 * SECOND
AWAKE = 90 * MILLISECOND
"""The gap that keeps a radio awake, which may doze after 100 ms. More pings would only be more to queue behind."""
MOSTLY_AWAKE = 190 * MILLISECOND
"""The gap among many rivals. Each ping may stall its link and so the race, which costs more than dozing does."""
MOST_FULLY_AWAKE = 6
PLAYING = 500 * MILLISECOND
IDLE = 2 * SECOND
TICK = 50 * MILLISECOND
MOST_SETTLING = 40
"""The most new links that one tick pings. Each wants a ping at every tick, and after a restart all links are new."""
_LEAST_GAP = 20 * MILLISECOND
"""The least time between pings to one phone, so that its pongs stay within its socket's rate while all drum."""
_NEARLY_DUE = 10 * MILLISECOND


class Pings:
    """Pings the phones that are `online`. It calls `give_up` for one that stays silent, and `on_tick` at each tick."""

    def __init__(
        self,
        runtime: Runtime,
        online: dict[Button, Phone],
        give_up: Callable[[Phone], None],
        on_tick: Callable[[], None],
    ) -> None:
        self._runtime, self._online, self._give_up, self._on_tick = runtime, online, give_up, on_tick
        self._sent = 0
        self._awake: Collection[Phone] = ()
        self._playing: set[Phone] = set()
        self._asked: dict[Phone, Nanos] = {}

    def begin(self) -> None:
        """Starts pinging a phone that has just come. In a large room it waits for the next tick, which is near."""
        is_large = len(self._online) > MOST_SETTLING
        self._runtime.timers.at(self._runtime.clock(), "pings", self._tick, keep_earlier=is_large)

    def pace(self, awake: Collection[Phone], playing: Collection[Phone]) -> None:
        self._awake, self._playing = awake, set(playing)
        self._asked = {phone: at for phone, at in self._asked.items() if phone in self._playing}
        self._plan()

    def ask(self, phones: Collection[Phone], moment: Nanos) -> None:
        """Has these phones pinged as soon as their pongs would vouch for `moment`, unless they have been."""
        times = {phone: phone.link.when_to_ask(moment) for phone in phones}
        asked = {phone: max(at, phone.pinged_at + _LEAST_GAP) for phone, at in times.items() if phone.pinged_at < at}
        if asked != self._asked:
            self._asked = asked
            self._plan()

    def answered(self, phone: Phone, number: int, phone_time: Nanos) -> None:
        """Takes a pong. It counts once, and only for a ping that this phone was sent."""
        if (sent := phone.pings.get(number)) is not None:
            phone.pings = {n: at for n, at in phone.pings.items() if n > number}
            phone.last_heard = self._runtime.clock()
            was_settling = phone.link.is_settling
            phone.link.sample(sent, phone_time, phone.last_heard)
            if phone.link.quality != phone.quality:
                phone.quality = phone.link.quality
                send(phone.peer, LinkQuality(type="link", quality=phone.quality))
                self._tell_host()
            elif was_settling and not phone.link.is_settling:
                self._tell_host()
            if phone in self._awake:
                self._plan()

    def _tell_host(self) -> None:
        """Tells the host a little later, so that a whole class's links are one piece of news."""
        runtime = self._runtime
        runtime.timers.at(runtime.clock() + SECOND // 2, "links", runtime.redraw, keep_earlier=True)

    def _urgent(self) -> dict[Phone, Nanos]:
        gap = AWAKE if len(self._awake) <= MOST_FULLY_AWAKE else MOSTLY_AWAKE
        times = {phone: phone.pinged_at + gap for phone in self._awake if not phone.pings}
        return times | {phone: min(at, times.get(phone, at)) for phone, at in self._asked.items()}

    def _plan(self) -> None:
        if times := self._urgent():
            self._runtime.timers.at(min(times.values()), "urgent pings", self._ping_urgent)
        else:
            self._runtime.timers.cancel("urgent pings")

    def _ping_urgent(self) -> None:
        now = self._runtime.clock()
        for phone, at in self._urgent().items():
            # One that is nearly due goes too, so that the box wakes once for all of them.
            if at <= now or (phone not in self._asked and at <= now + _NEARLY_DUE):
                self._asked.pop(phone, None)
                self._ping(phone)
        self._plan()

    def _due_at(self, phone: Phone) -> Nanos:
        if phone.link.is_settling:
            return phone.pinged_at + TICK
        return phone.pinged_at + (PLAYING if phone in self._playing else IDLE)

    def _tick(self) -> None:
        """Pings a share of the phones that are due, so that those that joined together drift apart."""
        now, phones = self._runtime.clock(), self._online.values()
        for phone in [phone for phone in phones if now - phone.last_heard > SILENCE]:
            self._give_up(phone)
        waiting = sorted((phone for phone in phones if self._due_at(phone) <= now + TICK // 2), key=self._due_at)
        settling = [phone for phone in waiting if phone.link.is_settling]
        settled = [phone for phone in waiting if not phone.link.is_settling]
        for phone in settling[:MOST_SETTLING] + settled[: len(phones) * TICK // PLAYING + 1]:
            self._ping(phone)
        self._on_tick()
        if phones:
            soonest = min(map(self._due_at, phones))
            self._runtime.after(max(soonest - self._runtime.clock(), TICK), "pings", self._tick)

    def _ping(self, phone: Phone) -> None:
        self._sent += 1
        phone.pinged_at = phone.pings[self._sent] = self._runtime.clock()
        send(phone.peer, Ping(type="ping", n=self._sent))
