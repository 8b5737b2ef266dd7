"""Turns Raspberry Pi OS Lite into a card's image that boots into the box, for `make image`."""
