"""What there is to play or watch. table.py lists the modes."""
