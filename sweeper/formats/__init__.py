"""Boards in and out. Start at `reader.py`, which has the way through all text."""
