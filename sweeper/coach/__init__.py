"""Hints, proofs, explanations and verdicts, from the position alone."""
