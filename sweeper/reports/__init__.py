"""The commands that print something and exit."""
