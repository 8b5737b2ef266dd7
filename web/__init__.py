"""Serves the pages, the HTTP API and the live socket."""
