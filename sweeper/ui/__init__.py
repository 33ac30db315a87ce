"""The full screen and typed play: input in, frames out."""
