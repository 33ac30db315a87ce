"""Saved games, records and progress. All the SQL is here."""
