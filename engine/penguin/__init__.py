"""Penguin Panic, the word race."""
