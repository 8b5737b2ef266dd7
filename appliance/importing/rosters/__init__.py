"""Class lists. Start at `roster.py`."""
