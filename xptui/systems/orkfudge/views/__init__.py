"""What is shown of OrkFUDGE, as plain data."""
