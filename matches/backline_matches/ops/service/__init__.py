"""The use cases of `ops`."""
