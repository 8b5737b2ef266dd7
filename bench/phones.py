"""Measures fairness over slow links, and one update to many phones."""

import asyncio
import json
import time
from contextlib import AsyncExitStack, ExitStack, contextmanager
from functools import partial
from itertools import cycle
from random import Random

from websockets.asyncio.client import connect

from appliance.box.loop import new_event_loop
from bench.figures import p99, report, report_ratio, report_turns, spread
from bench.harness import bare_websockets, box, in_turns
from bench.relay import Relay
from tests.support.daemon import AS_HOST, AT_ONCE, WORDS_ONLY
from tests.support.processes import resident_mb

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


async def fan_out(phones, trigger):
    """Returns the milliseconds from a trigger being sent until the last phone has the update."""
    await asyncio.sleep(0.025)
    began = time.perf_counter()
    await trigger()
    for phone in phones:
        await phone.until(lambda: phone.arrived > began)  # noqa: B023
    return (max(phone.arrived for phone in phones) - began) * 1000


async def crowd(stack, size):
    """Joins phones to a new box. Gives a function that times an update, the memory that they took, and its length."""
    daemon = stack.enter_context(box())
    host = await host_of(stack, daemon)
    await asyncio.to_thread(daemon.api, "POST /api/game", {"players": list("ABCDEFGHIJ"), "flip": "host"})
    await asyncio.sleep(1)  # the outputs' drivers are still loading when the box is ready, and are no phone's cost
    empty, phones = resident_mb(daemon.process.pid), []
    for n in range(size):
        phones.append(await dial(stack, f"ws://127.0.0.1:{daemon.port}/live"))
        await phones[n].say(type="join", code=host.invitation["code"], name=f"P{n}")
    stack.callback(daemon.kill)  # before the phones leave, or each would be an update to all the others
    await asyncio.sleep(5)
    # A screen coming and going changes where the sound plays, and so is an update with no wait in it.
    shown = cycle((True, False))
    update = partial(fan_out, phones, lambda: host.say(type="watch", page="screen", visible=next(shown)))
    return update, resident_mb(daemon.process.pid) - empty, len(host.text)


async def bare_crowd(stack, size, length):
    url = stack.enter_context(bare_websockets())
    sender, *phones = [await dial(stack, url) for _ in range(size + 1)]
    return partial(fan_out, phones, lambda: sender.socket.send("!" * length))


@contextmanager
def connections():
    """Yields a stack to keep connections on, and a function that runs a coroutine on their loop."""
    stack = AsyncExitStack()
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        try:
            yield stack, runner.run
        finally:
            runner.run(stack.aclose())


def updates_in_turns(run, rounds, *updates):
    return in_turns(rounds, *(lambda update=update: run(update()) for update in updates))


def broadcast():
    with connections() as (stack, run):
        forty, memory, length = run(crowd(stack, 40))
        ours, bare = updates_in_turns(run, 600, forty, run(bare_crowd(stack, 40, length)))
        report_ratio("One update to 40 phones, p99", p99(ours), p99(bare), "bare broadcast", 2)
        four_hundred, more_memory, _ = run(crowd(stack, 400))
        few, many = updates_in_turns(run, 100, forty, four_hundred)
    report_turns("One update to 400 phones, median", many, few, "to 40", 12)
    report_ratio("Memory that 400 phones add", more_memory, memory, "40 add", 12, "MB")


def main():
    broadcast()
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(fairness())
