"""The full screen: keys and clicks become commands, and scenes become lines."""
