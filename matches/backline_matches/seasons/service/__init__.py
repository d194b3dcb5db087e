"""The use cases of `seasons`."""
