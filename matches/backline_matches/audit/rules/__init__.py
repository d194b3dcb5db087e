"""The rules of `audit`, with no I/O."""
