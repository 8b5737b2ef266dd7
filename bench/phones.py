"""Fairness over slow links, and one update to many phones."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, ExitStack
from random import Random
from statistics import median

from websockets.asyncio.client import connect

from appliance.box.loop import new_event_loop
from bench.figures import percentile, report, resident_mb, spread
from bench.harness import WORDS_ONLY, bare_websockets, box
from bench.relay import Relay
from tests.support.daemon import AS_HOST, AT_ONCE

RACES, BOXES, PHONES = 2000, 8, 5
PADDED = 300
"""A touch is padded to this length, so that the relay can tell when it arrived: the first-arrival judge."""


class Phone:
    def __init__(self, socket, ahead=0.0):
        self.socket, self.ahead, self.count = socket, ahead, 0
        self.text, self.arrived, self.invitation = "", 0.0, None
        self.changed = asyncio.Event()
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for text in self.socket:
            if text.startswith('{"type":"ping"'):
                await self.say(type="pong", n=json.loads(text)["n"], at=self.clock())
            elif text.startswith('{"type":"invitation"'):
                self.invitation = json.loads(text)
                self.changed.set()
            elif text.startswith(('{"type":"state"', "!")):
                self.text, self.arrived = text, time.perf_counter()
                self.changed.set()

    def clock(self):
        return time.monotonic() * 1000 + self.ahead

    async def say(self, pad=0, **message):
        await self.socket.send(json.dumps(message).ljust(pad))

    async def until(self, test):
        while not test():
            self.changed.clear()
            await asyncio.wait_for(self.changed.wait(), 30)

    @property
    def state(self):
        return json.loads(self.text) if self.text else {}


async def dial(stack, url, ahead=0.0, **options):
    phone = Phone(await stack.enter_async_context(connect(url, proxy=None, close_timeout=1, **options)), ahead)
    stack.callback(phone.reading.cancel)
    return phone


async def host_of(stack, daemon):
    host = await dial(stack, f"ws://127.0.0.1:{daemon.port}/live", additional_headers=AS_HOST)
    await host.say(type="watch", page="screen", visible=False)
    await host.until(lambda: host.invitation)
    return host


async def races_on(daemon, seed, tally):
    chance = Random(seed)
    async with AsyncExitStack() as stack:
        host, phones, relays = await host_of(stack, daemon), [], []
        for n in range(PHONES):
            relays.append(Relay(daemon.port, 5 + 75 * (n * BOXES + seed) / (PHONES * BOXES - 1), 20, seed * 9 + n))
            phones.append(await dial(stack, f"ws://127.0.0.1:{await relays[n].start()}/live", chance.uniform(0, 1e7)))
            await phones[n].say(type="join", code=host.invitation["code"], name=f"P{n}")
            await asyncio.sleep(0.3)
        await asyncio.sleep(2)
        setup = {"players": list("ABCDE"), "buttons": list(range(1000, 1005)), "judge": "host", "clocks": AT_ONCE}
        await asyncio.to_thread(daemon.api, "POST /api/game", {**setup, "mix": WORDS_ONLY})
        for card in range(RACES // BOXES):
            await host.until(lambda: (game := host.state["game"]) and (game["phase"], game["played"]) == ("race", card))  # noqa: B023
            stage, pair, touched = host.state["stage"], chance.sample(range(PHONES), 2), []
            for seat, wait in zip(pair, (0.01, 0.02), strict=True):
                await asyncio.sleep(wait)
                relays[seat].delivered.clear()
                phones[seat].count += 1
                touched.append(time.monotonic())
                await phones[seat].say(PADDED, type="down", n=phones[seat].count, stage=stage, at=phones[seat].clock())
            await host.until(lambda: host.state["stage"] != stage or host.state["game"]["phase"] == "answer")  # noqa: B023
            claimant = host.state["game"]["claimant"]
            tally["dead heats" if claimant is None else "right" if claimant == pair[0] else "wrong"] += 1
            while not all(arrivals := [[at for at, size in relays[s].delivered if size >= PADDED] for s in pair]):
                await asyncio.sleep(0.005)
            tally["first arrival wrong"] += arrivals[1][0] < arrivals[0][0]
            tally["gaps"].append((touched[1] - touched[0]) * 1000)
            await asyncio.to_thread(daemon.do, "skip")


async def fairness():
    tally = {"gaps": [], "right": 0, "wrong": 0, "dead heats": 0, "first arrival wrong": 0}
    with ExitStack() as boxes:
        await asyncio.gather(*[races_on(boxes.enter_context(box()), seed, tally) for seed in range(BOXES)])
    wrong, naive, heats = tally["wrong"], tally["first arrival wrong"], tally["dead heats"]
    figure = f"{wrong}; first-arrival judge {naive}; true gap {spread(tally['gaps'])}"
    report(
        f"Wrong winners in {RACES} races", figure, "0.5%, and a twentieth", wrong < RACES / 200 and wrong * 20 <= naive
    )
    report("Dead heats", f"{heats / RACES:.1%}", "10%", heats < RACES / 10)


async def fan_out(phones, trigger, count):
    """Milliseconds from a trigger being sent until the last phone has the update."""
    times = []
    for _ in range(count):
        await asyncio.sleep(0.025)
        began = time.perf_counter()
        await trigger()
        for phone in phones:
            await phone.until(lambda: phone.arrived > began)  # noqa: B023
        times.append((max(phone.arrived for phone in phones) - began) * 1000)
    return times


async def crowd(size, count):
    with box() as daemon:
        async with AsyncExitStack() as stack:
            host = await host_of(stack, daemon)
            await asyncio.to_thread(daemon.api, "POST /api/game", {"players": list("ABCDEFGHIJ"), "flip": "host"})
            empty, phones = resident_mb(daemon.process.pid), []
            for n in range(size):
                phones.append(await dial(stack, f"ws://127.0.0.1:{daemon.port}/live"))
                await phones[n].say(type="join", code=host.invitation["code"], name=f"P{n}")
            await asyncio.sleep(5)
            # A screen coming and going changes where the sound plays, and so is an update with no wait in it.
            shown = [False]

            async def toggle():
                shown[0] = not shown[0]
                await host.say(type="watch", page="screen", visible=shown[0])

            return await fan_out(phones, toggle, count), resident_mb(daemon.process.pid) - empty, len(host.text)


async def broadcast():
    ours, memory, length = await crowd(40, 600)
    with bare_websockets() as url:
        async with AsyncExitStack() as stack:
            sender, *phones = [await dial(stack, url) for _ in range(41)]
            bare = await fan_out(phones, lambda: sender.socket.send("!" * length), 600)
    ratio = percentile(ours, 0.99) / percentile(bare, 0.99)
    report("One update to 40 phones", f"{spread(ours)}; bare {spread(bare)}; {ratio:.2f} times", "2 times", ratio <= 2)
    many, more_memory, _ = await crowd(400, 100)
    slower, larger = median(many) / median(ours), more_memory / memory
    figure = f"{slower:.1f} times the time; {more_memory:.1f} MB against {memory:.1f} MB, {larger:.1f} times"
    report("400 phones against 40", figure, "12 times", max(slower, larger) <= 12)


def main():
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(broadcast())
        runner.run(fairness())
