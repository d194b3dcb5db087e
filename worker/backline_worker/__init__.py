"""The RQ jobs: resolving turns and sending mail."""
