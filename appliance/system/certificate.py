"""Makes the certificate of the host's pages once and keeps it, since each new one means a new warning."""

import hashlib
import os
import ssl
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from appliance.files import read_limited, sync_folder, write_whole
from appliance.system.address import HOTSPOT_ADDRESS
from engine.values import Refused

FILE = "https.pem"
LARGEST_FILE = 16 * 1024
_MAKER = Path(__file__).with_name("new_certificate.py")


def tls_context(data: Path) -> ssl.SSLContext:
    """Loads the certificate, or makes one, which takes a while. One that cannot be stored lasts until the box stops."""
    context, path = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), data / FILE
    if not _is_whole(path):
        made = _make()
        try:
            write_whole(path, _with_checksum(made))
        except OSError:
            with _as_file(made) as certificate, _as_file(made) as key:
                context.load_cert_chain(certificate, key)
            return context
        with suppress(OSError):
            sync_folder(data)
    context.load_cert_chain(path)
    return context


def _with_checksum(pem: bytes) -> bytes:
    """Puts a checksum first. OpenSSL would serve a damaged certificate, and a browser allow no way past it."""
    return b"SHA-256 %s\n%s" % (hashlib.sha256(pem).hexdigest().encode(), pem)


def _is_whole(path: Path) -> bool:
    try:
        stored = read_limited(path, LARGEST_FILE)
    except Refused:
        return False
    return stored == _with_checksum(stored.partition(b"\n")[2])


def _make() -> bytes:
    command = [sys.executable, "-P", str(_MAKER), HOTSPOT_ADDRESS, "127.0.0.1"]
    done = subprocess.run(command, capture_output=True, check=False)
    if done.returncode:
        last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise OSError(f"no certificate could be made: {last_words or f'status {done.returncode}'}")
    return done.stdout


@contextmanager
def _as_file(content: bytes) -> Iterator[str]:
    """Yields a path that can be read once, and needs no disk. Python's `ssl` takes a certificate in no other way."""
    reading, writing = os.pipe()
    with open(reading, "rb"):
        with open(writing, "wb") as pipe:
            pipe.write(content)
        yield f"/dev/fd/{reading}"
