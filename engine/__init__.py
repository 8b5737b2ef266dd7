"""Cards, words, timing and the rules of each game, as pure functions of their inputs."""
