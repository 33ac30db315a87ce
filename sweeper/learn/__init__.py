"""Lessons, drills and mistakes, and the modes in which they are played."""
