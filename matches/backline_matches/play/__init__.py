"""The turn logic, for any game. It does no I/O, so the simulator runs it too. Start at `turns`."""
