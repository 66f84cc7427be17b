"""Its pages for a player's browser."""
