"""A match's turns, clock and status, and storing a change to it."""
