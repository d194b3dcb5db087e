"""The rules of `seats`, with no I/O."""
