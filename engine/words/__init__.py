"""Holds the dictionary, and judges answers."""
