"""Words for a test to answer with."""

from engine.words.dictionary import _ENTRIES, Entry, unpacked


def everyday_words(starting=""):
    lines = unpacked(_ENTRIES).split("\n")
    return [line[:-2] for line in lines if line.startswith(starting) and line.endswith(Entry.EVERYDAY)]
