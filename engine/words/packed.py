"""The files that `scripts/build_words.py` generates."""

import zlib
from importlib.resources import files

DATA = files("engine.words") / "data"


def unpacked(name: str) -> str:
    packed = (DATA / name).read_bytes()
    # A gzip file ends with its full size. One buffer of that size is given back whole, where growing ones linger.
    return zlib.decompress(packed, wbits=31, bufsize=int.from_bytes(packed[-4:], "little")).decode()
