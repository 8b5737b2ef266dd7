"""Takes a release file, tries it, and goes back if it fails. docs/reference/updates.md describes how."""
