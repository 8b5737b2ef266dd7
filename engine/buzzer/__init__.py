"""Buzzer: the buttons alone, for a quiz or for people who own the cardboard game."""
