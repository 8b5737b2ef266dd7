"""Runs the box: its loop, and what is on, from the lobby to the podium."""
