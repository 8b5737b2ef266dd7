"""Buttons, lamps, piezo, matrix, speaker and microphone, each real or simulated. Nothing here knows the rules."""
