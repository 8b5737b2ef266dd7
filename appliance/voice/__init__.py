"""Judges spoken answers, offline.

The daemon uses `judge`, `wire` and `checks`. The rest runs in the speech process or in a command, and but for
`process` and `guesses` needs the libraries of the `voice` extra.
"""
