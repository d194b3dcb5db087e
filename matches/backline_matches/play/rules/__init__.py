"""The rules of `play`, with no I/O."""
