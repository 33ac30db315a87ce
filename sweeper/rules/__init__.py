"""The recorded classic game, its setup, the daily puzzle and 3BV."""
