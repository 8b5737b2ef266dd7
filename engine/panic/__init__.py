"""Panic, the patience race."""
