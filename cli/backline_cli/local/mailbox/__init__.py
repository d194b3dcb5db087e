"""The local mailbox: an SMTP server that keeps all it is sent, and a page to read it on."""
