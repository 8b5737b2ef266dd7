"""Reads word lists. Start at `word_list.py`."""
