"""Feeds the arbiter from wired and virtual buttons, and finds out how buttons are wired."""
