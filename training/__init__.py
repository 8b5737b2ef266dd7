"""Teaches Whisper the box's kind of speech. `make voice-adapter` runs it, and docs/voice-training.md explains it."""
