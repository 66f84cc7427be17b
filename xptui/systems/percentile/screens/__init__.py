"""The terminal screens of the percentile system."""
