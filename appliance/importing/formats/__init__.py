"""Each kind of file that a list comes in, read as rows of text."""
