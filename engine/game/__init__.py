"""What a game is: its spec, base class, setup, views and commands, and the lobby that starts one."""
