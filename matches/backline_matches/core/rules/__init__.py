"""The rules of `core`, with no I/O."""
