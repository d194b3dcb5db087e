"""The rules of `notifications`, with no I/O."""
