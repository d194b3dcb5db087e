"""Playing a seat: moves, every other action, timers that fire, and what a player is shown."""
