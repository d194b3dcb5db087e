"""Who may do what: tokens, keys, links and sign-ins."""
