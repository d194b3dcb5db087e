"""Who sits where: creating a match, seating, attendance, and the organiser's controls."""
