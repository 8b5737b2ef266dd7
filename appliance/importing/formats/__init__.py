"""Reads each kind of file that a list comes in as rows of text."""
