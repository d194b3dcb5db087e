"""The rules of `seasons`, with no I/O."""
