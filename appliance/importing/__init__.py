"""Reads a teacher's files: `formats` gives rows of text, and `rosters` and `word_lists` make sense of them."""
