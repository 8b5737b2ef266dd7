"""LED displays."""
