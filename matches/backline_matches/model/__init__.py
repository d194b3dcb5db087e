"""The values that all features work on: a loaded match, its journal, names and times."""
