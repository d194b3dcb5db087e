"""Playing a match again from its log, and proving that it was fair."""
