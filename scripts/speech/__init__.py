"""Makes the recordings and rooms that both the voice benchmark and the adapter's training use."""
