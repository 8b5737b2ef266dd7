"""Everything that a host can ask of the box."""
