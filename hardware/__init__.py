"""Buttons, lamps, piezo, matrix, speaker and microphone, each real or simulated. Nothing here knows the rules."""

import appliance.released  # noqa: F401 - the names of earlier releases
