"""The loop, and what is on: attract, lobby, game, podium or wizard."""
