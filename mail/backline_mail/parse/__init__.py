"""Reads incoming mail, with no store, clock or network. A wrong move is the worst fault here.

The caller finds the reply token among `mail.recipients`, checks `mail.sender`, drops a repeated
`mail.fingerprint`, and passes the prompt of the token's own turn, never of a later one.
"""
