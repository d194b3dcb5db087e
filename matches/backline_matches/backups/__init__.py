"""Backups: taking them daily and by hand, and restoring one with what was revoked since."""
