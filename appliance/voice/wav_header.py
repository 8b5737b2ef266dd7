"""The limits on a recording, and the quick check that needs no sound library."""

from appliance.files import MEGABYTE
from engine.values import Refused

LARGEST_FILE = 20 * MEGABYTE
LONGEST_SECONDS = 15


def check_wav(data: bytes) -> None:
    if not data:
        raise Refused("the file is empty")
    if data[:4] not in (b"RIFF", b"RIFX", b"RF64") or data[8:12] != b"WAVE":
        raise Refused("this is not WAV audio")
