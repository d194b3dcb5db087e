"""Backups: taking one while the server runs, the file that holds it, and restoring it."""
