"""Mail that comes in: storing it, holding a stranger's, and what a receipt asked about."""
