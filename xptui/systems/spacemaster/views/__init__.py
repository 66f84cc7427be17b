"""What is shown of SpaceMaster, as plain data."""
