"""Rockband Manager on a page."""
