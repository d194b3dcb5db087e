"""The rules of `talk`, with no I/O."""
