"""Models a phone on real Wi-Fi, for a box on a virtual clock.

The delays are fitted to Sui et al. (MobiSys 2016): round trips of 3 ms at the median, 20 ms at p90 and 250 ms at p99.
"""

import json
import math
from dataclasses import dataclass
from random import Random

from tests.support.virtual import Page

MS = 1_000_000
BEACON = round(102.4 * MS)
RESEND_MS = 200
"""TCP waits at least this long before it sends a lost packet again, and twice as long each time after."""


@dataclass(frozen=True)
class Conditions:
    doze_ms: int = 100
    loss: float = 0
    slower_up_ms: float = 0
    drift_ppm: float = 0


class WifiPhone(Page):
    def __init__(self, rig, chance: Random, conditions: Conditions):
        self._chance, self._conditions = chance, conditions
        self._beacon_phase, self._sent_at = chance.randrange(BEACON), rig.now
        self._last_arrival = {"up": 0, "down": 0}
        self._stage = None
        self.touch_arrives = self.pings = 0
        super().__init__(rig, ahead=chance.randrange(10**13))

    def send(self, text):
        self._carry("down", lambda: self._reach_radio(text))

    def tell(self, **message) -> int:
        self._sent_at = self.rig.now
        return self._carry("up", lambda: self.closed or self.say(**message), self._conditions.slower_up_ms)

    def tap(self):
        self.touch_arrives = self._touch("down")
        self.rig.later(80 * MS, lambda: self._touch("up"))

    def _touch(self, kind) -> int:
        self.count += 1
        return self.tell(type=kind, n=self.count, stage=self._stage, at=self._clock())

    def _clock(self) -> float:
        return (self.rig.now * (1 + self._conditions.drift_ppm / 1e6) + self.ahead) / MS

    def _carry(self, way, deliver, extra_ms=0.0) -> int:
        chance = self._chance
        median, sigma = (32, 1.4) if chance.random() < 0.06 else (1.3, 0.75)
        ms, resend = min(2000, chance.lognormvariate(math.log(median), sigma)) + extra_ms, RESEND_MS
        while chance.random() < self._conditions.loss:
            ms, resend = ms + resend, resend * 2
        return self._in_order(way, self.rig.now + round(ms * MS), deliver)

    def _in_order(self, way, moment, deliver) -> int:
        self._last_arrival[way] = moment = max(moment, self._last_arrival.get(way, 0) + 1)
        self.rig.later(moment - self.rig.now, deliver)
        return moment

    def _reach_radio(self, text):
        now = self.rig.now
        is_dozing = now - self._sent_at >= self._conditions.doze_ms * MS
        self._in_order("radio", now + is_dozing * ((self._beacon_phase - now) % BEACON), lambda: self._hear(text))

    def _hear(self, text):
        message = json.loads(text)
        if message["type"] == "ping":
            self.pings += 1
            self.tell(type="pong", n=message["n"], at=self._clock())
        elif message["type"] == "state":
            self._stage = message["stage"]
