"""What a host can ask of the box: a module for each resource of the API, and `routes.py` to list them."""
