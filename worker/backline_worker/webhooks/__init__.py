"""Calling webhooks, in the Standard Webhooks format."""
