"""The table and the players' pages, for a browser."""
