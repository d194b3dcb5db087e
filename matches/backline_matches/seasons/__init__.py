"""Seasons: members, pairing, rounds and standings."""
