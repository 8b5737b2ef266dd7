"""What each `panicbox` command does."""
