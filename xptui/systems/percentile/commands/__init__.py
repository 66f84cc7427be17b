"""What can be asked for in the percentile system."""
