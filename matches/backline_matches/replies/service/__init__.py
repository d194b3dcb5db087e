"""The use cases of `replies`."""
