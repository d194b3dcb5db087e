"""The rules of `orders`, with no I/O."""
