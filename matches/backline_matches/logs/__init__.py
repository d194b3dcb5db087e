"""The mail log, the operator's action log, and each process's own."""
