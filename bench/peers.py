"""Runs the bare programs that the box is measured against: `python -m bench.peers KIND PORT`."""

import sys


def flask_app(port):
    import flask

    app = flask.Flask("bare")
    app.get("/healthz")(lambda: "ok")
    app.run("127.0.0.1", port)


def websockets_server(port):
    """Echoes each message; one that starts with "!" goes to everyone."""
    import asyncio

    from websockets.asyncio.server import broadcast, serve

    async def answer(socket):
        async for message in socket:
            broadcast(server.connections, message) if message[0] == "!" else await socket.send(message)

    async def run():
        nonlocal server
        async with serve(answer, "127.0.0.1", port, compression=None) as server:
            print("ready", flush=True)
            await server.serve_forever()

    server = None
    asyncio.run(run())


def bare_replay(scenario: bytes) -> list[int]:
    """Finds each race's winner by the first edge after 20 ms of quiet, with no noise filter and no game."""
    import json

    winners = []
    for race in json.loads(scenario)["races"]:
        last_edge, changes = {}, []
        for seat, at, _ in sorted(race["edges"], key=lambda edge: edge[1]):
            if at - last_edge.get(seat, 0) >= 20_000:
                changes.append(seat)
            last_edge[seat] = at
        winners.append(changes[0])
    return winners


if __name__ == "__main__":
    {"flask": flask_app, "websockets": websockets_server}[sys.argv[1]](int(sys.argv[2]))
