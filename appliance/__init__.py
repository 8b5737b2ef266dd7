"""The daemon: settings, the loop, storage, imports, install, doctor and the command line."""

import appliance.released  # noqa: F401 - the names of earlier releases
