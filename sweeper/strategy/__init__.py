"""Odds, guessing and whole-game strategies, from the position alone."""
