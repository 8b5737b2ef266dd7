"""SQLite storage that survives a pulled plug. Start at `store.py`.

A function whose name ends in -ing, such as `saving`, writes nothing itself: it returns a `Change` for the store.
"""
