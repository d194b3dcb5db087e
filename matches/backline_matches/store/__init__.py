"""The part of Redis that all features share: connection, keys, transactions, lanes, people."""
