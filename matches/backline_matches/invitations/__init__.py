"""What invitations to matches and to seasons share: words, reminders and limits."""
