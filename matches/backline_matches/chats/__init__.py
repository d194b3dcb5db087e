"""Posts about a match or a season to a channel in Discord or Slack."""
