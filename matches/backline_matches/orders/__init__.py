"""Orders: answers given before their question is open. `core/rules/orders.py` plays them."""
