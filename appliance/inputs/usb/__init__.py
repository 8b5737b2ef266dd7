"""Makes numbered buttons of USB buzzers, which keep their numbers as they come and go."""
