"""The shapes of data that leaves a process: API bodies and stored formats."""
