"""What the box does for a teacher: it seats a class, edits word lists, and makes reports."""
