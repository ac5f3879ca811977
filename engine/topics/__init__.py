"""A folder for each topic, with its keys in `setup.py` and its numbers in `result.py`."""
