"""Serves the pages on the live socket: screens, hosts, and the phones in the room."""
