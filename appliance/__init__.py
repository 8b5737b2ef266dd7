"""The daemon: settings, the loop, storage, imports, install, doctor and the command line."""
