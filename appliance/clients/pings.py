"""Keeps each phone's clock measured, a few phones at a time, so that no answer waits behind a room's pings."""

from collections.abc import Collection

from appliance.clients.notices import Ping, send
from appliance.clients.room import Phone
from engine.values import MILLISECOND, SECOND, Nanos

SILENCE = 10 * SECOND
TICK = 50 * MILLISECOND
MOST_SETTLING = 40
"""In one tick. A new link wants a ping at every tick, and after a restart all links are new."""


def due(phones: Collection[Phone], now: Nanos) -> list[Phone]:
    """Those to ping in this tick. Phones that joined together drift apart, since only a share of them is taken."""
    waiting = sorted((phone for phone in phones if phone.next_ping <= now + TICK // 2), key=lambda one: one.next_ping)
    settling = [phone for phone in waiting if phone.link.ping_interval <= TICK]
    settled = [phone for phone in waiting if phone.link.ping_interval > TICK]
    share = len(phones) * TICK // settled[0].link.ping_interval + 1 if settled else 0
    return settling[:MOST_SETTLING] + settled[:share]


def send_ping(phone: Phone, number: int, now: Nanos) -> None:
    phone.pings = {n: sent for n, sent in phone.pings.items() if now - sent < SILENCE} | {number: now}
    phone.next_ping = now + phone.link.ping_interval
    send(phone.peer, Ping(type="ping", n=number))
