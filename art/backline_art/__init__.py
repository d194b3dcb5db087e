"""How each game looks, on pages and in mail."""
