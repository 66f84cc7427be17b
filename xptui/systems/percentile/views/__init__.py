"""What is shown of the percentile system, as plain data."""
