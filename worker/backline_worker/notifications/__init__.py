"""Mail out: writing what is queued, and handing it to the relay."""
