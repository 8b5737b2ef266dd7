"""Measures how soon each pupil of a class that answers at once has a reply, and what ten classes cost beside one."""

import asyncio
import json
import time
from functools import partial
from pathlib import Path
from random import Random
from typing import NamedTuple

from websockets.asyncio.client import connect

from bench.figures import report_turns
from bench.harness import bare_websockets, box
from bench.phones import connections, updates_in_turns
from tests.support.daemon import AS_HOST, AT_ONCE
from tests.support.processes import threads_of

CARDS = 21
GLACIER = {"kind": "clue", "clue": "a slow river of ice", "answer": "glacier", "back": "red"}
REPLIES = ('{"type":"you"', '{"type": "typed"')
"""The box's reply begins in the first way, and a bare echo in the second."""


class Page:
    """A pupil's page that parses only pings, so that the stopwatch measures the box and not this process."""

    def __init__(self, socket):
        self.socket, self.count, self.bytes, self.texts = socket, 0, 0, {}
        self.reply = None
        self.reading = asyncio.create_task(self._read())

    async def _read(self):
        async for text in self.socket:
            arrived = time.perf_counter()
            self.bytes += len(text.encode())
            if text.startswith('{"type":"ping"'):
                await self.say(type="pong", n=json.loads(text)["n"], at=time.monotonic() * 1000)
            elif text.startswith(REPLIES) and self.reply and not self.reply.done():
                self.reply.set_result((arrived, text))
            else:
                self.texts[text.split('"', 4)[3]] = text

    async def say(self, **message):
        await self.socket.send(json.dumps(message))

    async def until(self, kind, test=bool):
        async with asyncio.timeout(60):
            while not (kind in self.texts and test(message := json.loads(self.texts[kind]))):
                await asyncio.sleep(0.02)
        return message

    async def answer(self, after, stage):
        """Returns the milliseconds from sending the answer to having the reply."""
        await asyncio.sleep(after)
        self.count, self.reply = self.count + 1, asyncio.get_running_loop().create_future()
        began = time.perf_counter()
        await self.say(type="typed", n=self.count, stage=stage, at=time.monotonic() * 1000, words=["glacier"])
        arrived, _ = await asyncio.wait_for(self.reply, 30)
        return (arrived - began) * 1000


class Cost(NamedTuple):
    """The cost of one card, from its turning until every phone has its result."""

    slowest_ms: float
    busy_ms: float
    kilobytes: float


async def dial(stack, url, **options):
    socket = await stack.enter_async_context(connect(url, proxy=None, close_timeout=1, max_size=None, **options))
    stack.callback((page := Page(socket)).reading.cancel)
    return page


async def slowest_reply(pupils, stage, chance, seconds=1):
    return max(await asyncio.gather(*(pupil.answer(chance.uniform(0, seconds), stage) for pupil in pupils)))


def busy_ms(pid):
    """Returns the time that a process's threads have spent on a core."""
    return sum(int(Path(f"/proc/{pid}/task/{one}/schedstat").read_text().split()[0]) for one in threads_of(pid)) / 1e6


async def until_phase(pages, *phases):
    for page in pages:
        state = await page.until("state", lambda state: state["game"] and state["game"]["phase"] in phases)
    return state["stage"]


async def lesson(stack, size):
    """Starts a box with a screen, the teacher's page and a class that has picked its names. Gives a card to play."""
    daemon, chance = stack.enter_context(box()), Random(size)
    url, names = f"ws://127.0.0.1:{daemon.port}/live", [f"Pupil{n}" for n in range(size)]
    screen, teacher = [await dial(stack, url, additional_headers=AS_HOST) for _ in range(2)]
    await screen.say(type="watch", page="screen")
    await teacher.say(type="watch", page="admin")
    code = (await teacher.until("invitation"))["code"]
    whole = daemon.api("POST /api/classes", {"name": "4B", "pupils": [{"name": name} for name in names]})
    rules = {"variant": "everyone", "judge": "typed", "flip": "host", "deck": [GLACIER] * (2 * CARDS + 1)}
    await asyncio.to_thread(
        daemon.api, "POST /api/game", {"class_id": whole["id"], **rules, "clocks": AT_ONCE | {"result": 500}}
    )
    pupils = [await dial(stack, url) for _ in names]
    for pupil, name in zip(pupils, names, strict=True):
        await pupil.say(type="join", code=code, name=name)
    stack.callback(daemon.kill)  # before the phones leave
    await asyncio.sleep(3 + size / 25)  # until every link has settled, and is pinged less often
    everyone = [screen, teacher, *pupils]

    async def card(seconds=1):
        await until_phase([screen], "ready")
        sent, busy = sum(page.bytes for page in everyone), busy_ms(daemon.process.pid)
        await asyncio.to_thread(daemon.do, "flip")
        slowest = await slowest_reply(pupils, await until_phase(everyone, "race"), chance, seconds)
        await until_phase(everyone, "result", "ready")
        sent, busy = sum(page.bytes for page in everyone) - sent, busy_ms(daemon.process.pid) - busy
        await until_phase([screen], "ready")
        return Cost(slowest, busy, sent / 1000)

    return card


async def bare_class(stack, size):
    url = stack.enter_context(bare_websockets())
    return partial(slowest_reply, [await dial(stack, url) for _ in range(size)], "1-1", Random(size))


def main():
    with connections() as (stack, run):
        costs, echoes = updates_in_turns(run, CARDS, run(lesson(stack, 40)), run(bare_class(stack, 40)))
    report_turns("Slowest reply to 40 answers", [cost.slowest_ms for cost in costs], echoes, "bare echo", 3)
    with connections() as (stack, run):
        cards = run(lesson(stack, 40)), run(lesson(stack, 400))
        few, many = updates_in_turns(run, CARDS, *cards)
        rushes = updates_in_turns(run, CARDS, *(partial(card, seconds=0) for card in cards))
    figures = (("Slowest reply", "ms"), ("The daemon's time for a card", "ms"), ("Sent for a card", "KB"))
    for (what, unit), ours, baseline in zip(figures, zip(*many, strict=True), zip(*few, strict=True), strict=True):
        report_turns(f"{what}, 400 pupils", ours, baseline, "40", 12, unit)
    baseline, ours = ([cost.slowest_ms for cost in costs] for costs in rushes)
    report_turns("Slowest reply when all answer at one instant, 400 pupils", ours, baseline, "40", 12)
