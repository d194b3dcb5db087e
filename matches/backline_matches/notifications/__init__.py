"""Which mail is queued for whom, and when it goes."""
