"""Calls to webhooks, and posts to chats."""
