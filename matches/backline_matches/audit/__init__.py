"""Receipts, exports, replays and verification."""
