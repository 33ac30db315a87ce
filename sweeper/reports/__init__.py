"""The commands that print an answer and exit."""
