"""What can happen in the percentile system."""
