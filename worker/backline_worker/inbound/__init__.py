"""Mail on its way in: the ways it arrives, and doing what it says."""
