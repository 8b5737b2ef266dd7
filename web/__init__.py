"""The pages, the HTTP API and the live socket."""

import appliance.released  # noqa: F401 - the names of earlier releases
