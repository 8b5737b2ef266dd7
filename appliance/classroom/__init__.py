"""Class lists, word lists and reports."""
