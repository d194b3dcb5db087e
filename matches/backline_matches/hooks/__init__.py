"""Seats' webhooks: which call is due, and where one may point."""
