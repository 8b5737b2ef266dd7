"""The bare programs that the box is measured against: `python -m bench.peers KIND PORT`."""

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


if __name__ == "__main__":
    {"flask": flask_app, "websockets": websockets_server}[sys.argv[1]](int(sys.argv[2]))
