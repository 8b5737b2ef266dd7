"""Teaches Whisper the box's kind of speech, as docs/development/voice-training.md explains."""
