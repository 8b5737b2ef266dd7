"""Reads class lists. Start at `roster.py`."""
