"""The use cases of `play`."""
