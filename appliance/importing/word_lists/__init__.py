"""Word lists. Start at `word_list.py`."""
