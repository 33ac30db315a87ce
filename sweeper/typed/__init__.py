"""Typed play: lines become commands, and scenes become pictures or sentences."""
