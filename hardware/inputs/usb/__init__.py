"""Finds USB buzzers, reads their keys through evdev, and lights the lamps of Buzz handsets."""
