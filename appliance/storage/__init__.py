"""SQLite storage that survives a pulled plug."""
