"""Cards, words, timing and the rules of each game, as pure functions of their inputs."""

import appliance.released  # noqa: F401 - the names of earlier releases
