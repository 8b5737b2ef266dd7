"""The box's HTTP API: a class of actions for each resource. `base.py` says how to write one."""
