"""All that is kept in Redis, and the one atomic write that changes it. Start at `store`."""
