"""Boards in and out, with a file for each format. `reader.py` tells them apart."""
