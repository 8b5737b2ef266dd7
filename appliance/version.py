"""Says which release this is."""

VERSION = "0.2.0"
BASE = 1
"""Counts what only root can install: units, rules, Debian packages and the launcher.

Raise it when a release cannot work with what the last one installed. An uploaded update then asks for a new card.
"""
