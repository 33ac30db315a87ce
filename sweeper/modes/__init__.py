"""What there is to play or watch. commands.py lists the modes."""
