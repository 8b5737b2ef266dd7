"""The real daemon in a process of its own."""

import http.client
import json
import os
import re
import ssl
import subprocess
import sys
import time

TOKEN = "the-host-token"
AS_HOST = {"Authorization": f"Bearer {TOKEN}"}
PANICBOX = [sys.executable, "-m", "appliance"]
AT_ONCE = {"shortest_wait": 0, "longest_wait": 0, "false_start": 0, "result": 0}
WORDS_ONLY = {"word": 1000, "number": 0, "slap": 0, "repeat": 0, "red_blue": 0, "three_words": 0}


def panicbox(*arguments, stdin=b""):
    done = subprocess.run([*PANICBOX, *map(str, arguments)], input=stdin, capture_output=True, timeout=120)
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr, done.stderr
    done.lines = [json.loads(line) for line in done.stdout.splitlines() if line.startswith("{")]
    return done


def eventually(probe, seconds=20, every=0.004):
    """For what another process does in its own time."""
    deadline = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(every)
    return found


def past_the_warning():
    """A TLS context that takes the box's certificate, as its host does."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context


class Client:
    def __init__(self, port):
        self.port = port

    def connect(self):
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def send(self, route, body=None, headers=AS_HOST):
        connection = self.connect()
        connection.request(
            *route.split(), body if body is None or isinstance(body, bytes) else json.dumps(body), headers
        )
        return connection

    def request(self, route, body=None, headers=AS_HOST):
        connection = self.send(route, body, headers)
        reply = connection.getresponse()
        content = reply.read()
        connection.close()
        return reply.status, json.loads(content) if "json" in reply.getheader("Content-Type") else content

    def api(self, route, body=None):
        status, content = self.request(route, body)
        assert status == 200, content
        return content

    @property
    def game(self):
        return self.api("GET /api/state")["game"]

    def until(self, *phases):
        return eventually(lambda: (game := self.game) and game["phase"] in phases and game, seconds=60)

    def do(self, verb, **more):
        return self.api("POST /api/commands", {"do": verb, **more})

    def press(self, seat, **more):
        return self.api("POST /api/sim/press", {"seat": seat, **more})


class SecureClient(Client):
    def connect(self):
        return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=120, context=past_the_warning())


class Daemon(Client):
    def __init__(self, data, *options, port=0, program=PANICBOX, simulated=True, env=None, **popen):
        self.data = data
        where = ["--host", "127.0.0.1", "--port", str(port), "--data", str(data)]
        self.process = subprocess.Popen(
            [*program, "serve", *(["--sim"] if simulated else []), *where, *map(str, options)],
            env={**os.environ, "PANICBOX_ADMIN_TOKEN": TOKEN, **(env or {})},
            stdout=subprocess.PIPE,
            text=True,
            **popen,
        )
        self.greeting = "".join(self.process.stdout.readline() for _ in range(4))
        self.url = re.search(r"http://[\d.]+:\d+", self.greeting)[0]
        super().__init__(int(self.url.rpartition(":")[2]))

    @property
    def https(self):
        """A client of the other port, which `--https-port` opens."""
        return SecureClient(int(re.search(r"https://[\d.]+:(\d+)", self.greeting)[1]))

    @property
    def pin(self):
        return (self.data / "admin-pin").read_text().split()[0]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
