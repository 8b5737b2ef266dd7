"""The dictionary and the judging of answers."""
