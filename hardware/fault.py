"""The exception by which any device says that it cannot be used."""


class HardwareFault(Exception):
    """A device cannot be used. The message says what is wrong and how to mend it."""
