"""Taking a release file, trying it, and going back. docs/reference/updates.md describes it."""
