"""Hosting a match of any game: turns, deadlines, credentials and the Redis store."""
