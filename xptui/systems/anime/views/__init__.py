"""What is shown of the anime system, as plain data."""
