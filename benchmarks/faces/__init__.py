"""The parts of `random_keys.py` and `kills.py`."""
