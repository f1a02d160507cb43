"""Every route, walked as every kind of person. `shared.py` and the modules in `games/` list them."""
