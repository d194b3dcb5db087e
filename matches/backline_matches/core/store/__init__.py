"""The Redis keys and commands of `core`."""
