"""The use cases of `backups`."""
