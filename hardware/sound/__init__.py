"""The box's sounds, its speaker and its microphone."""
