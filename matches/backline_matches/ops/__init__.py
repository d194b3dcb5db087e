"""The operator's tasks: health, removal, matches set aside, and help for a player."""
