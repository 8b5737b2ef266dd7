"""The pages, the HTTP API and the live socket."""
