"""A terminal dashboard for running character advancement at the game table."""
