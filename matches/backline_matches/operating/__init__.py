"""What the operator needs: health, logs, backups and matches set aside."""
