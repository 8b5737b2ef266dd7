"""Holds the daemon, which joins the engine to the hardware, the pages and the disk, and the `panicbox` command."""
